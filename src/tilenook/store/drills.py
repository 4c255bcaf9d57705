"""What there is to practise, and when each comes back."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from tilenook.store.database import BAD_ROW, Database, Result, StoreFailed

Attempt: TypeAlias = Literal["solved", "improved", "missed"]

DAYS = (1, 3, 7, 21, 60, 180)
"""How long one rests after it is solved, at each length of its streak."""
_DAY = 24 * 3600
_EARLY = 6 * 3600
"""So that someone who practises at about the same time each day finds it due."""
_WANTED = "level IN ('', ?1) AND ?2 IN ('', game) AND ?3 IN ('', topic)"


class Topic(NamedTuple):
    """A part of the queue. What is left empty does not narrow it."""

    game: str = ""
    code: str = ""
    """The code of a habit or a deck."""


class NewDrill(NamedTuple):
    key: str
    game_id: int | None
    game: str
    topic: str
    level: str
    drill: bytes


class Drills:
    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person, self._mine = database, person, f"person = {person}"

    def add(self, drills: Iterable[NewDrill]) -> None:
        """Queue the drills. One that is queued already keeps its streak."""
        with self._database.writing() as db:
            query = f"INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, ?, ?, 0, 0, {self._person})"
            db.executemany(query, drills)

    def due(
        self, level: str, topic: Topic, limit: int, read: Callable[[str, bytes], Result]
    ) -> list[Result]:
        """Those that have come back, then the newest game's, and then those that were missed.

        `read` is given each key and drill. One that it refuses leaves the queue.
        """

        def read_or_drop(key: str, data: bytes) -> Result:
            try:
                return read(key, data)
            except BAD_ROW:
                self._change(f"DELETE FROM drills WHERE {self._mine} AND key = ?", key)
                raise

        query = (
            f"SELECT key, drill FROM drills WHERE {self._mine} AND {_WANTED} AND due <= ?4 "
            "ORDER BY streak = 0, due, game_id DESC, rowid LIMIT ?5"
        )
        about = level, *topic, time.time(), limit
        return self._database.select(read_or_drop, query, *about)

    def counts(self, level: str) -> dict[Topic, int]:
        """How many are due, in each topic that has any at all."""
        query = (
            f"SELECT game, topic, sum(due <= ?2) FROM drills WHERE {self._mine} "
            "AND level IN ('', ?1) GROUP BY game, topic ORDER BY 3 DESC"
        )
        rows = self._database.select(
            lambda game, code, due: (Topic(game, code), due), query, level, time.time()
        )
        return dict(rows)

    def has_new(self, level: str, topic: Topic) -> bool:
        query = f"SELECT 1 FROM drills WHERE {self._mine} AND {_WANTED} AND NOT due LIMIT 1"
        return bool(self._database.select(int, query, level, *topic))

    def keys_in(self, topic: Topic) -> set[str]:
        query = f"SELECT key FROM drills WHERE {self._mine} AND game = ? AND topic = ?"
        return set(self._database.select(str, query, *topic))

    def next_due(self, level: str, topic: Topic) -> int | None:
        query = f"SELECT due FROM drills WHERE {self._mine} AND {_WANTED} ORDER BY due LIMIT 1"
        return next(iter(self._database.select(int, query, level, *topic)), None)

    def note_attempt(self, key: str, attempt: Attempt) -> None:
        """Set when a drill comes back. Solving it early does not put it off further."""
        now = int(time.time())
        query = f"SELECT streak FROM drills WHERE {self._mine} AND key = ? AND (due <= ? OR ?)"
        with suppress(StoreFailed):
            for streak in self._database.select(int, query, key, now, attempt == "missed"):
                after, days = {
                    "solved": (streak + 1, DAYS[min(max(streak, 0), len(DAYS) - 1)]),
                    "improved": (streak, DAYS[0]),
                    "missed": (0, 0),
                }[attempt]
                due = now + max(days * _DAY - _EARLY, 0)
                update = f"UPDATE drills SET streak = ?, due = ? WHERE {self._mine} AND key = ?"
                self._change(update, after, due, key)

    def _change(self, statement: str, *parameters: object) -> None:
        """Run a statement, and ignore a failure so that practice goes on."""
        with suppress(StoreFailed), self._database.writing() as db:
            db.execute(statement, parameters)
