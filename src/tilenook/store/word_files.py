"""The word lists beside the database, into a backup and out of it."""

import re
import sqlite3
from collections.abc import Iterable
from itertools import chain, count, groupby
from pathlib import Path

from tilenook.folders import WORDS, home, keep_in_store

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+-]{0,63}\.[a-z]{1,5}")
_MAX_RENAMED_LENGTH = 26


def pack(backup: sqlite3.Connection) -> None:
    backup.execute("DROP TABLE IF EXISTS files")
    backup.execute("CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL)")
    rows = ((path.name, path.read_bytes()) for path in _files_here())
    backup.executemany("INSERT INTO files VALUES (?, ?)", rows)


def unpack(rows: Iterable[tuple[str, bytes]]) -> int:
    """Add the lists that are not here, and return how many. A list's files share a stem.

    One whose name another list has taken gets a number after it. Games find theirs by its hash.
    """
    added, wanted = 0, (row for row in rows if _NAME.fullmatch(row[0]))
    for stem, group in groupby(wanted, key=lambda row: Path(row[0]).stem):
        files = {Path(name).suffix: data for name, data in group}
        for name in chain([stem], (f"{stem[:_MAX_RENAMED_LENGTH]}-{n}" for n in count(2))):
            here = [path for path in _files_here() if path.stem.lower() == name.lower()]
            if all(files.get(path.suffix) == path.read_bytes() for path in here):
                break
        for suffix in files.keys() - {path.suffix for path in here}:
            keep_in_store(home() / WORDS / f"{name}{suffix}", files[suffix])
        added += len(here) < len(files)
    return added


def _files_here() -> list[Path]:
    return sorted(path for path in (home() / WORDS).glob("*") if _NAME.fullmatch(path.name))
