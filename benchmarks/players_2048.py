"""Model players of 2048, of several families. The coach's training uses none of them.

Each is written for the top left corner. A game turns or mirrors the board to give it another.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Slides,
    empty_cells,
    make_slides,
    new_tile,
    slide,
    transpose,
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
SOUND = len(PLAYERS)
"""It looks two moves ahead, and likes smooth rows, few tiles, and equal ones side by side."""
_SNAKY, _SMOOTH, _SOUND = range(3)
HABITS = {"corner": 0.03, "order": 0.3, "wedged": 0.5, "merges": 0.5, "room": 0.5}
"""How often one who has a habit gives in to it, when some move has that flaw and no other."""
_CORNER, _ORDERLY, _WEDGED, _MERGES, _ROOM = range(len(HABITS))
_RATES = tuple(HABITS.values())
_SNAKE = tuple(2.0**-place for place in (0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12))
_ORDER = UP, LEFT, RIGHT, DOWN
_LOST = -1e6


class Tables(NamedTuple):
    slides: Slides
    snake: NDArray[np.float64]
    """How much a snake likes each row, in each of the four places."""
    lines: NDArray[np.float64]
    """How much one who smooths likes each row or column, and how much the sound player does."""


def _make_tables() -> Tables:
    ranks = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
    first, following = ranks[:, :-1], ranks[:, 1:]
    steps = abs(following - first) * (first * following > 0)
    rough = np.maximum(following**2 - first**2, 0) + steps
    snake = np.reshape(_SNAKE, (4, 4)) @ (1 << ranks & ~1).T
    smooth = 3.0 * (ranks == 0).sum(1) - rough.sum(1)
    slid = np.take_along_axis(ranks, np.argsort(ranks == 0, 1, kind="stable"), 1)
    pairs = (slid[:, 1:] * (slid[:, 1:] == slid[:, :-1])).sum(1)
    return Tables(make_slides(), snake, np.array([smooth, smooth + pairs - (ranks**2).sum(1) / 2]))


TABLES = _make_tables()


@inner
def _liking(tables, board, style):
    total, columns = 0.0, transpose(board)
    for place in range(4):
        row, column = board >> 16 * place & 0xFFFF, columns >> 16 * place & 0xFFFF
        if style == _SNAKY:
            total += tables.snake[place, row]
        else:
            total += tables.lines[style - _SMOOTH, row] + tables.lines[style - _SMOOTH, column]
    return total


@inner
def _look_ahead(tables, after, moves, style, fours):
    if moves == 1:
        return _liking(tables, after, style)
    empty, total = empty_cells(after), 0.0
    cells = count_bits(empty)
    while empty:
        cell = empty & -empty
        empty ^= cell
        for rank in range(1, 3):
            board, best = after | cell * rank, _LOST
            for direction in range(4):
                reply, _ = slide(tables.slides, board, direction)
                if reply != board:
                    best = max(best, _look_ahead(tables, reply, moves - 1, style, fours))
            total += best * (fours if rank == 2 else 100 - fours)
    return total / (100 * cells)


@inner
def _short_playouts(tables, after, fours, seed):
    """The moves survived and the cells left free, over a few short random games."""
    total = 0.0
    for playout in range(12):
        board = after
        for number in range(10 * playout, 10 * playout + 6):
            board |= new_tile(board, fours, seed, number)
            first, old = draw(seed, -1 - number) & 3, board
            for turn in range(4):
                if board == old:
                    board, _ = slide(tables.slides, old, first + turn & 3)
            if board == old:
                break
            total += 1
        total += count_bits(empty_cells(board))
    return total


@inner
def _rank(board, cell):
    return board >> 4 * cell & 15


@inner
def _largest_cell(board):
    found = 0
    for cell in range(16):
        found = cell if _rank(board, cell) > _rank(board, found) else found
    return found


@inner
def _scatter(board):
    """The steps from the largest tile to the second and on to the third, if they are from 16 up."""
    steps, last = 0, _largest_cell(board)
    for _ in range(2):
        board &= ~(15 << 4 * last)
        cell = _largest_cell(board)
        if _rank(board, cell) >= 4:
            steps += abs(cell // 4 - last // 4) + abs(cell % 4 - last % 4) - 1
        last = cell
    return steps


@inner
def _shut_in(board):
    """The tiles that lie between two which are at least four times as large."""
    count = 0
    for lines in board, transpose(board):
        for cell in 1, 2, 5, 6, 9, 10, 13, 14:
            rank = _rank(lines, cell)
            count += 0 < rank <= min(_rank(lines, cell - 1), _rank(lines, cell + 1)) - 2
    return count


@inner
def _flaw(tables, habit, board, direction):
    """How far a move goes wrong in one way. Only the difference between two moves has a meaning."""
    after, points = slide(tables.slides, board, direction)
    if habit == _CORNER:
        corners = max(_rank(after, 0), _rank(after, 3), _rank(after, 12), _rank(after, 15))
        return int(max(corners, 4) < _rank(after, _largest_cell(after)))
    if habit == _ORDERLY:
        return _scatter(after)
    if habit == _WEDGED:
        return _shut_in(after)
    if habit == _MERGES:
        ready = max(slide(tables.slides, after, LEFT)[1], slide(tables.slides, after, UP)[1])
        return -(points // 32 + ready // 32)
    return -min(count_bits(empty_cells(after)), 3)


@kernel
def choose_with_habits(tables, habits, board, fours, seed):
    """The sound player's direction and -1, or another and the habit that it gave in to.

    `habits` has a bit for each.
    """
    sound = choose(tables, SOUND, board, fours, seed)
    for habit, rate in enumerate(_RATES):
        if sound >= 0 and habits >> habit & 1 and draw(seed, 9 + habit) % 1000 < 1000 * rate:
            best, chosen = -np.inf, -1
            for direction in range(4):
                after, flaws = slide(tables.slides, board, direction)[0], 0
                for each in range(len(_RATES)):
                    own, least = (
                        _flaw(tables, each, board, direction),
                        _flaw(tables, each, board, sound),
                    )
                    flaws |= (own > least) << each
                # Leaving a corner nearly always brings other flaws with it.
                if after != board and (flaws & 1 if habit == _CORNER else flaws == 1 << habit):
                    value = _look_ahead(tables, after, 2, _SOUND, fours)
                    if value > best:
                        best, chosen = value, direction
            if chosen >= 0:
                return chosen, habit
    return sound, -1


@kernel
def score_with_habits(tables, habits, fours, seed):
    """Of a whole game, played until no move is left."""
    after, total, number = new_tile(0, fours, seed, -1), 0, 0
    while True:
        after |= new_tile(after, fours, seed, 2 * number)
        chosen, _ = choose_with_habits(tables, habits, after, fours, draw(seed, 2 * number + 1))
        if chosen < 0:
            return total
        after, points = slide(tables.slides, after, chosen)
        total, number = total + points, number + 1


@kernel
def choose(tables, player, board, fours, seed):
    """A direction, or -1 if no move is left."""
    best, chosen = -np.inf, -1
    for place, direction in enumerate(_ORDER):
        after, points = slide(tables.slides, board, direction)
        if after == board:
            continue
        value = draw(seed, place) % 1000 / 1000
        if player == ORDER:
            value = -place
        elif player == GREEDY:
            value += points
        elif player == PLAYOUTS:
            value += _short_playouts(tables, after, fours, seed)
        elif player == SOUND:
            value = _look_ahead(tables, after, 2, _SOUND, fours)
        elif player != RANDOM:
            style = _SMOOTH if player >= SMOOTH_1 else _SNAKY
            moves = 1 + player - (SMOOTH_1 if style == _SMOOTH else SNAKE_1)
            value = _look_ahead(tables, after, moves, style, fours)
        if value > best:
            best, chosen = value, direction
    return chosen


@kernel
def mean_points(tables, player, board, direction, fours, seed, games):
    """The further points, with this move's, when the player plays on in its own way."""
    total = 0
    for game in range(games):
        after, points = slide(tables.slides, board, direction)
        dice, number = draw(seed, game), 0
        while True:
            total += points
            after |= new_tile(after, fours, dice, number)
            chosen = choose(tables, player, after, fours, draw(dice, -1 - number))
            if chosen < 0:
                break
            after, points = slide(tables.slides, after, chosen)
            number += 1
    return total / games
