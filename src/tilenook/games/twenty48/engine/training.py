"""The training run behind `tilenook train 2048`: threads, checkpoints and progress."""

import time
import zipfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import numpy as np

from tilenook.core.chance import draw, seed_from
from tilenook.core.engine import Report
from tilenook.core.errors import BadInput
from tilenook.folders import cache_folder, replacing, write_file
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.learning import (
    LONGEST_GAME,
    PATH_COLUMNS,
    Learner,
    learn_from_drills,
    learn_from_game,
)
from tilenook.games.twenty48.engine.network import PATTERNS, TABLE_SIZE
from tilenook.games.twenty48.engine.packing import pack
from tilenook.reading import MEGABYTE

_SEED = seed_from("2048 training")
_SHIPPED_GAMES = 100_000
_EARLY_GAMES = 40_000
"""After these, the opening is safe, and more restarts put the time into the road to 32768."""
_GAMES_BEFORE_DRILLS, _DRILLED_MOVES = 48_700, 25_000
_BATCH = 100
_CHECKPOINT_SECONDS = 300


def train(games: int | None, jobs: int, report: Report, out: Path | None) -> str:
    """Learn, or go on learning, and write the packed weights."""
    folder = cache_folder() / "training"
    folder.mkdir(exist_ok=True)
    training = Training(folder / "2048.npz")
    training.run(_SHIPPED_GAMES if games is None else games, jobs, report)
    out = out or folder / "2048.pack"
    packed = pack(training.weights, training.errors[:, 1], report)
    write_file(out, packed)
    return (
        f"Wrote {out}: {len(packed) / MEGABYTE:.1f} MB from {training.games:,} games and "
        f"{training.cpu_seconds / 60:.0f} CPU-minutes. "
        "To play with it, set TILENOOK_2048_WEIGHTS to it."
    )


class Training:
    """Threads share the tables without locks: two rarely meet, and a lost update does no harm."""

    def __init__(self, checkpoint: Path) -> None:
        self._checkpoint = checkpoint
        self._slides = make_slides()
        self.games, self.cpu_seconds = 0, 0.0
        self.weights = np.zeros(PATTERNS * TABLE_SIZE, np.float32)
        self.errors = np.zeros((len(self.weights), 2), np.float32)
        if checkpoint.exists():
            self._load()

    def run(self, games: int, jobs: int, report: Report) -> None:
        """Learn until this many games have been played in all."""
        recent: deque[int] = deque(maxlen=1000)
        first = self.games
        saved_at = time.monotonic()
        try:
            for scores in self._batches(games, jobs):
                recent.extend(scores)
                report(f"Game {self.games:,}, mean {fmean(recent):,.0f}", self.games / games)
                if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
        finally:
            if self.games > first:
                self._save()

    def _batches(self, games: int, jobs: int) -> Iterator[list[int]]:
        with ThreadPoolExecutor(jobs) as threads:
            while batch := range(self.games, min(games, self.games + _BATCH)):
                started = time.process_time()
                scores = list(threads.map(self._learn, batch))
                self.games = batch.stop
                self.cpu_seconds += time.process_time() - started
                yield scores

    def _learn(self, game: int) -> int:
        path = np.empty((LONGEST_GAME, PATH_COLUMNS), np.int64)
        learner = Learner(self.weights, self.errors, self._slides, path)
        restarts = 4 if game < _EARLY_GAMES else 16
        seed = draw(_SEED, game)
        if game >= _GAMES_BEFORE_DRILLS:
            learn_from_drills(learner, seed, _DRILLED_MOVES)
        return learn_from_game(learner, seed, restarts)

    def _save(self) -> None:
        with replacing(self._checkpoint) as draft, draft.open("wb") as file:
            progress = [self.games, self.cpu_seconds]
            np.savez(file, weights=self.weights, errors=self.errors, progress=progress)

    def _load(self) -> None:
        try:
            with np.load(self._checkpoint) as saved:
                self.weights[:], self.errors[:] = saved["weights"], saved["errors"]
                games, self.cpu_seconds = saved["progress"]
                self.games = int(games)
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
            message = f"The checkpoint {self._checkpoint} is damaged. Remove it to start again."
            raise BadInput(message) from None
