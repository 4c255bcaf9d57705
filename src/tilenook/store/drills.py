"""What there is to practise, and when each comes back."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import json

from tilenook.core.text import is_number
from tilenook.store import limits
from tilenook.store.connecting import unpacked
from tilenook.store.database import BAD_ROW, Database, Result, StoreFailed
from tilenook.store.preferences import SETTINGS, Preferences
from tilenook.store.scheduling import Attempt, Memory, after_attempt, start_of_day

NEW_A_DAY, USUAL_NEW_A_DAY = "new cards", 20
"""The setting for how many that were never tried each topic brings in a day, and its default."""
_IN_TOPIC = "?2 IN ('', game) AND ?3 IN ('', topic)"
_WANTED = f"level IN ('', ?1) AND {_IN_TOPIC}"
_JSON = "CASE substr(drill, 1, 1) WHEN x'78' THEN unpacked(drill) ELSE drill END"
_WITH_TEXT = f"{_WANTED} AND (?4 = '' OR instr({_JSON}, CAST(?4 AS BLOB)))"
_LONG = 600
"""A drill of so many bytes is compressed. Most cards are shorter, and are quicker to search."""


class Topic(NamedTuple):
    """A part of the queue. What is left empty does not narrow it."""

    game: str = ""
    code: str = ""
    """The code of a habit or a deck."""

    def holds(self, other: "Topic") -> bool:
        return self.game in ("", other.game) and self.code in ("", other.code)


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

    def add(self, drills: Iterable[NewDrill], *, wanted_now: bool = False) -> int:
        """Queue the drills, and count those that were not there. The others keep their progress.

        If they are `wanted_now`, those others move to the new topic and are due at once.
        """
        drills = [
            each._replace(drill=zlib.compress(each.drill, 9)) if len(each.drill) >= _LONG else each
            for each in drills
        ]
        count = f"SELECT count(*) FROM drills WHERE {self._mine}"
        again = f"UPDATE SET topic = ?4, due = min(due, {int(time.time())})"
        with self._database.writing() as db:
            (before,) = db.execute(count).fetchone()
            db.executemany(
                f"INSERT INTO drills VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0, 0, 0, 0, {self._person}) "
                f"ON CONFLICT DO {again if wanted_now else 'NOTHING'}",
                drills,
            )
            (after,) = db.execute(count).fetchone()
            limits.check_room_for_drills(self._person, after)
            return int(after - before)

    def due(
        self, level: str, topic: Topic, limit: int, read: Callable[[str, bytes], Result]
    ) -> list[Result]:
        """Those that have come back, then today's new ones, and then those that were missed.

        `read` is given each key and drill. One that it refuses leaves the queue.
        """
        first = f"SELECT streak = 0, due, -ifnull(game_id, 0), rowid FROM drills WHERE {self._mine}"
        order = "ORDER BY 1, 2, 3, 4 LIMIT ?4"
        query = f"{first} AND {_WANTED} AND due BETWEEN 1 AND ?5 {order}"
        found = self._database.select(_row, query, level, *topic, limit, time.time())
        query = f"{first} AND level IN ('', ?1) AND game = ?2 AND topic = ?3 AND due = 0 {order}"
        for each, (__, new) in self._tallies(level).items():
            if new and topic.holds(each):
                found += self._database.select(_row, query, level, *each, min(new, limit))
        rows = self._read([row[-1] for row in sorted(found)[:limit]], read)
        return [drill for drill, *__ in rows]

    def counts(self, level: str) -> dict[Topic, int]:
        """How many are due, today's new ones included, in each topic that has any at all."""
        counts = ((topic, sum(tally)) for topic, tally in self._tallies(level).items())
        return dict(sorted(counts, key=lambda pair: -pair[1]))

    def has_new_exercises(self, level: str, topic: Topic) -> bool:
        query = f"SELECT 1 FROM drills WHERE {self._mine} AND {_WANTED} AND NOT due AND game_id"
        return bool(self._database.select(int, f"{query} LIMIT 1", level, *topic))

    def next_due(self, level: str, topic: Topic) -> int | None:
        query = f"SELECT due FROM drills WHERE {self._mine} AND {_WANTED} ORDER BY due LIMIT 1"
        return self._database.first(int, query, level, *topic)

    def has(self, key: str) -> bool:
        return bool(
            self._database.select(int, f"SELECT 1 FROM drills WHERE {self._mine} AND key = ?", key)
        )

    def due_times(self, keys: list[str]) -> dict[str, int]:
        """By key, for those that are queued. One that was never tried has 0."""
        query = (
            "SELECT drills.key, CAST(due AS INTEGER) FROM json_each(?) CROSS JOIN drills "
            f"ON {self._mine} AND drills.key = value"
        )
        with self._database.reading() as db:
            return dict(db.execute(query, (json.encode(keys).decode(),)))

    def count(self, level: str, topic: Topic, text: str) -> int:
        query = f"SELECT count(*) FROM drills WHERE {self._mine} AND {_WITH_TEXT}"
        return self._database.select(int, query, level, *topic, text)[0]

    def listed(
        self,
        level: str,
        topic: Topic,
        text: str,
        rows: range,
        read: Callable[[str, bytes], Result],
    ) -> list[tuple[Result, Topic, Memory]]:
        """Some of those that have this text, in the order in which they will be asked."""
        query = (
            f"SELECT rowid FROM drills WHERE {self._mine} AND {_WITH_TEXT} "
            f"ORDER BY due = 0, due, rowid LIMIT {len(rows)} OFFSET {rows.start}"
        )
        return self._read(self._database.select(int, query, level, *topic, text), read)

    def remove(self, key: str) -> None:
        with self._database.writing() as db:
            db.execute(f"DELETE FROM drills WHERE {self._mine} AND key = ?", (key,))

    def remove_of_game(self, game_id: int) -> None:
        with self._database.writing() as db:
            db.execute(f"DELETE FROM drills WHERE {self._mine} AND game_id = ?", (game_id,))

    def remove_listed(self, level: str, topic: Topic, text: str) -> int:
        with self._database.writing() as db:
            query = f"DELETE FROM drills WHERE {self._mine} AND {_WITH_TEXT}"
            return db.execute(query, (level, *topic, text)).rowcount

    def note_attempt(self, key: str, attempt: Attempt) -> None:
        """Set when a drill comes back. A failure is ignored, so that practice goes on."""
        columns, which = ", ".join(Memory._fields), f"WHERE {self._mine} AND key = ?"
        with suppress(StoreFailed), self._database.writing() as db:
            for old in self._database.select(_memory, f"SELECT {columns} FROM drills {which}", key):
                update = f"UPDATE drills SET ({columns}) = (?, ?, ?, ?, ?, ?) {which}"
                db.execute(update, (*after_attempt(old, attempt), key))

    @property
    def new_a_day(self) -> int:
        text = Preferences(self._database, self._person).get(SETTINGS).get(NEW_A_DAY, "")
        return int(text) if is_number(text) else USUAL_NEW_A_DAY

    def _tallies(self, level: str) -> dict[Topic, tuple[int, int]]:
        """In each topic, how many have come back, and how many new ones today still has."""
        rate, due = self.new_a_day, time.time()
        own = f"SELECT 1 FROM drills WHERE {self._mine} AND level IN ('', ?1)"
        own += " AND game = ?2 AND topic = ?3"
        query = (
            f"SELECT (SELECT count(*) FROM ({own} AND due BETWEEN 1 AND ?4)), "
            f"(SELECT count(*) FROM ({own} AND due = 0 LIMIT ?5)) WHERE EXISTS ({own})"
        )
        today = (
            f"SELECT game, topic FROM drills INDEXED BY drills_by_start WHERE {self._mine} "
            "AND begun > 0 AND begun >= ? AND level IN ('', ?)"
        )
        select = self._database.select
        begun = Counter(select(Topic, today, start_of_day(), level))
        return {
            topic: (back, new)
            for topic in self._topics()
            for back, new in select(_row, query, level, *topic, due, max(rate - begun[topic], 0))
        }

    def _topics(self) -> Iterator[Topic]:
        """A look-up in the index for each, since SQLite would read every drill to group them."""
        first = f"SELECT game, topic FROM drills WHERE {self._mine} AND"
        order, topic = "ORDER BY game, topic LIMIT 1", Topic()
        seen = set[Topic]()
        while found := (
            self._database.select(Topic, f"{first} game = ? AND topic > ? {order}", *topic)
            or self._database.select(Topic, f"{first} game > ? {order}", topic.game)
        ):
            if (topic := found[0]) in seen:  # Damaged text is not read back as it is stored.
                return
            seen.add(topic)
            yield topic

    def _read(
        self, row_ids: list[int], read: Callable[[str, bytes], Result]
    ) -> list[tuple[Result, Topic, Memory]]:
        def read_or_drop(
            row_id: int, key: str, data: bytes, game: str, code: str, *memory: int
        ) -> None:
            try:
                found[row_id] = read(key, unpacked(data)), Topic(game, code), _memory(*memory)
            except BAD_ROW:
                with suppress(StoreFailed):
                    self.remove(key)
                raise

        found: dict[int, tuple[Result, Topic, Memory]] = {}
        query = (
            f"SELECT rowid, key, drill, game, topic, {', '.join(Memory._fields)} FROM drills "
            "WHERE rowid IN (SELECT value FROM json_each(?))"
        )
        self._database.select(read_or_drop, query, f"{row_ids}")
        return [found[row_id] for row_id in row_ids if row_id in found]


def _row(*columns: int) -> tuple[int, ...]:
    return tuple(map(int, columns))


def _memory(*columns: int) -> Memory:
    return Memory(*_row(*columns))
