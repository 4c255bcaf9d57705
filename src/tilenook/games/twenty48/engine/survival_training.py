"""Training the survival network, with most of the time spent where games are lost.

A game to 32768 is cut into stretches, each of which makes one more 256. The more large tiles a
stretch has, the more often it is played.
"""

from pathlib import Path

import numpy as np

from tilenook.core.chance import Dice, draw, seed_from
from tilenook.games.twenty48.engine.survival import LARGE_RANK, SURVIVAL_SIZE
from tilenook.games.twenty48.engine.survival_learning import (
    EXPERIENCE,
    FEATURES,
    LOST,
    MAX_STRETCH_MOVES,
    TABLE_COLUMNS,
    WEIGHT,
    SurvivalLearner,
    learn_from_stretch,
)
from tilenook.games.twenty48.engine.table_training import TableTrainer
from tilenook.games.twenty48.options import Options

SURVIVAL_GAMES = 34_000

_SEED = seed_from("2048 survival training")
_PERCENT_FOURS = Options("classic").percent_fours
_STRETCHES = 130
_LEEWAY = 40
"""A stretch runs on by this much, so that its 256 has merged when it ends."""
_TRIES = 1, 1, 1, 1, 3, 8, 24, 70
"""By the number of large tiles."""
_SPARE_TRIES = 5
_GUIDED_GAMES, _GUIDANCE = 1_500, 0.15
"""Left to itself, learning settles on a worse place than a corner for its largest tiles."""
_RATE, _LAST_RATE, _SLOWING = 0.02, 0.004, 0.4
"""The rate falls over this last share of the games."""
_PERCENT_SAFEST = 60
"""How often play goes on from the safest try. A search leaves tidier boards than a glance does."""
_STRETCHES_FOR_EACH_WITH_SLIPS, _MOST_SLIPS = 4, 8


class SurvivalTrainer(TableTrainer):
    """A game's score is the sum of its tiles when every try at a stretch was lost."""

    def __init__(self, checkpoint: Path, jobs: int) -> None:
        self._table = table = np.zeros((SURVIVAL_SIZE, TABLE_COLUMNS), np.float32)
        super().__init__("Survival", checkpoint, jobs, table[:, WEIGHT], table[:, EXPERIENCE:])

    def learn(self, game: int) -> int:
        learner, dice, board = self._learner(game), Dice(draw(_SEED, game)), 1
        for stretch in range(_STRETCHES):
            if (board := _play_stretch(learner, board, stretch, dice)) == LOST:
                return stretch << LARGE_RANK
        return _STRETCHES << LARGE_RANK

    def _learner(self, game: int) -> SurvivalLearner:
        path, chosen = np.zeros((2, MAX_STRETCH_MOVES), np.int64)
        entries = np.zeros((MAX_STRETCH_MOVES, 4, FEATURES), np.uint32)
        rate = float(np.interp(game / SURVIVAL_GAMES, (1 - _SLOWING, 1), (_RATE, _LAST_RATE)))
        guidance = _GUIDANCE * (game < _GUIDED_GAMES)
        return SurvivalLearner(
            self._table, self.slides, path, entries, chosen, _PERCENT_FOURS, rate, guidance
        )


def _play_stretch(learner: SurvivalLearner, board: int, stretch: int, dice: Dice) -> int:
    """The afterstate to go on from, or LOST."""
    until, tries = (stretch + 1 << LARGE_RANK) + _LEEWAY, _TRIES[stretch.bit_count()]
    if not dice.below(_STRETCHES_FOR_EACH_WITH_SLIPS):  # People's boards are not so tidy.
        learn_from_stretch(learner, board, until, 1 + dice.below(_MOST_SLIPS), dice.below(2**63))
    risks: dict[int, float] = {}
    for attempt in range(tries + _SPARE_TRIES):
        if attempt < tries or not risks:
            end, risk = learn_from_stretch(learner, board, until, 0, dice.below(2**63))
            if end != LOST:
                risks[end] = risk
    if dice.below(100) < _PERCENT_SAFEST:
        return min(risks, key=risks.__getitem__, default=LOST)
    return next(iter(risks), LOST)
