"""What the trainers of 2048's networks share: tables, threads and a checkpoint's contents."""

import time
from abc import abstractmethod
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from tilenook.checkpoints import Trainer
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.network import Weights

_BATCH = 100


def new_tables(size: int) -> tuple[Weights, Weights]:
    """Weights, and the two sums of errors that temporal coherence keeps for each."""
    return np.zeros(size, np.float32), np.zeros((size, 2), np.float32)


class TableTrainer(Trainer):
    """Threads share the tables without locks: two rarely meet, and a lost update does no harm."""

    def __init__(
        self, title: str, checkpoint: Path, jobs: int, weights: Weights, errors: Weights
    ) -> None:
        self._title, self._jobs = title, jobs
        self._recent: deque[int] = deque(maxlen=1000)
        self.slides = make_slides()
        self.games, self.cpu_seconds = 0, 0.0
        self.weights, self.errors = weights, errors
        super().__init__(checkpoint)

    @abstractmethod
    def learn(self, game: int) -> int:
        """Learn from the game with this number, and return its score."""

    def play_batch(self, last: int) -> str:
        batch = range(self.games, min(last, self.games + _BATCH))
        started = time.process_time()
        with ThreadPoolExecutor(self._jobs) as threads:
            self._recent.extend(threads.map(self.learn, batch))
        self.games, self.cpu_seconds = batch.stop, self.cpu_seconds + time.process_time() - started
        return f"{self._title}: game {self.games:,}, mean {fmean(self._recent):,.0f}"

    def state(self) -> dict[str, Any]:
        progress = [self.games, self.cpu_seconds]
        return {"weights": self.weights, "errors": self.errors, "progress": progress}

    def restore(self, state: Mapping[str, Any]) -> None:
        self.weights[:], self.errors[:] = state["weights"], state["errors"]
        games, self.cpu_seconds = state["progress"]
        self.games = int(games)
