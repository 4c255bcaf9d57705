"""2048 drawn as plain lines."""

from collections.abc import Sequence

from tilenook.core.language import N_, _
from tilenook.games.twenty48.board import Board, Move, largest
from tilenook.games.twenty48.rules import Twenty48, View

_MOVE_NAMES = N_("up"), N_("down"), N_("left"), N_("right"), N_("continue")
"""The moves' notation is also what people call them, so the catalogue must have it."""
ARROWS = {Move.LEFT: "←", Move.UP: "↑", Move.RIGHT: "→", Move.DOWN: "↓"}


def name_move(move: Move) -> str:
    return _(move.value)


def draw(rules: Twenty48, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    told = _("Score: {score} (+{gained})") if view.gained else _("Score: {score}")
    return f"{draw_board(view.board)}\n{told.format(score=view.score, gained=view.gained)}"


def draw_board(board: Board) -> str:
    width = max(4, len(str(largest(board))))
    return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in board)
