"""What the player has done at each day's puzzles, and the streak that follows from it."""

import sqlite3
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, json

from tilenook.store.database import BAD_ROW, Database
from tilenook.store.dates import today

_Row: TypeAlias = tuple[str, str, bytes, int]


class Work(Struct, frozen=True):
    """All that was done at one puzzle."""

    tries: tuple[tuple[str, ...], ...] = ((),)
    """Each try's moves, with the one in hand last."""
    results: tuple[Literal["solved", "close", "missed"], ...] = ()
    """How each try ended. They are kept, so that a calendar need make no puzzle."""
    is_over: bool = False
    on_its_day: bool = False
    """Whether it was begun on the puzzle's own day, and last played within a day of that."""
    language: str = "en"
    """That of the puzzle's words. It stays, so that a change of language gives no tries back."""

    @property
    def is_solved(self) -> bool:
        return "solved" in self.results

    @property
    def counts(self) -> bool:
        """Whether it adds to the streak."""
        return self.is_solved and self.on_its_day


class Streaks(NamedTuple):
    """Days in a row on which one of that day's puzzles was solved."""

    current: int
    longest: int


class Puzzles:
    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person, self._mine = database, person, f"person = {person}"

    def between(self, first: date, last: date) -> dict[date, dict[str, Work]]:
        """By day and then by game. A day on which nothing was tried is left out."""
        query = f"SELECT date, game, work FROM puzzles WHERE {self._mine} AND date BETWEEN ? AND ?"
        days: dict[date, dict[str, Work]] = {}
        for day, game, work in self._database.select(_read, query, f"{first}", f"{last}"):
            days.setdefault(day, {})[game] = work
        return days

    def on(self, day: date) -> dict[str, Work]:
        return self.between(day, day).get(day, {})

    def of_everyone(self, day: date) -> dict[tuple[int, str], Work]:
        """By person and game."""
        query = "SELECT person, date, game, work FROM puzzles WHERE date = ?"
        found = self._database.select(lambda who, *row: (who, _read(*row)), query, f"{day}")
        return {(person, game): work for person, (__, game, work) in found}

    def save(self, day: date, game: str, work: Work) -> None:
        with self._database.writing() as db:
            _write(db, day, game, work, self._person)

    def streaks(self, game: str | None = None) -> Streaks:
        """Of any puzzle, or of one game's. The current streak lives until today is over."""
        days = self.between(date.min, date.max).items()
        solved = (
            d for d, works in days for g, w in works.items() if w.counts and game in (None, g)
        )
        query = f"SELECT value FROM preferences WHERE {self._mine} AND name = 'streak'"
        return streaks_of(set(solved), today(), self._database.select(_read_excused, query))


def streaks_of(days: Collection[date], last: date, excused: Collection[date] = ()) -> Streaks:
    """An `excused` day carries a streak over, and adds nothing to it."""
    runs: dict[int, int] = {}
    for day in sorted({*days, *excused}):
        runs[day.toordinal()] = runs.get(day.toordinal() - 1, 0) + (day in days)
    # Tomorrow may be solved already, where the day turned sooner.
    current = max(runs.get(last.toordinal() + ahead, 0) for ahead in (-1, 0, 1))
    return Streaks(current, max(runs.values(), default=0))


def _read_excused(data: bytes) -> date:
    return json.decode(data, type=dict[str, date]).get("excused", date.min)


def merge_puzzles(db: sqlite3.Connection, rows: Iterable[_Row]) -> int:
    """Take another store's work wherever it went further. Returns how many were taken."""
    taken = 0
    query = "SELECT date, game, work FROM puzzles WHERE date = ? AND game = ? AND person = ?"
    for row in rows:
        here = Work()
        with suppress(*BAD_ROW):  # There may be no row here, or a garbled one.
            here = _read(*db.execute(query, (*row[:2], row[3])).fetchone())[2]
        with suppress(*BAD_ROW):
            day, game, work = _read(*row[:3])
            if _extent(work) > _extent(here):
                _write(db, day, game, work, row[3])
                taken += 1
    return taken


def steps_of(rows: Iterable[_Row]) -> set[tuple[object, ...]]:
    """What was reached at each puzzle. Work that went further has all of another's steps."""
    steps: set[tuple[object, ...]] = set()
    for row in rows:
        with suppress(*BAD_ROW):
            day, game, work = _read(*row[:3])
            ends = {"over": work.is_over, "solved": work.is_solved, "counts": work.counts}
            reached = [*range(sum(map(len, work.tries))), *filter(ends.get, ends)]
            steps |= {(row[3], day, game, step) for step in reached}
    return steps


def _extent(work: Work) -> tuple[bool, bool, int]:
    return work.counts, work.is_over, 0 if work.is_over else sum(map(len, work.tries))


def _read(day: str, game: str, work: bytes) -> tuple[date, str, Work]:
    return date.fromisoformat(day), game, json.decode(work, type=Work)


def _write(db: sqlite3.Connection, day: date, game: str, work: Work, person: int) -> None:
    db.execute(
        "REPLACE INTO puzzles VALUES (?, ?, ?, ?)", (f"{day}", game, json.encode(work), person)
    )
