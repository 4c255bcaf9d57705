"""Learning the stages, a stretch at a time, from pools of saved boards.

Each stretch ends at the value of the board that it leaves for the next, so what is learned late
flows backwards. That board joins the next stretch's pool, so the pools follow the play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import Slides, new_tile, slide
from tilenook.games.twenty48.engine.learning import adjust, prefetch_entries
from tilenook.games.twenty48.engine.network import LOW_RANKS, Weights, evaluate
from tilenook.games.twenty48.engine.stages import (
    WALL_RANK,
    WallTables,
    carried_back,
    read_walls,
    small_points,
)
from tilenook.kernels import draw, inline, inner, kernel

POOL_SIZE = 2_000
MAX_STRETCH_MOVES = 2_000
AFTERSTATE, RELABELLED, STAGE, POINTS = range(PATH_COLUMNS := 4)

_RESTARTS = 3
_MIN_RESTART_MOVES = 20
_TRACE = 0.5
_GUIDED_RANK = 6
_AVERAGING = 0.002


class StageLearner(NamedTuple):
    weights: Weights
    """A row for each stage."""
    errors: NDArray[np.float32]
    slides: Slides
    walls: WallTables
    pools: NDArray[np.int64]
    """For each stretch, the latest afterstates with which it began."""
    arrivals: NDArray[np.int64]
    """For each stretch, how many boards have entered its pool."""
    usual: NDArray[np.float64]
    """For each stretch, the running mean of its first board's value."""
    path: NDArray[np.int64]


@kernel
def learn_from_stretch(
    learner: StageLearner, first: int, guided: bool, percent_fours: int, seed: int
) -> None:
    """Play a stretch from its `first` afterstate, and then its harder later parts again.

    If it is `guided`, only moves that leave the board tidy may be made.
    """
    path = learner.path
    path[0, AFTERSTATE] = first
    path[0, RELABELLED], path[0, STAGE], stretch = read_walls(learner.walls, first)
    start = 0
    for attempt in range(_RESTARTS + 1):
        end, target = _play_on(learner, stretch, guided, start, percent_fours, draw(seed, attempt))
        _learn_backwards(learner, start, end, target)
        if end - start < _MIN_RESTART_MOVES:
            break
        start = (start + end) // 2


@inner
def _play_on(
    learner: StageLearner, stretch: int, guided: bool, step: int, percent_fours: int, seed: int
) -> tuple[int, float]:
    """Extend the path from `step` to the stretch's end. Returns its last step and its reward."""
    path = learner.path
    while step < MAX_STRETCH_MOVES - 1:
        board = path[step, AFTERSTATE]
        board |= new_tile(board, percent_fours, seed, step)
        best, chosen, gained = -np.inf, 0, 0
        for direction in range(4):
            after, points = slide(learner.slides, board, direction)
            if after != board:
                relabelled, stage, reached = read_walls(learner.walls, after)
                if guided and not _is_tidy(after, reached != stretch):
                    continue
                value = evaluate(learner.weights[stage], relabelled, LOW_RANKS)
                if reached != stretch:
                    value = carried_back(value, learner.usual[reached])
                if (value := value + small_points(points)) > best:
                    best, chosen, gained = value, after, small_points(points)
        if chosen == 0:
            break
        relabelled, stage, reached = read_walls(learner.walls, chosen)
        if reached != stretch:
            _add_to_pool(
                learner, reached, chosen, evaluate(learner.weights[stage], relabelled, LOW_RANKS)
            )
            return step, best
        step += 1
        path[step, AFTERSTATE], path[step, POINTS] = chosen, gained
        path[step, RELABELLED], path[step, STAGE] = relabelled, stage
    return step, 0.0


@inline
def _is_tidy(board: int, has_new_wall: bool) -> bool:
    """Whether the top row begins with the walls, and goes on with the largest other tile."""
    walls = largest = 0
    for shift in range(0, 64, 4):
        rank = board >> shift & 15
        walls += rank >= WALL_RANK
        largest = max(largest, rank * (rank < WALL_RANK))
    tidy = (
        walls >= 4 or has_new_wall or largest < _GUIDED_RANK or board >> 4 * walls & 15 == largest
    )
    for cell in range(min(walls, 4)):
        tidy &= board >> 4 * cell & 15 >= WALL_RANK
    return tidy


@inner
def _add_to_pool(learner: StageLearner, stretch: int, afterstate: int, value: float) -> None:
    learner.pools[stretch, learner.arrivals[stretch] % POOL_SIZE] = afterstate
    learner.arrivals[stretch] += 1
    learner.usual[stretch] += _AVERAGING * (value - learner.usual[stretch])


@inner
def _learn_backwards(learner: StageLearner, start: int, end: int, target: float) -> None:
    path = learner.path
    for step in range(end, start - 1, -1):
        soon = path[max(step - 2, 0)]
        prefetch_entries(
            learner.weights[soon[STAGE]], learner.errors[soon[STAGE]], soon[RELABELLED], LOW_RANKS
        )
        stage = path[step, STAGE]
        value = adjust(
            learner.weights[stage], learner.errors[stage], path[step, RELABELLED], target, LOW_RANKS
        )
        target = path[step, POINTS] + _TRACE * target + (1 - _TRACE) * value
