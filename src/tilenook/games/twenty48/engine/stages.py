"""The stages of a long game, in which large tiles are read as walls.

A tile of 1024 or more hardly ever merges, so its value does not matter: only how many such walls
there are, where they stand, and which is the smallest. A *stretch* is the play between one new 1024
and the next, and is numbered by the walls' sum in 1024s. All stretches with equally many walls
share one *stage*: a network that estimates the chance of getting through.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.kernels import count_bits, inline

WALL_RANK = 10
EASY, FOUR_WALLS, FIVE_WALLS = range(STAGES := 3)
"""A board is easy too if two of its walls are equal, and so about to merge."""
STRETCHES = 64
CERTAIN = 100_000.0
"""The reward for getting through a stretch and leaving a usual board for the next."""


class WallTables(NamedTuple):
    """Look-ups for a byte of a board, which is two cells."""

    walls: NDArray[np.int64]
    """The walls' sum in 1024s (bits 0-15), their number (16-31), and a bit for each rank."""
    relabelled: NDArray[np.uint8]
    """For each set of ranks, the byte with the smallest wall as 1024 and the others as 2048."""


def make_wall_tables() -> WallTables:
    bytes_ = np.arange(256)
    low, high = bytes_ & 15, bytes_ >> 4
    bit = np.array([0] * WALL_RANK + [1 << place for place in range(16 - WALL_RANK)])
    sums, counts = bit[low] + bit[high], np.sign(bit[low]) + np.sign(bit[high])
    relabelled = np.zeros((STRETCHES, 256), np.uint8)
    for present in range(STRETCHES):
        labels = np.arange(16)
        labels[WALL_RANK:] = WALL_RANK + (present & bit[WALL_RANK:] - 1 > 0)
        relabelled[present] = labels[low] | labels[high] << 4
    return WallTables(sums | counts << 16 | (bit[low] | bit[high]) << 32, relabelled)


@inline
def read_walls(tables: WallTables, board: int) -> tuple[int, int, int]:
    """The board with its walls relabelled, its stage, and its stretch."""
    present = total = relabelled = 0
    for shift in range(0, 64, 8):
        entry = tables.walls[board >> shift & 255]
        present |= entry
        total += entry
    for shift in range(0, 64, 8):
        relabelled |= tables.relabelled[present >> 32, board >> shift & 255] << shift
    walls = total >> 16 & 0xFFFF
    stage = min(max(walls - 3, EASY), FIVE_WALLS) if walls == count_bits(present >> 32) else EASY
    return relabelled, stage, min(total & 0xFFFF, STRETCHES - 1)


@inline
def small_points(points: int) -> int:
    """A move's points without the walls' merges. They guide a stage that seldom survives yet."""
    return points & (1 << WALL_RANK) - 1


@inline
def carried_back(value: float, usual: float) -> float:
    """What a stretch's first board is worth to the stretch before, given what is usual for it."""
    return CERTAIN * (1 + (value - usual) / max(usual, CERTAIN / 2))
