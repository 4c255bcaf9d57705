"""Stores with random damage. The tests run the same trial, fewer times."""

import json
import os
import random
import shutil
import sqlite3
import struct
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from benchmarks.measure import sample
from tests.players import play_randomly, start
from tilenook.cli.main import tilenook
from tilenook.core.errors import TilenookError
from tilenook.store import Store
from tilenook.store.pages import PAGE_SIZE

_GAMES = [
    ("2048", {"size": "3"}, None),
    ("2048", {}, 80),
    ("battleship", {"rules": "classic"}, None),
    ("scrabble", {}, 3),
    ("2048", {}, None),
]


def make_store(home: Path, games: int) -> dict[int, str]:
    """Its dated backup has the first half of its games. Returns each game's record, by its id."""
    with patch.dict(os.environ, TILENOOK_HOME=str(home)), closing((store := Store()).database):
        for seed in range(games):
            if seed == games // 2:
                (home / "backups").mkdir()
                store.back_up(home / "half.db")
                (home / "half.db").rename(home / "backups" / f"auto-{date.today()}.db")
            name, settings, moves = _GAMES[seed % len(_GAMES)]
            store.games.add(play_randomly(start(name, seed, **settings), moves), [0])
        store.preferences.update("settings", {"theme": "light"})
    return {game_id: _run(home, "export", game_id) for game_id in range(1, games + 1)}


def owners_of_bytes(path: Path) -> dict[int, int]:
    """For each byte of a game's row or of one of its events, the game's id."""
    data, owners = path.read_bytes(), {}

    def cells(page: int, with_rows: bool) -> Iterator[range]:
        """In the order of their keys. Only a table without row ids has rows in its branches."""
        base = (page - 1) * PAGE_SIZE
        is_leaf, count = data[base] in (10, 13), int.from_bytes(data[base + 3 : base + 5])
        starts = struct.unpack_from(f">{count}H", data, base + (8 if is_leaf else 12))
        for at in starts:
            end = min(other for other in (*starts, PAGE_SIZE) if other > at)
            if not is_leaf:
                yield from cells(int.from_bytes(data[base + at :][:4]), with_rows)
            if is_leaf or with_rows:
                yield range(base + at, base + end)
        if not is_leaf:
            yield from cells(int.from_bytes(data[base + 8 : base + 12]), with_rows)

    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        roots = dict(db.execute("SELECT name, rootpage FROM sqlite_master"))
        for table, column in ("games", "id"), ("events", "game_id"):
            ids = db.execute(f"SELECT {column} FROM {table} ORDER BY 1")
            for (game_id,), cell in zip(ids, cells(roots[table], table == "events"), strict=True):
                owners |= dict.fromkeys(cell, game_id)
    return owners


def damage(data: bytearray, dice: random.Random) -> set[int]:
    """Harm the file in one of the ways that disks and copies do. Returns the bytes touched."""
    kind = dice.choice(["bits", "bytes", "sector", "page", "first page", "cut"])
    size = {"bits": 1, "bytes": dice.randint(2, 64), "sector": 512}.get(kind, PAGE_SIZE)
    touched = set()
    for _ in range(dice.randint(1, 8) if kind == "bits" else 1):
        at = dice.randrange(len(data) // size) * size
        if kind == "first page":
            at, size = dice.randrange(PAGE_SIZE - 200), dice.randint(1, 200)
        elif kind == "cut":
            size = len(data) - (at := dice.randrange(len(data) // 2, len(data)))
        touched |= set(range(at, at + size))
        if kind == "bits":
            data[at] ^= 1 << dice.randrange(8)
        elif kind == "cut":
            del data[at:]
        else:
            data[at : at + size] = dice.choice([bytes(size), dice.randbytes(size)])
    return touched


def damage_stores(folder: Path, stores: int, games: int = 20) -> Counter[str]:
    """A game is intact if no byte of its own rows was touched."""
    records = make_store(folder / "sound", games)
    sound = folder / "sound" / "tilenook.db"
    owners, tally = owners_of_bytes(sound), Counter[str]()
    for number in range(stores):
        data, home = bytearray(sound.read_bytes()), folder / str(number)
        touched = damage(data, random.Random(number))
        shutil.copytree(sound.with_name("backups"), home / "backups")
        (home / "tilenook.db").write_bytes(data)
        for command in ["games"], ["scores"], ["stats"], ["show", "last"], ["2048", "--resume"]:
            _run(home, *command)
        exported = {_run(home, "export", game_id) for game_id in records}
        listed = {game["id"] for game in json.loads(_run(home, "games", "--json") or "[]")}
        kept = {id_ for id_, record in records.items() if record in exported and id_ in listed}
        intact = records.keys() - {owners.get(at) for at in touched}
        tally["intact games"] += len(intact)
        tally["intact games lost"] += len(intact - kept)
        tally["touched games"] += len(records) - len(intact)
        tally["touched games kept whole"] += len(kept - intact)
        tally["stores set aside"] += any(home.glob("damaged-*"))
        tally["stores that no longer save"] += "Saved as" not in _run(home, "2048")
    return tally


def _run(home: Path, *arguments: object) -> str:
    """The command's output. What would be a traceback is raised."""
    environment = {"TILENOOK_HOME": str(home)}
    done = CliRunner().invoke(tilenook, list(map(str, arguments)), input="", env=environment)
    if done.exception and not isinstance(done.exception, TilenookError):
        raise RuntimeError(f"tilenook {arguments} failed in {home}") from done.exception
    return done.stdout


if __name__ == "__main__":
    count = sample(200, 30)
    with tempfile.TemporaryDirectory() as scratch:
        found = damage_stores(Path(scratch), count)
    print(
        f"{count} damaged stores, no traceback:", "; ".join(f"{n:,} {k}" for k, n in found.items())
    )
