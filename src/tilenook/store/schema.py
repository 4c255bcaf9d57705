"""The database's layout. `migration` brings earlier layouts to it."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"tile")
VERSION = 3

OWNER = 1
"""The id of the store's first person."""
NOBODY = 0
"""Stands for the person in what is no one person's: the server's choices, and members' games."""

# `person` is no foreign key, since one damaged row of `people` would then stop every save.
# Layout 1 made `events` and `hosted`, so their text must stay the same to the letter.
_LAYOUT = f"""
    CREATE TABLE people (             -- The members. The owner has no row.
        id INTEGER PRIMARY KEY,
        identity TEXT NOT NULL,       -- It is random, and tells who is who in another store.
        name TEXT NOT NULL,
        link TEXT NOT NULL,           -- The hash of its secret, or empty.
        is_removed INTEGER NOT NULL   -- The row stays, so that the id is not used again.
    );
    CREATE TABLE devices (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,     -- A hash, as is the next.
        cookie TEXT NOT NULL,
        kind TEXT NOT NULL,
        used INTEGER NOT NULL,        -- In Unix time, or 0 if it has only fetched the link.
        person INTEGER NOT NULL
    );
    CREATE TABLE subscriptions (      -- Where Web Push sends a person's notices.
        endpoint TEXT NOT NULL,
        public_key TEXT NOT NULL,
        secret TEXT NOT NULL,
        device INTEGER NOT NULL,      -- 0 for the owner, whose devices all have the one token.
        person INTEGER NOT NULL,
        UNIQUE (person, endpoint)
    );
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
    CREATE INDEX games_by_person ON games (person, recency);
    CREATE INDEX games_under_way ON games (person, recency) WHERE playable;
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
    CREATE INDEX seats_by_person ON seats_here (person);
    CREATE TABLE turns (              -- The games between people that wait for someone here.
        game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        is_told INTEGER NOT NULL,
        person INTEGER NOT NULL
    );
    CREATE INDEX turns_by_person ON turns (person);
    CREATE TABLE challenges (
        id INTEGER PRIMARY KEY,
        header BLOB NOT NULL,
        seats BLOB NOT NULL,          -- Each seat's person, and their answer.
        follows INTEGER,              -- The game whose rematch it is.
        game_id INTEGER,              -- Null until everyone has accepted.
        person INTEGER NOT NULL       -- The challenger.
    );
    CREATE INDEX challenges_by_game ON challenges (game_id);
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY,
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        text TEXT NOT NULL,
        moves INTEGER NOT NULL        -- How many had been made.
    );
    CREATE INDEX messages_by_game ON messages (game_id);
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
        PRIMARY KEY (date, person, game)
    );
    CREATE TABLE IF NOT EXISTS hosted (
        game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        hosting BLOB NOT NULL
    );
    CREATE TABLE joined (
        code TEXT NOT NULL,
        position BLOB NOT NULL,
        game_id INTEGER,
        person INTEGER NOT NULL,
        PRIMARY KEY (code, person)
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
    CREATE INDEX scores_of_games ON scores (person) WHERE game_id IS NOT NULL;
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
    CREATE INDEX scores_by_value ON score_index (person, game, variant, helped, score, won);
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
        game_id INTEGER REFERENCES games ON DELETE CASCADE,  -- A file has none.
        fingerprint TEXT NOT NULL,
        review BLOB NOT NULL,         -- Compressed by xz.
        person INTEGER NOT NULL,
        UNIQUE (game_id, person)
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
        drill BLOB NOT NULL,          -- JSON. A long one is compressed by zlib.
        streak INTEGER NOT NULL,      -- This and the next five are a scheduling.Memory.
        due INTEGER NOT NULL,
        stability INTEGER NOT NULL,
        difficulty INTEGER NOT NULL,
        tried INTEGER NOT NULL,
        begun INTEGER NOT NULL,
        person INTEGER NOT NULL,
        PRIMARY KEY (person, key)
    );
    CREATE INDEX drills_by_topic      -- It has all that counting and ordering need.
        ON drills (person, game, topic, due, level, begun, streak, game_id);
    CREATE INDEX drills_by_start ON drills (person, begun) WHERE begun > 0;
    CREATE TABLE vocabulary (
        last_game INTEGER NOT NULL,   -- The newest game's id when the word was learned.
        language TEXT NOT NULL,
        word TEXT NOT NULL,
        person INTEGER NOT NULL,
        UNIQUE (person, language, word)
    );
    CREATE TABLE puzzles (
        date TEXT NOT NULL,
        game TEXT NOT NULL,
        work BLOB NOT NULL,
        person INTEGER NOT NULL,
        PRIMARY KEY (person, date, game)
    );
    CREATE INDEX puzzles_by_date ON puzzles (date);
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


def tables_with_person() -> list[str]:
    return [table for table, own in columns().items() if "person" in (each.name for each in own)]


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
