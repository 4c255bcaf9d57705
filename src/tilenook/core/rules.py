"""The few questions that a game's rules answer. Seats count from 0."""

from enum import Enum
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, runtime_checkable

from msgspec import Struct

from tilenook.core.chance import Dice

State = TypeVar("State")
View = TypeVar("View")
Move = TypeVar("Move")

GOING_ON = "play goes on"
"""An event that restarts a count of idle turns. It uses no dice."""


class EndReason(Enum):
    GOAL_REACHED = "goal"
    """2048 was made, or a whole fleet sunk."""
    NO_MOVE_LEFT = "no move"
    WENT_OUT = "went out"
    SCORELESS_TURNS = "scoreless"
    AS_RECORDED = "as recorded"
    """An imported record ends where these rules would go on."""
    OUT_OF_TIME = "out of time"
    RESIGNED = "resigned"


class Outcome(Struct, frozen=True):
    """How a game stands. Anyone may know all of it."""

    scores: tuple[int, ...]
    finished: bool
    winners: tuple[int, ...]
    """More than one is a draw."""
    metric: tuple[int, ...]
    """What score tables and the arena compare: each seat's points, or in Battleship its shots."""
    max_tile: int = 0
    """In 2048, the largest tile."""
    reason: EndReason | None = None
    """Why it ended, if it has."""


class Step(NamedTuple, Generic[View]):
    """A move, with what its player saw before it and once chance had followed it."""

    number: int
    seat: int
    before: View
    move: str
    after: View
    note: str


class Rules(Protocol[State, View, Move]):
    """Rules with their options fixed. States, views and moves are immutable.

    A state is the whole truth, and only `Match` holds one. A view is what one seat knows: a
    msgspec Struct, so that it can travel to an engine or over the network.
    """

    @property
    def name(self) -> str:
        """The game's name on the command line."""

    @property
    def options(self) -> Struct:
        """All that is needed to build these rules again."""

    @property
    def rule_set(self) -> str:
        """The rule set's name."""

    @property
    def variant(self) -> str:
        """The options that make scores comparable, in a few words: "course 4x4"."""

    @property
    def seats(self) -> int: ...

    @property
    def view_type(self) -> type[View]: ...

    def __hash__(self) -> int: ...

    def start(self) -> State: ...

    def roll(self, state: State, dice: Dice) -> str | None:
        """Draw the chance event that is due, or None if there is none."""

    def apply_chance(self, state: State, event: str) -> State:
        """The state after an event that is nobody's move. Raises BadInput if it cannot happen."""

    def turn(self, state: State) -> int | None:
        """The seat that may move. A finished game may still offer a move, to play on."""

    def view(self, state: State, seat: int) -> View: ...

    def with_options(self, view: View) -> View:
        """The view as programs get it, with `options` that build these rules and hold no secret."""

    def sample_state(self, view: View, dice: Dice) -> State:
        """A state that gives this view, with whatever the view does not tell left to the dice."""

    def check(self, view: View, move: Move) -> None:
        """Raise IllegalMove with the reason. It sees only a view, so a refusal tells no secret."""

    def apply(self, state: State, move: Move) -> State:
        """The state after a move. Raises BadInput if the move does not fit, but reads no word
        list, so that a record replays whatever became of its list."""

    def outcome(self, state: State) -> Outcome: ...

    def read_move(self, text: str, view: View | None = None) -> Move:
        """Read what `write_move` wrote or, given the mover's view, what a person typed."""

    def write_move(self, move: Move) -> str: ...

    def read_position(self, text: str) -> View:
        """What the player to move sees in a position."""

    def write_position(self, state: State) -> str:
        """The position, without anything that is still hidden from any player."""


@runtime_checkable
class Revealing(Protocol):
    """Rules that show their secrets at the end. A state does not tell of a resignation."""

    def view_after_resignation(self, state: Any, seat: int) -> Any: ...


@runtime_checkable
class Penalising(Protocol):
    """Rules under which a game that is resigned has penalties to pay."""

    def penalties(self, state: Any) -> list[str]:
        """The events that come just before a resignation."""


AnyRules: TypeAlias = Rules[Any, Any, Any]


def after_chance(rules: AnyRules, state: State, dice: Dice) -> State:
    """The state once every draw that is due has been made."""
    while event := rules.roll(state, dice):
        state = rules.apply_chance(state, event)
    return state
