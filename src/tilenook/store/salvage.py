"""The rows that can be read from a backup or a damaged store, in today's layout."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from types import NoneType
from typing import Any, TypeAlias

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.store import connecting, migration, schema
from tilenook.store.pages import scan_rows
from tilenook.store.schema import Column

Row: TypeAlias = tuple[Any, ...]

_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}
_FILES = [Column("name", "TEXT", True), Column("data", "BLOB", True)]
"""The table of word lists, which only a backup has."""
_NOT_SCANNED = {"seats_here", "score_index", "turns", "files", "old_seats_here"}
"""In a page, their rows look just like an index's entries or another table's rows."""
_SHA256_DIGITS = 64
_UNREADABLE = sqlite3.Error, UnicodeDecodeError


@contextmanager
def open_source(path: Path) -> Iterator[sqlite3.Connection]:
    """The file itself if it is whole and up to date, or else a scratch copy of all that is legible.

    There a row may come twice. If so, the first is the one that SQLite itself could reach.
    """
    name, found = printable(str(path)), None
    with ExitStack() as opened:
        try:
            with suppress(*_UNREADABLE):
                found = opened.enter_context(connecting.open_unchanged(path))
            version = _layout_if_whole(found, path) if found else 0
            if not found or version != schema.VERSION:
                scratch = opened.enter_context(closing(connecting.connect("")))
                rows = chain(_reachable(found) if found else (), () if version else _scanned(path))
                if not _fill(scratch, rows) and not version:
                    message = _("Nothing in {name} can be read as a tilenook store.")
                    raise BadInput(message.format(name=name))
                found = scratch
        except OSError as error:
            message = _("Cannot read {name}: {reason}.")
            raise BadInput(message.format(name=name, reason=error.strerror)) from None
        yield found


def rows_of(source: sqlite3.Connection, table: str, rest: str = "", *values: Any) -> Iterator[Row]:
    """The rows that have their table's types. `rest` is SQL, such as a condition."""
    if source.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
        rows = source.execute(f"SELECT * FROM {table} {rest}", values)
        yield from (row for row in rows if _fits(table, row))


def _layout_if_whole(db: sqlite3.Connection, path: Path) -> int:
    """The file's layout, or 0 if it is damaged."""
    with suppress(*_UNREADABLE):
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        connecting.refuse_newer(version, path)
        if migration.is_whole(db, version) and connecting.is_sound(db):
            return version
    return 0


def _fill(scratch: sqlite3.Connection, rows: Iterable[tuple[str, Row]]) -> bool:
    """Put each row in its table, migrate the old ones, and return whether there were any.

    The tables have no keys, so that a garbled row cannot displace a sound one.
    """
    with scratch:
        scratch.execute("BEGIN")
        for table, columns in _tables().items():
            scratch.execute(f"CREATE TABLE {table} ({', '.join(each.name for each in columns)})")
        for table, row in rows:
            scratch.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        has_rows = scratch.total_changes > 0
        for table, key in ("games", "id"), ("events", "game_id"), ("feats", "game_id"):
            scratch.execute(f"CREATE INDEX {table}_by_game ON {table} ({key})")
        migration.move_old_rows(scratch)
    return has_rows


def _reachable(db: sqlite3.Connection) -> Iterator[tuple[str, Row]]:
    """What SQLite itself can read. A row's shape tells its layout, as the file's word may not."""
    for table in _tables():
        with suppress(*_UNREADABLE):
            for row in db.execute(f"SELECT * FROM {table.removeprefix('old_')}"):
                if _fits(table, row):
                    yield table, row


def _scanned(path: Path) -> Iterator[tuple[str, Row]]:
    """What the file's pages hold. Rows are told apart by the types of their columns."""
    with_ids = _tables().keys() - _NOT_SCANNED - {"events"}
    for row_id, row in scan_rows(path, sign=b'"game":"'):
        if row and row[0] is None:  # A column that is the row's id is not stored twice.
            row = (row_id, *row[1:])
        for table in ["events"] if row_id is None else with_ids:
            if _fits(table, row):
                yield table, row


@cache
def _tables() -> dict[str, list[Column]]:
    return {**schema.columns(), **migration.old_tables(), "files": _FILES}


@cache
def _types(table: str) -> list[tuple[type, ...]]:
    """What each column may hold. A summary can be made again, so it may be garbled into text."""
    return [
        (bytes, str) if name == "summary" else (_TYPES[kind], *([] if is_required else [NoneType]))
        for name, kind, is_required in _tables()[table]
    ]


def _fits(table: str, row: Row) -> bool:
    if len(row) != len(types := _types(table)) or not all(map(isinstance, row, types)):
        return False
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in row):
        return False
    return table != "old_scores" or len(row[3]) != _SHA256_DIGITS  # That is an old review.
