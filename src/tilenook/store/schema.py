"""The database's layout. A released step never changes: a new version appends one."""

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
        seat INTEGER,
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
    CREATE TABLE preferences (name TEXT PRIMARY KEY, value BLOB NOT NULL);
    """,
)

VERSION = len(STEPS)
