"""What the benchmarks share."""

import hashlib
import json
import os
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from statistics import fmean, stdev

from tilenook import catalog
from tilenook.cache import cache_folder
from tilenook.core.record import Player

OUTSIDE_DATA = Path(__file__).parent.parent.parent / "shared" / "data"
FULL = bool(os.environ.get("FULL"))
"""Whether to take the samples that the docs give, which takes hours."""


def sample(full: int, quick: int) -> int:
    return full if FULL else quick


def results_file(name: str, *measured: Path) -> Path:
    """Named for the code and tables in these folders, so that two versions are never mixed."""
    digest = hashlib.sha256()
    for path in sorted(path for folder in measured for path in folder.rglob("*")):
        if path.suffix in (".py", ".pack", ".npz", ".js"):
            digest.update(path.read_bytes())
    folder = cache_folder() / "benchmarks"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{digest.hexdigest()[:12]}-{name}"


def play_seeds(play: Callable[[int], tuple], seeds: range, path: Path) -> list[list]:
    """Each seed's result, on every core. They are added to the file, so a stopped run goes on."""
    # What follows the last line end was cut short.
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    done = dict(map(json.loads, lines))
    with ProcessPoolExecutor() as pool, path.open("ab", buffering=0) as file:
        file.truncate(sum(len(line) + 1 for line in lines))
        waiting = {pool.submit(play, seed): seed for seed in seeds if seed not in done}
        for future in as_completed(waiting):
            done[seed := waiting[future]] = list(future.result())
            file.write(f"{json.dumps([seed, done[seed]])}\n".encode())
    return [done[seed] for seed in seeds]


def played(name: str, seed: int, bot: str = "medium", moves: int = 10**9, **settings: str):
    """A bot's game, in which the first seat has a person's name. It stops after so many moves."""
    rules = catalog.make_rules(name, settings)
    players = [Player("Ana"), Player("Bot", bot)][: rules.seats]
    match, engine = catalog.new_match(rules, players, seed), catalog.make_engine(rules)
    match.header.options.pop("column", None)  # Version 1.1 would refuse the record.
    while not match.finished and match.moves < moves:
        match.play(engine.choose(match.view(), bot, match.dice(match.turn), avoid_slurs=True))
    return match


def second_release() -> dict[str, str]:
    """The environment in which Python runs version 1.1, from git history, with its own cache."""
    from tests.released.release import check_out

    folder = cache_folder() / "benchmarks" / "release-2"
    if not (folder / "src").exists():
        check_out("2", folder, without=())
    return {"PYTHONPATH": f"{folder / 'src'}", "XDG_CACHE_HOME": f"{folder / 'cache'}"}


def yardstick() -> float:
    """User CPU seconds of a fixed job, to compare speeds across noisy machines."""
    before = os.times().children_user
    subprocess.run("seq 1 400000 | xz -6 -T1 >/dev/null", shell=True, check=True)
    return os.times().children_user - before


def mean_and_interval(samples: Sequence[float], digits: int = 0) -> str:
    """The mean with its 95% interval and the sample's size."""
    half_width = 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{fmean(samples):,.{digits}f} ± {half_width:,.{digits}f} (n={len(samples):,})"
