"""The bots' strength that ratings are anchored to, measured again and set beside what ships.

`python -m benchmarks.ratings scrabble` measures one game.
"""

import sys
from math import log10

from benchmarks.measure import FULL
from tilenook import catalog
from tilenook.arena.running import run_arena

SEED = 20
MEDIUM = 1500
GAMES = {
    ("2048", None): 400,
    ("2048", "classic"): 400,
    ("scrabble", None): 200,
    ("battleship", "classic"): 300,
    ("battleship", None): 100,
}
"""By game and rules, for each pair of bots, or for each bot that plays alone."""
SCRABBLE_BEST_BEATS_HARD = 0.624
"""What `scrabble_best` measures. A round robin with `best` in it would take hours."""
PLACED_OTHERWISE = {("scrabble", "best"), ("scrabble", "random"), ("battleship", "random")}
"""`random` wins too seldom here to be placed. Rated bots lead down to it: see `strength`."""


def measure(spec, ladder):
    bots = [bot for bot in ladder.bots if (spec.name, bot) not in PLACED_OTHERWISE]
    games = GAMES[spec.name, ladder.settings.get("rules")] // (1 if FULL else 10)
    results = run_arena(spec.name, bots, games=games, seed=SEED, jobs=1, **ladder.settings)
    print(f"\n{results}")
    if not spec.setup.opponent:
        return {bot.name: round(bot.mean) for bot in results.bots}
    elo = {bot.name: bot.elo for bot in results.bots}
    if "best" not in elo:
        odds = SCRABBLE_BEST_BEATS_HARD / (1 - SCRABBLE_BEST_BEATS_HARD)
        elo["best"] = elo["hard"] + 400 * log10(odds)
    return {bot: round(MEDIUM + rating - elo["medium"]) for bot, rating in elo.items()}


if __name__ == "__main__":
    for spec in map(catalog.spec, sys.argv[1:] or catalog.GAMES):
        for ladder in spec.scoring.measures().LADDERS:
            measured = measure(spec, ladder)
            print(f"Measured: {measured}\nShipped:  {ladder.bots}", flush=True)
