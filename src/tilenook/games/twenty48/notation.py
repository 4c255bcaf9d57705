"""Moves, new tiles and positions as text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tilenook.core.errors import BadInput, UnreadableMove
from tilenook.core.language import _
from tilenook.core.text import is_number, quoted
from tilenook.games.twenty48.board import Board, Cell, Move, Row
from tilenook.games.twenty48.options import MAX_SIZE, MIN_SIZE

_MOVES = {move.value: move for move in Move} | {
    "w": Move.UP,
    "a": Move.LEFT,
    "s": Move.DOWN,
    "d": Move.RIGHT,
    "c": Move.CONTINUE,
}


def read_move(text: str) -> Move:
    try:
        return _MOVES[text.strip().lower()]
    except KeyError:
        message = _("{text} is no move. Type up, down, left or right, or w, a, s or d.").format(
            text=quoted(text)
        )
        raise UnreadableMove(message) from None


def write_new_tile(cell: Cell, tile: int) -> str:
    return f"{tile} at {cell[0] + 1},{cell[1] + 1}"


@lru_cache(maxsize=128)
def read_new_tile(text: str) -> tuple[Cell, int]:
    found = re.fullmatch(r"([24]) at ([1-9]),([1-9])", text)
    if not found:
        raise BadInput(_('A new tile is written like "2 at 1,4".'))
    return (int(found[2]) - 1, int(found[3]) - 1), int(found[1])


def write_board(board: Board) -> str:
    return "/".join(",".join(map(str, row)) for row in board)


def read_board(text: str) -> Board:
    rows = text.strip().split("/")
    if not MIN_SIZE <= len(rows) <= MAX_SIZE:
        message = _(
            "A position is {least} to {most} rows joined by /, like "
            "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8, not {text}."
        )
        raise BadInput(message.format(least=MIN_SIZE, most=MAX_SIZE, text=quoted(text)))
    board = tuple(read_row(row.split(","), len(rows)) for row in rows)
    if not any(map(any, board)):
        raise BadInput(_("A position needs at least one tile."))
    return board


def read_row(cells: Sequence[str], size: int) -> Row:
    if len(cells) != size:
        message = _("A row needs {size} numbers, but {items} has {count}.")
        raise BadInput(message.format(size=size, items=quoted(" ".join(cells)), count=len(cells)))
    # No game makes a tile past 2 ** (cells + 1), but 131072 is taken on every board.
    highest = 2 ** (max(size, 4) ** 2 + 1)
    for cell in cells:
        if not is_number(cell) or int(cell) not in (
            0,
            *(2**n for n in range(1, highest.bit_length())),
        ):
            message = _("{cell} is no tile. Use 0 or a power of two from 2 to {highest}.")
            raise BadInput(message.format(cell=quoted(cell.strip()), highest=highest))
    return tuple(map(int, cells))
