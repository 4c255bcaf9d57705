"""Means, 95% intervals and Elo. Sums are whole numbers, so the order of games changes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log10, sqrt

from tilenook.core.student import student


@dataclass
class Sample:
    """Values that come in rounds. Those of a round share a seed, so only rounds are independent."""

    rounds: int = 0
    count: int = 0
    total: int = 0
    count_squares: int = 0
    total_squares: int = 0
    products: int = 0

    def add(self, values: list[int]) -> None:
        count, total = len(values), sum(values)
        self.rounds += count > 0
        self.count += count
        self.total += total
        self.count_squares += count * count
        self.total_squares += total * total
        self.products += count * total

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def half_width(self) -> float | None:
        """Half the width of Student's interval for the mean."""
        return student(self.rounds - 1) * sqrt(self.variance) if self.rounds > 1 else None

    def share_interval(self, whole: int) -> tuple[float, float]:
        """Wilson's interval for values from 0 to `whole`, on as many coin tosses as vary alike."""
        if self.rounds < 2:
            return 0.0, 1.0
        share, variance = self.total / self.count / whole, self.variance / whole**2
        if not variance:  # Rounds were all alike, but this share of others may yet be extreme.
            unlike = 1 / (1 + self.rounds / student(self.rounds - 1) ** 2)
            return share * (1 - unlike), min(1.0, share + (1 - share) * unlike)
        tosses = share * (1 - share) / variance
        pull = student(self.rounds - 1) ** 2 / tosses
        spread = sqrt(pull * share * (1 - share) + pull**2 / 4)
        low, high = ((share + pull / 2 + side * spread) / (1 + pull) for side in (-1, 1))
        return max(0.0, min(low, share)), min(1.0, max(high, share))

    @property
    def variance(self) -> float:
        """The mean's variance, from how far each round's total is from the expected one."""
        count, total = self.count, self.total
        residuals = (
            count**2 * self.total_squares
            - 2 * count * total * self.products
            + total**2 * self.count_squares
        )
        return residuals * self.rounds / ((self.rounds - 1) * count**4)


def elo_lead(share: float) -> float | None:
    """The lead that wins this share of games. A clean sweep has none that is finite."""
    return 400 * log10(share / (1 - share)) if 1e-12 < share < 1 - 1e-12 else None


def elo(wins: Mapping[tuple[int, int], float], players: int) -> list[float]:
    """The likeliest ratings, averaging 0, from how often each player beat each other.

    Each pair is given one more game, a draw, so that a clean sweep has a finite rating.
    """
    everyone = range(players)
    won = [[wins.get((a, b), 0) + 0.5 * (a != b) for b in everyone] for a in everyone]
    strengths = [1.0] * players
    for _ in range(10_000):
        before = strengths.copy()
        for a in everyone:  # Newman's form of Zermelo's iteration, which converges far sooner.
            weights = [1 / (strengths[a] + strengths[b]) for b in everyone]
            gained = sum(won[a][b] * strengths[b] * weights[b] for b in everyone)
            strengths[a] = gained / sum(won[b][a] * weights[b] for b in everyone)
        if all(abs(new / old - 1) < 1e-9 for new, old in zip(strengths, before, strict=True)):
            break
    ratings = [400 * log10(strength) for strength in strengths]
    return [rating - sum(ratings) / players for rating in ratings]
