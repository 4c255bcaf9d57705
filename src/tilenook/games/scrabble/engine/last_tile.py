"""Solving a position with one tile in the bag: each move is an endgame for each tile it may draw.

The move that wins most often is best. Proving who wins an endgame costs far less than finding by
how much, and a move is given up as soon as it has lost too many to catch the leader.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import KernelRecord
from tilenook.games.scrabble.engine.endgame import DEPTHS, Solution, Solver
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.winning import WIN, chance_of_finish, result

_PLAYED_OUT = 100
"""How many of the best static moves are played out, to decide the order of the search."""
_ROUNDS = (4, 8), (DEPTHS[-1], None)
"""The depth of each round of the search, and how many moves it takes."""


def is_last_tile(position: KernelPosition) -> bool:
    """The search knows no exchanges, so where the last tile can be exchanged it does not apply."""
    view = position.view
    is_last = view.bag == 1 and not position.most_to_exchange
    return len(view.scores) == 2 and is_last and view.rack_known


class Prospect:
    """A move, and what is known of its endgame after each draw."""

    def __init__(self, play: KernelRecord, draws: Counter[str]) -> None:
        self.play, self._draws = play, draws
        self.endings: dict[str, Solution] = {}
        """The best estimate of each one's final spread."""
        self.results: dict[str, float] = {}
        """1 for a win, 0.5 for a draw and 0 for a loss."""
        self.decided: set[str] = set()
        """The draws whose results are proven."""
        self.promise = 0.0
        """Its worth if both players finish by static value."""

    @property
    def wins(self) -> float:
        """The chance, from 0 to 1."""
        return self.mean(self.results)

    @property
    def spread(self) -> float:
        return self.mean({tile: ending.spread for tile, ending in self.endings.items()})

    @property
    def proven(self) -> bool:
        """Whether `wins` is."""
        return len(self.decided) == len(self._draws)

    @property
    def exact(self) -> bool:
        """Whether `spread` is."""
        return self.proven and all(ending.exact for ending in self.endings.values())

    def mean(self, by_tile: dict[str, float]) -> float:
        total = sum(count * by_tile[tile] for tile, count in self._draws.items())
        return total / self._draws.total()

    def note(self, tile: str, ending: Solution) -> None:
        self.results[tile] = result(ending.spread)
        if ending.exact:
            self.decided.add(tile)


class LastTileSolver:
    """Solves the position that is set out, as far as its budget goes."""

    def __init__(
        self, position: KernelPosition, node_budget: NodeBudget, *, avoid_slurs: bool
    ) -> None:
        self._position, self._solver = position, Solver(position, node_budget)
        self._draws = Counter(position.view.unplaced)
        self._avoid_slurs = avoid_slurs
        self.proven = False
        """Whether no move wins more often than the first that `ranked` gave."""

    def ranked(self, until: float = 1) -> list[Prospect]:
        """Best first."""
        moves = self._solver.moves
        # Only the first few are weighed at once, so the pass must not wait behind the rest.
        plays = np.insert(moves[:-1], min(len(moves) - 1, _PLAYED_OUT // 2), moves[-1])
        later = self._prospects(plays)
        found = sorted(islice(later, _PLAYED_OUT), key=lambda each: -each.promise)
        leader = found[0]
        with suppress(_OutOfNodes):
            for depth, count in _ROUNDS:
                self._decide(leader, depth, until, -1)
                for each in chain(found[:count], () if count else later):
                    if leader.wins == 1:
                        break
                    if each is not leader and self._decide(each, depth, until, leader.wins):
                        leader = each
            self.proven = True
        rest = sorted(found, key=lambda each: -min(each.wins, leader.wins))
        return [leader, *(each for each in rest if each is not leader)]

    def measure(self, play: KernelRecord) -> Prospect:
        """Any move, searched as fully as the rest of the budget allows."""
        prospect = self._played_out(play)
        with suppress(_OutOfNodes):
            for depth, _ in _ROUNDS:
                self._decide(prospect, depth, 1, -1)
        return prospect

    def find_spread(self, prospect: Prospect) -> bool:
        """Make its spread exact, if the budget allows."""
        for tile in self._draws:
            if not (ending := self._search(prospect, tile, DEPTHS[-1], 1, sign_only=False)):
                return False
            prospect.endings[tile] = ending
            prospect.note(tile, ending)
        return prospect.exact

    def _prospects(self, plays: Plays) -> Iterator[Prospect]:
        position = self._position
        for play in plays:
            if not (self._avoid_slurs and makes_slur(position, position.move_of(play))):
                yield self._played_out(play)

    def _played_out(self, play: KernelRecord) -> Prospect:
        prospect = Prospect(play, self._draws)
        for tile in self._draws:
            self._position.put_in_bag(tile)
            prospect.endings[tile] = self._solver.played_out(play)
            prospect.note(tile, prospect.endings[tile])
        wins = {tile: float(chance_of_finish(end.spread)) for tile, end in prospect.endings.items()}
        prospect.promise = prospect.spread + WIN * prospect.mean(wins)
        return prospect

    def _decide(self, prospect: Prospect, depth: int, until: float, to_beat: float) -> bool:
        """Whether it wins more often than `to_beat`. Its worst draws come first, to say no soon."""
        most = dict.fromkeys(self._draws, 1.0)
        for tile in sorted(self._draws, key=lambda tile: prospect.endings[tile].spread):
            if tile not in prospect.decided:
                if not (ending := self._search(prospect, tile, depth, until, sign_only=True)):
                    raise _OutOfNodes
                prospect.note(tile, ending)
            most[tile] = prospect.results[tile]
            if prospect.mean(most) <= to_beat:
                return False
        return True

    def _search(
        self, prospect: Prospect, tile: str, depth: int, until: float, *, sign_only: bool
    ) -> Solution | None:
        self._position.put_in_bag(tile)
        return self._solver.spread_after(prospect.play, depth, until, sign_only=sign_only)


class _OutOfNodes(Exception):
    pass
