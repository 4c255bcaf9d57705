"""How a game talks in line mode. The line front end supplies the Console and runs the loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from tilenook.core.chance import Dice
from tilenook.core.rules import EndReason, Move, View
from tilenook.core.settings import Settings

Answer = TypeVar("Answer")
Rules = TypeVar("Rules")


class Console(Protocol):
    def say(self, text: str) -> None: ...

    def ask(self, question: str, understand: Callable[[str], Answer]) -> Answer:
        """Ask until `understand` takes the stripped answer; its BadInput is said as the reason.

        The console itself deals with long lines, the end of input and commands such as `help`,
        `undo` and `quit`, some of which leave by an exception.
        """

    def hand_over(self, name: str) -> None:
        """On a terminal: wait for Enter, wipe the screen, and wait for `name` to sit down."""


class Seating(Struct, frozen=True):
    names: tuple[str, ...]
    here: tuple[int, ...]
    """The seats of the people at this terminal."""


class Dialogue(ABC, Generic[Rules, View, Move]):
    """One game's side of the conversation, from its setup to its end."""

    help: ClassVar[str]
    """How to write a move, marked with `N_`."""

    def __init__(self, console: Console) -> None:
        self.console = console

    def set_up(self, settings: Settings, dice: Dice) -> Settings:
        """Ask for what the flags left open. Not called for a game that is resumed or joined."""
        return settings

    def begin(self, rules: Rules, view: View, seating: Seating) -> None:
        """Show a person what they need as play starts or resumes. Called for each seat here."""

    @abstractmethod
    def take_turn(self, rules: Rules, view: View, seating: Seating, dice: Dice) -> Move:
        """Show a person what they need, and ask until they give a legal move."""

    @abstractmethod
    def tell_move(self, rules: Rules, view: View, seating: Seating) -> None:
        """Tell the move just made. The view is the mover's if they are here, or else that of
        the first person who is, so keep its secrets when several are."""

    @abstractmethod
    def finish(self, rules: Rules, view: View, seating: Seating, reason: EndReason | None) -> None:
        """Show how the game ended. The front end then names the winner."""

    def again(self) -> bool:
        """Whether to start another game."""
        return False


AnyDialogue: TypeAlias = Dialogue[Any, Any, Any]
