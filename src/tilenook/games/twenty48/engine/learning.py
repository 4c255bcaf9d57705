"""Temporal-difference learning from self-play, with temporal coherence, restarts and drills."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide, top_cells
from tilenook.games.twenty48.engine.network import (
    FEATURES,
    Weights,
    entries,
    evaluate,
    symmetries,
)
from tilenook.kernels import draw, inline, inner, kernel, prefetch

MAX_GAME_MOVES = 100_000
AFTERSTATE, POINTS, FORGONE = range(PATH_COLUMNS := 3)


class Learner(NamedTuple):
    weights: Weights
    errors: NDArray[np.float32]
    """For each weight, the sum of its errors and of their sizes. The ratio is its rate."""
    slides: Slides
    path: NDArray[np.int64]
    """For each move of a game, its afterstate, its points and, if it was a slip, the value of the
    move that was forgone."""


_COURSE_FOURS = 50
_MIN_RESTART_MOVES = 20
_MAX_DRILL_MOVES = 1_500
_SLIPS_IN_A_THOUSAND = (0, 0, 5, 20, 80, 300)
_TRACE = 0.5
"""Lambda: how much of a target comes from what happened, rather than from the next estimate."""


@kernel
def learn_from_game(learner: Learner, seed: int, percent_fours: int, restarts: int) -> int:
    """Play a game and learn from it; then replay its later half, again and again.

    Games are lost late, and those positions would otherwise be the rarest. Returns the first
    game's score.
    """
    _deal(learner, seed)
    start = score = moves = 0
    for attempt in range(restarts + 1):
        end = _play_on(learner, start, MAX_GAME_MOVES - 1, draw(seed, moves), percent_fours, 0)
        _learn_backwards(learner, start, end, 0.0)
        moves += end - start + 1
        if attempt == 0:
            for step in range(end + 1):
                score += learner.path[step, POINTS]
        if end - start < _MIN_RESTART_MOVES:
            break
        start = (start + end) // 2
    return score


@kernel
def learn_from_drills(learner: Learner, seed: int, moves: int) -> None:
    """Short games at the course's odds, with random slips, until so many moves are made.

    A network that has seen only its own tidy games cannot judge a person's.
    """
    while moves > 0:
        seed = draw(seed, -2)
        slips = _SLIPS_IN_A_THOUSAND[seed % len(_SLIPS_IN_A_THOUSAND)]
        _deal(learner, seed)
        end = _play_on(learner, 0, _MAX_DRILL_MOVES, seed, _COURSE_FOURS, slips)
        to_come = evaluate(learner.weights, learner.path[end, AFTERSTATE])
        _learn_backwards(learner, 0, end, to_come if end == _MAX_DRILL_MOVES else 0.0)
        moves -= end + 1


@inner
def _deal(learner: Learner, seed: int) -> None:
    path = learner.path
    path[0, AFTERSTATE] = new_tile(0, _COURSE_FOURS, seed, -1)
    path[0, POINTS] = path[0, FORGONE] = 0


@inner
def _play_on(learner: Learner, step: int, last: int, seed: int, fours: int, slips: int) -> int:
    """Extend the path from `step` until the game is lost, or to `last`. Returns where it ends."""
    weights, slides, path = learner.weights, learner.slides, learner.path
    while step < last:
        board = path[step, AFTERSTATE] - top_cells(path[step, AFTERSTATE])
        board |= new_tile(board, fours, seed, 2 * step)
        best = -np.inf
        chosen = gained = 0
        for direction in range(4):
            after, points = slide(slides, board, direction)
            if after != board:
                value = points + evaluate(weights, after)
                if value > best:
                    best, chosen, gained = value, after, points
        if chosen == 0:
            break
        dice = draw(seed, 2 * step + 1)
        step += 1
        path[step, AFTERSTATE], path[step, POINTS], path[step, FORGONE] = chosen, gained, 0
        if dice % 1000 < slips:
            after, _ = slide(slides, board, dice >> 32 & 3)
            if after != board:
                path[step, AFTERSTATE], path[step, FORGONE] = after, max(int(best), 1)
    return step


@inner
def _learn_backwards(learner: Learner, start: int, end: int, target: float) -> None:
    """Move each afterstate's value towards its lambda-return, last move first."""
    weights, errors, path = learner.weights, learner.errors, learner.path
    for step in range(end, start - 1, -1):
        _prefetch_entries(weights, errors, path[max(step - 2, 0), AFTERSTATE])
        value = _adjust(weights, errors, path[step, AFTERSTATE], target)
        target = path[step, POINTS] + _TRACE * target + (1 - _TRACE) * value
        # What follows a slip says nothing of the position before it.
        if path[step, FORGONE]:
            target = path[step, FORGONE]


@inline
def _prefetch_entries(weights: Weights, errors: NDArray[np.float32], afterstate: int) -> None:
    """Nearly every entry misses the cache, so a learner asks for them two moves early."""
    for image in symmetries(afterstate):
        for entry in entries(image):
            prefetch(errors, 2 * entry)
            prefetch(weights, entry)


@inline
def _adjust(weights: Weights, errors: NDArray[np.float32], afterstate: int, target: float) -> float:
    """Move an afterstate's value towards the target, and return the new value."""
    value = evaluate(weights, afterstate)
    error = np.float32(target - value)
    moved = np.float32(0)
    for image in symmetries(afterstate):
        for entry in entries(image):
            moved += nudge(weights, errors, entry, error, FEATURES)
    return value + float(moved)


@inline
def nudge(
    weights: Weights, errors: NDArray[np.float32], entry: int, error: np.float32, features: int
) -> np.float32:
    """Give one weight its share of an error, at its own rate. Returns the change."""
    at = np.uint64(entry)
    drift, size = errors[at, 0], errors[at, 1]
    share = np.float32(error / features)
    change: np.float32 = share * (abs(drift) + np.float32(1e-3)) / (size + np.float32(1e-3))
    weights[at] += change
    errors[at, 0], errors[at, 1] = drift + error, size + abs(error)
    return change
