"""What the full-screen app asks of each game's board.

A board gets at least 80 columns and 21 rows, and paints its own side panel. It holds a view and
whatever is not game state, such as a cursor. Each seat has a board of its own. Its keys are its
BINDINGS (see `keys.py`), of which the footer has room for about 44 columns.
"""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeAlias

from textual.geometry import Region, Size

from tilenook.core.chance import Dice
from tilenook.core.dialogue import Rules
from tilenook.core.engine import Hint
from tilenook.core.rules import Move, View
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.painted import Painted


class _Keyboard(Protocol):
    def send_key(self, name: str) -> None:
        """Act as if this key had been pressed, for a click that means the same."""


class BoardPage(Protocol):
    """The page that a board is on."""

    @property
    def services(self) -> _Keyboard: ...

    def play(self, move: Any) -> bool:
        """Make a move and `show` what follows, or else tell the player why not and say False."""

    def say(self, message: str) -> None:
        """Put this under the board until the next key."""

    def offer_words(self, text: str) -> None:
        """Look up the words of this text, and then the others in sight."""

    def dice(self) -> Dice:
        """The seat's own dice for this move."""

    def update(self) -> None:
        """Read the board's caption and keys again. This follows every key anyway."""


class Board(Painted, Generic[Rules, View, Move]):
    DEFAULT_CSS = "Board { height: 1fr; }"

    guide: ClassVar[str] = ""
    """What the help page adds to the spec's `how_to_play`."""
    not_in_puzzles: ClassVar[tuple[str, ...]] = ()
    """The actions that a puzzle's help leaves out."""
    shows_best_score = False
    marks_overlap = False
    """Whether two moves would be drawn over each other, so that a review shows one at a time."""

    def __init__(
        self,
        rules: Rules,
        view: View,
        names: Sequence[str],
        page: BoardPage,
        *,
        in_review: bool = False,
    ) -> None:
        super().__init__()
        self.rules, self.view, self.names, self.page = rules, view, names, page
        self.in_review = in_review
        self.active = False
        """Whether this seat may move now."""
        self.finished = False
        """Whether the game is over. A view does not tell of a resignation."""
        self.hint: Hint | None = None
        self.pointed: tuple[tuple[int, int], ...] = ()
        """The row and column of each cell that a hint points at, before it gives the move."""
        self.played: Move | None = None
        self.better: Move | None = None
        """With `played`: in a review, moves from this position that are drawn on it."""
        self.heat = b""
        self.best_score: int | None = None
        self.puzzle_panel: Callable[[Canvas, Region], int] | None = None
        """In a puzzle, what paints the side panel in place of the board."""
        self.side: Callable[[Canvas, Region], None] | None = None
        """On an analysis board, what paints the best moves in a part of the panel."""
        self.take_place: Callable[[str], None] | None = None
        """Where moves are typed in a field, what is told the name of a place that is clicked."""
        self.clocks: tuple[float, ...] = ()
        """In a timed game, each seat's seconds."""

    def show(self, view: View, active: bool) -> None:
        """Any position may follow any other, as after an undo. Hints and marks are cleared."""
        self.view, self.active = view, active
        self.hint = self.played = self.better = None
        self.heat, self.pointed = b"", ()
        self.redraw()

    def show_hint(self, hint: Hint) -> None:
        self.hint = hint
        self.redraw()

    def point_at(self, cells: tuple[tuple[int, int], ...]) -> None:
        self.pointed = cells
        self.redraw()

    def mark(self, played: Move | None, better: Move | None, heat: bytes = b"") -> None:
        self.played, self.better, self.heat = played, better, heat
        self.redraw()

    def paste(self, text: str) -> None:
        """Take a little pasted text."""

    def draft(self) -> str:
        """A half-made move that is worth keeping if the program ends."""
        return ""

    def restore_draft(self, text: str) -> None:
        """Take up what `draft` gave. Raises BadInput if it no longer fits."""

    def scale(self, room: Size) -> int:
        """Any measure of the board's size in this much room, if less would make it hard to read."""
        return 0

    def caption(self) -> str:
        """What has just happened or what to do, for the line under the board."""
        return ""


AnyBoard: TypeAlias = Board[Any, Any, Any]
