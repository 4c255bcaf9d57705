"""With two to four tiles in the bag, solving the endgames that could change the choice.

A move that empties the bag leads to one endgame for each set of tiles that it may draw. All are
first played out by static value. Then the move that could be best has its closest one searched,
again and again. A move that leaves tiles in the bag keeps its simulated chance, since a search
would let both players see them.
"""

from collections import Counter
from itertools import combinations

import numpy as np

from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.endgame import Solver
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.scoreless import can_end
from tilenook.games.scrabble.engine.winning import (
    ALL_FOR_A_WIN,
    Numbers,
    chance_of_finish,
    in_points,
    results,
)

_MOST_TILES, _MOVES, _DEPTH = 4, 10, 3
_HOPE = 6
"""Points by which every endgame of a move may be better than its playout."""
_DECIDED = 45
"""A playout that ends further apart than this is not searched."""


def has_few_tiles(position: KernelPosition) -> bool:
    view = position.view
    is_plain = view.rack_known and not (position.most_to_exchange or can_end(view))
    return len(view.scores) == 2 and 1 < view.bag <= _MOST_TILES and is_plain


def solve_close_endings(
    position: KernelPosition, plays: Plays, values: Numbers, chances: Numbers, budget: NodeBudget
) -> tuple[Numbers, Numbers]:
    """Correct the simulated values and chances of some moves."""
    view, solver = position.view, Solver(position, budget)
    counted = Counter(map("".join, combinations(sorted(view.unplaced), view.bag)))
    bags, odds = list(counted), np.array(list(counted.values())) / counted.total()
    best = np.argsort(-values, kind="stable")[:_MOVES].tolist()
    numbers = [n for n in best if int(plays["used"][n]).bit_count() >= view.bag]
    if not numbers or budget.nodes < 50 * len(bags) * len(numbers):
        return values, chances
    spreads = np.zeros((len(numbers), len(bags)))
    for column, bag in enumerate(bags):
        position.put_in_bag(bag)
        spreads[:, column] = [solver.played_out(plays[n]).spread for n in numbers]
    wins, hopes = chance_of_finish(spreads), chance_of_finish(spreads + _HOPE)
    doubts = odds * wins * (1 - wins) * (abs(spreads) <= _DECIDED)
    while doubts[row := (hopes @ odds).argmax()].any():
        position.put_in_bag(bags[column := doubts[row].argmax()])
        if not (ending := solver.spread_after(plays[numbers[row]], _DEPTH, 1, sign_only=True)):
            break
        wins[row, column] = hopes[row, column] = results(ending.spread)
        doubts[row, column] = 0
    solved = chances.copy()
    solved[numbers] = wins @ odds
    values = values + in_points(
        0, solved - chances, np.clip(chances[best[0]], 0.05, 0.95), win=ALL_FOR_A_WIN
    )
    # The rest were behind these in the simulation, and nothing has shown otherwise.
    rest = np.isin(range(len(plays)), best, invert=True)
    values[rest] = np.minimum(values[rest], values[best].min())
    return values, solved
