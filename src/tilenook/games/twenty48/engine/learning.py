"""Temporal-difference learning from self-play, with temporal coherence and restarts."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide, top_cells
from tilenook.games.twenty48.engine.network import FEATURES, Weights, entries, evaluate, symmetries
from tilenook.kernels import inner, kernel, prefetch

Errors = NDArray[np.float32]
"""For each weight, the sum of its errors and the sum of their sizes. Their ratio is its rate."""

Path = NDArray[np.int64]
"""For each move of a game, its afterstate and its points."""

LONGEST_GAME = 100_000
_PERCENT_FOURS = 10
_SHORTEST_RESTART = 20
_TRACE = 0.5
"""Lambda: how much of a target comes from what happened, rather than from the next estimate."""


@kernel
def learn_from_game(
    weights: Weights, errors: Errors, slides: Slides, path: Path, seed: int, restarts: int
) -> int:
    """Play a game and learn from it; then replay its later half, again and again.

    Games are lost late, and those positions would otherwise be the rarest. Returns the first
    game's score.
    """
    cell, rank = new_tile(0, _PERCENT_FOURS, seed, 0)
    path[0, 0] = rank << 4 * cell
    path[0, 1] = start = score = moves = 0
    for attempt in range(restarts + 1):
        end = _play_on(weights, slides, path, start, seed, moves + 1)
        _learn_backwards(weights, errors, path, start, end)
        moves += end - start + 1
        if attempt == 0:
            for step in range(end + 1):
                score += path[step, 1]
        if end - start < _SHORTEST_RESTART:
            break
        start = (start + end) // 2
    return score


@inner
def _play_on(weights: Weights, slides: Slides, path: Path, step: int, seed: int, drawn: int) -> int:
    """Extend the path greedily from `step` until the game is lost. Returns its last step."""
    while step + 1 < len(path):
        board = path[step, 0] - top_cells(path[step, 0])
        cell, rank = new_tile(board, _PERCENT_FOURS, seed, drawn)
        board |= rank << 4 * cell
        drawn += 1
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
        step += 1
        path[step, 0], path[step, 1] = chosen, gained
    return step


@inner
def _learn_backwards(weights: Weights, errors: Errors, path: Path, start: int, end: int) -> None:
    """Move each afterstate's value towards its lambda-return, last move first."""
    target = 0.0
    for step in range(end, start - 1, -1):
        afterstate = path[step, 0]
        # Nearly every entry misses the cache, so ask for them two moves early.
        for image in symmetries(path[max(step - 2, 0), 0]):
            for entry in entries(image):
                prefetch(errors, 2 * entry)
                prefetch(weights, entry)
        value = evaluate(weights, afterstate)
        error = np.float32(target - value)
        share = np.float32(error / FEATURES)
        moved = np.float32(0)
        for image in symmetries(afterstate):
            for entry in entries(image):
                at = np.uint64(entry)
                drift, size = errors[at, 0], errors[at, 1]
                change = share * (abs(drift) + np.float32(1e-3)) / (size + np.float32(1e-3))
                weights[at] += change
                moved += change
                errors[at, 0], errors[at, 1] = drift + error, size + abs(error)
        target = path[step, 1] + _TRACE * target + (1 - _TRACE) * (value + moved)
