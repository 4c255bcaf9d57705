"""Whether the habits that the coach has named are fading."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from tilenook.core.advice import Habit
from tilenook.core.student import student
from tilenook.store.reviews import Assessment

Trend: TypeAlias = Literal["fading", "growing", "unclear", "too early"]

MIN_GAMES, MAX_GAMES = 6, 40


class HabitTrend(Struct, frozen=True):
    """The fields are keys of `tilenook stats --json`. A rate is slips in 100 graded moves."""

    habit: str
    title: str
    trend: Trend
    before: float | None
    """The rate in the older half of the games, if they are enough to be halved."""
    lately: float
    games_since_lesson: int | None = None
    """If there are some before its lesson too, the games are parted there, and not halved."""


class _Rate(NamedTuple):
    mean: float
    variance: float
    """Of the mean."""


def habit_trends(
    habits: Sequence[Habit],
    newest_first: Sequence[Assessment],
    since_lesson: Mapping[str, int] = {},
) -> list[HabitTrend]:
    """The commonest first. A habit that no review found is left out."""
    count, trends = len(newest_first), []
    for habit in habits:
        if not any(game.habits.get(habit.code) for game in newest_first):
            continue
        since = since_lesson.get(habit.code)
        since = since if since is not None and since < count else None
        newer = since or (count if count < MIN_GAMES or since == 0 else (count + 1) // 2)
        lately = _rate(habit, newest_first[:newer])
        before = _rate(habit, newest_first[newer:]) if newer < count else None
        is_enough = min(newer, count - newer) >= MIN_GAMES // 2
        trend = _trend(before, lately, count) if before and is_enough else "too early"
        rates = round(before.mean, 2) if before else None, round(lately.mean, 2)
        trends.append(HabitTrend(habit.code, habit.title, trend, *rates, since))
    return sorted(trends, key=lambda each: -each.lately)


def _rate(habit: Habit, games: Sequence[Assessment]) -> _Rate:
    """Over all their moves, so that a short game weighs little.

    For the variance each game is one sample, since slips within a game go together.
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
