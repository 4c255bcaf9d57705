"""Whether bots that go by a rating deserve it, and how their plays compare with people's.

`python -m benchmarks.strength scrabble` measures one game, and `people` only the comparison.
"""

import sys
from statistics import fmean

from benchmarks.measure import OUTSIDE_DATA, sample
from tilenook import BadInput, Dice, catalog, run_arena
from tilenook.core.strength import Strength
from tilenook.games.scrabble.board import Exchange, Play
from tilenook.games.scrabble.wordlists import everyday_vocabulary
from tilenook.store.files import read_game_file

SEED = 3005
GAP = 200
GAMES, GAMES_WITH_SEARCH = sample(800, 100), sample(100, 4)
PROGRAMS = {"Quackle", "Maven", "bot", "BestBot"}
COMPARED = "200", "600", "easy", "1200", "medium", "1800-common", "1800", "2000", "hard"


def pairs(ladder):
    """Bots that are a gap apart, from the weakest up; and named ones against their own rating."""
    ratings, hard = ladder.ratings(), ladder.bots["hard"]
    for low in *range(ratings[0], hard - GAP, GAP), hard - GAP:
        yield low + GAP, low
    if common := ladder.strongest_common:
        yield Strength(common, is_common=True), common - GAP
        yield from ((bot, ladder.bots[bot]) for bot in ("random", "greedy"))
    yield "best", ratings[-1] - GAP


def check_ladder(game, ladder):
    print(f"{game}, {ladder.title}: 76% is due for a gap of {GAP}")
    for number, (high, low) in enumerate(pairs(ladder)):
        games = GAMES_WITH_SEARCH if (game, high) == ("scrabble", "best") else GAMES
        bots, seed = [str(high), str(low)], SEED + 100 * number
        (pair,) = run_arena(game, bots, games=games, seed=seed, jobs=1, **ladder.settings).pairs
        least, most = pair.win_rate_ci95
        wins = f"{pair.win_rate:.1%} ({least:.1%} to {most:.1%}) of {games}"
        print(f"  {high} against {low}: {wins}", flush=True)


def peoples_turns():
    """Each different turn at which a person's whole rack is known, with what they did."""
    turns = {}
    for path in sorted((OUTSIDE_DATA / "gcg").glob("*.gcg")):
        try:
            match = read_game_file(path, {})
        except BadInput:  # It is in another language.
            continue
        for step in match.steps():
            view, name = step.before, match.header.players[step.seat].name
            if view.rack_known and not view.must_answer and name not in PROGRAMS:
                move = match.rules.read_move(step.move)
                if isinstance(move, Play | Exchange):
                    turns[view.board, view.rack] = view, move
    return list(turns.values())


def describe(who, rules, turns):
    plays = [(move, rules.score(view.board, move)) for view, move in turns if type(move) is Play]
    words, everyday = [scored.words[0] for _, scored in plays], everyday_vocabulary(rules.lexicon)
    print(
        f"{who:12} {sum(scored.score for _, scored in plays) / len(turns):5.1f} points a turn, "
        f"{fmean(len(move.tiles) for move, _ in plays):.1f} tiles, "
        f"{fmean(map(len, words)):.1f} letters, "
        f"{fmean(len(move.tiles) == 7 for move, _ in plays):5.1%} bingos, "
        f"{fmean(word in everyday for word in words):4.0%} everyday, "
        f"{fmean(type(move) is Exchange for _, move in turns):4.1%} exchanges"
    )


def compare_with_people():
    """The bots are given the very boards and racks that the people had."""
    if not OUTSIDE_DATA.is_dir():
        print("People's games are absent, so nothing is compared with them.")
        return
    rules, turns = catalog.make_rules("scrabble", {}), peoples_turns()
    engine = catalog.make_engine(rules)
    print(f"{len(turns)} turns")
    describe("People", rules, turns)
    for bot in COMPARED:
        tries = enumerate(turns * 5)
        describe(bot, rules, [(view, engine.choose(view, bot, Dice(n))) for n, (view, _) in tries])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["scrabble", "battleship", "people"]:
        if part == "people":
            compare_with_people()
            continue
        for ladder in catalog.spec(part).scoring.measures().LADDERS:
            check_ladder(part, ladder)
