"""Training the last stage, from made-up boards that are anywhere on the way to its goal."""

from pathlib import Path

import numpy as np

from tilenook.core.chance import Dice, draw, seed_from
from tilenook.games.twenty48.engine.stage import GOAL_RANK, STAGE_SIZE
from tilenook.games.twenty48.engine.stage_learning import (
    MAX_STAGE_MOVES,
    StageLearner,
    learn_from_boards,
)
from tilenook.games.twenty48.engine.table_training import TableTrainer
from tilenook.games.twenty48.options import Options

_SEED = seed_from("2048 stage training")
_PERCENT_FOURS = Options("classic").percent_fours
_BOARDS_A_GAME = 50
_GUIDED_GAMES = 1_000
"""Left to itself from the start, learning builds its tile where it can never reach the wall."""
_FRESH_RATES = 3_000, 7_000
"""The games at which every rate starts high again. They fall before the play has settled."""
_WALL = 0xBCDE
_SNAKE = 7, 6, 5, 4, 8, 9, 10, 11
"""The cells of a made-up board's large tiles, largest first."""


class StageTrainer(TableTrainer):
    """A "game" is fifty boards played out, and its score is the percentage that reach the goal."""

    def __init__(self, checkpoint: Path, jobs: int) -> None:
        super().__init__("The last stage", STAGE_SIZE, checkpoint, jobs)

    def learn(self, game: int) -> int:
        if game in _FRESH_RATES:
            self.errors[:] = 0
        path = np.empty(MAX_STAGE_MOVES, np.int64)
        learner = StageLearner(
            self.weights, self.errors, self.slides, path, _PERCENT_FOURS, game < _GUIDED_GAMES
        )
        dice = Dice(draw(_SEED, game))
        firsts = np.array([_made_up_board(dice) for _ in range(_BOARDS_A_GAME)])
        reached = np.zeros(_BOARDS_A_GAME, np.bool_)
        learn_from_boards(learner, firsts, dice.below(2**63), reached)
        return 100 * int(reached.sum()) // _BOARDS_A_GAME


def _made_up_board(dice: Dice) -> int:
    """A wall, a falling chain of tiles, and two small ones.

    Some chains are nearly complete, or the goal might never be found.
    """
    least = 3 + dice.below(GOAL_RANK - 4) if dice.below(2) else GOAL_RANK - 1
    chain = [GOAL_RANK - 1] + [
        rank for rank in range(GOAL_RANK - 2, least - 1, -1) if dice.below(6)
    ]
    free, board = list(range(4, 16)), _WALL
    for place, rank in enumerate([*chain, 1 + dice.below(3), 1 + dice.below(3)]):
        cell = _SNAKE[place] if place < len(chain) else dice.choice(free)
        free.remove(cell)
        board |= rank << 4 * cell
    return board
