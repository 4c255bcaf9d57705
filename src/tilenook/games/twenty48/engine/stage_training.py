"""Training the stages: which stretches are played, and what a checkpoint holds."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from tilenook.checkpoints import Trainer
from tilenook.core.chance import Dice, draw, seed_from
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.network import LOW_RANKS, network_size
from tilenook.games.twenty48.engine.stage_learning import (
    MAX_STRETCH_MOVES,
    PATH_COLUMNS,
    POOL_SIZE,
    StageLearner,
    learn_from_stretch,
)
from tilenook.games.twenty48.engine.stages import (
    CERTAIN,
    STAGES,
    STRETCHES,
    WALL_RANK,
    make_wall_tables,
)
from tilenook.games.twenty48.options import Options

_SEED = seed_from("2048 stage training")
_PERCENT_FOURS = Options("classic").percent_fours
_BATCH = 2
_STRETCHES_A_GAME = 100
_GUIDED_GAMES = 1_500
"""At first every stretch starts tidy, and its walls must stay in the top row. Left to itself,
learning settles on formations that serve for four walls and fail with five."""
_TIDY_CELLS = (0, 1, 2, 3, 7, 6, 5, 4, 8), (0, 1, 2, 3, 4, 5, 6, 7, 11, 10)
"""Where large tiles start, largest first, with under four walls and with more. From a snake or a
block of five walls, learning settled on far worse play."""


def _effort(stretch: int) -> int:
    """How often a stretch is played. Games are lost where walls are many, and before 32768."""
    if stretch < 2 or stretch >= 48:
        return 0
    walls = stretch.bit_count()
    # A stretch with one wall begins by merging all those of the one before.
    return (0, 24, 12, 24, 64, 400)[walls] // (8 if stretch > 32 else 1)


_LOTS = [stretch for stretch in range(STRETCHES) for _ in range(_effort(stretch))]


class StageTrainer(Trainer):
    """A "game" is a hundred stretches, each from its own pool. Threads share the tables."""

    def __init__(self, checkpoint: Path, jobs: int) -> None:
        self._jobs = jobs
        self.games, self.cpu_seconds = 0, 0.0
        self.weights = np.zeros((STAGES, network_size(LOW_RANKS)), np.float32)
        self.errors = np.zeros((*self.weights.shape, 2), np.float32)
        self.usual = np.zeros(STRETCHES)
        self._pools = np.zeros((STRETCHES, POOL_SIZE), np.int64)
        self._arrivals = np.zeros(STRETCHES, np.int64)
        self._tables = make_slides(), make_wall_tables()
        super().__init__(checkpoint)

    def play_batch(self, last: int) -> str:
        batch = range(self.games, min(last, self.games + _BATCH * self._jobs))
        started = time.process_time()
        with ThreadPoolExecutor(self._jobs) as threads:
            list(threads.map(self._learn, batch))
        self.games, self.cpu_seconds = batch.stop, self.cpu_seconds + time.process_time() - started
        chances = ", ".join(f"{self.usual[stretch] / CERTAIN:.3f}" for stretch in (7, 15, 31))
        return f"Late stages: game {self.games:,}; worth at three, four and five walls {chances}"

    def state(self) -> dict[str, Any]:
        used = np.flatnonzero(self.weights)
        return {
            "used": used,
            "weights": self.weights.ravel()[used],
            "errors": self.errors.reshape(-1, 2)[used],
            "usual": self.usual,
            "pools": self._pools,
            "arrivals": self._arrivals,
            "progress": [self.games, self.cpu_seconds],
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        used = state["used"]
        self.weights.ravel()[used] = state["weights"]
        self.errors.reshape(-1, 2)[used] = state["errors"]
        self.usual[:], self._pools[:] = state["usual"], state["pools"]
        self._arrivals[:] = state["arrivals"]
        games, self.cpu_seconds = state["progress"]
        self.games = int(games)

    def _learn(self, game: int) -> None:
        path = np.empty((MAX_STRETCH_MOVES, PATH_COLUMNS), np.int64)
        learner = StageLearner(
            self.weights, self.errors, *self._tables, self._pools, self._arrivals, self.usual, path
        )
        dice = Dice(draw(_SEED, game))
        for _ in range(_STRETCHES_A_GAME):
            stretch = dice.choice(_LOTS)
            pooled = min(int(self._arrivals[stretch]), POOL_SIZE)
            guided = game < _GUIDED_GAMES
            # A few made-up boards stay, so that the tidy formation is not forgotten.
            if pooled and dice.below(game + 1) < 0.97 * (game - _GUIDED_GAMES):
                first = int(self._pools[stretch, dice.below(pooled)])
            else:
                first = _made_up_board(stretch, dice, tidy=guided)
            learn_from_stretch(learner, first, guided, _PERCENT_FOURS, dice.below(2**63))


def _made_up_board(stretch: int, dice: Dice, *, tidy: bool) -> int:
    """The stretch's walls and a few small tiles.

    Half are far into the stretch, or its end might never be found. Few walls may lie anywhere, as
    they do in a game that another network or a person began.
    """
    large = [WALL_RANK + place for place in reversed(range(6)) if stretch >> place & 1]
    order, tidy = _TIDY_CELLS[len(large) >= 4], tidy or len(large) > 2 or not dice.below(2)
    if dice.below(2):
        large += [rank for rank in range(WALL_RANK - 1, 4, -1) if dice.below(4)]
    free, board = list(range(16)), 0
    for number, rank in enumerate([*large, *(1 + dice.below(3) for _ in range(3))]):
        cell = order[number] if tidy and number < len(large) else dice.choice(free)
        free.remove(cell)
        board |= rank << 4 * cell
    return board - (board >> 63 << 64)
