"""`tilenook review` of people's games beside version 1.1's: its CPU time, and how right it is.

The judge is version 1.1 with twelve times the nodes, on other deals.
"""

import json
import os
import subprocess
import sys
import tempfile
from bisect import bisect
from statistics import fmean

from benchmarks.measure import OUTSIDE_DATA, sample, second_release
from benchmarks.starting import ended_children

GAMES = sample(12, 2)
BANDS = 10, 20, 30
"""The losses at which the grades of a fault begin, before any margin."""
USUAL = "from tilenook.cli.main import main; main()"
LONG = f"""
from tilenook.games.scrabble.coach import choices
choices._NODES *= 12; choices._ENDGAME_NODES *= 4; choices._SEED += 1
{USUAL}"""


def review(path, program, environment):
    """Each move's loss, and the CPU seconds of the whole command."""
    with tempfile.TemporaryDirectory() as home:
        command, before = (
            [sys.executable, "-c", program, "review", path, "--json"],
            ended_children(),
        )
        done = subprocess.run(
            command, env=os.environ | environment | {"TILENOOK_HOME": home}, capture_output=True
        )
    moves = json.loads(done.stdout)["moves"] if done.returncode == 0 else []
    return [move["loss"] for move in moves if move["grade"]], ended_children() - before


def main():
    versions = {"Now": {}, "Version 1.1": second_release()}
    paths = sorted((OUTSIDE_DATA / "gcg").glob("*.gcg"), key=lambda path: -path.stat().st_size)
    seconds, pairs = {name: [] for name in versions}, {name: [] for name in versions}
    for environment in versions.values() if paths else ():
        review(paths[0], USUAL, environment)  # To compile.
    for path in paths:
        if len(seconds["Now"]) == GAMES:
            break
        found = {name: review(path, USUAL, environment) for name, environment in versions.items()}
        if len({len(losses) for losses, _ in found.values()}) > 1 or len(found["Now"][0]) < 18:
            print(f"Skipped {path.name}: it is short, or a version does not review all of it.")
            continue
        truth, _ = review(path, LONG, second_release())
        for name, (losses, took) in found.items():
            seconds[name].append(took)
            pairs[name] += zip(losses, truth, strict=True)
    for name, each in pairs.items() if paths else ():
        alike = fmean(bisect(BANDS, loss) == bisect(BANDS, true) for loss, true in each)
        error = fmean(abs(loss - true) for loss, true in each)
        print(f"{name}: {fmean(seconds[name]):.2f} CPU s a game (n={len(seconds[name])})")
        print(f"  Of {len(each)} losses, {alike:.1%} in the judge's band; mean error {error:.2f}")


if __name__ == "__main__":
    main()
