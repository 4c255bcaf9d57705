"""What a move is worth to a person who lays their tiles along a snake, whatever that costs.

The networks' players adapt, so they gain by untidy moves that such a person would at once undo. So
here a snake player makes the next moves, many times over, and a network values where they led.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, empty_cells, new_tile, slide
from tilenook.games.twenty48.engine.human_network import Person, evaluate
from tilenook.games.twenty48.engine.network import images
from tilenook.games.twenty48.engine.search import IMPOSSIBLE, Values
from tilenook.kernels import draw, inner, kernel

_PLACES = (0, 1, 2, 3), (7, 6, 5, 4), (8, 9, 10, 11), (15, 14, 13, 12)
_FALL = 0.4
"""A tile counts for this share of what it would one place nearer to the snake's head."""
_MOVES = 40


class Snake(NamedTuple):
    likings: NDArray[np.float64]
    """For each of the four rows, how much the player likes each way to fill it."""
    looks_ahead: bool
    """Whether the player thinks of the new tile and of the move after it."""


def make_snake(*, looks_ahead: bool) -> Snake:
    ranks = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
    return Snake(_FALL ** np.array(_PLACES) @ (1 << ranks & ~1).T, looks_ahead)


@kernel
def rate_moves(person: Person, snake: Snake, board: int, games: int, values: Values) -> None:
    """Fill in each direction's mean further points. All four meet the same luck."""
    image = _upright(snake, board)
    for direction in range(4):
        after, points = slide(person.slides, board, direction)
        values[direction] = IMPOSSIBLE if after == board else points
        for game in range(games * (after != board)):
            values[direction] += _play_on(person, snake, images(after)[image], game) / games


@kernel
def would_make(person: Person, snake: Snake, board: int, direction: int) -> bool:
    """Whether the snake player would make this move."""
    image, after = _upright(snake, board), slide(person.slides, board, direction)[0]
    return _choose(person, snake, images(board)[image])[0] == images(after)[image]


@inner
def _upright(snake: Snake, board: int) -> int:
    """Which of a board's images has its snake start at the top left and run along the top."""
    turned, best = images(board), 0
    for image in range(8):
        if _liking(snake, turned[image]) > _liking(snake, turned[best]):
            best = image
    return best


@inner
def _play_on(person: Person, snake: Snake, afterstate: int, game: int) -> float:
    total = 0.0
    for move in range(_MOVES):
        board = afterstate | new_tile(afterstate, person.percent_fours, draw(0, game), move)
        afterstate, points = _choose(person, snake, board)
        if afterstate == board:
            return total
        total += points
    return total + max(evaluate(person, afterstate), 0.0)


@inner
def _choose(person: Person, snake: Snake, board: int) -> tuple[int, int]:
    """The board after the move that the player likes best, and its points."""
    best, chosen = -1.0, (board, 0)
    for direction in range(4):
        after, points = slide(person.slides, board, direction)
        if after != board:
            liking = _outlook(person, snake, after) if snake.looks_ahead else _liking(snake, after)
            if liking > best:
                best, chosen = liking, (after, points)
    return chosen


@inner
def _outlook(person: Person, snake: Snake, afterstate: int) -> float:
    """The mean liking for the best move after a new tile."""
    empty, total, cells = empty_cells(afterstate), 0.0, 0
    while empty:
        cell = empty & -empty
        empty, cells = empty ^ cell, cells + 1
        total += person.percent_fours * _best_liking(person.slides, snake, afterstate | 2 * cell)
        total += (100 - person.percent_fours) * _best_liking(
            person.slides, snake, afterstate | cell
        )
    return total / cells


@inner
def _best_liking(slides: Slides, snake: Snake, board: int) -> float:
    best = 0.0
    for direction in range(4):
        after = slide(slides, board, direction)[0]
        if after != board:
            best = max(best, _liking(snake, after))
    return best


@inner
def _liking(snake: Snake, board: int) -> float:
    total = 0.0
    for row in range(4):
        total += snake.likings[row, board >> 16 * row & 0xFFFF]
    return total
