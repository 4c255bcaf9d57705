"""Learning the human network from the model player's own games."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import new_tile, slide
from tilenook.games.twenty48.engine.human_network import (
    FEATURES,
    Habits,
    Person,
    entries,
    evaluate,
    move_by_thumb,
)
from tilenook.games.twenty48.engine.network import symmetries
from tilenook.kernels import draw, inner, kernel

MAX_GAME_MOVES = 8_000
"""This keeps every tile under 32768."""
AFTERSTATE, POINTS = range(PATH_COLUMNS := 2)
_BRANCHES = 8
_TRACE = 0.6
_MILLION = 1_000_000


class HumanLearner(NamedTuple):
    person: Person
    errors: NDArray[np.float32]
    """For each weight, the sum of its errors and of their sizes. The ratio is its rate."""
    path: NDArray[np.int64]
    other_path: NDArray[np.int64]


@kernel
def learn_from_game(learner: HumanLearner, other: Habits, rate: float, seed: int) -> int:
    """Let a player with `other` habits play a game, and play on from several of its boards.

    So the network also knows boards that are tidier, messier and further on than its own player's.
    Returns the points made from the first board.
    """
    person, path, others = learner.person, learner.path, learner.other_path
    others[0, AFTERSTATE] = new_tile(0, person.percent_fours, seed, -1)
    length, score = _play_on(person, other, others, seed), 0
    for branch in range(_BRANCHES):
        dice = draw(seed, -2 - branch)
        path[0, AFTERSTATE] = others[dice % (length + 1) if branch else 0, AFTERSTATE]
        target = 0.0
        for step in range(_play_on(person, person.habits, path, dice), -1, -1):
            value = _adjust(learner, path[step, AFTERSTATE], target, rate)
            target = path[step, POINTS] + _TRACE * target + (1 - _TRACE) * value
            score += path[step, POINTS] * (step > 0 and not branch)
    return score


@inner
def _play_on(person: Person, habits: Habits, path: NDArray[np.int64], seed: int) -> int:
    """Play from the path's first afterstate to the game's end, and return its last step."""
    for step in range(MAX_GAME_MOVES - 1):
        board = path[step, AFTERSTATE]
        board |= new_tile(board, person.percent_fours, seed, 2 * step)
        chosen = _choose(person, habits, board, draw(seed, 2 * step + 1))
        if chosen < 0:
            return step
        path[step + 1, AFTERSTATE], path[step + 1, POINTS] = slide(person.slides, board, chosen)
    return MAX_GAME_MOVES - 1


@inner
def _choose(person: Person, habits: Habits, board: int, dice: int) -> int:
    chance = dice % _MILLION / _MILLION
    if chance < habits.by_thumb:
        return move_by_thumb(person.slides, board)
    slipping, best, chosen = chance < habits.by_thumb + habits.slips, -np.inf, -1
    for direction in range(4):
        after, points = slide(person.slides, board, direction)
        if after != board:
            value = float(draw(dice, direction)) if slipping else points + evaluate(person, after)
            if value > best:
                best, chosen = value, direction
    return chosen


@inner
def _adjust(learner: HumanLearner, afterstate: int, target: float, rate: float) -> float:
    """Move an afterstate's value towards the target, by temporal coherence. Returns its old one."""
    weights, errors = learner.person.network.weights, learner.errors
    value = evaluate(learner.person, afterstate)
    error = np.float32(target - value)
    share = np.float32(rate * error / FEATURES)
    for image in symmetries(afterstate):
        for entry in entries(image):
            at = np.uint64(entry)
            drift, size = errors[at, 0], errors[at, 1]
            weights[at] += share * (abs(drift) + np.float32(1e-3)) / (size + np.float32(1e-3))
            errors[at, 0], errors[at, 1] = drift + error, size + abs(error)
    return value
