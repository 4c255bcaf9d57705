"""A player's place among the bots, and how unsure it is. See docs/coach-formulas.md."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

from tilenook.core.elo import Duels, estimate, even_match
from tilenook.core.measures import Ladder
from tilenook.core.student import student

MAX_SCORES = 20
"""Only the latest games count, so that a mean follows a player who improves."""


class Rating(Struct, frozen=True):
    """The fields are keys of `tilenook stats --json`."""

    rules: str
    unit: str
    """It is "Elo", or in a game for one what the score counts."""
    value: int
    low: int | None
    high: int | None
    """The ends of a 95% interval. One score gives none."""
    games: int
    bots: dict[str, int]
    next_bot: str | None
    """The named one to play next or, in a game for one, to overtake."""
    match: int | None = None
    """The rating of the bot that `--vs match` gives."""


def rate_duels(ladder: Ladder, duels: Duels) -> Rating:
    low, value, high = estimate(ladder, duels)
    nearest = min(ladder.bots, key=lambda bot: abs(ladder.bots[bot] - value))
    match = even_match(ladder, value)
    return Rating(ladder.title, "Elo", value, low, high, len(duels), ladder.bots, nearest, match)


def rate_scores(ladder: Ladder, scores: Sequence[int], unit: str) -> Rating:
    """With nobody to beat, the mean score is set beside the bots' means."""
    count, mean = len(scores), fmean(scores)
    low = high = None
    if count > 1:
        margin = student(count - 1) * stdev(scores) / sqrt(count)
        low, high = max(round(mean - margin), 0), round(mean + margin)
    next_bot = next((bot for bot, its_mean in ladder.bots.items() if its_mean > mean), None)
    return Rating(ladder.title, unit, round(mean), low, high, count, ladder.bots, next_bot)
