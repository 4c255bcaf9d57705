"""Which puzzles a day has, and how the player stands at them, in words."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import quoted, sentence_case, sentences
from tilenook.store import Store
from tilenook.store.dates import format_day, today
from tilenook.store.puzzles import Streaks, Work

TRIES = 3
FIRST_DAY = date(2000, 1, 1)
GAMES = {name: spec for name, spec in catalog.GAMES.items() if spec.puzzle}
PUZZLES = {name: spec.puzzle for name, spec in GAMES.items() if spec.puzzle}
STREAK_RULE = N_(
    "Solve any one of a day's puzzles on that day to keep your streak. Days turn at your midnight."
)
_SQUARES = {"solved": "🟩", "close": "🟨", "missed": "⬛"}
_SOLVED_AT = (
    N_("Solved at the first try."),
    N_("Solved at the second try."),
    N_("Solved at the third try."),
)


class Day(NamedTuple):
    day: date
    work: dict[str, Work]
    """By game, for those that were tried."""

    @classmethod
    def read(cls, store: Store, day: date) -> "Day":
        return cls(day, store.puzzles.on(day))

    @property
    def title(self) -> str:
        return sentence_case(format_day(self.day, "full"))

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
            return _(_SOLVED_AT[min(len(work.results), TRIES) - 1])
        if work.is_over:
            return _("Not solved.")
        if any(work.tries):
            told = _("Try {number} of {tries} is waiting.")
            return told.format(number=len(work.results) + 1, tries=TRIES)
        return _(PUZZLES[game].blurb)

    def summary(self) -> str:
        told = _("{solved} of {count} solved") if self.work else _("not played")
        if self.solved and not self.counts:
            told = _("{solved} of {count} solved, outside the streak")
        return told.format(solved=self.solved, count=len(GAMES))

    def share_text(self, streaks: Streaks, *, squares: bool = True) -> str:
        """It tells how each try went, and no move. Empty until a puzzle is over."""
        lines = []
        for game in (game for game in GAMES if game not in self.left):
            tries = "".join(_SQUARES[result] for result in self.work[game].results if squares)
            standing = self.standing(game).lower().rstrip(".")
            lines.append(f"{_(GAMES[game].title)}: {standing} {tries}".rstrip())
        if self.counts and self.day == today():
            lines.append(_("Streak: {days}").format(days=_format_days(streaks.current)))
        return "\n".join([f"tilenook daily {self.day}", *lines]) if lines else ""


def read_day(text: str | None) -> date:
    """Without a text, today."""
    if text is None:
        return today()
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(text)
    if day is None or text != day.isoformat():
        told = _("{text} is not a date. Write one like {today}.")
        raise BadInput(told.format(text=quoted(text), today=today()))
    if day < FIRST_DAY:
        raise BadInput(_("The puzzles begin on {date}.").format(date=FIRST_DAY))
    return day


def check_has_come(day: date) -> date:
    if day > today():
        told = _("The puzzles of {date} cannot be played yet. Today is {today}.")
        raise BadInput(told.format(date=day, today=today()))
    return day


def format_streaks(streaks: Streaks) -> str:
    current, longest = streaks
    if not longest:
        return _("You have no streak yet.")
    now = _("Your streak is {days}.") if current else _("You have no streak now.")
    best = _("Your longest was {days}.") if longest > current else ""
    return sentences(
        now.format(days=_format_days(current)), best.format(days=_format_days(longest))
    )


def invitation(store: Store) -> str:
    """A line for the home screen."""
    day, streak = Day.read(store, today()), store.puzzles.streaks().current
    if streak and not day.counts and day.left:
        return _("Solve one today to keep your {n}-day streak.").format(n=streak)
    if not day.work:
        return _("Three short new puzzles, with no clock.")
    told = _("{left} left to play today.") if day.left else _("Today: {summary}.")
    run = _("Streak: {days}.").format(days=_format_days(streak)) if streak else ""
    return sentences(told.format(left=len(day.left), summary=day.summary()), run)


def _format_days(days: int) -> str:
    return ngettext("{n:,} day", "{n:,} days", days).format(n=days)
