"""The rows that can be read from a backup or a damaged store, of any released layout."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from types import NoneType
from typing import Any, TypeAlias

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.store import connecting, schema
from tilenook.store.pages import scan_rows

Row: TypeAlias = tuple[Any, ...]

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
    "deals": (int, str, int, (bytes, NoneType), int),
    "files": (str, bytes),
}
_SHA256_DIGITS = 64
_UNREADABLE = sqlite3.Error, UnicodeDecodeError


@contextmanager
def open_source(path: Path) -> Iterator[sqlite3.Connection]:
    """The file itself if it is whole, and otherwise a scratch database of all that can be read.

    There a row may come twice. If so, the first is the one that SQLite itself could reach.
    """
    name, found = printable(str(path)), None
    with ExitStack() as opened:
        try:
            with suppress(*_UNREADABLE):
                found = opened.enter_context(connecting.open_unchanged(path))
            if not (found and _is_whole(found, path)):
                scratch = opened.enter_context(closing(connecting.connect("")))
                if not _salvage(found, path, scratch):
                    raise BadInput(f"Nothing in {name} can be read as a tilenook store.")
                found = scratch
        except OSError as error:
            raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
        yield found


def rows_of(source: sqlite3.Connection, table: str, rest: str = "", *values: Any) -> Iterator[Row]:
    """The rows that have their table's types. `rest` is SQL, such as a condition."""
    if source.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
        rows = source.execute(f"SELECT * FROM {table} {rest}", values)
        yield from (row for row in rows if _fits(table, row))


def _is_whole(db: sqlite3.Connection, path: Path) -> bool:
    with suppress(*_UNREADABLE):
        (version,) = db.execute("PRAGMA user_version").fetchone()
        connecting.refuse_newer(version, path)
        return version > 0 and schema.is_whole(db, version) and connecting.is_sound(db)
    return False


def _salvage(damaged: sqlite3.Connection | None, path: Path, scratch: sqlite3.Connection) -> bool:
    """Fill `scratch`, and return whether there was anything to put in it."""

    def add(table: str, row: Row) -> None:
        scratch.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    scratch.execute("BEGIN")
    for table, kinds in _COLUMNS.items():
        others = "".join(f", column_{number}" for number in range(1, len(kinds)))
        scratch.execute(
            f"CREATE TABLE {table} ({'game_id' if table == 'events' else 'id'}{others})"
        )
        with suppress(*_UNREADABLE):
            for row in rows_of(damaged, table) if damaged else ():
                add(table, row)
    for table, row in _scanned(path):
        add(table, row)
    scratch.execute("CREATE INDEX events_by_game ON events (game_id)")
    return scratch.total_changes > 0


def _scanned(path: Path) -> Iterator[tuple[str, Row]]:
    """Rows are told apart by the types of their columns."""
    # Rows of seats_here look just like entries of an index, and files like preferences.
    with_ids = _COLUMNS.keys() - {"events", "seats_here", "files"}
    for row_id, row in scan_rows(path, sign=b'"game":"'):
        if row and row[0] is None:  # A column that is the row's id is not stored twice.
            row = (row_id, *row[1:])
        for table in ["events"] if row_id is None else with_ids:
            if _fits(table, row):
                yield table, row


def _fits(table: str, row: Row) -> bool:
    kinds = _COLUMNS[table]
    if len(row) != len(kinds) or not all(map(isinstance, row, kinds)):
        return False
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in row):
        return False
    if table in ("scores", "reviews"):
        return (len(row[3]) == _SHA256_DIGITS) == (table == "reviews")
    return True
