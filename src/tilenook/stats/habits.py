"""Whether the habits that the coach has named are fading."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import Literal, TypeAlias

from msgspec import Struct

from tilenook.core.advice import Habit
from tilenook.core.student import student
from tilenook.store.reviews import Assessment

Trend: TypeAlias = Literal["fading", "growing", "unclear", "too early"]

MIN_GAMES, MAX_GAMES = 6, 40


class HabitTrend(Struct, frozen=True):
    """The fields are keys of `tilenook stats --json`. A rate is faults in 100 graded moves."""

    habit: str
    title: str
    trend: Trend
    before: float | None
    """The rate in the older half of the games, if they are enough to be halved."""
    lately: float


def habit_trends(habits: Sequence[Habit], newest_first: Sequence[Assessment]) -> list[HabitTrend]:
    """The commonest first. A habit that no review found is left out."""
    trends = []
    for habit in habits:
        rates = [100 * a.habits.get(habit.code, 0) / max(a.graded_moves, 1) for a in newest_first]
        if not any(rates):
            continue
        half = (len(rates) + 1) // 2
        lately, before = (rates, []) if len(rates) < MIN_GAMES else (rates[:half], rates[half:])
        old = round(fmean(before), 2) if before else None
        trend = _trend(before, lately) if before else "too early"
        trends.append(HabitTrend(habit.code, habit.title, trend, old, round(fmean(lately), 2)))
    return sorted(trends, key=lambda each: -each.lately)


def _trend(before: list[float], lately: list[float]) -> Trend:
    """Student's test. Each game is one sample, since faults within a game go together."""
    change = fmean(lately) - fmean(before)
    error = sqrt(variance(before) / len(before) + variance(lately) / len(lately))
    if abs(change) <= student(len(before) + len(lately) - 2) * error + 1e-9:
        return "unclear"
    return "growing" if change > 0 else "fading"
