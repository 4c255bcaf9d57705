"""Kills and crowds. The tests run the same trials, fewer times."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

from benchmarks.measure import sample

COMMAND = [sys.executable, "-m", "tilenook"]


def _start(home: Path, *arguments: str) -> subprocess.Popen[str]:
    environment = os.environ | {"TILENOOK_HOME": str(home)}
    command = [*COMMAND, *arguments]
    return subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def _saved_moves(home: Path) -> list[int]:
    listing, _ = _start(home, "games", "--json").communicate()
    return [game["moves"] for game in json.loads(listing)]


def _moves_shown(output: str) -> int:
    """Each move draws the board once more."""
    return output.count("Score:") - 1


def kill_in_play(home: Path, kills: int) -> int:
    """How many moves were shown, and then missing after a kill."""
    dice, lost, saved = random.Random(1), 0, 0
    for kill in range(kills):
        fresh = kill % 10 == 0
        game = _start(home, "2048", *(["--size=6", "--rules=classic"] if fresh else ["--resume"]))
        shown = game.stdout.readline() + game.stdout.readline()
        game.stdin.write("a\ns\nd\ns\nw\n" * 40)
        game.stdin.flush()
        while not _moves_shown(shown) and (line := game.stdout.readline()):
            shown += line
        time.sleep(dice.uniform(0, 0.03))
        game.kill()
        shown += game.stdout.read()
        with suppress(BrokenPipeError):
            game.communicate()
        acknowledged = (0 if fresh else saved) + _moves_shown(shown)
        saved = _saved_moves(home)[0]
        lost += max(acknowledged - saved, 0)
    return lost


def write_at_once(home: Path, writers: int, moves: int) -> int:
    """How many moves were shown by programs that all started on a new store, and not saved."""
    games = [_start(home, "2048", "--size=6", "--rules=classic") for _ in range(writers)]
    for game in games:
        game.stdin.write("a\ns\nd\nw\n" * (moves // 4))
        game.stdin.flush()
    shown = sum(_moves_shown(game.communicate()[0]) for game in games)
    if shown < writers * moves / 2:
        raise RuntimeError(f"The writers made only {shown} moves.")
    return shown - sum(_saved_moves(home))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kills = sample(2000, 100)
        print(f"{kills:,} kills: {kill_in_play(Path(folder, 'kills'), kills)} moves lost")
        print(f"8 writers of 400 moves: {write_at_once(Path(folder, 'crowd'), 8, 400)} moves lost")
