"""`best` against `hard`, and against version 1.1's `best`, in pairs of games with seats swapped."""

import os
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import fmean

from benchmarks.measure import mean_and_interval, play_seeds, results_file, sample, second_release
from benchmarks.scrabble import GAME, share_won
from tilenook import catalog
from tilenook.core.record import Player
from tilenook.games.scrabble import engine as package
from tilenook.games.scrabble.notation import Position, write_position

PAIRS = {"hard": sample(500, 20), "1.1": sample(1_000, 10)}
EARLIER_BEST = """
import sys, time
from tilenook import catalog
from tilenook.core.chance import Dice
rules = catalog.make_rules("scrabble", {"lexicon": "enable"})
(engine := catalog.make_engine(rules)).warm_up()
for number, line in enumerate(sys.stdin):
    started = time.process_time()
    move = engine.choose(rules.read_position(line.strip()), "best", Dice(number))
    print(time.process_time() - started, rules.write_move(move), flush=True)
"""


@cache
def engine():
    made = catalog.make_engine(GAME)
    made.warm_up()
    return made


@cache
def earlier_engine():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-c", EARLIER_BEST], env=os.environ | second_release(), **pipes
    )


def timed_move(bot, match):
    if bot == "1.1":
        view = match.view()
        scores = view.scores[view.seat], view.scores[1 - view.seat]
        position = Position(view.board, (view.rack, ""), scores, view.scoreless)
        print(write_position(position, GAME.tiles), file=earlier_engine().stdin, flush=True)
        seconds, move = earlier_engine().stdout.readline().strip().split(" ", 1)
        return GAME.read_move(move), float(seconds)
    player, started = engine(), time.process_time()
    move = player.choose(match.view(), bot, match.dice(match.turn))
    return move, time.process_time() - started


def play_pair(rival, seed):
    """The percent of two games that `best` won, its mean spread, and each one's seconds a move."""
    wins, spreads, seconds = [], [], {"best": [], rival: []}
    for seat, bots in enumerate([("best", rival), (rival, "best")]):
        match = catalog.new_match(GAME, [Player(bot) for bot in bots], seed)
        while not match.finished:
            move, took = timed_move(bot := bots[match.turn], match)
            seconds[bot].append(took)
            match.play(move)
        scores = match.outcome.scores
        wins.append(100 * share_won(scores, seat))
        spreads.append(scores[seat] - scores[1 - seat])
    return fmean(wins), fmean(spreads), *map(fmean, seconds.values())


if __name__ == "__main__":
    engine(), second_release()
    for rival in sys.argv[1:] or PAIRS:
        kept = results_file(f"scrabble-best-{rival}.jsonl", Path(package.__file__).parent)
        pairs = play_seeds(partial(play_pair, rival), range(PAIRS[rival]), kept)
        wins, spreads, ours, theirs = zip(*pairs, strict=True)
        print(f"best against {rival}: wins {mean_and_interval(wins, 1)} percent; n is in pairs")
        print(f"  Spread: {mean_and_interval(spreads, 1)}")
        print(f"  CPU seconds a move: {fmean(ours):.2f} against {fmean(theirs):.2f}")
