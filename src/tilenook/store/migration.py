"""Bringing a store of layout 1 or 2 to today's layout. No other module knows those layouts."""

import sqlite3
import sys
import zlib
from contextlib import suppress
from functools import partial

from msgspec import json

from tilenook import catalog
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Record
from tilenook.store import schema
from tilenook.store.dates import now, today
from tilenook.store.deals import ending_of
from tilenook.store.feats import write_feats
from tilenook.store.schema import NOBODY, OWNER
from tilenook.store.summary import read_summary
from tilenook.store.turns import note_turn

_CHECKSUMS = {0: 0, 1: 0xB6DBC609, 2: 0x31374F2F}
"""Of each earlier layout's definitions. Layout 0 is an empty file."""
_GAINED_PERSON = (
    *("games", "seats_here", "dailies", "joined", "scores", "score_files"),
    *("feats", "assessments", "drills", "puzzles", "preferences"),
)
_DISCARDED = "reviews", "accuracies", "exercises", "score_index"
"""The index is rebuilt here. The coach makes the rest again from the games, when they are due."""
_QUICK_BYTES, _QUICK_REPLAYS = 20_000_000, 300
"""More than this takes over a second."""
_DAYS_OF_REST = (
    "CASE min(streak, 6) WHEN 2 THEN 3 WHEN 3 THEN 7 WHEN 4 THEN 21 WHEN 5 THEN 60 WHEN 6 THEN 180 "
    "ELSE 1 END"
)
"""A drill's last interval. It becomes its stability, with a middling difficulty."""
_NEW_COLUMNS = "person", "stability", "difficulty", "tried", "begun"

_MOVE_ROWS = f"""
    INSERT OR IGNORE INTO games SELECT *, {OWNER} FROM old_games;
    INSERT OR IGNORE INTO seats_here SELECT *, {OWNER} FROM old_seats_here;
    INSERT OR IGNORE INTO dailies SELECT *, {OWNER} FROM old_dailies;
    INSERT OR IGNORE INTO joined SELECT *, {OWNER} FROM old_joined;
    INSERT OR IGNORE INTO scores SELECT *, {OWNER} FROM old_scores;
    INSERT OR IGNORE INTO score_files SELECT *, {OWNER} FROM old_score_files;
    INSERT OR IGNORE INTO feats SELECT *, {OWNER} FROM old_feats WHERE code != '';
    INSERT OR IGNORE INTO assessments SELECT *, {OWNER} FROM old_assessments;
    INSERT OR IGNORE INTO drills
        SELECT key, game_id, game, topic, level, drill, streak, due,
            rest, 5000 * (rest > 0), max(due - rest, 0), 0, {OWNER}
        FROM (SELECT *, 86400 * (due > 0) * {_DAYS_OF_REST} AS rest FROM old_drills);
    INSERT OR IGNORE INTO puzzles SELECT *, {OWNER} FROM old_puzzles;
    INSERT OR IGNORE INTO preferences
        SELECT CASE name WHEN 'web' THEN {NOBODY} ELSE {OWNER} END, * FROM old_preferences;
    INSERT OR IGNORE INTO score_index
        SELECT {OWNER}, game, json_extract(entry, '$.variant'), id, json_extract(entry, '$.score'),
            json_extract(entry, '$.won') IS 1 AND json_extract(entry, '$.drawn') IS NOT 1,
            json_array_length(entry, '$.help') > 0
        FROM (SELECT id, game, CAST(entry AS TEXT) AS entry FROM old_scores)
        WHERE json_valid(entry);
    INSERT OR IGNORE INTO deals
        SELECT id, game, json_extract(header, '$.seed'), ending_of(id, summary), 0, {OWNER}
        FROM (SELECT id, game, CAST(header AS TEXT) AS header, summary FROM old_games)
        WHERE json_valid(header)
"""


def is_whole(db: sqlite3.Connection, version: int) -> bool:
    """Whether our tables are just those of this layout. A user's own tables do not matter."""
    names = {*schema.definitions(), *_DISCARDED}
    ours = {name: sql for name, sql in schema.definitions_in(db).items() if name in names}
    if version == schema.VERSION:
        return ours == schema.definitions()
    text = "".join(sorted(filter(None, ours.values())))
    return zlib.crc32(text.encode()) == _CHECKSUMS.get(version)


def announce(db: sqlite3.Connection, size: int) -> None:
    """Say on stderr what the owner of a store of `size` bytes would otherwise wonder at."""
    if size > _QUICK_BYTES:
        print(_("Upgrading the saved games. This is done only once."), file=sys.stderr)
    if db.execute("SELECT 1 FROM accuracies UNION ALL SELECT 1 FROM exercises").fetchone():
        message = _(
            "The accuracies and exercises of version 1.0 are retired. "
            "Practice makes new ones from your finished games."
        )
        print(message, file=sys.stderr)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Bring a whole store to today's layout. Foreign keys must be off, or events would be lost."""
    if version == 0:
        schema.create(db)
    elif version < schema.VERSION:
        last_ids = db.execute("SELECT * FROM sqlite_sequence").fetchall()
        for table, columns in old_tables().items():
            db.execute(f"CREATE TABLE {table} ({', '.join(each.name for each in columns)})")
        for table in schema.definitions_in(db).keys() & _GAINED_PERSON:
            db.execute(f"INSERT INTO old_{table} SELECT * FROM {table}")
        for table in *_GAINED_PERSON, *_DISCARDED:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        schema.create(db)
        db.execute("DELETE FROM sqlite_sequence")  # A deleted game's id must not be used again.
        db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids)
        move_old_rows(db)


def old_tables() -> dict[str, list[schema.Column]]:
    """The tables in which old rows wait to be moved, such as old_scores, with their columns."""
    return {
        f"old_{table}": [each for each in schema.columns()[table] if each.name not in _NEW_COLUMNS]
        for table in _GAINED_PERSON
    }


def move_old_rows(db: sqlite3.Connection) -> None:
    """Give the rows of the `old_tables` to the owner, and add what their layout did not keep."""
    db.create_function("ending_of", 2, _ending_of)
    schema.run_script(db, _MOVE_ROWS)
    # Days turned in UTC before. East of it, its present day is over before it can be solved.
    if today() > now().date() and db.execute("SELECT 1 FROM old_puzzles").fetchone():
        excused = json.encode({"excused": now().date()})
        db.execute("REPLACE INTO preferences VALUES (?, 'streak', ?)", (OWNER, excused))
    for table in old_tables():
        db.execute(f"DROP TABLE {table}")
    _add_missing_feats(db)
    _add_turns(db)


def _add_missing_feats(db: sqlite3.Connection) -> None:
    """Layout 1 kept none. A game that cannot be read gives only its score."""
    query = (
        "SELECT games.id, seat, header, summary FROM scores CROSS JOIN games ON games.id = game_id "
        """WHERE seat IS NOT NULL AND instr(CAST(entry AS TEXT), '"help":[]') AND NOT EXISTS """
        "(SELECT 1 FROM feats WHERE game_id = games.id AND seat = scores.seat) "
        "GROUP BY games.id, seat"
    )
    replays = 0

    def load(game_id: int, header: bytes) -> AnyMatch:
        nonlocal replays
        if (replays := replays + 1) == _QUICK_REPLAYS:
            print(_("Finding the records in games of version 1.0..."), file=sys.stderr)
        return _replay(db, game_id, header)

    for game_id, seat, header, summary in db.execute(query).fetchall():
        with suppress(ValueError, TypeError):
            game = read_summary(game_id, summary)
            if seat in range(len(game.players)):
                write_feats(db, game, seat, OWNER, partial(load, game_id, header))


def _add_turns(db: sqlite3.Connection) -> None:
    query = "SELECT id, header FROM games WHERE playable AND id IN (SELECT game_id FROM hosted)"
    for game_id, header in db.execute(query).fetchall():
        with suppress(ValueError, TypeError):
            note_turn(db, game_id, _replay(db, game_id, header))


def _replay(db: sqlite3.Connection, game_id: int, header: bytes) -> AnyMatch:
    # Salvage may have found an event twice.
    query = "SELECT seat, text, note FROM events WHERE game_id = ? GROUP BY number ORDER BY number"
    events = tuple(Event(*row) for row in db.execute(query, (game_id,)))
    return catalog.open_match(Record(header=json.decode(header, type=Header), events=events))


def _ending_of(game_id: int, summary: bytes) -> bytes | None:
    with suppress(ValueError, TypeError):
        return ending_of(read_summary(game_id, summary))
    return None
