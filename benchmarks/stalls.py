"""How long one person's heaviest requests keep the others waiting. It needs Linux.

A second page pings the server all the while. A busy machine lengthens its longest wait, so the
CPU time that the server used during any one ping is given too.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from benchmarks.measure import played, sample
from tests.web.support import Server
from tilenook import catalog
from tilenook.folders import BACKUPS, DATABASE

MOVES, SCORES, WORDS = sample(30_000, 3_000), sample(10**6, 10**5), sample(2 * 10**6, 2 * 10**5)


def watch(server: Server, name: str, work: Callable[[], object]) -> None:
    cpu_clock, waits = ~server.process.pid << 3 | 2, []  # As clock_getcpuclockid makes it.
    with server.socket("/settings") as other, ThreadPoolExecutor() as threads:
        began, working = time.perf_counter(), threads.submit(work)
        while not (waits and working.done()):
            wall, cpu = time.perf_counter(), time.clock_gettime(cpu_clock)
            other.send("Ping")
            waits.append((time.perf_counter() - wall, time.clock_gettime(cpu_clock) - cpu))
            time.sleep(0.002)
        working.result()
    wall, cpu = (1000 * max(column) for column in zip(*waits, strict=True))
    print(f"| {name} | {time.perf_counter() - began:.1f} s | {wall:.0f} ms | {cpu:.0f} ms |")


def requests(server: Server, home: Path, record: str) -> Iterator[tuple[str, Callable[[], object]]]:
    def visit(path: str, *command: str, until: str = "title", **fields: object) -> None:
        with server.socket(path) as page:
            while not page.state.get(until):
                assert "reason" not in page.state, page.state
                page.receive()
            assert not (command and (reply := page.send(*command, **fields)).get("error")), reply

    def fetch(path: str) -> None:
        assert server.request(path)[0] == 200

    def bring(text: str) -> None:
        assert "added" in (told := server.bring(text)), told

    def under_a_lock(work: Callable[[], object]) -> None:
        with closing(sqlite3.connect(home / DATABASE)) as db, ThreadPoolExecutor() as threads:
            db.execute("BEGIN IMMEDIATE")
            working = threads.submit(work)
            time.sleep(3)
            db.rollback()
            working.result()

    yield f"Importing a game of {MOVES:,} moves", partial(bring, record)
    yield "Opening it", partial(visit, "/game/1", until="ending")
    yield "Its review, made", partial(visit, "/game/1/review", until="summary")
    yield "Its review, kept", partial(visit, "/game/1/review", until="summary")
    yield "Its review as a page", partial(fetch, "/game/1/api/review.html")
    yield "Exporting it", partial(fetch, "/game/1/api/export")
    yield "Replaying, and playing on", partial(visit, "/game/1/replay", "PlayOn", at=MOVES - 1)
    yield "Claiming it", partial(visit, "/games", "Claim", game_id=1, seat=0)
    short = catalog.export(played("2048", 2, "random"))
    yield "An import under another program's lock", partial(under_a_lock, partial(bring, short))
    move = partial(visit, server.begin("2048"), "Resign")
    yield "Resigning under a lock", partial(under_a_lock, move)
    yield f"Importing {SCORES:,} scores", partial(bring, "".join(f"{n}\n" for n in range(SCORES)))
    yield "Scores", partial(visit, "/scores")
    yield "Progress", partial(visit, "/progress")
    yield "Exporting the scores", partial(fetch, "/api/export?format=punctaj")
    game = server.begin("scrabble", **{"player 2": "human"})
    yield "Opening Scrabble, which reads its words", lambda: (visit(game), time.sleep(1))
    words = islice(product(ascii_lowercase[::-1], repeat=7), 0, 7 * WORDS, 7)
    (path := home.parent / "words.txt").write_text("\n".join(map("".join, words)))
    yield f"A game with {WORDS:,} words", partial(server.begin, "scrabble", lexicon=path)


def long_record() -> str:
    (match := played("2048", 1, "medium", MOVES, size="6", rules="classic")).resign(0)
    return catalog.export(match)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = f"{(home := Path(folder, 'home'))}"
        print("| | Takes | Longest wait of another page | The server's CPU time in a wait |")
        with Server(home, "--port=0") as running:
            for request in requests(running, home, long_record()):
                watch(running, *request)
        shutil.rmtree(home / BACKUPS, ignore_errors=True)
        with Server(home, "--port=0") as running:  # Its first write begins the backup.
            watch(running, "The day's backup of all that", partial(time.sleep, 3))
