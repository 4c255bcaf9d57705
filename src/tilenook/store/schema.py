"""The database's layout. A released step never changes: a new version appends one.

A step only adds tables. SQLite then keeps each definition to the letter, so that damage to one can
be told, and `recovery` can read every layout alike.
"""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = int.from_bytes(b"tile")

STEPS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        header BLOB NOT NULL,
        summary BLOB NOT NULL,        -- Lists are made from this, without a replay.
        playable INTEGER NOT NULL,
        revision INTEGER NOT NULL,    -- Counts changes, so that a second writer is noticed.
        recency INTEGER NOT NULL      -- The highest was played last, whatever the clock did.
    );
    CREATE INDEX games_by_recency ON games (recency);
    CREATE TABLE events (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        text TEXT NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        game_id INTEGER,              -- A score outlives its game.
        seat INTEGER,                 -- Null if it no longer follows its game.
        game TEXT NOT NULL,
        entry BLOB NOT NULL,
        UNIQUE (game_id, seat)
    );
    CREATE TABLE score_files (scores BLOB NOT NULL UNIQUE);
    CREATE TABLE dailies (
        game TEXT NOT NULL,
        date TEXT NOT NULL,
        game_id INTEGER NOT NULL,     -- The first attempt.
        PRIMARY KEY (game, date)
    );
    CREATE TABLE hosted (
        game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        hosting BLOB NOT NULL
    );
    CREATE TABLE joined (code TEXT PRIMARY KEY, position BLOB NOT NULL, game_id INTEGER);
    CREATE TABLE preferences (name TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE seats_here (         -- Not bots' seats, a remote friend's or an import's.
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE reviews (
        id INTEGER PRIMARY KEY,
        game_id INTEGER UNIQUE REFERENCES games ON DELETE CASCADE,  -- A file has none.
        revision INTEGER,
        fingerprint TEXT NOT NULL,
        review BLOB NOT NULL
    );
    CREATE TABLE accuracies (
        game_id INTEGER NOT NULL,     -- Like a score, it outlives its game.
        seat INTEGER NOT NULL,
        accuracy REAL NOT NULL,
        PRIMARY KEY (game_id, seat)
    );
    CREATE TABLE exercises (
        key TEXT PRIMARY KEY,
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        exercise BLOB NOT NULL,
        misses INTEGER NOT NULL DEFAULT 0,
        solved INTEGER NOT NULL DEFAULT 0
    );
    """,
    """
    CREATE TABLE score_index (        -- What statistics need of each score, without decoding it.
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        id INTEGER NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        PRIMARY KEY (game, variant, id)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO score_index
        SELECT game, json_extract(entry, '$.variant'), id, json_extract(entry, '$.score'),
            json_extract(entry, '$.won') IS 1, json_array_length(entry, '$.help') > 0
        FROM (SELECT id, game, CAST(entry AS TEXT) AS entry FROM scores)
        WHERE json_valid(entry);
    CREATE TABLE assessments (        -- Takes over from accuracies, which has the older scale.
        game_id INTEGER NOT NULL,     -- Like a score, it outlives its game.
        seat INTEGER NOT NULL,
        level TEXT NOT NULL,          -- Empty in a game that has no choice of level.
        revision INTEGER NOT NULL,
        assessment BLOB NOT NULL,
        UNIQUE (game_id, seat, level)
    );
    CREATE TABLE feats (              -- What records are made from. Helped games have none.
        game_id INTEGER NOT NULL,     -- Like a score, it outlives its game.
        seat INTEGER NOT NULL,
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        code TEXT NOT NULL,           -- Empty for a game that could not be read.
        value INTEGER NOT NULL,
        detail TEXT NOT NULL,
        UNIQUE (game_id, seat, code)
    );
    CREATE INDEX feats_by_value ON feats (game, variant, code, value DESC, game_id);
    CREATE TABLE drills (             -- Takes over from exercises, which an older coach chose.
        key TEXT PRIMARY KEY,
        game_id INTEGER REFERENCES games ON DELETE CASCADE,  -- A card has none.
        game TEXT NOT NULL,
        topic TEXT NOT NULL,
        level TEXT NOT NULL,
        drill BLOB NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,
        due INTEGER NOT NULL DEFAULT 0  -- In Unix time. One that was never tried has 0.
    );
    CREATE TABLE puzzles (
        date TEXT NOT NULL,
        game TEXT NOT NULL,
        work BLOB NOT NULL,
        PRIMARY KEY (date, game)
    );
    """,
)

VERSION = len(STEPS)


def upgrade(connection: sqlite3.Connection, version: int, to: int = VERSION) -> None:
    # executescript would commit, and so let another program in half-way.
    for statement in "".join(STEPS[version:to]).split(";"):
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {to}")


def is_whole(connection: sqlite3.Connection, version: int) -> bool:
    """Whether our tables are just those of this version. A user's own tables do not matter."""
    found = _definitions(connection).items()
    ours = {name: sql for name, sql in found if name in _expected(VERSION)}
    return 0 <= version <= VERSION and ours == _expected(version)


@cache
def _expected(version: int) -> dict[str, str | None]:
    with closing(sqlite3.connect(":memory:")) as connection:
        upgrade(connection, 0, version)
        return _definitions(connection)


def _definitions(connection: sqlite3.Connection) -> dict[str, str | None]:
    return dict(connection.execute("SELECT name, sql FROM sqlite_master"))
