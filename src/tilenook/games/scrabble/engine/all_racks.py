"""Every rack of a tile set, and the leaves that follow from what the racks are worth."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.dtypes import LEAVE_KINDS, LEAVE_TABLE, POINT, RACK, Workspace
from tilenook.games.scrabble.engine.learning import average_over_draws
from tilenook.games.scrabble.engine.leaves import RANK_STEPS

Points = NDArray[np.float32]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class AllRacks:
    """A rack's number is its place in `by_size[RACK]`, which is in the order of the leave table."""

    def __init__(self, counts: list[int], workspace: Workspace) -> None:
        self._counts = np.pad(counts, (0, LEAVE_KINDS - len(counts)))
        self.by_size = [np.zeros((1, 0), np.uint8)]
        for size in range(RACK):
            starts = [self.by_size[-1][: comb(top + size, size)] for top in range(LEAVE_KINDS)]
            grown = [np.insert(start, size, top, axis=1) for top, start in enumerate(starts)]
            self.by_size.append(np.concatenate(grown))
        self._possible = np.concatenate([self._ways(each) > 0 for each in self.by_size[:RACK]])
        racks = self.by_size[RACK]
        # Trying racks by the root of their chance gives the least error, weighted by chance.
        self._cumulative = np.cumsum(np.sqrt(self._ways(racks)), dtype=np.float64)
        self.guess: Points = np.zeros(len(racks), np.float32)
        """Each rack's worth before any learning: the estimate that other tile sets use."""
        for at in range(RACK):
            self.guess += workspace["singles"][racks[:, at]] / POINT
            for before in range(at):
                self.guess += workspace["pairs"][racks[:, before], racks[:, at]] / POINT

    def for_trials(self, first: int, count: int) -> NDArray[np.intp]:
        """The rack of each trial. Steps of the golden ratio spread any run of them evenly."""
        shares = np.arange(first + 1, first + count + 1, dtype=np.uint64) * _GOLDEN / 2.0**64
        return np.asarray(np.searchsorted(self._cumulative, shares * self._cumulative[-1]))

    def leaves(self, rack_worths: Points) -> Points:
        """A leave is worth the mean of the racks that it can become, less that of all racks."""
        worths = np.concatenate([np.zeros(LEAVE_TABLE, np.float32), rack_worths])
        first = LEAVE_TABLE
        for leaves in reversed(self.by_size[:RACK]):
            first -= len(leaves)
            average_over_draws(leaves, first, self._counts, RANK_STEPS, worths)
        state: Points = (worths[:LEAVE_TABLE] - worths[0]) * self._possible
        return state

    def _ways(self, racks: NDArray[np.uint8]) -> Points:
        """In how many ways each can be drawn from the full bag."""
        ways, twins = np.ones(len(racks), np.float32), np.zeros(len(racks), np.int8)
        for at in range(racks.shape[1]):
            if at:
                twins = (twins + 1) * (racks[:, at] == racks[:, at - 1])
            ways *= np.maximum(0, self._counts[racks[:, at]] - twins) / (twins + 1)
        return ways
