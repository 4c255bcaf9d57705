"""The store, with a very long game and with very many."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.core.record import Player
from tilenook.games.twenty48.board import roomiest_move
from tilenook.session.local import LocalSession
from tilenook.store import Store


def new_match(seed: int):
    game = catalog.make_rules("2048", {"size": "6", "rules": "classic"})
    return catalog.new_match(game, [Player("Player 1")], seed)


def command_seconds(*arguments: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        command = [sys.executable, "-m", "tilenook", *arguments]
        subprocess.run(command, input=b"", stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - started

    return median(once() for _ in range(3))


def long_game() -> None:
    session, seconds = LocalSession(Store(), new_match(1)), []
    engine = catalog.make_engine(session.rules)
    while session.match.moves < 20_100:
        move = engine.choose(session.view(0), "hard", session.dice(0), Budget(100))
        started = time.perf_counter()
        session.play(move)
        seconds.append(time.perf_counter() - started)
    early, late = (1e6 * median(seconds[at : at + 100]) for at in (20, 20_000))
    print(f"Making and saving a move: {early:.0f} µs at move 20, {late:.0f} µs at 20,000 (n=100)")
    print(f"Resuming that game: {command_seconds('2048', '--resume'):.2f} s (median of 3)")


def many_games() -> None:
    store, match, count = Store(), new_match(2), 0
    for _ in range(50):
        match.play(roomiest_move(match.view().board))
    match.resign(0)
    for wanted in (1_000, 10_000):
        with store.database.writing():
            for _ in range(wanted - count):
                store.games.add(match, [0])
        count = wanted
        listing, starting = command_seconds("games"), command_seconds("2048")
        print(f"With {count:,} games: listing {listing:.2f} s, starting one {starting:.2f} s")


if __name__ == "__main__":
    for trial in (long_game, many_games):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TILENOOK_HOME"] = folder
            trial()
