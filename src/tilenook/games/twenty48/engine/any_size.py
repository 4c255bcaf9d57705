"""Expectimax to a fixed depth, for boards that the network does not know.

A board is its cells' ranks along the rows. It is judged by a rule of thumb, in points: lines
should rise or fall smoothly, and cells should be free.
"""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.search import IMPOSSIBLE, Values
from tilenook.kernels import inline, inner, kernel

Boards = NDArray[np.int64]
"""Room for a board at each level of the search. The position is in the first."""

Lanes = NDArray[np.int64]
"""By direction and lane, the cells in order from the wall that the tiles slide towards."""

MAX_DEPTH = 6
_ROUGHNESS = 0.25
_FREE_CELL = 8.0
_DEFEAT = 4.0
"""This is in multiples of the sum of the tiles."""


def make_lanes(size: int) -> Lanes:
    rows = np.arange(size * size).reshape(size, size)
    return np.array([rows, rows.T, rows[:, ::-1], rows.T[:, ::-1]])


@kernel
def rate_moves(
    boards: Boards, lanes: Lanes, percent_fours: int, depth: int, values: Values
) -> None:
    for direction in range(4):
        values[direction] = _value(boards, lanes, percent_fours / 100, 0, depth, direction)


@inner
def _value(
    boards: Boards, lanes: Lanes, fours: float, level: int, depth: int, direction: int
) -> float:
    points = _slide(boards, lanes, level, direction)
    if points < 0:
        return IMPOSSIBLE
    level += 1
    if level == depth:
        return points + _tidiness(boards, lanes, level)
    total = tiles = 0.0
    cells = 0
    for cell in range(boards.shape[1]):
        tiles += 1 << boards[level, cell]
    for cell in range(boards.shape[1]):
        if not boards[level, cell]:
            cells += 1
            for rank in range(1, 3):
                boards[level, cell] = rank
                best = IMPOSSIBLE
                for reply in range(4):
                    best = max(best, _value(boards, lanes, fours, level, depth, reply))
                if best == IMPOSSIBLE:
                    best = _tidiness(boards, lanes, level) - _DEFEAT * tiles
                total += best * (fours if rank == 2 else 1 - fours)
            boards[level, cell] = 0
    return points + total / cells


@inline
def _slide(boards: Boards, lanes: Lanes, level: int, direction: int) -> int:
    """Write the board after a move at the next level. Returns the points, or -1 if none moved."""
    size = lanes.shape[1]
    points, moved = 0, False
    for lane in range(size):
        filled = waiting = 0
        for place in range(size):
            cell = lanes[direction, lane, place]
            rank, boards[level + 1, cell] = boards[level, cell], 0
            if rank and rank == waiting:
                boards[level + 1, lanes[direction, lane, filled - 1]] += 1
                points += 2 << rank
                waiting, moved = 0, True
            elif rank:
                boards[level + 1, lanes[direction, lane, filled]] = waiting = rank
                moved |= filled != place
                filled += 1
    return points if moved else -1


@inline
def _tidiness(boards: Boards, lanes: Lanes, level: int) -> float:
    size = lanes.shape[1]
    total = 0.0
    for direction in range(2):
        for lane in range(size):
            rises = falls = last = 0
            for place in range(size):
                rank = boards[level, lanes[direction, lane, place]]
                tile = (1 << rank) & ~1
                if place:
                    rises += max(tile - last, 0)
                    falls += max(last - tile, 0)
                total += _FREE_CELL * (rank == 0)
                last = tile
            total -= min(rises, falls) + _ROUGHNESS * (rises + falls)
    return total
