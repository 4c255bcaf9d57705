"""`best` against `hard` on ENABLE, in pairs of games with the seats swapped."""

import time
from functools import cache
from pathlib import Path
from statistics import fmean

from benchmarks.measure import mean_and_interval, play_seeds, results_file, sample
from benchmarks.scrabble import GAME, play, share_won
from tilenook import catalog
from tilenook.games.scrabble import engine as package

PAIRS = sample(500, 20)


@cache
def engine():
    made = catalog.make_engine(GAME)
    made.warm_up()
    return made


def play_pair(seed):
    """The percent of two games that `best` won, its mean spread, and its moves and CPU seconds."""
    player, wins, spreads, moves = engine(), [], [], 0
    started = time.process_time()
    for seat, bots in enumerate([("best", "hard"), ("hard", "best")]):
        match = play(player, seed, bots)
        scores = match.outcome.scores
        wins.append(100 * share_won(scores, seat))
        spreads.append(scores[seat] - scores[1 - seat])
        moves += sum(turn.seat == seat for turn in match.view().history)
    return fmean(wins), fmean(spreads), moves, time.process_time() - started


if __name__ == "__main__":
    engine()
    kept = results_file("scrabble-best.jsonl", Path(package.__file__).parent)
    wins, spreads, moves, seconds = zip(*play_seeds(play_pair, range(PAIRS), kept), strict=True)
    print(f"{sum(seconds) / sum(moves):.2f} CPU seconds for each move of best; n is in pairs")
    print(f"best against hard: wins {mean_and_interval(wins, 1)} percent")
    print(f"Spread: {mean_and_interval(spreads, 1)}")
