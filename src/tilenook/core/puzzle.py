"""What a game's daily puzzle answers. It is made from a seed, by whole numbers and plain rules."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias

from tilenook.core.rules import AnyRules, Move, View

Result: TypeAlias = Literal["solved", "close", "missed"]


class Try(NamedTuple, Generic[View]):
    """Where some moves from the puzzle's start have led."""

    view: View
    status: str
    result: Result | None = None
    """None while the try goes on."""
    nudges: tuple[str, str] = ("", "")
    """After a failure: what to say if this was the first try, and if it was the second."""


class AnswerStep(NamedTuple, Generic[View, Move]):
    """A part of the answer: a position, perhaps a move to draw on it, and the reason."""

    view: View
    move: Move | None
    text: str
    heat: bytes = b""


class Puzzle(Protocol[View, Move]):
    rules: AnyRules
    position: str
    """As `analyse` reads it."""

    @property
    def goal(self) -> str: ...

    @property
    def typing_help(self) -> str:
        """How to write a move in line mode."""

    def follow(self, moves: Sequence[Move]) -> Try[View]:
        """Raises IllegalMove for a move that cannot be made."""

    def answer(self) -> str:
        """In a sentence or two."""

    def steps(self) -> Sequence[AnswerStep[View, Move]]: ...

    def draw(self, view: View) -> str:
        """The view in plain lines."""


AnyPuzzle: TypeAlias = Puzzle[Any, Any]
