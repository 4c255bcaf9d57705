"""What a bot of each rating knows and sees. `benchmarks/strength.py` checks the ratings."""

from typing import NamedTuple

from tilenook.core.strength import Strength, interpolate
from tilenook.games.scrabble.measures import LADDERS

RATINGS = LADDERS[0].bots
EVERYDAY, TWO_LETTERS, EVERY_WORD = 1, 2, 3
"""Stages of a vocabulary. Each includes those before it."""


class Skill(NamedTuple):
    vocabulary: float
    sight: float
    """The share of one-tile plays that it notices. Longer ones are harder to see."""
    foresight: float
    """How much of a leave's worth it counts, from 0 to 1."""
    nerve: float
    """How often in a hundred it challenges a word that looks possible and that it does not know."""


_SHARED = {
    200: Skill(0.37, 0.1, 0, 10),
    320: Skill(0.41, 0.122, 0, 10),
    510: Skill(0.48, 0.168, 0, 10),
    760: Skill(0.66, 0.25, 0.08, 15),
    965: Skill(0.88, 0.345, 0.18, 20),
    1222: Skill(EVERYDAY, 0.44, 0.35, 30),
    1415: Skill(1.2, 0.59, 0.6, 40),
    1575: Skill(1.9, 0.67, 0.75, 40),
}
_ANY_WORDS = _SHARED | {
    1835: Skill(2.2, 0.73, 0.82, 50),
    1990: Skill(2.5, 0.82, 0.9, 70),
    RATINGS["hard"]: Skill(EVERY_WORD, 1, 1, 100),
}
_COMMON_WORDS = _SHARED | {
    1700: Skill(TWO_LETTERS, 0.81, 0.87, 40),
    LADDERS[0].strongest_common: Skill(TWO_LETTERS, 1, 1, 40),
}


def skill_of(bot: str) -> Skill | None:
    """None for a bot that does not play as people do."""
    strength = Strength(RATINGS[bot]) if bot in ("easy", "medium") else Strength.read(bot)
    if strength is None or strength.rating >= RATINGS["hard"]:
        return None
    return Skill(*interpolate(_COMMON_WORDS if strength.is_common else _ANY_WORDS, strength.rating))
