"""A day's puzzles, with the streak, the calendar and the text to share."""

from calendar import Calendar
from datetime import date, timedelta

from msgspec import Struct

from tilenook.coach.daily import days
from tilenook.coach.daily.days import FIRST_DAY, GAMES, Day
from tilenook.core.language import _
from tilenook.core.text import sentence_case
from tilenook.screens.base import Screen, State
from tilenook.store.dates import format_day, today
from tilenook.store.puzzles import Work


class PuzzleLink(Struct, frozen=True):
    title: str
    standing: str
    is_solved: bool
    is_next: bool
    address: str


class CalendarDay(Struct, frozen=True):
    number: int
    address: str
    """Empty for a day that has yet to come."""
    summary: str
    solved: int
    was_tried: bool
    counts: bool
    is_chosen: bool


class DailyState(State, frozen=True, kw_only=True):
    day: str
    note: str
    is_today: bool
    puzzles: tuple[PuzzleLink, ...]
    streak: str
    rule: str
    share: str
    plain_share: str
    """Without the coloured squares."""
    month: str
    weekdays: tuple[str, ...]
    calendar: tuple[CalendarDay | None, ...]
    days_beside: tuple[str, str]
    months_beside: tuple[str, str]
    """The addresses before and after, which are empty at the calendar's ends."""


class DailyScreen(Screen[DailyState]):
    def _state(self) -> DailyState:
        chosen = days.check_has_come(days.read_day(self.query.get("date")))
        first, streaks = chosen.replace(day=1), self.store.puzzles.streaks()
        work = self.store.puzzles.between(first, first + timedelta(31))
        day = Day(chosen, work.get(chosen, {}))
        cells = list(Calendar().itermonthdates(*first.timetuple()[:2]))
        following = (first + timedelta(31)).replace(day=1)
        if chosen != today():
            note = _("This day is past, so playing it now does not change your streak.")
        elif day.left:
            note = _("Solve any one of today's puzzles, and today counts for your streak.")
        else:
            note = _("New puzzles come at midnight. Until then, you can play past days.")
        return DailyState(
            title=_("Daily puzzles"),
            day=day.title,
            note=note,
            is_today=chosen == today(),
            puzzles=puzzle_links(day),
            streak=days.format_streaks(streaks),
            rule=_(days.STREAK_RULE),
            share=day.share_text(streaks),
            plain_share=day.share_text(streaks, squares=False),
            month=sentence_case(format_day(first, "yMMMM")),
            weekdays=tuple(format_day(each, "cccccc").rstrip(".").title() for each in cells[:7]),
            calendar=tuple(
                _cell(Day(each, work.get(each, {})), chosen) if each.month == first.month else None
                for each in cells
            ),
            days_beside=(_address(chosen - timedelta(1)), _address(chosen + timedelta(1))),
            months_beside=(_address(first - timedelta(1)), _address(following)),
        )


def puzzle_links(day: Day) -> tuple[PuzzleLink, ...]:
    return tuple(
        PuzzleLink(
            _(spec.title),
            day.standing(game),
            day.work.get(game, Work()).is_solved,
            [game] == day.left[:1],
            f"/daily/{day.day}/{game}",
        )
        for game, spec in GAMES.items()
    )


def _address(day: date) -> str:
    return f"/daily/{day}" if FIRST_DAY <= day <= today() else ""


def _cell(day: Day, chosen: date) -> CalendarDay:
    about = day.day.day, _address(day.day), f"{day.title}: {day.summary()}"
    return CalendarDay(*about, day.solved, bool(day.work), day.counts, day.day == chosen)
