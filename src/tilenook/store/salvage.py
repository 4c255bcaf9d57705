"""The rows that can be read from a backup or a damaged store, of any released layout."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import NoneType
from typing import Any, TypeAlias

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.store import connecting, schema
from tilenook.store.pages import scan_rows

Rows: TypeAlias = dict[str, list[tuple[Any, ...]]]
"""Rows, by the name of their table."""

_MAYBE_INT = int, NoneType
_COLUMNS: dict[str, tuple[type | tuple[type, ...], ...]] = {
    "games": (int, str, bytes, (bytes, str), int, int, int),
    "events": (int, int, _MAYBE_INT, str, str),
    "scores": (int, _MAYBE_INT, _MAYBE_INT, str, bytes),
    "score_files": (bytes,),
    "dailies": (str, str, int),
    "puzzles": (str, str, bytes),
    "hosted": (int, bytes),
    "joined": (str, bytes, _MAYBE_INT),
    "preferences": (str, bytes),
    "seats_here": (int, int),
    "reviews": (int, _MAYBE_INT, _MAYBE_INT, str, bytes),
    "accuracies": (int, int, (float, int)),
    "exercises": (str, int, bytes, int, int),
    "assessments": (int, int, str, int, bytes),
    "feats": (int, int, str, str, str, int, str),
    "drills": (str, _MAYBE_INT, str, str, str, bytes, int, int),
}
_SHA256_DIGITS = 64
_UNREADABLE = sqlite3.Error, UnicodeDecodeError


def read_rows(path: Path) -> Rows:
    """A row may come twice. If so, the first is the one that SQLite itself could reach."""
    rows: Rows = defaultdict(list)
    whole = False
    try:
        with suppress(*_UNREADABLE), connecting.open_unchanged(path) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            connecting.refuse_newer(version, path)
            for table in _COLUMNS:
                with suppress(*_UNREADABLE):
                    rows[table].extend(db.execute(f"SELECT * FROM {table}"))
            sound = db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
            whole = sound and version > 0 and schema.is_whole(db, version)
        for table, row in () if whole else _scanned(path):
            rows[table].append(row)
    except OSError as error:
        raise BadInput(f"Cannot read {printable(str(path))}: {error.strerror}.") from None
    rows = {table: [row for row in rows[table] if _fits(table, row)] for table in _COLUMNS}
    if not (whole or any(rows.values())):
        raise BadInput(f"Nothing in {printable(str(path))} can be read as a tilenook store.")
    return rows


def _scanned(path: Path) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Rows are told apart by the types of their columns."""
    for row_id, row in scan_rows(path):
        if row and row[0] is None:  # A column that is the row's id is not stored twice.
            row = (row_id, *row[1:])
        # Rows of seats_here look just like entries of an index, so those are left out.
        for table in ["events"] if row_id is None else _COLUMNS.keys() - {"events", "seats_here"}:
            if _fits(table, row):
                yield table, row


def _fits(table: str, row: tuple[Any, ...]) -> bool:
    kinds = _COLUMNS[table]
    if len(row) != len(kinds) or not all(map(isinstance, row, kinds)):
        return False
    if table in ("scores", "reviews"):
        return (len(row[3]) == _SHA256_DIGITS) == (table == "reviews")
    return True
