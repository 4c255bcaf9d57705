"""2048 drawn as plain lines."""

from collections.abc import Sequence

from tilenook.games.twenty48.board import Board, largest
from tilenook.games.twenty48.rules import Twenty48, View


def draw(rules: Twenty48, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    gained = f" (+{view.gained})" if view.gained else ""
    return f"{draw_board(view.board)}\nScore: {view.score}{gained}"


def draw_board(board: Board) -> str:
    width = max(4, len(str(largest(board))))
    return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in board)
