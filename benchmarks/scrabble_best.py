"""`best` against `hard` on ENABLE, in pairs of games with the seats swapped.

Each pair is added to a file as it ends, so a run that is stopped goes on from there.
"""

import argparse
import hashlib
import json
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import fmean

from benchmarks.measure import mean_and_interval, yardstick
from benchmarks.scrabble import GAME, play, share_won
from tilenook import catalog
from tilenook.cache import cache_folder
from tilenook.core.engine import Budget
from tilenook.games.scrabble import engine as package


@cache
def engine():
    made = catalog.make_engine(GAME)
    made.warm_up()
    return made


def play_pair(nodes, seed):
    """The percent of two games that `best` won, its mean spread, and its moves and CPU seconds."""
    player, wins, spreads, moves = engine(), [], [], 0
    started = time.process_time()
    for seat, bots in enumerate([("best", "hard"), ("hard", "best")]):
        match = play(player, seed, bots, Budget(nodes=nodes))
        scores = match.outcome.scores
        wins.append(100 * share_won(scores, seat))
        spreads.append(scores[seat] - scores[1 - seat])
        moves += sum(turn.seat == seat for turn in match.view().history)
    seconds = time.process_time() - started
    return {
        "seed": seed,
        "wins": fmean(wins),
        "spread": fmean(spreads),
        "moves": moves,
        "seconds": seconds,
    }


def usual_file(nodes):
    """Named for the engine's source and tables, so that two versions' games are never mixed."""
    folder, digest = Path(package.__file__).parent, hashlib.sha256()
    for path in sorted([*folder.glob("*.py"), *folder.glob("data/*")]):
        digest.update(path.read_bytes())
    return cache_folder() / f"scrabble-best-{digest.hexdigest()[:12]}-{nodes or 'usual'}.jsonl"


def saved_pairs(path):
    """By seed. A line that was cut short is dropped."""
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.truncate(sum(len(line) + 1 for line in lines))
    return {pair["seed"]: pair for pair in map(json.loads, lines)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=500)
    parser.add_argument("--nodes", type=int, help="for each move; by default, the usual budget")
    parser.add_argument("--jobs", type=int, help="by default, every core")
    parser.add_argument("--file", type=Path, help="by default, one in the cache folder")
    asked = parser.parse_args()
    if asked.pairs < 2:
        parser.error("An interval needs at least 2 pairs.")
    path = asked.file or usual_file(asked.nodes)
    done = saved_pairs(path)
    print(f"{len(done):,} pairs are in {path}", flush=True)
    if seeds := [seed for seed in range(asked.pairs) if seed not in done]:
        engine()
        print(f"Yardstick: {yardstick():.2f} s", flush=True)
        with ProcessPoolExecutor(asked.jobs) as processes, path.open("a", newline="\n") as file:
            for pair in processes.map(partial(play_pair, asked.nodes), seeds):
                print(json.dumps(pair), file=file, flush=True)
                done[pair["seed"]] = pair
    wins, spreads, moves, seconds = (
        [done[seed][key] for seed in range(asked.pairs)]
        for key in ("wins", "spread", "moves", "seconds")
    )
    print(f"{sum(seconds) / sum(moves):.2f} CPU seconds for each move of best; n is in pairs")
    print(f"best against hard: wins {mean_and_interval(wins, 1)} percent")
    print(f"Spread: {mean_and_interval(spreads, 1)}")
