"""The database's layout. `migration` brings earlier layouts to it."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"tile")
VERSION = 3

OWNER = 1
"""The id of the store's first person."""
MINE = f"person = {OWNER}"
"""The SQL condition for the rows of the person whom the store acts as."""
NOBODY = 0
"""Stands for the person in a preference of the whole store."""

# `person` is no foreign key, since one damaged row of `people` would then stop every save.
# Layout 1 made `events` and `hosted`, so their text must stay the same to the letter.
_LAYOUT = f"""
    CREATE TABLE people (id INTEGER PRIMARY KEY, role TEXT NOT NULL);
    INSERT INTO people VALUES ({OWNER}, 'owner');
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        header BLOB NOT NULL,
        summary BLOB NOT NULL,        -- Lists are made from this, without a replay.
        playable INTEGER NOT NULL,
        revision INTEGER NOT NULL,    -- Counts changes, so that a second writer is noticed.
        recency INTEGER NOT NULL,     -- The highest was played last, whatever the clock did.
        person INTEGER NOT NULL       -- Who began or imported it. Its players are in seats_here.
    );
    CREATE INDEX games_by_recency ON games (recency);
    CREATE TABLE IF NOT EXISTS events (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        text TEXT NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE seats_here (         -- Not bots' seats, a remote friend's or an import's.
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        person INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        game_id INTEGER PRIMARY KEY,  -- Like a score, it outlives its game.
        game TEXT NOT NULL,
        seed INTEGER NOT NULL,
        ending BLOB,                  -- Null until the game is over.
        deleted INTEGER NOT NULL,     -- A game that is gone without this was lost.
        person INTEGER NOT NULL
    );
    CREATE INDEX deals_by_seed ON deals (game, seed);
    CREATE TABLE dailies (
        game TEXT NOT NULL,
        date TEXT NOT NULL,
        game_id INTEGER NOT NULL,     -- The first attempt.
        person INTEGER NOT NULL,
        PRIMARY KEY (person, game, date)
    );
    CREATE TABLE IF NOT EXISTS hosted (
        game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        hosting BLOB NOT NULL
    );
    CREATE TABLE joined (
        code TEXT PRIMARY KEY,
        position BLOB NOT NULL,
        game_id INTEGER,
        person INTEGER NOT NULL
    );
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        game_id INTEGER,              -- A score outlives its game.
        seat INTEGER,                 -- Null if it no longer follows its game.
        game TEXT NOT NULL,
        entry BLOB NOT NULL,
        person INTEGER NOT NULL,
        UNIQUE (game_id, seat)
    );
    CREATE TABLE score_index (        -- What statistics need of each score, without decoding it.
        person INTEGER NOT NULL,
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        id INTEGER NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        PRIMARY KEY (person, game, variant, id)
    ) WITHOUT ROWID;
    CREATE TABLE score_files (
        scores BLOB NOT NULL,
        person INTEGER NOT NULL,
        UNIQUE (person, scores)
    );
    CREATE TABLE feats (              -- What records are made from. Helped games have none.
        game_id INTEGER NOT NULL,     -- Like a score, it outlives its game.
        seat INTEGER NOT NULL,
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        code TEXT NOT NULL,
        value INTEGER NOT NULL,
        detail TEXT NOT NULL,
        person INTEGER NOT NULL,
        UNIQUE (game_id, seat, code)
    );
    CREATE INDEX feats_by_value ON feats (person, game, variant, code, value DESC, game_id);
    CREATE TABLE reviews (
        id INTEGER PRIMARY KEY,
        game_id INTEGER UNIQUE REFERENCES games ON DELETE CASCADE,  -- A file has none.
        fingerprint TEXT NOT NULL,
        review BLOB NOT NULL          -- Compressed by zlib.
    );
    CREATE TABLE assessments (
        game_id INTEGER NOT NULL,     -- Like a score, it outlives its game.
        seat INTEGER NOT NULL,
        level TEXT NOT NULL,          -- Empty in a game that has no choice of level.
        revision INTEGER NOT NULL,
        assessment BLOB NOT NULL,
        person INTEGER NOT NULL,
        UNIQUE (game_id, seat, level)
    );
    CREATE TABLE drills (
        key TEXT NOT NULL,
        game_id INTEGER REFERENCES games ON DELETE CASCADE,  -- A card has none.
        game TEXT NOT NULL,
        topic TEXT NOT NULL,
        level TEXT NOT NULL,
        drill BLOB NOT NULL,
        streak INTEGER NOT NULL,
        due INTEGER NOT NULL,         -- In Unix time. One that was never tried has 0.
        person INTEGER NOT NULL,
        PRIMARY KEY (person, key)
    );
    CREATE TABLE puzzles (
        date TEXT NOT NULL,
        game TEXT NOT NULL,
        work BLOB NOT NULL,
        person INTEGER NOT NULL,
        PRIMARY KEY (person, date, game)
    );
    CREATE TABLE preferences (
        person INTEGER NOT NULL,      -- First, so that salvage can tell these rows from joined.
        name TEXT NOT NULL,
        value BLOB NOT NULL,
        PRIMARY KEY (person, name)
    );
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION}
"""


class Column(NamedTuple):
    name: str
    type: str
    is_required: bool


def create(db: sqlite3.Connection) -> None:
    run_script(db, _LAYOUT)


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Like `executescript`, but without the commit that would let another program in half-way."""
    for statement in script.split(";"):
        db.execute(statement)


def definitions_in(db: sqlite3.Connection) -> dict[str, str | None]:
    """The SQL of each table and index, by name."""
    return dict(db.execute("SELECT name, sql FROM sqlite_master"))


@cache
def definitions() -> dict[str, str | None]:
    """What `definitions_in` finds in a sound store."""
    with closing(sqlite3.connect(":memory:")) as db:
        create(db)
        return definitions_in(db)


@cache
def columns() -> dict[str, list[Column]]:
    """Each table's columns, in order."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    query = 'SELECT name, type, "notnull" OR pk FROM pragma_table_info(?)'
    with closing(sqlite3.connect(":memory:")) as db:
        create(db)
        return {t: list(map(Column._make, db.execute(query, (t,)))) for (t,) in db.execute(tables)}
