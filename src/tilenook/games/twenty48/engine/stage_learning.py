"""Temporal-difference learning of the last stage, with the wall on top."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide
from tilenook.games.twenty48.engine.learning import nudge
from tilenook.games.twenty48.engine.network import Weights
from tilenook.games.twenty48.engine.stage import (
    CERTAIN,
    GOAL_RANK,
    STAGE_FEATURES,
    STAGE_MOVES,
    evaluate_stage,
    is_through,
    largest_free_rank,
    stage_entries,
)
from tilenook.kernels import draw, inline, inner, kernel, prefetch

MAX_STAGE_MOVES = 4_000

_RESTARTS = 3
_MIN_RESTART_MOVES = 20
_TRACE = 0.5
_CONSOLATION = 0.1 * CERTAIN
"""For a loss just short of the goal. It guides learning that seldom gets there yet."""


class StageLearner(NamedTuple):
    weights: Weights
    errors: NDArray[np.float32]
    slides: Slides
    path: NDArray[np.int64]
    """A game's afterstates."""
    percent_fours: int
    guided: bool
    """Whether the largest free tile must stay under the wall's 2048, if it can."""


@kernel
def learn_from_boards(
    learner: StageLearner, firsts: NDArray[np.int64], seed: int, reached: NDArray[np.bool_]
) -> None:
    """Play on from each afterstate, noting if the goal is `reached`; then replay later parts."""
    for game, first in enumerate(firsts):
        learner.path[0], start = first, 0
        for attempt in range(_RESTARTS + 1):
            end, reward = _play_on(learner, start, draw(draw(seed, game), attempt))
            _learn_backwards(learner, start, end, reward)
            if attempt == 0:
                reached[game] = reward == CERTAIN
            if end - start < _MIN_RESTART_MOVES:
                break
            start = (start + end) // 2


@inner
def _play_on(learner: StageLearner, step: int, seed: int) -> tuple[int, float]:
    """Extend the path from `step` to the game's end. Returns its last step and its reward."""
    weights, slides, path = learner.weights, learner.slides, learner.path
    while step < MAX_STAGE_MOVES - 1:
        board = path[step] | new_tile(path[step], learner.percent_fours, seed, step)
        best, chosen = -np.inf, 0
        for direction in range(STAGE_MOVES):
            after, _ = slide(slides, board, direction)
            if is_through(after):
                return step, CERTAIN
            value = evaluate_stage(weights, after) if after != board else -np.inf
            if learner.guided and not _is_tidy(after):
                value -= CERTAIN
            chosen, best = after if value > best else chosen, max(value, best)
        if chosen == 0:
            break
        step += 1
        path[step] = chosen
    return step, _CONSOLATION * _share_made(path[step])


@inline
def _is_tidy(board: int) -> bool:
    return board >> 28 & 15 == largest_free_rank(board)


@inline
def _share_made(board: int) -> float:
    total = 0
    for shift in range(16, 64, 4):
        total += 1 << (board >> shift & 15)
    return min(total / (1 << GOAL_RANK), 1.0)


@inner
def _learn_backwards(learner: StageLearner, start: int, end: int, target: float) -> None:
    weights, errors, path = learner.weights, learner.errors, learner.path
    for step in range(end, start - 1, -1):
        for entry in stage_entries(path[max(step - 3, 0)]):
            prefetch(errors, 2 * entry)
        value = evaluate_stage(weights, path[step])
        error = np.float32(target - value)
        for entry in stage_entries(path[step]):
            value += float(nudge(weights, errors, entry, error, STAGE_FEATURES))
        target = _TRACE * target + (1 - _TRACE) * value
