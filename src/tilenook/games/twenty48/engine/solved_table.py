"""The solved table: the surest way to make a 256 beside a snake of six that ends in a 256.

The six are walls, which must not move, so one table serves whatever they are worth. Every move
raises the sum of the other tiles, so the boards are solved from the highest sum down.

    # # # #
    . * # #     A 256 on the star merges into the snake.
    . . . .
    . . . .
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.core.engine import Progress
from tilenook.games.twenty48.engine.bitboard import DOWN, Slides, empty_cells, make_slides, slide
from tilenook.games.twenty48.engine.network import images
from tilenook.games.twenty48.engine.snake import along_snake, largest_first
from tilenook.games.twenty48.engine.survival import LARGE_RANK, ranks_present
from tilenook.games.twenty48.options import Options
from tilenook.kernels import count_bits, inline, kernel

Moves = NDArray[np.uint8]
"""Two bits for each board: one more than its direction, which is never down, or 0 for no move."""
Chances = NDArray[np.uint16]
"""For the boards of one sum, by their upper rows and then by their bottom row among its like."""

NO_MOVE = NO_IMAGE = -1
NO_TABLE: Moves = np.frombuffer(b"", np.uint8)
LEAST_TOP_TILE = 8192
"""Of six different large tiles."""

_WALLS, _WALL_COUNT, _STAR = 0xFF00FFFF, 6, 5
_PAIRS = 8 * 8
"""The ways to fill the second row with small tiles."""
_MOST_IN_THIRD_ROW, _MOST_IN_BOTTOM_ROW, _MOST_IN_ALL = 170, 28, 302
"""Sums of tiles. Other boards count as lost, which costs under a thousandth of the chance."""
_SURE = 65535
_LEAST_CHANCE = _SURE // 2
"""Below this a search does better, as it may move the walls."""
_FOURS = Options("classic").percent_fours / 100


class Rows(NamedTuple):
    """The rows that a board of the table can have. Each array of numbers has -1 for any other."""

    thirds: NDArray[np.int64]
    bottoms: NDArray[np.int64]
    """In the order of their sums."""
    third_numbers: NDArray[np.int16]
    bottom_numbers: NDArray[np.int16]
    sums: NDArray[np.int64]
    first_bottoms: NDArray[np.int64]
    """For each sum, the number of the first bottom row that has at least it."""


@cache
def list_rows() -> Rows:
    ranks = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
    sums = (1 << ranks & ~1).sum(axis=1)
    thirds = np.flatnonzero(sums <= _MOST_IN_THIRD_ROW)
    bottoms = np.argsort(sums, kind="stable")[: np.count_nonzero(sums <= _MOST_IN_BOTTOM_ROW)]
    numbers = np.full((2, 1 << 16), -1, np.int16)
    numbers[0, thirds], numbers[1, bottoms] = np.arange(len(thirds)), np.arange(len(bottoms))
    firsts = np.searchsorted(sums[bottoms], np.arange(_MOST_IN_BOTTOM_ROW + 2))
    return Rows(thirds, bottoms, numbers[0], numbers[1], sums, firsts)


@kernel
def walled_image(board: int) -> int:
    """Which of the board's images has the walls where the table has them, or NO_IMAGE."""
    ranks, count = largest_first(board, LARGE_RANK)
    large = ranks_present(board) >> LARGE_RANK
    if count == count_bits(large) == _WALL_COUNT and large & 1:
        for number, image in enumerate(images(board)):
            if along_snake(image) & 0xFFFFFF == ranks:
                return number
    return NO_IMAGE


@kernel
def solved_move(moves: Moves, rows: Rows, slides: Slides, board: int) -> int:
    """The table's direction, or NO_MOVE."""
    number = walled_image(board) if len(moves) else NO_IMAGE
    if number == NO_IMAGE:
        return NO_MOVE
    image = images(board)[number]
    upper, bottom = _numbers(rows, image)
    at = upper * len(rows.bottoms) + bottom
    code = moves[at >> 2] >> 2 * (at & 3) & 3 if upper >= 0 else 0
    if code:
        after = slide(slides, image, code - 1)[0]
        for direction in range(4):
            if images(slide(slides, board, direction)[0])[number] == after:
                return direction
    return NO_MOVE


def solve(progress: Progress) -> Moves:
    rows, slides = list_rows(), make_slides()
    uppers, most_alike = _PAIRS * len(rows.thirds), np.diff(rows.first_bottoms).max()
    moves = np.zeros(uppers * len(rows.bottoms) // 4, np.uint8)
    after, now, next_two, next_four = np.zeros((4, uppers, most_alike), np.uint16)
    for total in range(_MOST_IN_ALL, -1, -2):
        progress("Solving the table for late boards", 1 - total / _MOST_IN_ALL)
        _weigh_new_tiles(rows, total, after, next_two, next_four)
        _choose_moves(rows, slides, total, after, now, moves)
        now, next_two, next_four = next_four, now, next_two
    return moves


@kernel
def _weigh_new_tiles(
    rows: Rows, total: int, after: Chances, next_two: Chances, next_four: Chances
) -> None:
    for upper in range(len(after)):
        top, first, end = _boards_of(rows, upper, total)
        for bottom in range(first, end):
            board = top | rows.bottoms[bottom] << 48
            empty, chance = empty_cells(board), 0.0
            cells = max(count_bits(empty), 1)
            while empty:
                cell = empty & -empty
                empty ^= cell
                chance += (1 - _FOURS) * _chance(rows, next_two, board | cell)
                chance += _FOURS * _chance(rows, next_four, board | cell << 1)
            after[upper, bottom - first] = chance / cells + 0.5


@kernel
def _choose_moves(
    rows: Rows, slides: Slides, total: int, after: Chances, now: Chances, moves: Moves
) -> None:
    for upper in range(len(after)):
        top, first, end = _boards_of(rows, upper, total)
        for bottom in range(first, end):
            board = top | rows.bottoms[bottom] << 48
            best = chosen = 0
            for direction in range(DOWN):
                slid = slide(slides, board, direction)[0]
                if slid != board and slid & _WALLS == _WALLS:
                    is_made = slid >> 4 * _STAR & 15 == LARGE_RANK
                    chance = _SURE if is_made else _chance(rows, after, slid)
                    if chance > best:
                        best, chosen = chance, direction
            now[upper, bottom - first] = best
            if best > _LEAST_CHANCE:
                at = upper * len(rows.bottoms) + bottom
                moves[at >> 2] |= chosen + 1 << 2 * (at & 3)


@inline
def _numbers(rows: Rows, board: int) -> tuple[int, int]:
    """Of the second and third rows together, and of the bottom one. The first is -1 if outside."""
    third, bottom = (
        rows.third_numbers[board >> 32 & 0xFFFF],
        rows.bottom_numbers[board >> 48 & 0xFFFF],
    )
    left, right = board >> 16 & 15, board >> 20 & 15
    if third < 0 or bottom < 0 or max(left, right) >= LARGE_RANK:
        return -1, 0
    return (8 * right + left) * len(rows.thirds) + third, bottom


@inline
def _boards_of(rows: Rows, upper: int, total: int) -> tuple[int, int, int]:
    """The top three rows, and the range of the bottom rows that bring their sum to `total`."""
    pair, third = upper // len(rows.thirds), rows.thirds[upper % len(rows.thirds)]
    second = pair % 8 | pair // 8 << 4
    rest = total - rows.sums[second] - rows.sums[third]
    if not 0 <= rest <= _MOST_IN_BOTTOM_ROW:
        return 0, 0, 0
    return (
        _WALLS | second << 16 | third << 32,
        rows.first_bottoms[rest],
        rows.first_bottoms[rest + 1],
    )


@inline
def _chance(rows: Rows, chances: Chances, board: int) -> int:
    upper, bottom = _numbers(rows, board)
    if upper < 0:
        return 0
    return int(chances[upper, bottom - rows.first_bottoms[rows.sums[board >> 48 & 0xFFFF]]])
