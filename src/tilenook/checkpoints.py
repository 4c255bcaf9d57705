"""The loop that every trainer runs: batches of games, progress, and a checkpoint to resume from."""

import sys
import time
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tilenook.core.engine import Progress
from tilenook.core.errors import BadInput
from tilenook.folders import replacing

_SECONDS_BETWEEN_SAVES = 300


class Trainer(ABC):
    """A subclass sets up its tables, and then calls `__init__` here to load any checkpoint."""

    def __init__(self, checkpoint: Path) -> None:
        self._checkpoint = checkpoint
        if checkpoint.exists():
            try:
                with checkpoint.open("rb") as file, np.load(file) as saved:
                    self.restore(saved)
            except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
                message = f"The checkpoint {checkpoint} is damaged. Remove it to start again."
                raise BadInput(message) from None

    games: int
    """How many have been played, in all runs."""

    @abstractmethod
    def play_batch(self, last: int) -> str:
        """Learn from some more games, up to game `last` at most, and say how it is going."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """The arrays of a checkpoint."""

    @abstractmethod
    def restore(self, state: Mapping[str, Any]) -> None: ...

    def run(self, games: int, progress: Progress) -> None:
        """Learn until this many games have been played in all."""
        first, saved_at = self.games, time.monotonic()
        try:
            while self.games < games:
                progress(self.play_batch(games), self.games / games)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self._save(progress)
                    saved_at = time.monotonic()
        finally:
            if self.games > first:
                self._save(progress)
            if self.games < games and self._checkpoint.exists():
                print(f"The same command goes on from {self._checkpoint}", file=sys.stderr)

    def _save(self, progress: Progress) -> None:
        try:
            with replacing(self._checkpoint) as draft, draft.open("wb") as file:
                np.savez(file, **self.state())
        except OSError as error:
            progress(f"Cannot keep a checkpoint in {self._checkpoint.parent}: {error.strerror}", 0)
