"""How long a search of a club-sized word list takes, and Practice with many cards.

Each time runs from opening a screen's address to its State, encoded as a browser would get it.
"""

import asyncio
import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from tilenook.coach.drills import queue_cards
from tilenook.coach.words import quiz_cards
from tilenook.games.scrabble import study, wordlists
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.net import protocol
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import address
from tilenook.screens.round import AnswerCard
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_client import EngineClient
from tilenook.session.open_games import OpenGames
from tilenook.store import Store
from tilenook.store.scheduling import DAY

WORDS, CARDS, REPEATS = 280_000, 50_000, 5
SEARCHES = [
    {"length": "7"},
    {"length": "2-15"},
    {"probability": "1-1000000"},
    {"length": "8", "probability": "5001-6000"},
    {"anagram": "AEINRS??"},
    {"anagram": "?" * 9},
    {"stem": "TISANE"},
    {"rack": "ABCDEFGHIJKLMNOPQRSTUVWXYZ????"},
    {"holds": "QZ"},
    {"consonants": "0-1"},
    {"pattern": "*"},
    {"pattern": "*[JQXZ]*"},
    {"pattern": "*?*[^AEIOU]*?*E*?*?*S*"},
    {
        "probability": "1-1000000",
        "consonants": "0-15",
        "pattern": "*?*",
        "rack": "ABCDEFGHIJKLMNOPQRSTUVWXYZ????",
        "holds": "E",
    },
]


def add_large_list(folder: Path) -> None:
    """No tournament list may ship, so `modern` is filled up with its own words, reversed."""
    words = sorted(study.open_book({}).lexicon.words)
    others = sorted({word[::-1] for word in words}.difference(words))
    words += random.Random(1).sample(others, WORDS - len(words))
    (path := folder / "large.txt").write_text("\n".join(words), "utf-8")
    wordlists.add_list("large", str(path), ENGLISH, skip_capitalised=False)
    wordlists._own_words.cache_clear()


def add_cards(store: Store) -> None:
    """A fifth are new, a tenth are due, and the rest will be within a year."""
    book = study.open_book({})
    words = list(book.search({"length": "7-9"}).questions().values())[:CARDS]
    queue_cards(store, "scrabble", quiz_cards(book, words))
    with store.database.writing() as db:
        db.execute(
            f"UPDATE drills SET streak = 1, stability = {DAY}, difficulty = 5000, tried = ?1, "
            f"due = ?1 + (rowid * 7 % 400 - 50) * {DAY} WHERE rowid % 5",
            (int(time.time()),),
        )


def clocks() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


def since(started: tuple[float, float]) -> list[float]:
    return [1000 * (now - then) for now, then in zip(clocks(), started, strict=True)]


async def opening(visitor: Visitor, path: str):
    started, screen = clocks(), open_screen(visitor, path)
    while tasks := [task for name, task in screen._tasks.items() if name != "warming"]:
        await tasks[0]
    protocol.write(screen.state())
    return since(started), screen


def report(name: str, times: list[list[float]]) -> None:
    waited, used = (f"{median(each):.0f}; {max(each):.0f}" for each in zip(*times, strict=True))
    print(f"{name}: median and worst {waited} ms, and of CPU {used} (n={len(times)})")


async def main(folder: Path) -> None:
    store, engine = Store(), EngineClient()
    visitor = Visitor(store, OpenGames(store), engine)
    add_large_list(folder)
    started = time.perf_counter()
    __, screen = await opening(visitor, "/practice/words?lexicon=large")
    await screen._tasks["warming"]
    print(f"Reading {WORDS:,} words as their page opens: {time.perf_counter() - started:.1f} s")
    every = []
    for search in SEARCHES:
        path = address("/practice/words", lexicon="large", **search)
        runs = [await opening(visitor, path) for _ in range(REPEATS)]
        every += (times := [each for each, __ in runs])
        report(f"  {search}, {runs[0][1].state().count:,} words", times)
    report("All searches", every)

    add_cards(store)
    store.database.close()
    print(f"{store.drills.count('', ('', ''), ''):,} cards")
    for name, path in {
        "Practice": "/practice",
        "A round": "/practice/round",
        "A quiz of the likeliest sevens": "/practice/quiz?length=7&probability=1-1000",
        "The list of cards": "/practice/cards",
        "Finding a card": "/practice/cards?text=retains",
        "Home": "/",
    }.items():
        times = []
        for _ in range(REPEATS):
            store.preferences.remember("round", {})
            times.append((await opening(visitor, path))[0])
        report(name, times)
    times = []
    for _ in range(REPEATS):
        store.preferences.remember("round", {})
        __, screen = await opening(visitor, "/practice/round")
        for each in screen.round.drill.words:
            started = clocks()
            screen.carry_out(AnswerCard(each.word))
            protocol.write(screen.state())
        times.append(since(started))
    report("The answer that closes a card", times)
    store.database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TILENOOK_HOME"] = scratch
        asyncio.run(main(Path(scratch)))
