"""Many 4x4 games stepped in one kernel, for the environments. Tiles fall just as in a Match."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide
from tilenook.kernels import draw, inline, kernel

Games: TypeAlias = NDArray[np.int64]
"""A row for each game, with these columns."""
BOARD, SEED, DRAWS, SCORE, GAINED, OVER = range(COLUMNS := 6)

NO_GOAL = 16
_NEXT_SEED = 1 << 60
"""The draw, which no game gets as far as, that seeds the game after it."""


@kernel
def step(
    slides: Slides,
    percent_fours: int,
    goal: int,
    games: Games,
    actions: NDArray[np.int64],
    ranks: NDArray[np.uint8],
    masks: NDArray[np.int8],
) -> None:
    """Move in each game, or deal one that is new or over, and fill in what the agents see.

    A game is over when nothing can move, or a tile has the rank `goal`.
    """
    for n in range(len(games)):
        board, seed, points, due = games[n, BOARD], games[n, SEED], 0, 0
        if games[n, OVER]:
            board, seed = 0, draw(seed, _NEXT_SEED)
        if board:
            after, points = slide(slides, board, actions[n])
            board, due = after, int(after != board)
        else:
            games[n, DRAWS], games[n, SCORE], due = 0, 0, 2
        for _ in range(due):
            cell, rank = new_tile(board, percent_fours, seed, games[n, DRAWS])
            board |= rank << 4 * cell
            games[n, DRAWS] += 1
        games[n, BOARD], games[n, SEED], games[n, GAINED] = board, seed, points
        games[n, SCORE] += points
        games[n, OVER] = not _show(slides, goal, board, ranks[n], masks[n])


@inline
def _show(
    slides: Slides, goal: int, board: int, ranks: NDArray[np.uint8], mask: NDArray[np.int8]
) -> bool:
    """Returns whether the game goes on."""
    largest = legal = 0
    for cell in range(16):
        rank = board >> 4 * cell & 15
        ranks[cell >> 2, cell & 3] = rank
        largest = max(largest, rank)
    for direction in range(4):
        mask[direction] = largest < goal and slide(slides, board, direction)[0] != board
        legal += mask[direction]
    return legal > 0
