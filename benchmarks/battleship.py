"""The Battleship bots' shots and speed, the error of the chances, and the time of a review."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import numpy as np

from benchmarks.measure import FULL, mean_and_interval
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.core.match import Match
from tilenook.core.record import Event, Player, Record
from tilenook.games.battleship.engine.engine import NODES_TO_PLAY
from tilenook.games.battleship.notation import write_fleet

VARIANTS = {
    "classic": {"rules": "classic"},
    "course 20x20, one of each": {},
    "course 40x40, one of each": {"size": "40"},
    "course 40x40, twelve of each": {"size": "40", "pieces": "12,12,12,12,12"},
    "course 40x40, 64 pieces": {"size": "40", "pieces": "13,13,13,13,12"},
    "course 40x40, 64 pieces, no touching": {
        "size": "40",
        "pieces": "13,13,13,13,12",
        "no_touch": "yes",
    },
}
GAMES = dict(zip(VARIANTS, (3000, 3000, 300, 300, 5, 5), strict=True))
SMALL = list(VARIANTS)[:2]
SHARE = 1 if FULL else 0.1


@cache
def game_and_engine(variant):
    game = catalog.make_rules("battleship", VARIANTS[variant] | {"solo": "yes"})
    engine = catalog.make_engine(game)
    engine.warm_up()
    return game, engine


def play(variant, bot, seed, hider=None):
    """A solo game against the seed's random fleet or a bot's, and the seconds spent choosing."""
    game, engine = game_and_engine(variant)
    match = catalog.new_match(game, [Player(bot, bot)], seed)
    if hider:
        match = hidden_by(hider, variant, match)
    thinking = 0.0
    while not match.finished:
        view, dice, started = match.view(), match.dice(0), time.process_time()
        move = engine.choose(view, bot, dice)
        thinking += time.process_time() - started
        match.play(move)
    return match, thinking


def hidden_by(bot, variant, match):
    """The same match, against the fleet that this bot would place."""
    duel = catalog.new_match(
        catalog.make_rules("battleship", VARIANTS[variant]), [Player(bot)] * 2, match.header.seed
    )
    pieces = game_and_engine(variant)[1].choose(duel.view(), bot, duel.dice(1)).pieces
    fleet = Event(None, write_fleet(1, pieces, match.rules.options))
    return Match(match.rules, Record(header=match.header, events=(fleet,)))


def shots_and_seconds(variant, bot, hider, seed):
    match, thinking = play(variant, bot, seed, hider)
    return match.outcome.metric[0], thinking


def print_row(pool, variant, bot, games, hider=None):
    games = max(round(games * SHARE), 2)
    job = partial(shots_and_seconds, variant, bot, hider)
    shots, seconds = zip(*pool.map(job, range(games), chunksize=games // 50 + 1), strict=True)
    speed = f"{1000 * sum(seconds) / sum(shots):.2f} ms a shot"
    print(f"{variant:38} {bot:7} {mean_and_interval(shots, 1):26} {speed}", flush=True)
    return np.array(shots)


def errors(variant, bot):
    """The worst cell's error in points, wherever a long search can count every fleet."""
    engine, found = game_and_engine(variant)[1], []
    for seed in range(max(round(8 * SHARE), 1)):
        steps = list(play(variant, bot, seed)[0].steps())
        for step in steps[:: len(steps) // 20]:
            truth = engine.rank(step.before, Budget(nodes=4_000_000))
            if truth.exact:
                true = {rated.move: rated.value for rated in truth.moves}
                guesses = (engine.rank(step.before, Budget(n)) for n in (None, NODES_TO_PLAY))
                found.append([max(abs(r.value - true[r.move]) for r in g.moves) for g in guesses])
    usual, worst = 100 * np.percentile(found, [90, 100], axis=0)
    return (
        f"{variant:38} {bot:7} hints {usual[0]:.1f} / {worst[0]:.1f}, "
        f"bots and reviews {usual[1]:.1f} / {worst[1]:.1f} (n={len(found)})"
    )


def review(variant, bot):
    game, engine = game_and_engine(variant)
    steps = list(play(variant, bot, 0)[0].steps())
    started = time.process_time()
    for step in steps:
        engine.appraise(step.before, game.read_move(step.move), step.after)
    return f"{variant:38} {bot:7} {time.process_time() - started:.2f} s for {len(steps):,} shots"


def main():
    game_and_engine("classic")  # Compile once, before the workers start.
    with ProcessPoolExecutor(2) as pool:
        print("Mean shots to sink a random fleet, the same fleets for each bot")
        for variant, games in GAMES.items():
            for bot in ("random", "easy", "medium") if variant in SMALL else ():
                print_row(pool, variant, bot, 150)
            hard, best = (print_row(pool, variant, bot, games) for bot in ("hard", "best"))
            print(f"{variant:38} {'saved':7} {mean_and_interval((hard - best).tolist(), 1)}")
        print("\nMean shots to sink a fleet that best has hidden")
        for variant in SMALL:
            print_row(pool, variant, "hard", 400, hider="best")
        print("\nThe worst cell's error in points: in nine positions of ten / in the worst")
        print(*pool.map(errors, SMALL * 2, ["best"] * 2 + ["random"] * 2), sep="\n")
        print("\nJudging one player's whole game")
        reviewed = list(VARIANTS)[:4]
        print(*pool.map(review, reviewed * 2, ["best"] * 4 + ["random"] * 4), sep="\n")


if __name__ == "__main__":
    main()
