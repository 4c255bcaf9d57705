"""Many 4x4 games stepped in one kernel, for the environments. Tiles fall just as in a Match."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import (
    LOW_BITS,
    Slides,
    empty_cells,
    new_tile,
    slide,
    top_cells,
)
from tilenook.kernels import draw, inline, kernel

Games: TypeAlias = NDArray[np.int64]
"""A column for each game, with these rows."""
BOARD, SEED, DRAWS, _DUE, SCORE, GAINED, OVER = range(ROWS := 7)

NO_GOAL = 32
_NEXT_SEED = 1 << 60
"""The draw, which no game gets as far as, that seeds the game after it."""
_LEFT_COLUMNS, _TOP_ROWS = 0x0111011101110111, 0x0000111111111111


@kernel
def step(
    slides: Slides,
    percent_fours: int,
    goal: int,
    games: Games,
    actions: NDArray[np.int64],
    ranks: NDArray[np.int64],
    masks: NDArray[np.int8],
) -> None:
    """Move in each game, or deal one that is new or over, and fill in what the agents see.

    A game is over when nothing can move, or a tile has the rank `goal`. Each row of `ranks` is a
    board with a byte for each cell, seen as two words.
    """
    # Three short loops beat one long one: the processor can then work on several games at once.
    for n in range(len(actions)):
        if games[OVER, n] or not games[BOARD, n]:
            seed = draw(games[SEED, n], _NEXT_SEED) if games[OVER, n] else games[SEED, n]
            after, points, due = new_tile(0, percent_fours, seed, 0), 0, True
            games[SEED, n], games[DRAWS, n], games[SCORE, n] = seed, 1, 0
        else:
            after, points = slide(slides, games[BOARD, n], actions[n])
            due = after != games[BOARD, n]
        games[BOARD, n], games[GAINED, n], games[_DUE, n] = after, points, due
        games[SCORE, n] += points
    for n in range(len(actions)):
        if games[_DUE, n]:
            board = games[BOARD, n]
            games[BOARD, n] |= new_tile(board, percent_fours, games[SEED, n], games[DRAWS, n])
            games[DRAWS, n] += 1
    observe(goal, games, ranks, masks)


@kernel
def observe(goal: int, games: Games, ranks: NDArray[np.int64], masks: NDArray[np.int8]) -> None:
    for n in range(len(masks)):
        board = games[BOARD, n]
        ranks[n, 0], ranks[n, 1] = _as_bytes(board), _as_bytes(board >> 32)
        won = games[GAINED, n] >= 1 << goal and empty_cells(board ^ goal * LOW_BITS) != 0
        movable = 0 if won else board
        left, right = _ways(movable, 4, _LEFT_COLUMNS)
        up, down = _ways(movable, 16, _TOP_ROWS)
        masks[n, 0], masks[n, 1], masks[n, 2], masks[n, 3] = left, up, right, down
        games[OVER, n] = not (left | up | right | down)


@inline
def _as_bytes(cells: int) -> int:
    """The lowest eight cells, spread out to a byte each."""
    cells &= 0xFFFFFFFF
    cells = (cells | cells << 16) & 0x0000FFFF0000FFFF
    cells = (cells | cells << 8) & 0x00FF00FF00FF00FF
    return (cells | cells << 4) & 0x0F0F0F0F0F0F0F0F


@inline
def _ways(board: int, apart: int, firsts: int) -> tuple[bool, bool]:
    """Whether tiles can move back, and forth, between cells `firsts` and those `apart` bits on.

    This takes a fraction of the time of trying the slides.
    """
    empty = empty_cells(board)
    full = empty ^ LOW_BITS
    pairs = empty_cells(board ^ board >> apart) & full & ~top_cells(board)
    back, forth = pairs | empty & full >> apart, pairs | full & empty >> apart
    return back & firsts != 0, forth & firsts != 0
