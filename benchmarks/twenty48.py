"""The strength and speed of the 2048 bots. Training draws its seeds from another stream.

`python -m benchmarks.twenty48 hard best` plays only those runs.
"""

import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import median

from benchmarks.measure import mean_and_interval, play_seeds, results_file, sample
from tilenook import catalog
from tilenook.core.engine import AnyEngine, Budget
from tilenook.core.record import Player
from tilenook.games.twenty48 import engine as package

FIRST_SEED = 1_000_000
RUNS = {
    "medium": ("classic", "medium", 1000),
    "course": ("course", "hard", sample(1000, 100)),
    "hard": ("classic", "hard", sample(300, 16)),
    "best": ("classic", "best", sample(150, 4)),
}


@cache
def engine_for(rules: str) -> AnyEngine:
    engine = catalog.make_engine(catalog.make_rules("2048", {"rules": rules}))
    engine.play_game(0, ["hard"], Budget(1))
    return engine


def play(rules: str, bot: str, seed: int) -> tuple[int, int, int, float]:
    """The score, the largest tile, the moves and the CPU seconds."""
    engine, started = engine_for(rules), time.process_time()
    if game := engine.play_game(seed, [bot]):
        outcome, (moves,) = game.outcome, game.moves
    else:  # Only the plain rules can make 65536.
        match = catalog.new_match(catalog.make_rules("2048", {"rules": rules}), [Player(bot)], seed)
        started = time.process_time()
        while not match.finished:
            match.play(engine.choose(match.view(), bot, match.dice(0)))
        outcome, moves = match.outcome, match.moves
    return outcome.scores[0], outcome.max_tile, moves, time.process_time() - started


if __name__ == "__main__":
    for name in sys.argv[1:] or RUNS:
        rules, bot, games = RUNS[name]
        engine_for(rules)
        kept = results_file(f"2048-{name}.jsonl", Path(package.__file__).parent)
        played = play_seeds(partial(play, rules, bot), range(FIRST_SEED, FIRST_SEED + games), kept)
        scores, tiles, moves, seconds = zip(*played, strict=True)
        goals = (2048, 8192, 16384, 32768, 65536) if rules == "classic" else (2048,)
        reached = (f"{goal} in {sum(t >= goal for t in tiles) / games:.1%}" for goal in goals)
        print(
            f"{bot}, {rules}: mean {mean_and_interval(scores)}, median {median(scores):,.0f}, "
            f"{1000 * sum(seconds) / sum(moves):.4f} CPU ms a move; {', '.join(reached)}"
        )
