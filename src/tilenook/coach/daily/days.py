"""Which puzzles a day has, and how the player stands at them, in words."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.text import counted, quoted
from tilenook.store import Store
from tilenook.store.dates import today
from tilenook.store.puzzles import Streaks, Work

TRIES = 3
FIRST_DAY = date(2000, 1, 1)
GAMES = {name: spec for name, spec in catalog.GAMES.items() if spec.puzzle}
PUZZLES = {name: spec.puzzle for name, spec in GAMES.items() if spec.puzzle}
STREAK_RULE = (
    "Solve any one of a day's puzzles on that day to keep your streak. Days turn at your midnight."
)
_SQUARES = {"solved": "🟩", "close": "🟨", "missed": "⬛"}
_ORDINALS = "first", "second", "third"


class Day(NamedTuple):
    day: date
    work: dict[str, Work]
    """By game, for those that were tried."""

    @classmethod
    def read(cls, store: Store, day: date) -> "Day":
        return cls(day, store.puzzles.on(day))

    @property
    def title(self) -> str:
        return f"{self.day:%A} {self.day.day} {self.day:%B %Y}"

    @property
    def solved(self) -> int:
        return sum(work.is_solved for work in self.work.values())

    @property
    def counts(self) -> bool:
        return any(work.counts for work in self.work.values())

    @property
    def left(self) -> list[str]:
        """The games whose puzzles are not over."""
        return [game for game in GAMES if not self.work.get(game, Work()).is_over]

    def standing(self, game: str) -> str:
        work = self.work.get(game, Work())
        if work.is_solved:
            return f"Solved at the {_ORDINALS[min(len(work.results), TRIES) - 1]} try."
        if work.is_over:
            return "Not solved."
        if any(work.tries):
            return f"Try {len(work.results) + 1} of {TRIES} is waiting."
        return PUZZLES[game].blurb

    def summary(self) -> str:
        late = ", outside the streak" * (bool(self.solved) and not self.counts)
        return f"{self.solved} of {len(GAMES)} solved{late}" if self.work else "not played"

    def share_text(self, streaks: Streaks, *, squares: bool = True) -> str:
        """It tells how each try went, and no move. Empty until a puzzle is over."""
        lines = [
            f"{GAMES[game].title}: {self.standing(game).lower().rstrip('.')}"
            + f" {''.join(_SQUARES[result] for result in work.results)}".rstrip() * squares
            for game in GAMES
            if (work := self.work.get(game, Work())).is_over
        ]
        streak = [f"Streak: {counted(streaks.current, 'day')}"] * (
            self.counts and self.day == today()
        )
        return "\n".join([f"tilenook daily {self.day}", *lines, *streak]) if lines else ""


def read_day(text: str | None) -> date:
    """Without a text, today."""
    if text is None:
        return today()
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(text)
    if day is None or text != day.isoformat():
        raise BadInput(f"{quoted(text)} is not a date. Write one like {today()}.")
    if day < FIRST_DAY:
        raise BadInput(f"The puzzles begin on {FIRST_DAY}.")
    return day


def check_has_come(day: date) -> date:
    if day > today():
        raise BadInput(f"The puzzles of {day} cannot be played yet. Today is {today()}.")
    return day


def tell_streaks(streaks: Streaks) -> str:
    current, longest = streaks
    told = f"Your streak is {counted(current, 'day')}." if current else "You have no streak yet."
    if longest > current:
        return f"{told.replace(' yet', ' now')} Your longest was {counted(longest, 'day')}."
    return told


def invitation(store: Store) -> str:
    """A line for the home screen."""
    day, streak = Day.read(store, today()), store.puzzles.streaks().current
    if streak and not day.counts and day.left:
        return f"Solve one today to keep your {streak}-day streak."
    if not day.work:
        return "Three short new puzzles, with no clock."
    told = f"{len(day.left)} left to play today." if day.left else f"Today: {day.summary()}."
    return f"{told} Streak: {counted(streak, 'day')}." if streak else told
