"""Copying the store and its word lists to one file, without losing what that file held."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from msgspec import json

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import format_game_count, printable, sentences
from tilenook.folders import PRIVATE_FILE
from tilenook.store import connecting, schema, word_files
from tilenook.store.connecting import Corrupt
from tilenook.store.preferences import LINES, SHEETS
from tilenook.store.puzzles import steps_of
from tilenook.store.salvage import open_source, rows_of
from tilenook.writing import writing_file

_KEPT_COLUMNS = {
    "games": "id, game, header",
    "events": "game_id, number, seat, text, note",
    "scores": "id, game_id, game, entry",
    "people": "id, identity",
    "messages": "id, game_id, text",
    "files": "name, data",
    "drills": "person, key",
    "vocabulary": "person, language, word",
}
"""What an earlier backup must not be alone in holding. Each begins with its table's key."""


def back_up(db: sqlite3.Connection, path: Path) -> str:
    """Write the backup that a user asked for, and say what was done."""
    name = printable(str(path))
    if path.exists() and not path.is_file():
        raise BadInput(_("{name} is not a file. Name a file for the backup.").format(name=name))
    with writing_file(path, _check_is_backup, PRIVATE_FILE) as draft:
        games, old = copy_store(db, draft), path.resolve()
        done = _("Backed up {games} to {path}.").format(games=format_game_count(games), path=path)
        if not (old.exists() and old.stat().st_size and _holds_more(old, draft)):
            return done
        if not games:
            message = _(
                "{name} holds something that this store lacks, so it was kept. "
                "To add that, run `tilenook recover {name}`. To back up, name another file."
            )
            raise BadInput(message.format(name=name))
        names = (old.with_stem(f"{old.stem}-{number}") for number in count(1))
        kept = old.rename(next(free for free in names if not free.exists()))
        message = _("The earlier one holds what this store lacks, so it is kept as {path}.")
        return sentences(done, message.format(path=kept))


def copy_store(db: sqlite3.Connection, path: Path) -> int:
    """Write the store as `db` sees it, in a file that needs no log. Returns how many games."""
    if not connecting.is_sound(db):
        raise Corrupt("it is malformed")
    _keep_files_of_games(db)
    with closing(connecting.connect(path)) as copy:
        try:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            word_files.pack(copy)
        except sqlite3.OperationalError as error:  # It is the copy's, so the store is not blamed.
            raise OSError(0, str(error)) from None
        return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])


def _keep_files_of_games(db: sqlite3.Connection) -> None:
    """A game's list may have been out of reach, or the disk full, when the game was saved."""
    query = (
        "SELECT DISTINCT game, json_extract(CAST(header AS TEXT), '$.options') FROM games "
        "WHERE json_valid(CAST(header AS TEXT)) "
        "AND id IN (SELECT game_id FROM seats_here UNION SELECT game_id FROM hosted)"
    )
    for game, options in db.execute(query):
        with suppress(ValueError, TypeError):
            catalog.keep_files(game, json.decode(options, type=dict[str, object]))


def _check_is_backup(path: Path) -> None:
    name = printable(str(path))
    if connecting.is_live(path):
        message = _("{name} is a live database, so it was kept. Name another file.")
        raise BadInput(message.format(name=name))
    if not connecting.is_store(path):
        message = _("{name} is not a tilenook backup, so it was kept. Name another file.")
        raise BadInput(message.format(name=name))


def _holds_more(old: Path, new: Path) -> bool:
    """Whether `old` may hold what `new` lacks. SQLite compares them, to spare memory."""
    with (
        suppress(sqlite3.Error, ValueError),
        open_source(old) as db,
        closing(connecting.connect(connecting.unchanging(new))) as newer,
    ):
        db.execute("ATTACH ? AS newer", (connecting.unchanging(new),))
        for table in _KEPT_COLUMNS.keys() & schema.definitions_in(db):
            # Earlier layouts have no people.
            has = {name for __, name, *__ in db.execute(f"PRAGMA main.table_info({table})")}
            kept = (c for c in _KEPT_COLUMNS[table].split(", ") if c != "person" or c in has)
            same = " AND ".join(f"a.{c} IS b.{c}" for c in kept)
            twin = f"SELECT 1 FROM newer.{table} b WHERE {same}"
            if db.execute(f"SELECT 1 FROM main.{table} a WHERE NOT EXISTS ({twin})").fetchone():
                return True
        return not _work_in(db) <= _work_in(newer)
    return True


def is_worth_keeping(db: sqlite3.Connection) -> bool:
    tables = {*_KEPT_COLUMNS, "puzzles"} & schema.definitions_in(db).keys()
    has_rows = any(db.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)
    return has_rows or bool(_work_in(db))


def _work_in(db: sqlite3.Connection) -> set[object]:
    """The steps of puzzles, and each person's scoresheets and analysis lines."""
    work = set[object](steps_of(rows_of(db, "puzzles")))
    for *form, values in rows_of(db, "preferences", "WHERE name IN (?, ?)", SHEETS, LINES):
        with suppress(ValueError):
            work |= {(*form, *each) for each in json.decode(values, type=dict[str, str]).items()}
    return work
