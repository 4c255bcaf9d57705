"""What a server and its engines hold after all three games and their reviews. It needs Linux."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from tests.web.support import Server
from tilenook import catalog
from tilenook.store import Store

SEED, MOST_MOVES, MOVES_A_HINT = 33, 1000, 10
SETTINGS = {"2048": {}, "scrabble": {}, "battleship": {"setup": "random"}}


def play(server: Server, name: str) -> None:
    """As `medium` would, with the form's choices and some hints. Then read the review."""
    address = server.begin(name, seed=SEED, **SETTINGS[name])
    store, game_id = Store(), int(address.split("/")[-1])
    match = store.games.load(game_id)[0]
    engine = catalog.make_engine(match.rules)
    with server.socket(address) as page:
        for number in range(MOST_MOVES):
            page.until(lambda: page.state["ending"] or "MakeMove" in page.state["actions"])
            if page.state["ending"]:
                break
            if number % MOVES_A_HINT == 1:
                page.send("AskHint")
                page.until(lambda: "StopHelp" not in page.state["actions"])
            match = store.games.load(game_id)[0] if match.rules.seats > 1 else match
            match.play(move := engine.choose(match.view(), "medium", match.dice(0)))
            assert "error" not in page.send("MakeMove", text=match.rules.write_move(move))
        else:
            page.send("Resign")
    with server.socket(f"{address}/review") as page:
        page.until(lambda: page.state["summary"])


def play_all() -> None:
    for name in SETTINGS:
        play(server, name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        os.environ["TILENOOK_HOME"] = folder
        with ProcessPoolExecutor(1) as player:  # It must be gone, or it would share their pages.
            player.submit(play_all).result()
        process = psutil.Process(server.process.pid)
        own, *others = (p.memory_full_info().pss / 1e6 for p in (process, *process.children()))
        print(f"PSS: {own + sum(others):.0f} MB, of which the server itself has {own:.0f}")
