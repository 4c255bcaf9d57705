"""What several screens' States are made of."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.engine import Hint

Tone: TypeAlias = Literal["text", "muted", "accent", "good", "warning", "bad"]


class Message(Struct, frozen=True):
    text: str = ""
    tone: Tone = "text"


class Link(Struct, frozen=True):
    label: str
    address: str


class Activity(Struct, frozen=True):
    """Slow work, and the share of it that is done."""

    text: str
    share: float = 0


class BoardState(Struct, frozen=True):
    """A position to draw. The server turns it into what the game's browser board reads."""

    key: str
    """A front end keeps one board, with its cursor, for each key."""
    rules: Any
    view: Any
    names: tuple[str, ...]
    purpose: Literal["play", "puzzle", "practice", "review", "analysis", "entry"]
    """On a board for "entry" no move is made: a square that is chosen goes into a typed field."""
    is_active: bool = False
    is_finished: bool = False
    played: str | None = None
    better: str | None = None
    """With `played`, moves from this position that are drawn on it."""
    heat: bytes = b""
    hint: Any = None
    pointed: tuple[tuple[int, int], ...] = ()
    """The cells that a hint points at, before it gives the move."""

    def with_hint(self, hint: Hint | None, step: int) -> "BoardState":
        """As it is drawn once so many of the hint's steps have been given."""
        if hint and step == len(hint.steps):
            return replace(self, hint=hint)
        is_at_place = hint and hint.place and step == len(hint.steps) - 1
        return replace(self, pointed=hint.cells) if hint and is_at_place else self
