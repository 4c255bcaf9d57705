"""Spending a budget. A node is one run of the move generator."""

import math
import time

from tilenook.core.engine import Budget, Progress
from tilenook.games.scrabble.engine.dtypes import Workspace

SLICE = 2000
"""Nodes between one look at the clock, or report, and the next."""


class NodeBudget:
    def __init__(
        self, workspace: Workspace, budget: Budget, usual_nodes: int, progress: Progress
    ) -> None:
        self.progress = progress
        self.timed = budget.seconds is not None
        self._workspace = workspace
        self._seconds = budget.seconds or 0.0
        self.nodes: float = math.inf if self.timed else usual_nodes
        if budget.nodes is not None:
            self.nodes = budget.nodes
        self._first_node = int(workspace["nodes"])
        self._started: float | None = None

    def share(self) -> float:
        """How much is spent. The clock starts when first asked, so as to leave out compiling."""
        spent = (int(self._workspace["nodes"]) - self._first_node) / max(1, self.nodes)
        if not self.timed:
            return spent
        self._started = self._started or time.monotonic()
        return max(spent, (time.monotonic() - self._started) / max(1e-9, self._seconds))

    def limit_to(self, more: int) -> None:
        """From here, allow so many nodes at most."""
        self.nodes = min(self.nodes, int(self._workspace["nodes"]) - self._first_node + more)

    def grant(self, activity: str, until: float = 1) -> int:
        """Report, and say how many nodes may come next: none once the share `until` is spent."""
        share = self.share()
        self.progress(activity, min(1, share / until))
        return 0 if share >= until else math.ceil(min(SLICE, (until - share) * max(1, self.nodes)))
