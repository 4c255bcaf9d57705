"""A player's place among the bots, and how unsure it is. See docs/coach-formulas.md."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import exp, log, sqrt
from statistics import fmean, stdev

from msgspec import Struct

from tilenook.core.measures import Ladder
from tilenook.core.student import student
from tilenook.store.history import Duel

MAX_DUELS, MAX_SCORES = 50, 20
"""Only the latest games count, so that a rating follows a player who improves."""
_MIDDLE, _SPREAD = 1500, 500
"""What is supposed of a player before any game: the medium bot's rating, give or take."""
_CANDIDATES = range(0, 3001, 10)
_STRETCH = 50
"""The next opponent is the bot nearest to this much above the player."""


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
    """The one to play next or, in a game for one, to overtake."""


def chance_of_winning(rating: float, against: float) -> float:
    return float(1 / (1 + 10 ** ((against - rating) / 400)))


def rate_duels(ladder: Ladder, duels: Sequence[Duel]) -> Rating:
    """Weigh every possible rating by how likely it makes these results."""
    counts = Counter(duels)

    def weight(rating: int) -> float:
        total = -(((rating - _MIDDLE) / _SPREAD) ** 2) / 2
        for (bot, result), count in counts.items():
            chance = chance_of_winning(rating, ladder.bots[bot])
            total += count * (result * log(chance) + (1 - result) * log(1 - chance))
        return exp(total)

    below = list(accumulate(map(weight, _CANDIDATES)))
    low, value, high = (
        _CANDIDATES[bisect_left(below, share * below[-1])] for share in (0.025, 0.5, 0.975)
    )
    # One lucky win should not send a player past the bots between.
    weakest_first = sorted(ladder.bots, key=ladder.bots.__getitem__)
    within_reach = weakest_first[: max(weakest_first.index(duel.bot) for duel in duels) + 2]
    next_bot = min(within_reach, key=lambda bot: abs(ladder.bots[bot] - value - _STRETCH))
    return Rating(ladder.title, "Elo", value, low, high, len(duels), ladder.bots, next_bot)


def rate_scores(ladder: Ladder, scores: Sequence[int], unit: str) -> Rating:
    """With nobody to beat, the mean score is set beside the bots' means."""
    count, mean = len(scores), fmean(scores)
    low = high = None
    if count > 1:
        margin = student(count - 1) * stdev(scores) / sqrt(count)
        low, high = max(round(mean - margin), 0), round(mean + margin)
    next_bot = next((bot for bot, its_mean in ladder.bots.items() if its_mean > mean), None)
    return Rating(ladder.title, unit, round(mean), low, high, count, ladder.bots, next_bot)
