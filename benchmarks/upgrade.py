"""The room that reviews take, and the time to upgrade a store of each earlier layout."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from benchmarks.measure import sample
from benchmarks.progress import engine_of, played
from tests.released.release import OLD_LAYOUTS, rewrite_as
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.store import Store

BOTS = {"2048": ("easy",), "scrabble": ("medium", "medium"), "battleship": ("medium", "medium")}


def open_store(home: Path) -> Store:
    os.environ["TILENOOK_HOME"] = str(home)
    return Store()


def review_sizes(folder: Path, games: int) -> None:
    for game, bots in BOTS.items():
        plain = 0
        with closing((store := open_store(folder / game)).database):
            for seed in range(games):
                match = played(game, bots, seed)
                review = judge(match, engine_of(game))
                save_review(store, store.games.add(match, [0]).id, match, review)
                plain += len(json.encode(review))
            (kept,) = store.database.select("row", int, "SELECT sum(length(review)) FROM reviews")
        print(
            f"A review of {game}: {plain // games:,} bytes, kept in {kept // games:,} (n={games})"
        )


def upgrade_times(folder: Path, games: int) -> None:
    """The three games take turns. Release 1's Scrabble games are replayed for their records."""
    matches = [played(game, bots, 1) for game, bots in BOTS.items()]
    with closing((store := open_store(folder / "new")).database), store.database.writing():
        for number in range(games):
            match = matches[number % len(matches)]
            match.header = replace(match.header, seed=catalog.new_seed(), tags={})
            store.games.add(match, [0])
    for release in OLD_LAYOUTS:
        path = shutil.copytree(folder / "new", folder / release.name) / "tilenook.db"
        rewrite_as(release, path)
        size, started, cpu = path.stat().st_size, time.monotonic(), time.process_time()
        open_store(path.parent).database.close()
        seconds, cpu = time.monotonic() - started, time.process_time() - cpu
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("SELECT count(*) FROM deals").fetchone() == (games,)
        about = f"{games:,} games in layout {release.name}, {size / 1e6:.0f} MB"
        print(f"{about}: backed up and upgraded in {seconds:.1f} s ({cpu:.1f} CPU s)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        review_sizes(Path(scratch), 3)
        for count in sorted({1000, sample(10_000, 1000)}):
            upgrade_times(Path(scratch, str(count)), count)
