"""The rules of 2048."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.engine import Rated
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.rules import EndReason, Outcome
from tilenook.games.twenty48 import notation
from tilenook.games.twenty48.board import (
    DIRECTIONS,
    Board,
    Cell,
    Move,
    empty_cells,
    is_stuck,
    largest,
    legal_moves,
    slide,
    with_tile,
)
from tilenook.games.twenty48.options import Options

GOAL = 2048


class View(Struct, frozen=True, gc=False):
    """Nothing in 2048 is hidden but the future, so this is the state too."""

    board: Board
    score: int = 0
    last_move: Move | None = None
    gained: int = 0
    """The last move's points."""
    newest: Cell | None = None
    tiles_due: int = 0
    just_won: bool = False
    """The last move made the first 2048."""
    options: Options | UnsetType = UNSET

    @property
    def legal_moves(self) -> list[Move]:
        """The directions that change the board."""
        return legal_moves(self.board)

    def slide(self, direction: Move | Rated | str) -> tuple[Board, int]:
        """The board after a move, before its new tile, and the move's points."""
        if direction not in DIRECTIONS:
            text = direction.move if isinstance(direction, Rated) else direction
            direction = notation.read_move(text if isinstance(text, str) else repr(text))
            if direction is Move.CONTINUE:
                raise IllegalMove(_("Tiles slide up, down, left or right."))
        return slide(self.board, Move(direction))


class Twenty48:
    name = "2048"
    seats = 1
    view_type = View

    def __init__(self, options: Options) -> None:
        self.options = options
        self.rule_set: str = options.rules
        self.variant = f"{options.rules} {options.size}x{options.size}"
        self._shown_options = Options(options.rules, options.size)

    def start(self) -> View:
        size = self.options.size
        if self.options.position is None:
            return View(((0,) * size,) * size, tiles_due=2)
        board = notation.read_board(self.options.position)
        if len(board) != size:
            message = _("The position is {count} cells a side, but the size is {size}.")
            raise BadInput(message.format(count=len(board), size=size))
        return View(board, self.options.score)

    def roll(self, state: View, dice: Dice) -> str | None:
        if not state.tiles_due:
            return None
        cell = dice.choice(empty_cells(state.board))
        tile = 4 if dice.below(100) < self.options.percent_fours else 2
        return notation.write_new_tile(cell, tile)

    def apply_chance(self, state: View, event: str) -> View:
        cell, tile = notation.read_new_tile(event)
        if not state.tiles_due or max(cell) >= self.options.size or state.board[cell[0]][cell[1]]:
            raise BadInput(_("No tile can appear there now."))
        board = with_tile(state.board, cell, tile)
        return replace(state, board=board, newest=cell, tiles_due=state.tiles_due - 1)

    def turn(self, state: View) -> int | None:
        return None if state.tiles_due or is_stuck(state.board) else 0

    def view(self, state: View, seat: int) -> View:
        return state

    def with_options(self, view: View) -> View:
        return replace(view, options=self._shown_options)

    def sample_state(self, view: View, dice: Dice) -> View:
        return replace(view, options=UNSET)

    def ended_in_victory(self, view: View) -> bool:
        return view.just_won and self.options.rules == "course"

    def check(self, view: View, move: Move) -> None:
        self.apply(view, move)

    def apply(self, state: View, move: Move) -> View:
        if self.ended_in_victory(state):
            if move is not Move.CONTINUE:
                raise IllegalMove(_("The game is won. Choose continue to keep going."))
            return View(state.board, state.score, move)
        if move is Move.CONTINUE:
            raise IllegalMove(_("The game has not stopped. Move up, down, left or right."))
        board, points = slide(state.board, move)
        if board == state.board:
            raise IllegalMove(_("Nothing can move {direction}.").format(direction=_(move.value)))
        won = points >= GOAL and largest(state.board) < GOAL <= largest(board)
        return View(board, state.score + points, move, points, tiles_due=1, just_won=won)

    def outcome(self, state: View) -> Outcome:
        reason = EndReason.GOAL_REACHED if self.ended_in_victory(state) else None
        reason = reason or (EndReason.NO_MOVE_LEFT if is_stuck(state.board) else None)
        scores, max_tile = (state.score,), largest(state.board)
        winners = (0,) if max_tile >= GOAL else ()
        return Outcome(scores, bool(reason), winners, scores, max_tile, reason)

    def read_move(self, text: str, view: View | None = None) -> Move:
        return notation.read_move(text)

    def write_move(self, move: Move) -> str:
        return move.value

    def read_position(self, text: str) -> View:
        return View(notation.read_board(text))

    def write_position(self, state: View) -> str:
        return notation.write_board(state.board)


def one_slide_apart(old: View, new: View) -> bool:
    """Whether its last move and any new tile lead from the old view to the new."""
    slid = with_tile(new.board, new.newest, 0) if new.newest else new.board
    return new.last_move in DIRECTIONS and slide(old.board, new.last_move)[0] == slid
