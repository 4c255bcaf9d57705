"""How fast games are reviewed, and whether accuracy follows strength.

`python -m benchmarks.coach N` measures accuracy over N games instead of 20.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median

from benchmarks.measure import mean_and_interval
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.core.engine import USUAL, AnyEngine, Budget
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player, write_record
from tilenook.core.rules import AnyRules

BOTS = ("random", "easy", "medium", "best")
PAIRS = (("random", "easy"), ("medium", "best"))
"""A game of two gives two accuracies, which halves the time."""
SCRABBLE_NODES = 15_000
"""For `best`, whose usual budget would take most of the run. Judging has its usual budget."""
TIMED = {"2048": ("medium",), "scrabble": ("medium", "hard"), "battleship": ("medium", "hard")}
TIMED_GAMES = 3
MAX_TIMED_MOVES = 1000


@cache
def game_and_engine(name: str, rules: str = "") -> tuple[AnyRules, AnyEngine]:
    game = catalog.make_rules(name, {"rules": rules} if rules else {})
    return game, catalog.make_engine(game)


def play(name: str, bots: tuple[str, ...], seed: int, rules: str = "", most: int = -1) -> AnyMatch:
    game, engine = game_and_engine(name, rules)
    budget = Budget(nodes=SCRABBLE_NODES) if name == "scrabble" else USUAL
    match = catalog.new_match(game, [Player(bot, bot) for bot in bots], seed)
    while match.turn is not None and not match.finished and match.moves != most:
        match.play(engine.choose(match.view(), bots[match.turn], match.dice(match.turn), budget))
    return match


def command_seconds(record: Path, home: Path) -> float:
    command = [sys.executable, "-m", "tilenook", "review", str(record), "--json"]
    environment = {**os.environ, "TILENOOK_HOME": str(home)}
    started = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def speed(name: str, games: int) -> None:
    """Of the whole command, from start to exit. Playing the games has warmed the cache."""
    rules, most = ("classic", MAX_TIMED_MOVES) if name == "2048" else ("", -1)
    game_and_engine(name, rules)[1].warm_up()
    matches = [play(name, TIMED[name], seed, rules, most) for seed in range(games)]
    with tempfile.TemporaryDirectory() as folder:
        records = [Path(folder, f"{seed}.json") for seed in range(games)]
        for record, match in zip(records, matches, strict=True):
            record.write_text(write_record(match.record()), encoding="utf-8")
        fresh, kept = ([command_seconds(r, Path(folder)) for r in records] for _ in range(2))
    print(
        f"{name}, {matches[0].rules.variant}, {median(m.moves for m in matches):,.0f} moves: "
        f"{median(fresh):.2f} s (slowest {max(fresh):.2f}), and {median(kept):.2f} s once kept "
        f"(medians, n={games})",
        flush=True,
    )


def accuracies(name: str, bots: tuple[str, ...], seed: int) -> dict[str, float]:
    bots = bots[::-1] if seed % 2 else bots
    review = judge(play(name, bots, seed), game_and_engine(name)[1])
    return {bot: each.accuracy or 0 for bot, each in zip(bots, review.players, strict=True)}


def ladder(name: str, games: int, pool: ProcessPoolExecutor) -> None:
    tables = [(bot,) for bot in BOTS] if name == "2048" else PAIRS
    jobs = [pool.submit(accuracies, name, bots, seed) for bots in tables for seed in range(games)]
    by_bot = defaultdict(list)
    for job in jobs:
        for bot, accuracy in job.result().items():
            by_bot[bot].append(accuracy)
    smaller = f", with best at {SCRABBLE_NODES:,} nodes a move" if name == "scrabble" else ""
    print(f"{name}, {game_and_engine(name)[0].variant}{smaller}")
    for bot in BOTS:
        print(f"  {bot:<7} {mean_and_interval(by_bot[bot], 1)}", flush=True)


def main(games: int) -> None:
    print("Seconds for `tilenook review FILE --json`, with a warm cache")
    for name in catalog.GAMES:
        speed(name, min(games - 1, TIMED_GAMES))
    print("\nMean accuracy")
    with ProcessPoolExecutor() as pool:
        for name in catalog.GAMES:
            ladder(name, games, pool)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
