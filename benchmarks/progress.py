"""How far a rating's interval and a habit's trend can be trusted, and the cost of 10,000 games."""

import os
import random
import tempfile
import time
from functools import cache
from statistics import fmean, median

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.elo import chance_of_winning
from tilenook.core.engine import Budget
from tilenook.session.plan import Plan, new_match
from tilenook.stats.end_card import standing_rows
from tilenook.stats.habits import habit_trends
from tilenook.stats.overview import ladders, overview
from tilenook.stats.rating import rate_duels, rate_scores
from tilenook.store import Store
from tilenook.store.history import Duel
from tilenook.store.reviews import Assessment

PLAYERS, GAMES = 400, 10_000
luck = random.Random(1)


@cache
def engine_of(game):
    return catalog.make_engine(catalog.make_rules(game, {}))


def played(game, bots, seed):
    match = new_match(Plan(game, {}, bots[1:], seed=seed))
    engine = engine_of(game)
    while not match.finished:
        seat = match.turn
        match.play(engine.choose(match.view(), bots[seat], match.dice(seat), Budget(nodes=0)))
    return match


def duel_intervals():
    """Players of a known rating, who always take the suggested opponent."""
    ladder, found = ladders("scrabble")[0], {3: [], 10: [], 50: []}
    for _ in range(PLAYERS):
        true, bot, duels = luck.uniform(700, 2200), "1200", []
        while len(duels) < max(found):
            duels.append(Duel(bot, luck.random() < chance_of_winning(true, ladder.rating_of(bot))))
            bot = str((rating := rate_duels(ladder, duels)).match)
            found.get(len(duels), []).append((rating.low, true, rating.high))
    for games, trials in found.items():
        width = median(high - low for low, _, high in trials) / 2
        print(f"Elo from {games} games: ±{width:.0f}, holding the truth for {held(trials)}")


def score_intervals():
    scores = [played("2048", ("easy",), seed).outcome.scores[0] for seed in range(200)]
    for games in 3, 10, 20:
        samples = (luck.choices(scores, k=games) for _ in range(PLAYERS))
        ratings = (rate_scores(ladders("2048")[0], sample, "points") for sample in samples)
        trials = [(rating.low, fmean(scores), rating.high) for rating in ratings]
        print(f"2048's mean from {games} of easy's 200 games: holds the truth for {held(trials)}")


def held(trials):
    return f"{fmean(low <= true <= high for low, true, high in trials):.0%} (n={len(trials)})"


def habit_alarms():
    """Games of 15 moves, with a slip at one move in ten at first."""
    habits = catalog.spec("scrabble").coach.habits[:1]

    def game(chance):
        return Assessment(50, 15, {habits[0].code: sum(luck.random() < chance for _ in range(15))})

    for games in 6, 40:
        for later in 0.1, 0.025:
            chances = [later] * (games // 2) + [0.1] * (games // 2)
            trends = [habit_trends(habits, list(map(game, chances))) for _ in range(2000)]
            called = fmean(bool(each) and each[0].trend != "unclear" for each in trends)
            print(f"{games} games, 10% then {later:.1%}: called a change in {called:.0%} (n=2,000)")


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def many_games():
    store, match = Store(), played("scrabble", ("hard", "hard"), 1)
    review = {0: Assessment(80, 12, {"bingo": 1})}
    with store.database.writing():
        for _ in range(GAMES):
            match.header = replace(match.header, seed=catalog.new_seed(), tags={})
            last = store.games.add(match, [0]).id
            store.reviews.note_assessments(last, "everyday", review)
        page = median(cpu_seconds(lambda: overview(store, "scrabble")) for _ in range(5))
        card = median(
            cpu_seconds(lambda: standing_rows(store, "scrabble", last, [0])) for _ in range(5)
        )
        print(f"{GAMES:,} games of Scrabble: the page {page:.3f} CPU s, the card {card:.3f} (n=5)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = folder
        for trial in many_games, duel_intervals, score_intervals, habit_alarms:
            trial()
