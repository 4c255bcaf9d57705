"""When a contest of two bots may stop: Robbins's mixture sequential probability ratio test.

It gives an interval that holds the truth at every round at once, 19 times in 20. So a run may look
after each round, which with an ordinary interval would find a winner between equals.
"""

from math import log, sqrt
from typing import Literal, TypeAlias

from tilenook.arena.statistics import Sample

Verdict: TypeAlias = Literal["first", "second", "level", "open"]

LEVEL_ELO, LEVEL_SHARE = 20, 0.02
"""Two bots are level once they are known to be this close: in Elo or, alone, in their means."""
_RISK = 0.05
_EFFECT = 0.2
"""The lead, in standard deviations of a round, that the test is quickest to find."""


def verdict(sample: Sample, even: float, margin: float, scale: float) -> Verdict:
    """Whether the mean is known to be above `even`, below it, or within the margin of it.

    One surprise of the size `scale` is supposed, so that a few like rounds prove nothing.
    """
    rounds, mean = sample.rounds, sample.mean
    if rounds < 2 or mean is None:
        return "open"
    variance = sample.variance + scale**2 / (rounds * (rounds - 1))
    evidence = rounds * _EFFECT**2
    half_width = sqrt(variance * (1 + 1 / evidence) * log((1 + evidence) / _RISK**2))
    if abs(lead := mean - even) > half_width:
        return "first" if lead > 0 else "second"
    return "level" if abs(lead) + half_width < margin else "open"
