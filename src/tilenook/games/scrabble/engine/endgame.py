"""Solving an endgame, where both racks are known: deeper and deeper until the value is proven."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilenook.core.language import N_
from tilenook.games.scrabble.engine.alphabeta import TT_ENTRY, search
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import HIGHEST, LEVELS, LOWEST, MAX_PLAYS, KernelRecord
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.state import View
from tilenook.kernels import reporting

DEPTHS = 2, 3, 4, 6, 9, 14, LEVELS - 2
"""In turns. The first is searched at any cost, and the last is longer than any endgame."""
_ANY = LOWEST // 2, HIGHEST // 2
_TT_ENTRIES = 1_000_000
_FIRST_SHARE = 0.85
"""Of a budget, for the best move. The rest is for those that follow it in a ranking."""


class Solution(NamedTuple):
    play: KernelRecord
    spread: int
    """The mover's, at the end of the game."""
    exact: bool


def is_endgame(view: View) -> bool:
    return len(view.scores) == 2 and view.bag == 0 and view.rack_known


class Solver:
    """Solves the position that is set out. Its answers share what they learn."""

    def __init__(self, position: KernelPosition, node_budget: NodeBudget) -> None:
        self._position, self._node_budget = position, node_budget
        view = position.view
        self._lead = view.scores[view.seat] - view.scores[1 - view.seat]
        self._known = np.zeros(
            1 << int(min(_TT_ENTRIES, 2 * node_budget.nodes)).bit_length(), TT_ENTRY
        )
        self.moves = np.append(position.placements(), position.idle(""))
        """Best first by static value, and then the pass."""
        with reporting(node_budget.progress, search):
            search(position.array, position.lexicon, self._known, 0)

    def ranked(self, *, avoid_slurs: bool, until: float = _FIRST_SHARE) -> Iterator[Solution]:
        """The best move, then the best of the rest, and so on."""
        moves = self.moves
        while len(moves):
            solution, moves = self._solve(moves, until)
            if not (
                avoid_slurs and makes_slur(self._position, self._position.move_of(solution.play))
            ):
                yield solution
            moves, until = moves[1:], 1

    def value_of(self, play: KernelRecord) -> Solution:
        return self._solve(np.array([play]), 1)[0]

    def played_out(self, play: KernelRecord) -> Solution:
        """The result if both players finish by static value. It is found at any cost."""
        self._search(np.array([play]), DEPTHS[0], 1)
        return self._solution(play)

    def spread_after(
        self, play: KernelRecord, depth: int, until: float, *, sign_only: bool = False
    ) -> Solution | None:
        """One search of one move, or None if the budget ran out.

        With `sign_only`, a spread other than 0 may be nearer to 0 than the truth.
        """
        window = (-self._lead - 1, -self._lead + 1) if sign_only else _ANY
        finished = self._search(np.array([play]), depth, until, window)
        return self._solution(play) if finished else None

    def _solution(self, play: KernelRecord) -> Solution:
        frame = self._position.workspace["frames"][0]
        return Solution(play, self._lead + int(frame["best"]), bool(frame["proven"]))

    def _solve(self, moves: Plays, until: float) -> tuple[Solution, Plays]:
        """Also the moves, with the solution's first. The first move is searched at any cost."""
        frame, lead = self._position.workspace["frames"][0], self._lead
        for depth in DEPTHS:
            finished = self._search(moves, depth, until)
            if frame["best"] > LOWEST:
                exact = finished and bool(frame["proven"])
                solution = Solution(frame["best_play"].copy(), lead + int(frame["best"]), exact)
                moves = self._reordered(len(moves), int(frame["next"]), solution.play)
            if not finished or solution.exact:
                break
        return solution, moves

    def _search(
        self, moves: Plays, depth: int, until: float, window: tuple[int, int] = _ANY
    ) -> bool:
        workspace, lexicon = self._position.workspace, self._position.lexicon
        workspace["plays"][: len(moves)] = moves
        workspace["level"], workspace["frames"][0] = 0, np.zeros((), workspace["frames"].dtype)
        frame = workspace["frames"][0]
        (frame["alpha"], frame["beta"]), frame["best"] = window, LOWEST
        frame["depth"], frame["end"] = depth, len(moves)
        frame["listed"], frame["proven"] = True, len(moves) < MAX_PLAYS
        while True:
            nodes = self._node_budget.grant(N_("Solving the endgame"), until)
            if not nodes and (depth > DEPTHS[0] or frame["next"]):
                return False
            if search(
                self._position.array, lexicon, self._known, int(workspace["nodes"]) + max(1, nodes)
            ):
                return True

    def _reordered(self, count: int, searched: int, best: KernelRecord) -> Plays:
        """The best move, then the others by what the search made of them."""
        moves = self._position.workspace["plays"][:count].copy()
        same = (moves[name] == best[name] for name in ("word", "blanks", "line", "start", "used"))
        moves["value"][searched:] = LOWEST
        moves["value"][np.logical_and.reduce(list(same))] = HIGHEST
        return by_value(moves)
