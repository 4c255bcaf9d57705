"""The strength and speed of the 2048 bots. Training draws its seeds from another stream."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import median

from benchmarks.measure import mean_and_interval
from tilenook import catalog
from tilenook.core.engine import AnyEngine, Budget

RUNS = {
    "medium": ("classic", "medium", 1000),
    "course": ("course", "hard", 1000),
    "hard": ("classic", "hard", 300),
    "best": ("classic", "best", 30),
}


@cache
def engine_for(rules: str) -> AnyEngine:
    engine = catalog.make_engine(catalog.make_rules("2048", {"rules": rules}))
    engine.play_game(0, ["hard"], Budget(1))
    return engine


def play(rules: str, bot: str, seed: int) -> tuple[int, int, int, float]:
    engine = engine_for(rules)
    started = time.process_time()
    game = engine.play_game(seed, [bot])
    return (
        game.outcome.scores[0],
        game.outcome.max_tile,
        game.moves[0],
        time.process_time() - started,
    )


if __name__ == "__main__":
    engine_for("classic")
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for name in sys.argv[1:] or RUNS:
            rules, bot, games = RUNS[name]
            played = pool.map(partial(play, rules, bot), range(1_000_000, 1_000_000 + games))
            scores, tiles, moves, seconds = zip(*played, strict=True)
            goals = (2048, 8192, 16384, 32768) if rules == "classic" else (2048,)
            reached = (f"{goal} in {sum(t >= goal for t in tiles) / games:.1%}" for goal in goals)
            print(
                f"{bot}, {rules}: mean {mean_and_interval(scores)}, median {median(scores):,.0f}, "
                f"{1000 * sum(seconds) / sum(moves):.4f} CPU ms a move; {', '.join(reached)}",
                flush=True,
            )
