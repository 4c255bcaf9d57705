"""With two to four tiles in the bag: what solving adds to simulating, in the chance of winning.

The positions are undecided ones of `hard` against itself. Where the two choose differently, both
moves are played on with the same deals: by a quick `best` until the bag is empty, and then by a
search for who wins that is deeper than either's.
"""

import time
from collections import defaultdict
from itertools import chain
from statistics import fmean
from unittest.mock import patch

from benchmarks.measure import mean_and_interval, sample
from benchmarks.scrabble import GAME, play, share_won
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget, no_progress
from tilenook.games.scrabble.engine import engine as module
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.endgame import Solver
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.winning import lead, result

POSITIONS, DEALS, FIRST_SEED = sample(100, 10), 60, 34_000
QUICK, DEEP = Budget(nodes=2_000), Budget(nodes=15_000)


def chance_of_mover(position, view):
    position.load(view)
    solver = Solver(position, NodeBudget(position.workspace, DEEP, 0, no_progress))
    ahead, frame = lead(view), position.workspace["frames"][0]
    for depth in 2, 4, 8:
        if not solver._search(solver.moves, depth, 1, (-ahead - 1, -ahead + 1)) and depth > 2:
            break
        spread = ahead + frame["best"]
        if frame["proven"]:
            break
    return result(spread)


def played_on(engine, position, view, move, deal):
    state = GAME.sample_state(view, Dice(deal))
    while True:
        state = GAME.apply(state, move)
        while event := GAME.roll(state, Dice(deal)):
            state = GAME.apply_chance(state, event)
        if state.over:
            return share_won(state.scores, view.seat)
        if not (later := GAME.view(state, state.mover)).bag:
            chance = chance_of_mover(position, later)
            return chance if later.seat == view.seat else 1 - chance
        move = engine.choose(later, "best", Dice(deal), QUICK)


def undecided(engine):
    for seed in range(FIRST_SEED, FIRST_SEED + 100 * POSITIONS):
        for step in play(engine, seed, ["hard"] * 2).steps():
            if 2 <= (view := step.before).bag <= 4:
                if 0.1 < engine.rank(view, Budget(nodes=1)).moves[0].win < 0.9:
                    yield view
                break


def main():
    engine, position = catalog.make_engine(GAME), KernelPosition(GAME, no_progress)
    engine.warm_up()
    gains, seconds = defaultdict(list), defaultdict(list)
    for _, view in zip(range(POSITIONS), undecided(engine), strict=False):
        moves = []
        for name, solves in ("solving", module.has_few_tiles), ("simulating", lambda _: False):
            with patch.object(module, "has_few_tiles", solves):
                started = time.process_time()
                moves.append(engine.choose(view, "best", Dice(0)))
                seconds[name].append(time.process_time() - started)
        solved, simulated = (
            fmean(played_on(engine, position, view, move, deal) for deal in range(DEALS))
            if moves[0] != moves[1]
            else 0
            for move in moves
        )
        gains[view.bag].append(100 * (solved - simulated))
    for name, each in [*sorted(gains.items()), ("Any", [*chain(*gains.values())])]:
        print(f"{name} in the bag: solving adds {mean_and_interval(each, 1)} points of chance")
    print("CPU seconds a move:", {name: round(fmean(each), 2) for name, each in seconds.items()})


if __name__ == "__main__":
    main()
