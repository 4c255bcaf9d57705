"""Randomness that is pinned: a seed gives the same game on every machine and every Python."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

MAX_SEED = 2**63 - 1
_WORD = 2**64 - 1


def draw(seed: int, number: int) -> int:
    """The given number of a seed's stream, in 63 bits. This is SplitMix64."""
    bits = seed + (number + 1) * 0x9E3779B97F4A7C15 & _WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
    return (bits ^ bits >> 31) >> 1


def seed_from(*parts: str | int) -> int:
    """A seed named by its parts, from which they cannot be worked out."""
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8]) >> 1


def player_seed(seed: int, seat: int) -> int:
    """The stream of a seat's own random choices, which tells nothing of the game's draws."""
    return seed_from("player", seed, seat)


class Dice:
    """A seed's stream, read in order."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._rolls = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        self._rolls += 1
        return draw(self.seed, self._rolls - 1) % limit

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items, each as likely as the next."""
        return items[self.below(len(items))]

    def take(self, items: list[Item], count: int) -> list[Item]:
        """Draw so many of the items, which leave the list."""
        return [items.pop(self.below(len(items))) for _ in range(count)]


def seat_dice(seed: int, seat: int, moves: int) -> Dice:
    """A seat's own dice, once so many moves have been made."""
    return Dice(draw(player_seed(seed, seat), moves))
