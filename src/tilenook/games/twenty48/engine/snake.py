"""The snake: the largest tiles in order, from a corner along an edge and back by the next row."""

from tilenook.games.twenty48.engine.bitboard import LOW_BITS
from tilenook.games.twenty48.engine.network import images
from tilenook.games.twenty48.engine.solved_table import WALL_RANK
from tilenook.games.twenty48.engine.survival import LARGE_RANK
from tilenook.kernels import inline, inner, lowest_bit

CELLS = 0, 1, 2, 3, 7, 6, 5
_ALL_CELLS = *CELLS, 4, 8, 9, 10, 11, 15, 14, 13, 12
_CELL_NUMBERS = 0xFEDCBA9876543210 - 2**64
_LONGEST = len(CELLS)
_HARM_AMONG_SIX, _HARM_AMONG_SEVEN = 0.005, 0.03


@inline
def _along_snake(image: int) -> int:
    """The ranks in CELLS, four bits each."""
    return image & 0xFFFF | image >> 12 & 0xF0000 | image >> 4 & 0xF00000 | image << 4 & 0xF000000


@inline
def _largest_first(board: int, least_rank: int) -> tuple[int, int]:
    """The ranks of the large tiles from `least_rank` up, four bits each, and how many they are."""
    ranks = count = 0
    large = board >> 3 & LOW_BITS
    while large:
        rank = board >> lowest_bit(large) & 15
        large &= large - 1
        if rank >= least_rank:
            at = 0
            while ranks >> at & 15 > rank:
                at += 4
            ranks = ranks & (1 << at) - 1 | rank << at | ranks >> at << at << 4
            count += 1
    return ranks, count


@inline
def _placed(board: int, ranks: int, count: int) -> int:
    placed = 0
    for image in images(board):
        placed = max(placed, lowest_bit(_along_snake(image) ^ ranks | 1 << 4 * count) >> 2)
    return placed


@inner
def out_of_order(board: int, least_rank: int) -> int:
    """How many tiles from `least_rank` up come after the first that is out of its place."""
    ranks, count = _largest_first(board, least_rank)
    return count - _placed(board, ranks, min(count, _LONGEST))


@inline
def later_harm(board: int) -> float:
    """The odds that large tiles out of the snake will lose the game, beyond the network's sight.

    A tile stays where it is until each smaller large tile has joined it, so the harm goes by how
    many there will then be. One under 1024 merges soon enough for the network to see its harm.
    """
    ranks, count = _largest_first(board, WALL_RANK)
    count, harm = min(count, _LONGEST), 0.0
    for place in range(_placed(board, ranks, count), count):
        crowd = place + 1 + (ranks >> 4 * place & 15) - LARGE_RANK
        harm += _HARM_AMONG_SEVEN if crowd > 6 else _HARM_AMONG_SIX if crowd == 6 else 0.0
    return harm


@inner
def put_in_order(board: int) -> int:
    """The board with its tiles from 1024 up changing places, so that they fall along a snake."""
    return laid_along_snake(board, _largest_first(board, WALL_RANK)[0])


@inline
def laid_along_snake(board: int, ranks: int) -> int:
    """The board with `ranks` in place of its tiles from 1024 up, along the snake that fits best."""
    cells = best = 0
    for number in range(8):
        image, fit = images(board)[number], 0
        for cell in CELLS:
            fit = fit << 4 | min(image >> 4 * cell & 15, WALL_RANK)
        if fit > best:
            cells, best = images(_CELL_NUMBERS)[number], fit
    for cell in _ALL_CELLS:
        shift = 4 * (cells >> 4 * cell & 15)
        if board >> shift & 15 >= WALL_RANK:
            board, ranks = board & ~(15 << shift) | (ranks & 15) << shift, ranks >> 4
    return board
