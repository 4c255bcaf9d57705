"""The solved table: the chance of making the next 1024, from crowded boards that good play meets.

Tiles from 1024 up are *walls*. They slide but are taken never to merge, so one entry serves
whatever they are worth, in any order and in any corner. `scripts/table_2048` solves it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import LOW_BITS, TOP_RANK, cells_of_rank
from tilenook.games.twenty48.engine.network import images
from tilenook.games.twenty48.engine.survival import ranks_present
from tilenook.kernels import count_bits, inline, kernel

WALL_RANK = 10
LEAST_TOP_TILE = 8192
"""Of four different walls."""
ENTRIES = 3_000_000
SURE = 65535
_FEWEST_LARGE, _MOST_WALLS = 5, 6
_SLOT_BITS = 22


class SolvedTable(NamedTuple):
    """A hash table of afterstates, each as its `table_key`."""

    keys: NDArray[np.int64]
    chances: NDArray[np.uint16]
    """Out of SURE."""


NO_TABLE = SolvedTable(np.zeros(0, np.int64), np.zeros(0, np.uint16))


def make_table(keys: NDArray[np.int64], chances: NDArray[np.uint16]) -> SolvedTable:
    table = SolvedTable(np.zeros(1 << _SLOT_BITS, np.int64), np.zeros(1 << _SLOT_BITS, np.uint16))
    fill_table(table, keys, chances)
    return table


@kernel
def fill_table(table: SolvedTable, keys: NDArray[np.int64], chances: NDArray[np.uint16]) -> None:
    for number in range(len(keys)):
        slot = _slot_of(table.keys, keys[number])
        table.keys[slot], table.chances[slot] = keys[number], chances[number]


@inline
def _slot_of(keys: NDArray[np.int64], key: int) -> int:
    """Where the key is, or the free slot where it belongs."""
    last = (1 << _SLOT_BITS) - 1
    slot = key * 0x2545F4914F6CDD1D >> 64 - _SLOT_BITS & last
    while keys[slot] and keys[slot] != key:
        slot = slot + 1 & last
    return slot


@inline
def wall_cells(board: int) -> int:
    return board >> 3 & (board >> 1 | board >> 2) & LOW_BITS


@inline
def table_key(board: int) -> int:
    return min(images(board | wall_cells(board) * TOP_RANK))


@inline
def different_walls(board: int) -> int:
    """How many walls the board has, or 0 if two of them could merge."""
    walls = count_bits(wall_cells(board))
    return walls if walls == count_bits(ranks_present(board) >> WALL_RANK) else 0


@kernel
def walls_in_table(board: int) -> int:
    """How many walls the board has, or 0 if the table is not for such boards.

    Two 512s are left to the search, which knows what merges will follow theirs.
    """
    walls, halves = different_walls(board), count_bits(cells_of_rank(board, WALL_RANK - 1))
    return walls if halves < 2 and walls + halves >= _FEWEST_LARGE and walls <= _MOST_WALLS else 0


@kernel
def solved_chance(table: SolvedTable, afterstate: int) -> float:
    """0 if the table does not have it."""
    return float(table.chances[_slot_of(table.keys, table_key(afterstate))] / SURE)
