"""The training run behind `tilenook train 2048`: threads, checkpoints and progress."""

import sys
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from tilenook.cache import cache_folder
from tilenook.checkpoints import Trainer
from tilenook.core.chance import draw, seed_from
from tilenook.core.engine import Progress
from tilenook.core.text import counted
from tilenook.folders import make_folder, write_file
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.learning import (
    MAX_GAME_MOVES,
    PATH_COLUMNS,
    Learner,
    learn_from_drills,
    learn_from_game,
)
from tilenook.games.twenty48.engine.network import ALL_RANKS, network_size
from tilenook.games.twenty48.engine.packing import WEIGHTS_VARIABLE, file_name, pack
from tilenook.games.twenty48.options import Options
from tilenook.reading import MEGABYTE

_SEED = seed_from("2048 training")
_BATCH = 100


class Recipe(NamedTuple):
    """How one rule set's network is made. One network for both played a quarter worse."""

    options: Options
    games: int
    early_games: int
    """After these the opening is safe, and more restarts put the time into the large tiles."""
    drilled: range
    """The games that come with drills."""
    drilled_moves: int
    coarseness: float


RECIPES = (
    Recipe(Options("classic"), 80_800, 40_000, range(48_700, 51_300), 25_000, 1.27e5),
    Recipe(Options("course"), 17_100, sys.maxsize, range(sys.maxsize), 6_000, 1e5),
)


def train(games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
    """Learn, or go on learning, and write each rule set's weights in the folder `out`."""
    checkpoints = cache_folder() / "training"
    folder, written = out or checkpoints, []
    make_folder(folder)
    for recipe in RECIPES:
        rules = recipe.options.rules
        training = NetworkTrainer(recipe, checkpoints / f"2048-{rules}.npz", jobs)
        training.run(games or recipe.games, progress)
        packed = pack(training.weights, training.errors[:, 1], recipe.coarseness, progress)
        write_file(folder / file_name(rules), packed)
        written.append(
            f"{file_name(rules)}: {len(packed) / MEGABYTE:.1f} MB, from "
            f"{counted(training.games, 'game')} and {training.cpu_seconds / 60:.0f} CPU-minutes."
        )
        del training  # Two at once would double the memory.
    return "\n".join([*written, f"To play with them, set {WEIGHTS_VARIABLE}={folder}"])


class NetworkTrainer(Trainer):
    """Threads share the tables without locks: two rarely meet, and a lost update does no harm."""

    def __init__(self, recipe: Recipe, checkpoint: Path, jobs: int) -> None:
        self._recipe, self._jobs = recipe, jobs
        self._slides = make_slides()
        self._recent: deque[int] = deque(maxlen=1000)
        self.games, self.cpu_seconds = 0, 0.0
        self.weights = np.zeros(network_size(ALL_RANKS), np.float32)
        self.errors = np.zeros((len(self.weights), 2), np.float32)
        super().__init__(checkpoint)

    def play_batch(self, last: int) -> str:
        batch = range(self.games, min(last, self.games + _BATCH))
        started = time.process_time()
        with ThreadPoolExecutor(self._jobs) as threads:
            self._recent.extend(threads.map(self._learn, batch))
        self.games, self.cpu_seconds = batch.stop, self.cpu_seconds + time.process_time() - started
        rules = self._recipe.options.rules
        return f"Under {rules} rules: game {self.games:,}, mean {fmean(self._recent):,.0f}"

    def state(self) -> dict[str, Any]:
        progress = [self.games, self.cpu_seconds]
        return {"weights": self.weights, "errors": self.errors, "progress": progress}

    def restore(self, state: Mapping[str, Any]) -> None:
        self.weights[:], self.errors[:] = state["weights"], state["errors"]
        games, self.cpu_seconds = state["progress"]
        self.games = int(games)

    def _learn(self, game: int) -> int:
        path = np.empty((MAX_GAME_MOVES, PATH_COLUMNS), np.int64)
        learner = Learner(self.weights, self.errors, self._slides, path)
        recipe, seed = self._recipe, draw(_SEED, game)
        if game in recipe.drilled:
            learn_from_drills(learner, seed, recipe.drilled_moves)
        restarts = 4 if game < recipe.early_games else 16
        return learn_from_game(learner, seed, recipe.options.percent_fours, restarts)
