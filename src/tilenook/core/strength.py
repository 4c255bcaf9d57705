"""Bots that go by a rating, such as "1200", and how an engine makes one."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from tilenook.core.chance import Dice, seed_from

COMMON = "-common"
_PARTS = 1000


class Strength(NamedTuple):
    rating: int
    is_common: bool = False
    """Whether the bot keeps to common words."""

    @classmethod
    def read(cls, bot: str) -> Self | None:
        """None for a bot that goes by a name."""
        found = re.fullmatch(f"(0|[1-9][0-9]{{0,8}})({COMMON})?", bot)
        return cls(int(found[1]), bool(found[2])) if found else None

    def __str__(self) -> str:
        return f"{self.rating}{COMMON * self.is_common}"


def interpolate(rungs: Mapping[int, Sequence[float]], rating: int) -> list[float]:
    """The figures for a rating, in proportion between those of the rungs on either side of it."""
    ratings = list(rungs)
    above = min(max(bisect_right(ratings, rating), 1), len(ratings) - 1)
    low, high = ratings[above - 1], ratings[above]
    share = min(max((rating - low) / (high - low), 0), 1)
    return [a * (1 - share) + b * share for a, b in zip(rungs[low], rungs[high], strict=True)]


def bot_for_turn(
    bots: Sequence[str], places: Mapping[int, float], rating: int, dice: Dice, turn: int
) -> str:
    """Which of two neighbours moves for a bot that is rated between them.

    `places` says where ratings lie among the `bots`: at 1.25, the third makes a move in four.
    """
    (place,) = interpolate({at: [place] for at, place in places.items()}, rating)
    return bots[int(place + seed_from(dice.seed, turn) % _PARTS / _PARTS)]
