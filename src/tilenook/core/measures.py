"""What a game tells of a player's progress. Each game's `measures.py` makes these values."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

from tilenook.core.record import Record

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
