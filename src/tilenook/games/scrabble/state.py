"""What is true in a game of Scrabble, and the part of it that one seat can see."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from tilenook.games.scrabble.board import EMPTY, Board, Square, tiles_on
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.tiles import TileSet, as_held, without

Item = TypeVar("Item")
MAX_SCORELESS = 6


class Turn(Struct, frozen=True):
    """A move that was made."""

    seat: int
    move: str
    """The move in notation. Another player's exchange shows only a count, as in `-3`."""
    score: int = 0
    squares: tuple[Square, ...] = ()
    """Where tiles were put."""
    words: tuple[str, ...] = ()
    """The words that it made, the main one first."""
    exchanged: int = 0
    withdrawn: bool = False
    """The play was challenged off, and its score taken back."""
    answer: Literal["", "accept", "challenge"] = ""
    """What the next player said of the play, if they did not simply move."""
    lost: bool = False
    """A pass that a wrong challenge forced."""
    challenged: tuple[str, ...] = ()
    """The words that a challenge doubted."""
    bonus: int = 0
    """What its player gained from a wrong challenge."""


class Adjustment(Struct, frozen=True):
    """Points that no play made: for tiles left, a wrong challenge, overtime or a miscount."""

    seat: int
    points: int
    reason: Literal["tiles", "challenge", "time", "miscount"]
    tiles: str = ""


class View(Struct, frozen=True):
    board: Board
    rack: str
    """Sorted, with `?` for a blank."""
    scores: tuple[int, ...]
    """Scores include the adjustments."""
    seat: int
    turn: int | None
    """None once the game is over."""
    bag: int
    rack_sizes: tuple[int, ...]
    unseen: str
    """Sorted: the bag, the other racks, and any part of this one that is not known."""
    scoreless: int = 0
    history: tuple[Turn, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    options: Options | UnsetType = UNSET
    """Only programs on this machine are given the options, since they may name a file."""
    can_challenge: bool = False
    """Whether the last play is open to a challenge. Until it stands, its player draws no tile."""
    clocks: tuple[int, ...] = ()
    """In a timed game, each player's milliseconds as of the last move. Overtime is below 0."""
    first_draw: str = ""
    """The tile that each player drew for the first turn."""
    shown: tuple[str, ...] | UnsetType = UNSET
    """By seat, the unseen tiles that are known to be on the other racks, if there are any.

    A withdrawn play shows them, and so may a position to analyse.
    """

    @property
    def unplaced(self) -> str:
        """The unseen tiles that could be anywhere."""
        return without(self.unseen, "".join(self.shown or ()))

    @property
    def must_answer(self) -> bool:
        """Whether the last play ends the game if it stands, so that no other can follow it."""
        return self.can_challenge and is_last_turn(self.scoreless, self.rack_sizes)

    @property
    def last_squares(self) -> tuple[Square, ...]:
        """Where the latest play that is still on the board put its tiles."""
        laid = (turn.squares for turn in reversed(self.history) if not turn.withdrawn)
        return next(filter(None, laid), ())

    def is_gain(self, adjustment: Adjustment) -> bool:
        """Even of no points, as when a player goes out and only a blank is left."""
        is_own_rack = adjustment.reason == "tiles" and self.rack_sizes[adjustment.seat]
        return adjustment.points > 0 or not (adjustment.points or is_own_rack)

    @property
    def rack_known(self) -> bool:
        """False where an imported record or a position gave only part of the rack."""
        return len(self.rack) == self.rack_sizes[self.seat]


class State(Struct, frozen=True):
    board: Board
    racks: tuple[str, ...]
    """The tiles that are known. The rest of a rack is yet to be drawn or, in an import, told."""
    rack_sizes: tuple[int, ...]
    scores: tuple[int, ...]
    mover: int = 0
    scoreless: int = 0
    over: bool = False
    set_aside: str = ""
    """Exchanged tiles, which go back in the bag only after the draw."""
    history: tuple[Turn, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    before_play: "State | None" = None
    """What a withdrawal of the last move would go back to."""
    last_play: Literal["closed", "open", "challenged"] = "closed"
    clocks: tuple[int, ...] = ()
    first_draw: str = ""


def is_last_turn(scoreless: int, rack_sizes: Sequence[int]) -> bool:
    return 0 in rack_sizes or scoreless >= MAX_SCORELESS


def turns_since_play(history: Sequence[Turn]) -> int | None:
    """How many turns ago tiles were last laid, and stayed."""
    return next((n for n, t in enumerate(reversed(history)) if t.squares and not t.withdrawn), None)


def tiles_shown(history: Sequence[Turn], seat: int) -> str:
    """The tiles that a seat's withdrawn plays showed, and that it must still hold."""
    shown = ""
    for turn in (each for each in history if each.seat == seat and (shown or each.withdrawn)):
        laid = as_held(turn.move.partition(" ")[2].replace(EMPTY, ""))
        # Any tile may have been exchanged, so only further copies of it are sure to stay.
        gone = laid + "".join(set(shown)) * turn.exchanged
        shown = without(shown, gone) + laid * turn.withdrawn
    return shown


def off_board(board: Board, tiles: TileSet) -> str:
    """The tiles in the bag and on the racks, sorted."""
    return without(tiles.bag, tiles_on(board))


def adjusted(state: State, adjustments: Sequence[Adjustment]) -> State:
    scores = tuple(
        score + sum(each.points for each in adjustments if each.seat == seat)
        for seat, score in enumerate(state.scores)
    )
    return replace(state, scores=scores, adjustments=(*state.adjustments, *adjustments))


def ended(state: State, ends: Sequence[Adjustment]) -> State:
    """The game over, with these points for the tiles left in place of any counted before."""
    return adjusted(replace(refunded(state, "tiles"), over=True), ends)


def refunded(state: State, reason: str) -> State:
    """The state without the adjustments that were made for this reason."""
    kept = tuple(old for old in state.adjustments if old.reason != reason)
    undone = [replace(old, points=-old.points) for old in state.adjustments if old not in kept]
    return replace(adjusted(state, undone), adjustments=kept)


def with_item(items: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
