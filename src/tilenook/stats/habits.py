"""Whether the habits that the coach has named are fading."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple, TypeAlias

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


class _Rate(NamedTuple):
    mean: float
    variance: float
    """Of the mean."""


def habit_trends(habits: Sequence[Habit], newest_first: Sequence[Assessment]) -> list[HabitTrend]:
    """The commonest first. A habit that no review found is left out."""
    count = len(newest_first)
    half = count if count < MIN_GAMES else (count + 1) // 2
    trends = []
    for habit in habits:
        if not any(game.habits.get(habit.code) for game in newest_first):
            continue
        lately = _rate(habit, newest_first[:half])
        before = _rate(habit, newest_first[half:]) if half < count else None
        old = round(before.mean, 2) if before else None
        trend = _trend(before, lately, count) if before else "too early"
        trends.append(HabitTrend(habit.code, habit.title, trend, old, round(lately.mean, 2)))
    return sorted(trends, key=lambda each: -each.lately)


def _rate(habit: Habit, games: Sequence[Assessment]) -> _Rate:
    """Over all their moves, so that a short game weighs little.

    For the variance each game is one sample, since faults within a game go together.
    """
    counts = [(100 * game.habits.get(habit.code, 0), game.graded_moves) for game in games]
    all_moves = max(sum(moves for _, moves in counts), 1)
    mean = sum(slips for slips, _ in counts) / all_moves
    spread = sum(((slips - mean * moves) / all_moves) ** 2 for slips, moves in counts)
    return _Rate(mean, spread * len(games) / max(len(games) - 1, 1))


def _trend(before: _Rate, lately: _Rate, games: int) -> Trend:
    """Student's test."""
    change = lately.mean - before.mean
    if abs(change) <= student(games - 2) * sqrt(before.variance + lately.variance) + 1e-9:
        return "unclear"
    return "growing" if change > 0 else "fading"
