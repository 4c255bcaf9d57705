"""Solving an endgame, where both racks are known: deeper and deeper until the value is proven."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilenook.games.scrabble.engine.alphabeta import KNOWN, search
from tilenook.games.scrabble.engine.casual import is_rude
from tilenook.games.scrabble.engine.effort import Effort, announce
from tilenook.games.scrabble.engine.layout import HIGHEST, LEVELS, LOWEST, MOST_PLAYS, Record
from tilenook.games.scrabble.engine.position import Plays, Position, by_value
from tilenook.games.scrabble.rules import View

_KNOWN_POSITIONS = 1_000_000
_FIRST_SHARE = 0.85
"""Of a budget, for the best move. The rest is for those that follow it in a ranking."""


class Solution(NamedTuple):
    play: Record
    spread: int
    """The mover's, at the end of the game."""
    exact: bool


def is_endgame(view: View) -> bool:
    return len(view.scores) == 2 and view.bag == 0 and view.rack_known


class Solver:
    """For the position that is set out. Its answers share what they learn."""

    def __init__(self, position: Position, effort: Effort) -> None:
        self._position, self._effort = position, effort
        self._known = np.zeros(
            1 << int(min(_KNOWN_POSITIONS, 2 * effort.nodes)).bit_length(), KNOWN
        )
        self._moves = np.append(position.placements(), position.idle(""))
        self._moves["value"][-1] = LOWEST
        announce(search, effort.report)

    def ranked(self, *, polite: bool, until: float = _FIRST_SHARE) -> Iterator[Solution]:
        """The best move, then the best of the rest, and so on."""
        moves = self._moves
        while len(moves):
            solution, moves = self._solve(moves, until)
            if not (polite and is_rude(self._position, self._position.move_of(solution.play))):
                yield solution
            moves, until = moves[1:], 1

    def value_of(self, play: Record) -> Solution:
        return self._solve(np.array([play]), 1)[0]

    def _solve(self, moves: Plays, until: float) -> tuple[Solution, Plays]:
        """Also the moves, with the solution's first. The first move is searched at any cost."""
        view, frame = self._position.view, self._position.desk["frames"][0]
        lead = view.scores[view.seat] - view.scores[1 - view.seat]
        for depth in range(2, LEVELS):
            finished = self._search(moves, depth, until)
            if frame["best"] > LOWEST:
                exact = finished and bool(frame["proven"])
                solution = Solution(frame["best_play"].copy(), lead + int(frame["best"]), exact)
                moves = self._reordered(len(moves), int(frame["next"]), solution.play)
            if not finished or solution.exact:
                break
        return solution, moves

    def _search(self, moves: Plays, depth: int, until: float) -> bool:
        desk, lexicon = self._position.desk, self._position.lexicon
        desk["plays"][: len(moves)] = moves
        desk["level"], desk["frames"][0] = 0, np.zeros((), desk["frames"].dtype)
        frame = desk["frames"][0]
        frame["alpha"], frame["beta"], frame["best"] = LOWEST // 2, HIGHEST // 2, LOWEST
        frame["depth"], frame["end"] = depth, len(moves)
        frame["listed"], frame["proven"] = True, len(moves) < MOST_PLAYS
        while True:
            nodes = self._effort.grant("Solving the endgame", until)
            if not nodes and (depth > 2 or frame["next"]):
                return False
            if search(
                self._position.boxed, lexicon, self._known, int(desk["nodes"]) + max(1, nodes)
            ):
                return True

    def _reordered(self, count: int, searched: int, best: Record) -> Plays:
        """The best move, then the others by what the search made of them."""
        moves = self._position.desk["plays"][:count].copy()
        same = (moves[name] == best[name] for name in ("word", "blanks", "line", "start", "used"))
        moves["value"][searched:] = LOWEST
        moves["value"][np.logical_and.reduce(list(same))] = HIGHEST
        return by_value(moves)
