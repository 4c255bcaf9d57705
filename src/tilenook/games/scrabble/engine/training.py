"""The training run behind `tilenook train scrabble`, and its part that learns leaves.

A rack is worth the score of its best move plus the worth of what that move keeps. Trials on the
boards of self-play games measure the first, and the equation is solved for the second.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tilenook.cache import cache_folder
from tilenook.checkpoints import Trainer
from tilenook.core.chance import draw, seed_from
from tilenook.core.engine import PREPARING, Progress
from tilenook.core.text import counted, listed, printable
from tilenook.folders import replacing
from tilenook.games.scrabble import setup, wordlists
from tilenook.games.scrabble.engine.all_racks import AllRacks
from tilenook.games.scrabble.engine.dtypes import LEAVE_TABLE, POINT, RACK
from tilenook.games.scrabble.engine.evaluation import EVALUATION_FILE
from tilenook.games.scrabble.engine.evaluation_training import EVALUATION_GAMES, EvaluationTrainer
from tilenook.games.scrabble.engine.learning import try_racks
from tilenook.games.scrabble.engine.leaves import (
    LEAVES_VARIABLE,
    TRAINED,
    file_name,
    use_leaves,
)
from tilenook.games.scrabble.engine.playout import deal
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.writing import make_folder

RECIPE_GAMES = 4_000
"""The games played for each list."""

_SEED = seed_from("scrabble training")
_BOARDS, _RACKS = 19, 64
"""The boards tried in each game, and the racks tried on each."""
_BATCH = 50
_UPDATES = (400, 1200, 2400, 4000, 8000, 14_000, 32_000)
"""After these numbers of games, play goes on with the leaves learned so far."""
_SWEEPS = 4


def train(games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
    """Learn each list's leaves and then the evaluation, and write them to the folder `out`."""
    folder, written = out or cache_folder() / "training", []
    make_folder(folder)
    for done, name in enumerate(TRAINED):
        report_part = partial(_report_part, progress, done)
        training = LeaveTrainer(name, jobs, report_part)
        training.run(RECIPE_GAMES if games is None else games, report_part)
        with replacing(folder / file_name(name)) as draft, draft.open("wb") as file:
            np.savez_compressed(file, leaves=training.table())
        written.append(f"{file_name(name)} ({counted(training.games, 'game')})")
    report_part = partial(_report_part, progress, len(TRAINED))
    evaluating = EvaluationTrainer(jobs, report_part)
    evaluating.run(EVALUATION_GAMES if games is None else games, report_part)
    with replacing(folder / EVALUATION_FILE) as draft, draft.open("wb") as file:
        np.savez(file, *evaluating.network())
    written.append(f"{EVALUATION_FILE} ({counted(evaluating.games, 'game')})")
    return (
        f"Wrote {listed(written, 'and')} to {printable(str(folder))}. "
        f"To play with them, set {LEAVES_VARIABLE} to that folder."
    )


def _report_part(progress: Progress, done: int, activity: str, share: float) -> None:
    progress(activity, (done + share) / (len(TRAINED) + 1))


class LeaveTrainer(Trainer):
    """For one list. The result depends neither on the number of jobs nor on interruptions."""

    def __init__(self, lexicon: str, jobs: int, progress: Progress) -> None:
        game = setup.build(wordlists.shipped_options(lexicon))
        self._name = lexicon
        self._positions = [KernelPosition(game, progress, learned=False) for _ in range(jobs)]
        workspace, order = self._positions[0].workspace, self._positions[0].order
        self._racks = AllRacks([game.tiles.counts[tile] for tile in order], workspace)
        # For each trial so far: its rack, its score less its board's share, and what it kept.
        self._trials = [np.zeros((3, 0), np.float32)]
        self._leaves = self._racks.leaves(self._racks.guess)
        self.games = 0
        progress(PREPARING, 0)
        super().__init__(cache_folder() / "training" / f"scrabble-{lexicon}.npz")

    def play_batch(self, last: int) -> str:
        self._play(range(self.games, min(last, (self.games // _BATCH + 1) * _BATCH)))
        return f"Leaves for {self._name}, game {self.games:,}"

    def state(self) -> dict[str, Any]:
        return {"trials": np.concatenate(self._trials, axis=1), "leaves": self._leaves}

    def restore(self, state: Mapping[str, Any]) -> None:
        self._trials = [state["trials"].reshape(3, -1)]
        self._leaves = state["leaves"].reshape(LEAVE_TABLE)
        self.games = self._trials[0].shape[1] // (_BOARDS * _RACKS)

    def table(self) -> np.ndarray:
        return _in_eighths(self._solve(self._trials))

    def _play(self, games: range) -> None:
        jobs = len(self._positions)
        shares = [
            games[len(games) * job // jobs : len(games) * (job + 1) // jobs] for job in range(jobs)
        ]
        with ThreadPoolExecutor(jobs) as threads:
            trials = [*self._trials, *threads.map(self._try, self._positions, shares)]
        leaves = self._solve(trials) if games.stop in _UPDATES else self._leaves
        self._trials, self._leaves, self.games = trials, leaves, games.stop

    def _try(self, position: KernelPosition, games: range) -> np.ndarray:
        use_leaves(position.workspace, _in_eighths(self._leaves))
        shape, each = (len(games), _BOARDS, _RACKS), _BOARDS * _RACKS
        racks = self._racks.for_trials(games.start * each, len(games) * each).reshape(shape)
        scores, kept = np.zeros(shape, np.float32), np.zeros(shape, np.int32)
        for row, game in enumerate(games):
            deal(position.array, draw(_SEED, game))
            tiles = self._racks.by_size[RACK][racks[row]]
            try_racks(position.array, position.lexicon, tiles, scores[row], kept[row])
        scores -= (scores - self._racks.guess[racks]).mean(axis=2, keepdims=True)
        return np.array([racks, scores, kept], np.float32).reshape(3, -1)

    def _solve(self, trials: list[np.ndarray]) -> np.ndarray:
        """Sweep from leaves to racks and back. A rack that has had no trial keeps its guess."""
        racks, scores, kept = np.concatenate(trials, axis=1)
        racks, kept = racks.astype(np.intp), kept.astype(np.intp)
        leaves, worths = self._leaves, self._racks.guess.copy()
        counts = np.bincount(racks, minlength=len(worths))
        tried = counts > 0
        for _ in range(_SWEEPS if len(racks) else 0):
            carried = leaves[kept]
            totals = np.bincount(racks, scores + carried - carried.mean(), len(worths))
            worths[tried] = totals[tried] / counts[tried]
            leaves = self._racks.leaves(worths)
        return leaves


def _in_eighths(leaves: np.ndarray) -> np.ndarray:
    return np.asarray(np.round(leaves * POINT), np.int16)
