"""What a board is worth to a person: the points that a fallible player goes on to make from it.

The model player sometimes follows this network, sometimes pulls the large tiles to a corner by rule
of thumb, and now and then slips. The network is learned from that player's own games. Its patterns
have five cells, as such values are smoother than an expert's and the tables stay small.
"""

from typing import NamedTuple

from tilenook.games.twenty48.engine.bitboard import Slides, empty_cells, slide
from tilenook.games.twenty48.engine.blocks import Blocks, weight
from tilenook.games.twenty48.engine.network import symmetries
from tilenook.games.twenty48.engine.search import IMPOSSIBLE, Values
from tilenook.kernels import count_bits, inline, inner, kernel

PATTERNS = 6
FEATURES = 8 * PATTERNS
TABLE_SIZE = 16**5
_PULL = (12, 8, 5, 3, 2, 1, 0)
"""How much the rule of thumb likes a tile at each distance from its corner."""
_CROWDED = 2
"""With so few free cells the search looks a move further."""


class Habits(NamedTuple):
    """The shares of a player's moves that are not the network's choice."""

    by_thumb: float
    slips: float


class Person(NamedTuple):
    network: Blocks
    scale: float
    """The points in one unit of a weight."""
    slides: Slides
    habits: Habits
    percent_fours: int


@inline
def entries(board: int) -> tuple[int, ...]:
    """Each pattern's entry. The comments give its cells."""
    return (
        board & 0xFFFFF,  # 0 1 2 3 4
        TABLE_SIZE + (board >> 16 & 0xFFFFF),  # 4 5 6 7 8
        2 * TABLE_SIZE + (board & 0xFFF | board >> 4 & 0xFF000),  # 0 1 2 4 5
        3 * TABLE_SIZE + (board >> 16 & 0xFFF | board >> 20 & 0xFF000),  # 4 5 6 8 9
        4 * TABLE_SIZE + (board & 0xFFFF | board >> 4 & 0xF0000),  # 0 1 2 3 5
        5 * TABLE_SIZE + (board >> 4 & 0xFF | board >> 12 & 0xFF00 | board >> 20 & 0xF0000),
    )


@inner
def evaluate(person: Person, afterstate: int) -> float:
    net, total = person.network, 0.0
    for image in symmetries(afterstate):
        a, b, c, d, e, f = entries(image)
        half = weight(net, a) + weight(net, b) + weight(net, c)
        total += half + weight(net, d) + weight(net, e) + weight(net, f)
    return person.scale * total


@inner
def move_by_thumb(slides: Slides, board: int) -> int:
    """The direction that brings most nearer to the largest tile's corner, or -1 if none is left."""
    top = 0
    for cell in range(16):
        if board >> 4 * cell & 15 > board >> 4 * top & 15:
            top = cell
    corner = 12 * (top >> 3) + 3 * (top >> 1 & 1)
    best, chosen = -1, -1
    for direction in range(4):
        after, points = slide(slides, board, direction)
        if after != board:
            liking = 2 * points
            for cell in range(16):
                steps = cell ^ corner
                liking += (1 << (after >> 4 * cell & 15) & ~1) * _PULL[(steps >> 2) + (steps & 3)]
            if liking > best:
                best, chosen = liking, direction
    return chosen


@kernel
def rate_moves(person: Person, board: int, values: Values) -> None:
    """Fill in each direction's expected further points, when the person plays on from it."""
    for direction in range(4):
        after, points = slide(person.slides, board, direction)
        values[direction] = IMPOSSIBLE if after == board else points + _expect(person, after, 2, 0)


@kernel
def luck(person: Person, board: int, direction: int, tile: int) -> float:
    """How much better than usual the new tile with these bits was."""
    after, _ = slide(person.slides, board, direction)
    return _expect(person, after, 1, tile) - _expect(person, after, 1, 0)


@inner
def _expect(person: Person, afterstate: int, depth: int, only: int) -> float:
    """The mean over the new tiles, or `only` one, and over the replies that the person may make."""
    empty, total, percents = empty_cells(afterstate), 0.0, 0
    deeper = depth > 1 and count_bits(empty) <= _CROWDED
    by_thumb, slips = person.habits
    while empty:
        cell = empty & -empty
        empty ^= cell
        for rank in range(1, 3):
            if only and only != cell * rank:
                continue
            board = afterstate | cell * rank
            usual = move_by_thumb(person.slides, board)
            best = habitual = summed = replies = 0.0
            for direction in range(4):
                after, points = slide(person.slides, board, direction)
                if after != board:
                    value = (
                        _expect(person, after, depth - 1, only)
                        if deeper
                        else evaluate(person, after)
                    )
                    value = points + max(value, 0.0)
                    best, summed, replies = max(best, value), summed + value, replies + 1
                    habitual += value * (direction == usual)
            careful = (1 - by_thumb - slips) * best
            percent = person.percent_fours if rank == 2 else 100 - person.percent_fours
            total += percent * (careful + by_thumb * habitual + slips * summed / max(replies, 1))
            percents += percent
    return total / percents
