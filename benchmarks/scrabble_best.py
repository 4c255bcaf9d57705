"""`best` against `hard` on ENABLE, at a small part of its usual budget, on every core."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import fmean

from benchmarks.measure import mean_and_interval, yardstick
from benchmarks.scrabble import GAME, play, share_won
from tilenook import catalog
from tilenook.core.engine import Budget

PAIRS = 500
BUDGET = Budget(nodes=8000)


@cache
def engine():
    return catalog.make_engine(GAME)


def play_pair(seed):
    """The percent of two seat-swapped games that `best` won, its mean spread, and CPU seconds."""
    started, wins, spreads = time.process_time(), [], []
    for seat, bots in enumerate([("best", "hard"), ("hard", "best")]):
        scores = play(engine(), seed, bots, BUDGET).outcome.scores
        wins.append(100 * share_won(scores, seat))
        spreads.append(scores[seat] - scores[1 - seat])
    return fmean(wins), fmean(spreads), (time.process_time() - started) / 2


if __name__ == "__main__":
    engine().warm_up()
    print(f"Yardstick: {yardstick():.2f} s")
    with ProcessPoolExecutor() as processes:
        wins, spreads, seconds = zip(*processes.map(play_pair, range(PAIRS)), strict=True)
    print(f"{BUDGET.nodes:,} nodes a move, {fmean(seconds):.2f} CPU seconds a game; n is in pairs")
    print(f"best against hard: wins {mean_and_interval(wins, 1)} percent")
    print(f"Spread: {mean_and_interval(spreads, 1)}")
