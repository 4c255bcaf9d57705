"""Model players of 2048, of several families. The coach's training uses none of them.

Each is written for the top left corner. A game turns or mirrors the board to give it another.
"""

import numpy as np

from tilenook.games.twenty48.engine.bitboard import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    empty_cells,
    make_slides,
    new_tile,
    slide,
)
from tilenook.kernels import count_bits, draw, inner, kernel

PLAYERS = (
    "random",
    "up, else left, else right",
    "most points",
    "snake, 1 move",
    "snake, 2 moves",
    "snake, 3 moves",
    "smooth rows, 1 move",
    "smooth rows, 2 moves",
    "random playouts",
)
RANDOM, ORDER, GREEDY, SNAKE_1, SNAKE_2, SNAKE_3, SMOOTH_1, SMOOTH_2, PLAYOUTS = range(len(PLAYERS))
SLIDES = make_slides()
_SNAKE = tuple(2.0**-place for place in (0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12))
_ORDER = UP, LEFT, RIGHT, DOWN
_LOST = -1e6


@inner
def _liking(board, smooth):
    total = 0.0
    for cell in range(16):
        rank = board >> 4 * cell & 15
        if not smooth:
            total += (1 << rank & ~1) * _SNAKE[cell]
            continue
        total += 6.0 * (rank == 0)
        for other in (cell + 1 if cell & 3 < 3 else cell, cell + 4 if cell < 12 else cell):
            following = board >> 4 * other & 15
            total -= max(following**2 - rank**2, 0) + abs(following - rank) * (rank * following > 0)
    return total


@inner
def _look_ahead(slides, after, moves, smooth, fours):
    if moves == 1:
        return _liking(after, smooth)
    empty, total = empty_cells(after), 0.0
    cells = count_bits(empty)
    while empty:
        cell = empty & -empty
        empty ^= cell
        for rank in range(1, 3):
            board, best = after | cell * rank, _LOST
            for direction in range(4):
                reply, _ = slide(slides, board, direction)
                if reply != board:
                    best = max(best, _look_ahead(slides, reply, moves - 1, smooth, fours))
            total += best * (fours if rank == 2 else 100 - fours)
    return total / (100 * cells)


@inner
def _short_playouts(slides, after, fours, seed):
    """The moves survived and the cells left free, over a few short random games."""
    total = 0.0
    for playout in range(12):
        board = after
        for number in range(10 * playout, 10 * playout + 6):
            board |= new_tile(board, fours, seed, number)
            first, old = draw(seed, -1 - number) & 3, board
            for turn in range(4):
                if board == old:
                    board, _ = slide(slides, old, first + turn & 3)
            if board == old:
                break
            total += 1
        total += count_bits(empty_cells(board))
    return total


@kernel
def choose(slides, player, board, fours, seed):
    """A direction, or -1 if no move is left."""
    best, chosen = -np.inf, -1
    for place, direction in enumerate(_ORDER):
        after, points = slide(slides, board, direction)
        if after == board:
            continue
        value = draw(seed, place) % 1000 / 1000
        if player == ORDER:
            value = -place
        elif player == GREEDY:
            value += points
        elif player == PLAYOUTS:
            value += _short_playouts(slides, after, fours, seed)
        elif player != RANDOM:
            smooth = player >= SMOOTH_1
            moves = 1 + player - (SMOOTH_1 if smooth else SNAKE_1)
            value = _look_ahead(slides, after, moves, smooth, fours)
        if value > best:
            best, chosen = value, direction
    return chosen


@kernel
def mean_points(slides, player, board, direction, fours, seed, games):
    """The further points, with this move's, when the player plays on in its own way."""
    total = 0
    for game in range(games):
        after, points = slide(slides, board, direction)
        dice, number = draw(seed, game), 0
        while True:
            total += points
            after |= new_tile(after, fours, dice, number)
            chosen = choose(slides, player, after, fours, draw(dice, -1 - number))
            if chosen < 0:
                break
            after, points = slide(slides, after, chosen)
            number += 1
    return total / games
