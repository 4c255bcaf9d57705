"""2048 on a review's HTML page."""

from collections.abc import Iterator, Sequence

from tilenook.core.language import _
from tilenook.drawing.svg import INK, Figure, Mark, label, picture, square
from tilenook.games.twenty48.board import Board, Move
from tilenook.games.twenty48.notation import write_board
from tilenook.games.twenty48.rules import Twenty48, View
from tilenook.games.twenty48.text import ARROWS, name_move

_COLOURS = (
    *("#d2c8b3", "#fffdf8", "#efdcb0", "#f2b179", "#f5925a", "#f47f6b", "#ef6652"),
    *("#edd77f", "#e6c14a", "#b5c94a", "#6cc283", "#ffb000", "#6cc3d1"),
)
_SIDE, _FRAME = 240, 8


def figures(
    rules: Twenty48, view: View, names: Sequence[str], marks: Sequence[Mark[Move]]
) -> Iterator[Figure]:
    """The position, and what each move makes of it before the new tile."""
    yield Figure(_("Score: {score:,}").format(score=view.score), _draw(view.board, "#b9ad97"))
    for move, name, colour, __ in marks:
        caption = f"{name}: {name_move(move)} {ARROWS[move]}"
        yield Figure(caption, _draw(view.slide(move)[0], colour))


def squares(rules: Twenty48, view: View) -> list[list[tuple[str, str]]]:
    return [[(str(tile or ""), _colour(tile)) for tile in row] for row in view.board]


def _colour(tile: int) -> str:
    return _COLOURS[min(max(tile.bit_length() - 1, 0), len(_COLOURS) - 1)]


def _draw(board: Board, frame: str) -> str:
    pitch, whole = _SIDE / len(board), _SIDE + 2 * _FRAME
    parts = [square(2, 2, whole - 4, "#e4dccb", stroke=frame, stroke_width=4, rx=10)]
    for row, line in enumerate(board):
        for column, tile in enumerate(line):
            x, y = _FRAME + column * pitch, _FRAME + row * pitch
            parts.append(square(x + 3, y + 3, pitch - 6, _colour(tile), rx=5))
            if tile:
                size = pitch * min(0.42, 1.2 / len(str(tile)))
                parts.append(label(x + pitch / 2, y + pitch / 2, tile, size, INK))
    return picture(whole, whole, parts, write_board(board))
