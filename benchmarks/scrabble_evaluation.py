"""Choosing by the learned evaluation alone, against `hard`, in pairs of games with seats swapped.

Both play the endgame by static value. The seeds are not those of training.
"""

import sys
import time

import numpy as np

from benchmarks.measure import mean_and_interval, sample
from benchmarks.scrabble import share_won
from tilenook import catalog
from tilenook.core.engine import no_progress
from tilenook.games.scrabble.engine.evaluation import learned_values
from tilenook.games.scrabble.engine.evaluation_training import close_moves, shuffle_and_deal
from tilenook.games.scrabble.engine.playout import make_move, play_on
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.kernels import kernel

PAIRS = {
    "modern": sample(25_000, 500),
    "enable": sample(1_000, 100),
    "romanian": sample(1_000, 100),
}
FIRST_SEED = 2_000_000


@kernel
def make(array, lexicon, play):
    make_move(array[0], lexicon, 0, play)


def play(position, seed, seat):
    """The final scores, with the evaluation in this seat."""
    shuffle_and_deal(position, seed)
    state = position.workspace["states"][0]
    while not state["over"]:
        chooses = state["turn"] == seat and (bag := state["in_bag"])
        moves = close_moves(position, *((30, 35) if bag <= 14 else (12, 10))) if chooses else ()
        if len(moves):
            make(position.array, position.lexicon, moves[learned_values(position, moves).argmax()])
        else:
            play_on(position.array, position.lexicon, 0, 0b11, 1)
    return state["scores"][:2].tolist()


def match(name, pairs):
    position = KernelPosition(catalog.make_rules("scrabble", {"lexicon": name}), no_progress)
    play(position, 0, 0)
    started, results = time.process_time(), []
    for seed in range(FIRST_SEED, FIRST_SEED + pairs):
        games = [(play(position, seed, seat), seat) for seat in (0, 1)]
        each = [(100 * share_won(s, seat), s[seat] - s[1 - seat]) for s, seat in games]
        results.append(np.mean(each, axis=0).tolist())
    wins, spreads = zip(*results, strict=True)
    print(f"{name}: wins {mean_and_interval(wins, 1)} percent, by {mean_and_interval(spreads, 1)}")
    print(f"  {500 * (time.process_time() - started) / pairs:.1f} CPU ms a game; n is in pairs")


if __name__ == "__main__":
    for name in sys.argv[1:] or PAIRS:
        match(name, PAIRS[name])
