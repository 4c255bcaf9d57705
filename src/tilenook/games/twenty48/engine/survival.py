"""The survival network: the risk of losing within the next few hundred moves, from an afterstate.

Tiles from 256 up are *large*, and are read by their order, not their value. They are in the way
whatever they are worth, so what is learned around three of them serves for any three. The table
entries add up to the risk's log-odds, which tells a small risk from a tiny one.
"""

import math

import numpy as np

from tilenook.games.twenty48.engine.bitboard import LOW_BITS, TOP_RANK, empty_cells
from tilenook.games.twenty48.engine.network import NETWORK_SIZE, Weights, entries, images
from tilenook.kernels import count_bits, inline, lowest_bit

LARGE_RANK = 8
DISCOUNT = 1 - 1 / 250
"""For each move. A longer view learns more slowly, and plays no better."""
LOG_ODDS_STEP = 1 / 256
"""What one int8 step adds."""
WHOLE_BOARD_SHARE = 8
"""The two entries for the whole board count so many times, or they would not fit in an int8."""

_USUAL_LOG_ODDS = -2.0
_FOUR_CELLS = NETWORK_SIZE
_TILE_SETS = _FOUR_CELLS + 4 * 16**4
_ROOM = _TILE_SETS + 16**3
SURVIVAL_SIZE = _ROOM + 16**2


@inline
def ranks_present(board: int) -> int:
    """A bit for each rank."""
    present = 0
    for shift in range(0, 64, 4):
        present |= 1 << (board >> shift & 15)
    return present


@inline
def in_order(board: int, present: int) -> int:
    """The board with its largest tile read as rank 15, the next as 14, and so on, if large."""
    large = board >> 3 & LOW_BITS
    while large:
        shift = lowest_bit(large)
        large &= large - 1
        rank = board >> shift & 15
        board += TOP_RANK + 1 - count_bits(present >> rank) - rank << shift
    return board


@inline
def image_entries(image: int) -> tuple[int, ...]:
    """The patterns of the points network, and two rows and two squares, which learn sooner."""
    return (
        *entries(image),
        _FOUR_CELLS + (image & 0xFFFF),
        _FOUR_CELLS + (1 << 16) + (image >> 16 & 0xFFFF),
        _FOUR_CELLS + (2 << 16) + (image & 0xFF | image >> 8 & 0xFF00),
        _FOUR_CELLS + (3 << 16) + (image >> 4 & 0xFF | image >> 12 & 0xFF00),
    )


@inline
def whole_board_entries(board: int, present: int) -> tuple[int, int]:
    """For the number of large tiles: how near their next merges are, and how much room is left."""
    large = present >> LARGE_RANK
    count, chained = count_bits(large), lowest_bit(~large)
    return (
        _TILE_SETS + (count << 8 | chained << 4 | present >> 4 & 15),
        _ROOM + (count << 4 | count_bits(empty_cells(board))),
    )


@inline
def risk_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-_USUAL_LOG_ODDS - log_odds))


@inline
def estimate_risk(steps: Weights, afterstate: int) -> float:
    present = ranks_present(afterstate)
    tiles, room = whole_board_entries(afterstate, present)
    total = WHOLE_BOARD_SHARE * (steps[np.uint64(tiles)] + steps[np.uint64(room)])
    for image in images(in_order(afterstate, present)):
        for entry in image_entries(image):
            total += steps[np.uint64(entry)]
    return risk_of(LOG_ODDS_STEP * total)
