"""The training run behind `tilenook train 2048`: the engine's networks, and then the coach's."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilenook.cache import cache_folder
from tilenook.core.chance import draw, seed_from
from tilenook.core.engine import Progress
from tilenook.core.text import counted
from tilenook.games.twenty48.engine import human_levels
from tilenook.games.twenty48.engine.human_training import HumanTrainer
from tilenook.games.twenty48.engine.learning import (
    MAX_GAME_MOVES,
    PATH_COLUMNS,
    Learner,
    learn_from_drills,
    learn_from_game,
)
from tilenook.games.twenty48.engine.network import NETWORK_SIZE, STEP, Weights
from tilenook.games.twenty48.engine.packing import (
    SURVIVAL,
    WEIGHTS_VARIABLE,
    file_name,
    pack,
    rounded,
)
from tilenook.games.twenty48.engine.survival import LOG_ODDS_STEP
from tilenook.games.twenty48.engine.survival_training import SURVIVAL_GAMES, SurvivalTrainer
from tilenook.games.twenty48.engine.table_training import TableTrainer, new_tables
from tilenook.games.twenty48.options import Options
from tilenook.reading import MEGABYTE
from tilenook.writing import make_folder, write_file

_SEED = seed_from("2048 training")
_COACH_COARSENESS, _SURVIVAL_COARSENESS = 3e4, 2.2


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
    """Learn, or go on learning, and write all the weights in the folder `out`."""
    folder = out or cache_folder() / "training"
    make_folder(folder)
    written = [
        *train_engine(games, jobs, progress, folder),
        train_survival(games, jobs, progress, folder),
        *train_coach(games, jobs, progress, folder),
    ]
    return "\n".join([*written, f"To play with them, set {WEIGHTS_VARIABLE}={folder}"])


def train_engine(games: int | None, jobs: int, progress: Progress, folder: Path) -> Iterator[str]:
    for recipe in RECIPES:
        rules = recipe.options.rules
        training = NetworkTrainer(recipe, _checkpoint(rules), jobs)
        training.run(games or recipe.games, progress)
        steps = _in_steps(training.weights, training, recipe.coarseness, progress)
        yield _write(folder / file_name(rules), steps, training)
        del training  # Two at once would double the memory.


def train_survival(games: int | None, jobs: int, progress: Progress, folder: Path) -> str:
    training = SurvivalTrainer(_checkpoint(SURVIVAL), jobs)
    training.run(games or SURVIVAL_GAMES, progress)
    weights, experience = training.weights / LOG_ODDS_STEP, training.errors[:, 0]
    steps = rounded(weights, experience, _SURVIVAL_COARSENESS, progress, "i1")
    return _write(folder / file_name(SURVIVAL), steps, training)


def train_coach(games: int | None, jobs: int, progress: Progress, folder: Path) -> Iterator[str]:
    for options in (recipe.options for recipe in RECIPES):
        for name, level in human_levels.LEVELS.items():
            training = HumanTrainer(options, name, _checkpoint(f"{options.rules}-{name}"), jobs)
            training.run(games or level.games, progress)
            weights = training.weights * human_levels.FINENESS
            steps = _in_steps(weights, training, _COACH_COARSENESS, progress)
            yield _write(folder / human_levels.file_name(options.rules, name), steps, training)


def _checkpoint(name: str) -> Path:
    return cache_folder() / "training" / f"2048-{name}.npz"


def _in_steps(
    points: Weights, training: TableTrainer, coarseness: float, progress: Progress
) -> Weights:
    return rounded(points / STEP, training.errors[:, 1] + 1, coarseness / STEP, progress)


def _write(path: Path, steps: Weights, training: TableTrainer) -> str:
    write_file(path, packed := pack(steps), None)
    return (
        f"{path.name}: {len(packed) / MEGABYTE:.1f} MB, from "
        f"{counted(training.games, 'game')} and {training.cpu_seconds / 60:.0f} CPU-minutes."
    )


class NetworkTrainer(TableTrainer):
    def __init__(self, recipe: Recipe, checkpoint: Path, jobs: int) -> None:
        self._recipe = recipe
        title = f"Under {recipe.options.rules} rules"
        super().__init__(title, checkpoint, jobs, *new_tables(NETWORK_SIZE))

    def learn(self, game: int) -> int:
        path = np.empty((MAX_GAME_MOVES, PATH_COLUMNS), np.int64)
        learner = Learner(self.weights, self.errors, self.slides, path)
        recipe, seed = self._recipe, draw(_SEED, game)
        if game in recipe.drilled:
            learn_from_drills(learner, seed, recipe.drilled_moves)
        restarts = 4 if game < recipe.early_games else 16
        return learn_from_game(learner, seed, recipe.options.percent_fours, restarts)
