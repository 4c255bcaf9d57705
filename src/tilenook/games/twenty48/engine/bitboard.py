"""A 4x4 board in one 64-bit integer.

Cell i, counted along the rows from the top left, is bits 4i to 4i+3. It holds the tile's rank: 0
for empty, 1 for a 2, and so on to 15 for 32768. Boards are signed, so every shift right is masked.
"""

import numpy as np
from numpy.typing import NDArray

from tilenook.kernels import count_bits, draw, inline, kernel

Slides = NDArray[np.int64]
"""For each row: the row slid left (bits 0-15), slid right (16-31), and the points (32 up)."""

LEFT, UP, RIGHT, DOWN = range(4)
TOP_RANK = 15
DOWNGRADED_RANK = 14
LOW_BITS = 0x1111111111111111


def make_slides() -> Slides:
    slides = np.zeros(1 << 16, np.int64)
    _fill_slides(slides)
    return slides


@kernel
def _fill_slides(slides: Slides) -> None:
    for row in range(1 << 16):
        slid = filled = points = waiting = 0
        for cell in range(4):
            rank = row >> 4 * cell & 15
            if rank and rank == waiting and rank < TOP_RANK:
                slid += 1 << 4 * (filled - 1)
                points += 2 << rank
                waiting = 0
            elif rank:
                slid |= rank << 4 * filled
                filled += 1
                waiting = rank
        slides[row] |= slid | points << 32
        slides[mirror(row)] |= mirror(slid) << 16


@inline
def _swap(board: int, mask: int, distance: int) -> int:
    """Exchange the bits under `mask` with those `distance` above them."""
    differing = (board ^ board >> distance) & mask
    return board ^ differing ^ differing << distance


@inline
def transpose(board: int) -> int:
    return _swap(_swap(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24)


@inline
def mirror(board: int) -> int:
    return _swap(_swap(board, 0x0F0F0F0F0F0F0F0F, 4), 0x00FF00FF00FF00FF, 8)


@inline
def flip(board: int) -> int:
    return _swap(_swap(board, 0x0000FFFF0000FFFF, 16), 0x00000000FFFFFFFF, 32)


@inline
def slide(slides: Slides, board: int, direction: int) -> tuple[int, int]:
    """The board after a move, before its new tile, and the move's points."""
    upright = direction & 1
    rows = transpose(board) if upright else board
    after = points = 0
    for shift in range(0, 64, 16):
        entry = slides[rows >> shift & 0xFFFF]
        after |= (entry >> 8 * (direction & 2) & 0xFFFF) << shift
        points += entry >> 32
    return transpose(after) if upright else after, points


@inline
def empty_cells(board: int) -> int:
    """The lowest bit of each empty cell."""
    return ~(board | board >> 1 | board >> 2 | board >> 3) & LOW_BITS


@inline
def cells_of_rank(board: int, rank: int) -> int:
    return empty_cells(board ^ rank * LOW_BITS)


@inline
def top_cells(board: int) -> int:
    """The lowest bit of each cell that holds 32768."""
    return board & board >> 1 & board >> 2 & board >> 3 & LOW_BITS


@inline
def new_tile(board: int, percent_fours: int, seed: int, number: int) -> int:
    """The bits of a game's next tile, drawn just as the rules draw it."""
    dice, empty = draw(seed, number), empty_cells(board)
    chosen = draw(dice, 0) % count_bits(empty)
    # Multiplying numbers the empty cells, so that no loop is mispredicted.
    cell = empty & empty_cells((empty << 4) * LOW_BITS ^ chosen * LOW_BITS)
    return cell << (draw(dice, 1) % 100 < percent_fours)


@inline
def downgraded(board: int) -> int:
    """A board that plays alike, but that the network knows better.

    While there is a 16384 or more, the tiles above the largest missing one are halved.
    """
    for _ in range(2):
        present = top = 0
        for shift in range(0, 64, 4):
            present |= 1 << (board >> shift & 15)
            top = max(top, board >> shift & 15)
        gap = top
        while gap and present >> gap & 1:
            gap -= 1
        if top < DOWNGRADED_RANK or not gap:
            break
        for shift in range(0, 64, 4):
            if board >> shift & 15 > gap:
                board -= 1 << shift
    return board
