"""What a game tells of a player's progress. Each game's `measures.py` makes these values."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from tilenook.core.record import Record
from tilenook.core.strength import Strength

Replay: TypeAlias = Callable[[], tuple[Any, Any]]
"""Gives the rules and one seat's last view. For a saved game it is slow."""


class Feat(NamedTuple):
    """Something that a player did in one game. The highest value is a record."""

    code: str
    """Stored, and printed in JSON, so it never changes."""
    value: int
    detail: str = ""


class Ladder(NamedTuple):
    """The bots' measured strength under some rules. `benchmarks/ratings.py` measures it."""

    title: str
    settings: dict[str, str]
    """What the bots played under."""
    variants: tuple[str, ...]
    """The games that are rated on it."""
    bots: dict[str, int]
    """Each one's Elo or, in a game for one, its mean score. The weakest is first."""
    weakest: int = 0
    """The lowest rating that a bot can be asked for, if any can."""
    strongest_common: int = 0
    """The highest of one that keeps to common words, if the game has words."""

    def ratings(self, *, is_common: bool = False) -> range:
        """Those that a bot can be asked for."""
        strongest = self.strongest_common if is_common else max(self.bots.values())
        return range(self.weakest, strongest + 1) if self.weakest else range(0)

    def rating_of(self, bot: str) -> int:
        """A record may name a rating that no bot has. It counts as the nearest."""
        strength = Strength.read(bot)
        return self.within(strength.rating) if strength else self.bots[bot]

    def within(self, rating: int) -> int:
        return min(max(rating, self.weakest), self.ratings()[-1])


def ladder_for(ladders: Sequence[Ladder], chosen: Mapping[str, object]) -> Ladder | None:
    """The one whose rated bots best fit these options or settings, rated or not."""
    fitting = (each for each in ladders if each.settings.items() <= chosen.items())
    rated = (each for each in fitting if each.weakest)
    return max(rated, key=lambda each: len(each.settings), default=None)


class Measures(Protocol):
    """What a game's measures.py has."""

    @property
    def FEATS(self) -> dict[str, str]:
        """The title of each record, marked with `N_`, by its feat's code."""

    @property
    def LADDERS(self) -> tuple[Ladder, ...]: ...

    def feats(self, position: str, replay: Replay) -> list[Feat]:
        """One seat's, in a game that ended in this position."""

    def start_for_bots(self, record: Record) -> Record:
        """Where a bot begins, to meet the same chance as the game's player did."""
