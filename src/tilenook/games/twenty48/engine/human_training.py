"""Training one of the coach's networks."""

from pathlib import Path

import numpy as np

from tilenook.core.chance import draw, seed_from
from tilenook.games.twenty48.engine.blocks import unsqueezed
from tilenook.games.twenty48.engine.human_learning import (
    MAX_GAME_MOVES,
    PATH_COLUMNS,
    HumanLearner,
    learn_from_game,
)
from tilenook.games.twenty48.engine.human_levels import LEVELS
from tilenook.games.twenty48.engine.human_network import PATTERNS, TABLE_SIZE, Habits, Person
from tilenook.games.twenty48.engine.table_training import TableTrainer, new_tables
from tilenook.games.twenty48.options import Options

_SEED = seed_from("2048 coach training")
_OTHERS = (
    Habits(by_thumb=0.3, slips=0.7),
    Habits(by_thumb=1.0, slips=0.0),
    Habits(by_thumb=0.0, slips=0.0),
    *(level.habits for level in LEVELS.values()),
)
"""Those whose games give the boards to play on from."""


class HumanTrainer(TableTrainer):
    def __init__(self, options: Options, level: str, checkpoint: Path, jobs: int) -> None:
        self._level, self._percent_fours = LEVELS[level], options.percent_fours
        title = f"The coach's {level} player under {options.rules} rules"
        super().__init__(title, checkpoint, jobs, *new_tables(PATTERNS * TABLE_SIZE))

    def learn(self, game: int) -> int:
        person = Person(
            unsqueezed(self.weights), 1.0, self.slides, self._level.habits, self._percent_fours
        )
        path, other_path = np.zeros((2, MAX_GAME_MOVES, PATH_COLUMNS), np.int64)
        learner = HumanLearner(person, self.errors, path, other_path)
        # Small steps at the end average out the luck of single games.
        rate = 0.5 * 0.1 ** min(game / self._level.games, 1)
        return learn_from_game(learner, _OTHERS[game % len(_OTHERS)], rate, draw(_SEED, game))
