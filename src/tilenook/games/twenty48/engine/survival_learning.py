"""Temporal-difference learning of the survival network, one stretch of a game at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine import snake
from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide
from tilenook.games.twenty48.engine.network import images
from tilenook.games.twenty48.engine.survival import (
    DISCOUNT,
    LARGE_RANK,
    LOG_ODDS_STEP,
    WHOLE_BOARD_SHARE,
    image_entries,
    in_order,
    ranks_present,
    risk_of,
    whole_board_entries,
)
from tilenook.kernels import count_bits, draw, inline, inner, kernel, prefetch

FEATURES = 2 + 8 * 12
MAX_STRETCH_MOVES = 200
WEIGHT, EXPERIENCE = range(TABLE_COLUMNS := 2)
LOST = 0

_TRACE = 0.5
_SNAKE = snake.CELLS[:5]
_GUIDED_RANK = 6
"""Guided only from 256, learning builds its fourth tile off the edge, and loses far sooner."""
_FIRST_EXPERIENCE = np.float32(0.4)
_LIMIT = np.float32(127 * LOG_ODDS_STEP)
"""What an int8 holds. Within it, other weights make up for one that cannot grow."""
_RISK_OF_DISORDER = 0.0003
"""For each move and misplaced tile. The real harm comes too much later to be learned."""


class SurvivalLearner(NamedTuple):
    table: NDArray[np.float32]
    """Each weight, beside the sum of its squared errors, which slows it down (AdaGrad)."""
    slides: Slides
    path: NDArray[np.int64]
    """A stretch's afterstates."""
    entries: NDArray[np.uint32]
    """For each move of the path and each direction, the afterstate's table entries."""
    chosen: NDArray[np.int64]
    """The direction of each move."""
    percent_fours: int
    rate: float
    guidance: float
    """The log-odds that each tile in its place takes off, when choosing a move."""


@kernel
def learn_from_stretch(
    learner: SurvivalLearner, first: int, until: int, slips: int, seed: int
) -> tuple[int, float]:
    """After some random moves, play from an afterstate until its tiles add up to `until`.

    Returns the last afterstate, or LOST, and its risk.
    """
    slides, path, entries = learner.slides, learner.path, learner.entries
    for slip in range(1, slips + 1):
        board = first | new_tile(first, learner.percent_fours, seed, -2 * slip)
        after, _ = slide(slides, board, draw(seed, 1 - 2 * slip) & 3)
        first = after if after != board else first
    path[0], learner.chosen[0] = first, 0
    _list_entries(learner.table, first, entries[0, 0])
    step, risk = 0, 1.0
    while _tile_sum(path[step]) < until:
        board = path[step] | new_tile(path[step], learner.percent_fours, seed, step)
        step += 1
        risk = _choose(learner, board, step)
        if path[step] == LOST:
            break
    _learn_backwards(learner, step, risk)
    return path[step], risk


@inner
def _choose(learner: SurvivalLearner, board: int, step: int) -> float:
    """Put the safest move on the path, and return its risk."""
    table, entries = learner.table, learner.entries
    for direction in range(4):
        after, _ = slide(learner.slides, board, direction)
        if after != board:
            _list_entries(table, after, entries[step, direction])
    learner.path[step], lowest, chosen = LOST, np.inf, np.inf
    for direction in range(4):
        after, _ = slide(learner.slides, board, direction)
        if after != board:
            guided = log_odds = _log_odds(table, entries[step, direction])
            if learner.guidance:
                guided -= learner.guidance * _placed(after, len(_SNAKE), _GUIDED_RANK)[0]
            if guided < lowest:
                learner.path[step], learner.chosen[step] = after, direction
                lowest, chosen = guided, log_odds
    return risk_of(chosen)


@inner
def _learn_backwards(learner: SurvivalLearner, end: int, target: float) -> None:
    table = learner.table
    for step in range(end - 1, -1, -1):
        placed, wanted = _placed(learner.path[step + 1], 3, LARGE_RANK + 1)
        disorder = _RISK_OF_DISORDER * (wanted - placed)
        target = DISCOUNT * target + (1 - DISCOUNT * target) * disorder
        entries = learner.entries[step, learner.chosen[step]]
        log_odds = _log_odds(table, entries)
        risk = risk_of(log_odds)
        # In units of its own noise, so that small risks are learned as quickly as large ones.
        error = np.float32((target - risk) / np.sqrt(risk * (1 - risk) + 1e-4))
        stride = np.float32(learner.rate) * error
        moved = np.float32(0)
        for number in range(FEATURES):
            entry = entries[number]
            table[entry, EXPERIENCE] += error * error
            change = stride / np.sqrt(table[entry, EXPERIENCE] + _FIRST_EXPERIENCE)
            table[entry, WEIGHT] = max(min(table[entry, WEIGHT] + change, _LIMIT), -_LIMIT)
            moved += change
        target = _TRACE * target + (1 - _TRACE) * risk_of(log_odds + float(moved))


@inner
def _list_entries(table: NDArray[np.float32], afterstate: int, entries: NDArray[np.uint32]) -> None:
    present = ranks_present(afterstate)
    entries[0], entries[1] = whole_board_entries(afterstate, present)
    number = 2
    for image in images(in_order(afterstate, present)):
        for entry in image_entries(image):
            prefetch(table, TABLE_COLUMNS * entry)
            entries[np.uint64(number)] = entry
            number += 1


@inline
def _log_odds(table: NDArray[np.float32], entries: NDArray[np.uint32]) -> float:
    even, odd = np.float32(0), np.float32(0)
    for number in range(2, FEATURES, 4):
        even += table[entries[number], WEIGHT] + table[entries[number + 2], WEIGHT]
        odd += table[entries[number + 1], WEIGHT] + table[entries[number + 3], WEIGHT]
    whole = table[entries[0], WEIGHT] + table[entries[1], WEIGHT]
    return float(even + odd + WHOLE_BOARD_SHARE * whole)


@inline
def _placed(board: int, most: int, least_rank: int) -> tuple[int, int]:
    """How many of the largest tiles fall along a snake from a corner, and how many should.

    Equal tiles count once here, unlike in `snake.later_harm`.
    """
    present = ranks_present(board)
    wanted, longest = min(count_bits(present >> least_rank), most), 0
    for image in images(board):
        placed = 0
        while placed < wanted:
            rank = image >> 4 * _SNAKE[placed] & 15
            if not rank or count_bits(present >> rank) != placed + 1:
                break
            placed += 1
        longest = max(longest, placed)
    return longest, wanted


@inline
def _tile_sum(board: int) -> int:
    total = 0
    for shift in range(0, 64, 4):
        total += 1 << (board >> shift & 15) & ~1
    return total
