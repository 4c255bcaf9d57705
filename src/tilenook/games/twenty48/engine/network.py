"""The n-tuple network: the points still to come from an afterstate, as a sum of table entries.

Each pattern is six cells, whose ranks index a table of its own. It is read in all eight
symmetries of the board.
"""

from typing import Any

from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import flip, mirror, top_cells, transpose
from tilenook.kernels import inline

Weights = NDArray[Any]
"""The tables end to end: float32 points in training, int16 steps in play."""

PATTERNS = 8
ALL_RANKS, LOW_RANKS = 16, 12
"""A network's *base* is how many ranks it knows. Tiles up to 2048 take a sixth of the room."""
NETWORK_SIZE = PATTERNS * ALL_RANKS**6
FEATURES = 8 * PATTERNS
STEP = 16
"""The points in one int16 step."""


@inline
def symmetries(board: int) -> tuple[int, ...]:
    """The board's eight images. A 32768 is read as 16384, which the network knows far better."""
    board -= top_cells(board)
    flipped = flip(board)
    a, b, c, d = board, mirror(board), flipped, mirror(flipped)
    return a, b, c, d, transpose(a), transpose(b), transpose(c), transpose(d)


@inline
def entry(pattern: int, cells: int, base: int) -> int:
    """The six ranks, read as the digits of a number in this base."""
    pairs = cells - (16 - base) * (cells >> 4 & 0x0F0F0F)
    square = base * base
    number = pairs - (256 - square) * ((pairs >> 8) + square * (pairs >> 16))
    return pattern * square * square * square + number


@inline
def entries(board: int) -> tuple[int, ...]:
    """Each pattern's entry. The comments give its cells; the shapes are Matsuzaki's."""
    return (
        entry(0, board & 0xFFF | board >> 4 & 0xFFF000, ALL_RANKS),  # 0 1 2 4 5 6
        entry(1, board >> 16 & 0xFFFFFF, ALL_RANKS),  # 4 5 6 7 8 9
        entry(2, board & 0xFFFFFF, ALL_RANKS),  # 0 1 2 3 4 5
        entry(3, board >> 8 & 0xFFFFF | board >> 16 & 0xF00000, ALL_RANKS),  # 2 3 4 5 6 9
        entry(4, board & 0xFFF | board >> 8 & 0xF000 | board >> 20 & 0xFF0000, ALL_RANKS),
        entry(5, board >> 12 & 0xFFFFFF, ALL_RANKS),  # 3 4 5 6 7 8
        entry(6, board >> 4 & 0xF | board >> 8 & 0xFFFFF0, ALL_RANKS),  # 1 3 4 5 6 7
        entry(7, board & 0xFF | board >> 8 & 0xF00 | board >> 20 & 0xFFF000, ALL_RANKS),
    )


@inline
def evaluate(weights: Weights, afterstate: int) -> float:
    total = weights.dtype.type(0)
    for image in symmetries(afterstate):
        a, b, c, d, e, f, g, h = entries(image)
        total += ((weights[a] + weights[b]) + (weights[c] + weights[d])) + (
            (weights[e] + weights[f]) + (weights[g] + weights[h])
        )
    return float(total)
