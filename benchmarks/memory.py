"""What a server and its engines hold after all three games and their reviews. It needs Linux."""

import os
import tempfile
from collections import Counter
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


def pss(pid: int) -> int:
    """Of a process and its children, with no other program to share the cost of a mapped file."""
    processes, files = [parent := psutil.Process(pid), *parent.children()], Counter()
    maps = [each for process in processes for each in process.memory_maps(grouped=False)]
    for each in maps:
        files |= {(each.path, each.perms, each.size): each.rss - each.anonymous}
    return files.total() + sum(each.anonymous for each in maps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        os.environ["TILENOOK_HOME"] = folder
        for name in SETTINGS:
            play(server, name)
        print(f"After all three games and their reviews: {pss(server.process.pid) / 1e6:.0f} MB")
