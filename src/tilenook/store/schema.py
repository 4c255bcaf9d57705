"""The database's layout. A released step never changes: a new version appends one.

A step only adds tables. SQLite then keeps each definition to the letter, so that damage to one can
be told, and `recovery` can read every layout alike.
"""

import sqlite3
from contextlib import closing, suppress
from functools import cache

from tilenook.store.dates import now, today
from tilenook.store.deals import ending_of
from tilenook.store.summary import read_summary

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
    """
    CREATE TABLE deals (
        game_id INTEGER PRIMARY KEY,  -- Like a score, it outlives its game.
        game TEXT NOT NULL,
        seed INTEGER NOT NULL,
        ending BLOB,                  -- Null until the game is over.
        deleted INTEGER NOT NULL      -- A game that is gone without this was lost.
    );
    CREATE INDEX deals_by_seed ON deals (game, seed);
    INSERT OR IGNORE INTO deals
        SELECT id, game, json_extract(header, '$.seed'), ending_of(id, summary), 0
        FROM (SELECT id, game, CAST(header AS TEXT) AS header, summary FROM games)
        WHERE json_valid(header);
    -- Days turned in UTC until now. East of it, its present day is over before it can be solved.
    INSERT OR IGNORE INTO preferences
        SELECT 'streak', CAST(json_object('excused', utc_day()) AS BLOB)
        WHERE local_day() > utc_day() AND EXISTS (SELECT 1 FROM puzzles);
    """,
)

VERSION = len(STEPS)


def upgrade(connection: sqlite3.Connection, version: int, to: int = VERSION) -> None:
    connection.create_function("ending_of", 2, _ending_of)
    connection.create_function("utc_day", 0, lambda: f"{now().date()}")
    connection.create_function("local_day", 0, lambda: f"{today()}")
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


def _ending_of(game_id: int, summary: bytes) -> bytes | None:
    with suppress(ValueError, TypeError):
        return ending_of(read_summary(game_id, summary))
    return None


@cache
def _expected(version: int) -> dict[str, str | None]:
    with closing(sqlite3.connect(":memory:")) as connection:
        upgrade(connection, 0, version)
        return _definitions(connection)


def _definitions(connection: sqlite3.Connection) -> dict[str, str | None]:
    return dict(connection.execute("SELECT name, sql FROM sqlite_master"))
