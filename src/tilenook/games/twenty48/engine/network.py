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
NETWORK_SIZE = PATTERNS * 16**6
FEATURES = 8 * PATTERNS
STEP = 16
"""The points in one int16 step."""


@inline
def symmetries(board: int) -> tuple[int, ...]:
    """The images that the network reads. It takes a 32768 for 16384, which it knows far better."""
    return images(board - top_cells(board))


@inline
def images(board: int) -> tuple[int, ...]:
    """The board turned and mirrored in all eight ways."""
    flipped = flip(board)
    a, b, c, d = board, mirror(board), flipped, mirror(flipped)
    return a, b, c, d, transpose(a), transpose(b), transpose(c), transpose(d)


@inline
def entries(board: int) -> tuple[int, ...]:
    """Each pattern's entry. The comments give its cells; the shapes are Matsuzaki's."""
    return (
        0 << 24 | board & 0xFFF | board >> 4 & 0xFFF000,  # 0 1 2 4 5 6
        1 << 24 | board >> 16 & 0xFFFFFF,  # 4 5 6 7 8 9
        2 << 24 | board & 0xFFFFFF,  # 0 1 2 3 4 5
        3 << 24 | board >> 8 & 0xFFFFF | board >> 16 & 0xF00000,  # 2 3 4 5 6 9
        4 << 24 | board & 0xFFF | board >> 8 & 0xF000 | board >> 20 & 0xFF0000,  # 0 1 2 5 9 10
        5 << 24 | board >> 12 & 0xFFFFFF,  # 3 4 5 6 7 8
        6 << 24 | board >> 4 & 0xF | board >> 8 & 0xFFFFF0,  # 1 3 4 5 6 7
        7 << 24 | board & 0xFF | board >> 8 & 0xF00 | board >> 20 & 0xFFF000,  # 0 1 4 8 9 10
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
