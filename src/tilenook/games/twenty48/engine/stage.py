"""The last stage before 32768, in which four large tiles fill one edge and stand still as a wall.

The wall's smallest tile is 2048, and there is a 1024 on the other twelve cells. What is left is a
game on those cells, without the move that would pull the wall away. Its goal is to merge the 2048.
The stage's network estimates the chance of that, whatever the wall's other three tiles are.
"""

import numpy as np

from tilenook.games.twenty48.engine.bitboard import empty_cells, flip, mirror, transpose
from tilenook.games.twenty48.engine.network import LOW_RANKS, Weights, entry
from tilenook.kernels import inline

GOAL_RANK = 11
NOT_THE_STAGE = -1
STAGE_MOVES = 3
"""Left, up and right, with the wall on top."""
CERTAIN = 100_000.0
"""The value of reaching the goal."""
_LARGE_PATTERNS, _SMALL_PATTERNS = 15, 10
"""Those of six cells know more, and the small ones learn sooner."""
STAGE_FEATURES = _LARGE_PATTERNS + _SMALL_PATTERNS
STAGE_SIZE = _LARGE_PATTERNS * LOW_RANKS**6 + _SMALL_PATTERNS * 16**4


@inline
def turned(board: int, turn: int) -> int:
    """One of the board's eight images."""
    board = mirror(board) if turn & 1 else board
    board = flip(board) if turn & 2 else board
    return transpose(board) if turn & 4 else board


@inline
def find_turn(board: int) -> int:
    """The turn that puts the wall on top, falling from left to right, if this is the stage."""
    for turn in range(8):
        image = turned(board, turn)
        falling = image & 15 > image >> 4 & 15 > image >> 8 & 15 > image >> 12 & 15 == GOAL_RANK
        if falling and GOAL_RANK - 1 <= largest_free_rank(image) <= GOAL_RANK:
            return turn
    return NOT_THE_STAGE


@inline
def largest_free_rank(board: int) -> int:
    largest = 0
    for shift in range(16, 64, 4):
        largest = max(largest, board >> shift & 15)
    return largest


@inline
def is_through(afterstate: int) -> bool:
    """Whether the wall's 2048 has merged."""
    return afterstate >> 12 & 15 > GOAL_RANK


@inline
def _wide(cells: int) -> int:
    return cells & 0xFFF | cells >> 4 & 0xFFF000


@inline
def _tall(cells: int) -> int:
    return cells & 0xFF | cells >> 8 & 0xFF00 | cells >> 16 & 0xFF0000


@inline
def _axes(pattern: int, rows: int) -> tuple[int, ...]:
    """Each of two rows with either half of the other."""
    return (
        entry(pattern, rows & 0xFFFFFF, LOW_RANKS),
        entry(pattern + 1, rows & 0xFFFF | rows >> 8 & 0xFF0000, LOW_RANKS),
        entry(pattern + 2, rows & 0xFF | rows >> 8 & 0xFFFF00, LOW_RANKS),
        entry(pattern + 3, rows >> 8 & 0xFFFFFF, LOW_RANKS),
    )


@inline
def _small(pattern: int, rows: int) -> tuple[int, ...]:
    """The first of two rows, and their three squares."""
    return (
        _small_entry(pattern, rows),
        _small_entry(pattern + 1, rows & 0xFF | rows >> 8 & 0xFF00),
        _small_entry(pattern + 2, rows >> 4 & 0xFF | rows >> 12 & 0xFF00),
        _small_entry(pattern + 3, rows >> 8 & 0xFF | rows >> 16 & 0xFF00),
    )


@inline
def _small_entry(pattern: int, cells: int) -> int:
    return _LARGE_PATTERNS * LOW_RANKS**6 + (pattern << 16) + (cells & 0xFFFF)


@inline
def stage_entries(board: int) -> tuple[int, ...]:
    """Each pattern's entry. The last is for which cells are empty: that decides what can move."""
    empty = empty_cells(board) >> 16
    empty = (empty | empty >> 3) & 0x030303030303
    empty = (empty | empty >> 6) & 0x000F000F000F
    return (
        entry(0, _wide(board >> 16), LOW_RANKS),
        entry(1, _wide(board >> 20), LOW_RANKS),
        entry(2, _wide(board >> 32), LOW_RANKS),
        entry(3, _wide(board >> 36), LOW_RANKS),
        entry(4, _tall(board >> 16), LOW_RANKS),
        entry(5, _tall(board >> 20), LOW_RANKS),
        entry(6, _tall(board >> 24), LOW_RANKS),
        *_axes(7, board >> 16),
        *_axes(11, board >> 32),
        *_small(0, board >> 16),
        *_small(4, board >> 32),
        _small_entry(8, board >> 48),
        _small_entry(9, (empty | empty >> 12 | empty >> 24) & 0xFFF),
    )


@inline
def evaluate_stage(weights: Weights, afterstate: int) -> float:
    total = weights.dtype.type(0)
    for at in stage_entries(afterstate):
        total += weights[np.uint64(at)]
    return float(total)
