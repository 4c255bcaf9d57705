"""The board, and how tiles slide on it.

A board is its rows from the top. A cell is a row and a column, from 0. An empty cell holds 0.
"""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import TypeAlias

Row: TypeAlias = tuple[int, ...]
Board: TypeAlias = tuple[Row, ...]
Cell: TypeAlias = tuple[int, int]


class Move(str, Enum):  # noqa: UP042  # A StrEnum would print otherwise than release 1 did.
    """Each is equal to its text."""

    LEFT = "left"
    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    CONTINUE = "continue"
    """Play on after a victory that ended the game."""


DIRECTIONS = (Move.LEFT, Move.UP, Move.RIGHT, Move.DOWN)
_LANES = dict(zip(DIRECTIONS, ((False, 1), (True, 1), (False, -1), (True, -1)), strict=True))
"""Whether a direction's lanes are upright, and the step that reads them from its wall."""


@lru_cache(maxsize=1 << 16)
def slide_row(row: Row) -> tuple[Row, int]:
    """A row slid to the left, and the points. The pair nearest the wall merges first."""
    waiting = [tile for tile in row if tile]
    slid, points = [], 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile:
            tile += waiting.pop(0)
            points += tile
        slid.append(tile)
    return (*slid, *[0] * (len(row) - len(slid))), points


def slide(board: Board, direction: Move) -> tuple[Board, int]:
    """The board after a move, before its new tile, and the points."""
    upright, step = _LANES[direction]
    lanes, points = [], 0
    for lane in zip(*board, strict=True) if upright else board:
        slid, gained = slide_row(lane[::step])
        lanes.append(slid[::step])
        points += gained
    return tuple(zip(*lanes, strict=True) if upright else lanes), points


def most_points(board: Board) -> int:
    """The most that one move can score. Opposite moves score alike."""
    return max(slide(board, direction)[1] for direction in (Move.LEFT, Move.UP))


def tile_moves(board: Board, direction: Move) -> Iterator[tuple[int, Cell, Cell]]:
    """Each tile, with where a move takes it from and to. Two that merge share an end."""
    upright, step = _LANES[direction]
    places = range(len(board))[::step]
    for lane in places:
        cells = [(place, lane) if upright else (lane, place) for place in places]
        filled = waiting = 0
        for row, column in cells:
            if tile := board[row][column]:
                filled += tile != waiting
                waiting = 0 if tile == waiting else tile
                yield tile, (row, column), cells[filled - 1]


def merges(board: Board, direction: Move) -> dict[Cell, int]:
    """The cells in which a move joins two tiles, each with the value of one of the two."""
    slid = slide(board, direction)[0]
    return {(r, c): tile for tile, _, (r, c) in tile_moves(board, direction) if slid[r][c] > tile}


def legal_moves(board: Board) -> list[Move]:
    return [direction for direction in DIRECTIONS if slide(board, direction)[0] != board]


def is_stuck(board: Board) -> bool:
    return all(map(all, board)) and not legal_moves(board)


def empty_cells(board: Board) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board) for c, tile in enumerate(row) if not tile]


def largest(board: Board) -> int:
    return max(map(max, board))


def is_cornered(board: Board) -> bool:
    return largest(board) in (board[0][0], board[0][-1], board[-1][0], board[-1][-1])


def with_tile(board: Board, cell: Cell, tile: int) -> Board:
    r, c = cell
    return (*board[:r], (*board[r][:c], tile, *board[r][c + 1 :]), *board[r + 1 :])


def roomiest_move(board: Board) -> Move:
    """The move that leaves most cells empty, then makes most points, then comes first."""

    def merit(direction: Move) -> tuple[int, int]:
        after, points = slide(board, direction)
        return len(empty_cells(after)), points

    return max(legal_moves(board), key=merit)
