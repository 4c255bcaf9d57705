"""A player's Elo rating, from their results against bots. See docs/coach-formulas.md."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import exp, log
from typing import TypeAlias

from tilenook.core.measures import Ladder

Duels: TypeAlias = Sequence[tuple[str, float]]
"""Each one's bot, and 1 for a win, a half for a draw or 0 for a loss."""

MAX_DUELS = 50
"""Only the latest games count, so that a rating follows a player who improves."""
_NEWCOMER, _SPREAD = 1200, 450
"""What is supposed of a player before any game, give or take."""
_CANDIDATES = range(0, 3001, 10)
_MATCH_STEP = 50


def chance_of_winning(rating: float, against: float) -> float:
    return float(1 / (1 + 10 ** ((against - rating) / 400)))


def estimate(ladder: Ladder, duels: Duels) -> tuple[int, int, int]:
    """The rating, between the ends of its 95% interval.

    Every possible rating is weighed by how likely it makes these results.
    """
    counts = Counter((ladder.rating_of(bot), result) for bot, result in duels)

    def weight(rating: int) -> float:
        total = -(((rating - _NEWCOMER) / _SPREAD) ** 2) / 2
        for (against, result), count in counts.items():
            chance = chance_of_winning(rating, against)
            total += count * (result * log(chance) + (1 - result) * log(1 - chance))
        return exp(total)

    below = list(accumulate(map(weight, _CANDIDATES)))
    low, value, high = (
        _CANDIDATES[bisect_left(below, share * below[-1])] for share in (0.025, 0.5, 0.975)
    )
    return low, value, high


def even_match(ladder: Ladder, rating: int) -> int:
    """The rating of the bot that suits a player."""
    return ladder.within(round(rating / _MATCH_STEP) * _MATCH_STEP)
