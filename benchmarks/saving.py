"""The store, with a very long game and with very many."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from msgspec.structs import replace

from benchmarks.measure import FULL
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.core.record import Player
from tilenook.games.twenty48.board import roomiest_move
from tilenook.session.local import LocalSession
from tilenook.session.referee import Referee
from tilenook.store import Store


def new_match(seed: int):
    game = catalog.make_rules("2048", {"size": "6", "rules": "classic"})
    return catalog.new_match(game, [Player("Player 1")], seed)


def long_game() -> None:
    session, seconds = LocalSession(Referee(Store(), new_match(1))), []
    engine = catalog.make_engine(session.rules)
    while session.match.moves < 20_100:
        move = engine.choose(session.view(0), "hard", session.dice(0), Budget(100))
        started = time.perf_counter()
        session.play(move)
        seconds.append(time.perf_counter() - started)
    early, late = (1e6 * median(seconds[at : at + 100]) for at in (20, 20_000))
    print(f"Making and saving a move: {early:.0f} µs at move 20, {late:.0f} µs at 20,000 (n=100)")


# A child's peak begins at its parent's size, so a small parent stands between.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def backups() -> None:
    store, match = Store(), new_match(3)
    for _ in range(500):
        match.play(roomiest_move(match.view().board))
    with store.database.writing():
        for seed in range(10_000):
            match.header = replace(match.header, seed=seed)
            store.games.add(match, [0])
    store.database.close()
    path, scratch = store.database.path.with_name("copy.db"), store.database.path.with_name("new")
    for what, arguments, home in (
        ("A backup of 10,000 games of 500 moves", ["backup", path], path.parent),
        ("A second one over it", ["backup", path], path.parent),
        ("Recovering it into an empty store", ["recover", path], scratch),
    ):
        started, command = time.perf_counter(), [sys.executable, "-m", "tilenook", *arguments]
        kilobytes = subprocess.check_output(
            [sys.executable, "-c", _PEAK_MEMORY, *command],
            env=os.environ | {"TILENOOK_HOME": str(home)},
        )
        print(f"{what}: {time.perf_counter() - started:.1f} s, {int(kilobytes) / 1024:.0f} MB")


if __name__ == "__main__":
    for trial in (long_game, *([backups] if FULL else [])):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TILENOOK_HOME"] = folder
            trial()
