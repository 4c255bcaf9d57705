"""The Scrabble engine on ENABLE and one core: exactness, speed, the bots' scores and endgames."""

import time
from statistics import fmean, median

from benchmarks.measure import OUTSIDE_DATA, mean_and_interval, yardstick
from tilenook import catalog
from tilenook.core.engine import Budget, no_progress
from tilenook.core.record import Player
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.dtypes import HIGHEST, RACK
from tilenook.games.scrabble.engine.endgame import Solver
from tilenook.games.scrabble.engine.playout import list_plays
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.plays import legal_plays

GAME = catalog.make_rules("scrabble", {"lexicon": "enable"})
EVERY_PLAY = Budget(nodes=0)


def play(engine, seed, bots):
    """A game through the rules."""
    match = catalog.new_match(GAME, [Player(bot, bot) for bot in bots], seed)
    while not match.finished:
        match.play(engine.choose(match.view(), bots[match.turn], match.dice(match.turn)))
    return match


def share_won(scores, seat):
    """A draw is half a win."""
    return (1 + (scores[seat] > scores[1 - seat]) - (scores[seat] < scores[1 - seat])) / 2


def rows(name):
    path = OUTSIDE_DATA / name
    if not path.exists():
        print(f"Skipped: there is no {name}")
        return []
    return [line.split("\t") for line in path.read_text().splitlines()]


def exactness(engine):
    if positions := rows("movegen.tsv"):
        right = 0
        for position, *expected, _ in positions:
            moves = engine.rank(GAME.read_position(position), EVERY_PLAY).moves
            scores = [move.score for move in moves]
            right += [len(scores), sum(scores), max(scores, default=0)] == list(map(int, expected))
        print(f"Count, total and top score of all plays: {right} of {len(positions)} exact")
    views = [step.before for seed in (1, 2) for step in play(engine, seed, ["random"] * 2).steps()]
    same = sum(
        {rated.move for rated in engine.rank(view, EVERY_PLAY).moves}
        == set(map(GAME.write_move, legal_plays(view.board, view.rack, GAME.lexicon)))
        for view in views
    )
    print(f"Equal to the reference generator: {same} of {len(views)} random positions")


def all_plays_a_second(position, views):
    """Cross-checks are ready. Listing the slots, and scoring and valuing each play, are timed."""
    seconds, plays = 0.0, 0
    position.workspace["longest"] = RACK
    for view in views:
        position.load(view)
        started = time.process_time()
        end = list_plays(position.array, position.lexicon, 0, True, HIGHEST, 0)
        seconds += time.process_time() - started
        plays += end - 1
    print(f"Listed {plays:,} plays in {seconds:.2f} s")
    return len(views) / seconds


def speed(engine):
    position = KernelPosition(GAME, no_progress)
    views = [GAME.read_position(line) for (line,) in rows("bench.cgp")]
    sticks, positions, games, scores = [], [], [], []
    for first in range(0, 6000, 2000):
        sticks.append(yardstick())
        if views:
            positions.append(all_plays_a_second(position, views))
        started = time.process_time()
        playouts = [engine.play_game(seed, ["hard"] * 2) for seed in range(first, first + 2000)]
        games.append(len(playouts) / (time.process_time() - started))
        scores += [fmean(playout.outcome.scores) for playout in playouts]
    stick = median(sticks)
    print(f"Yardstick: {stick:.2f} s (speeds are medians of 3 interleaved runs)")
    for name, rates in (f"All plays of {len(views):,} positions", positions), ("hard games", games):
        if rates:
            print(
                f"{name}: {median(rates):,.0f} a second, {median(rates) * stick:,.0f} a yardstick"
            )
    print(f"hard against itself: mean {mean_and_interval(scores, 1)}")


def strength(engine):
    pairs = [
        fmean(
            100 * share_won(engine.play_game(seed, bots).outcome.scores, bots.index("hard"))
            for bots in (["hard", "greedy"], ["greedy", "hard"])
        )
        for seed in range(2000)
    ]
    print(f"hard against greedy: wins {mean_and_interval(pairs, 1)} percent, n in swapped pairs")
    scores = [fmean(engine.play_game(seed, ["greedy"] * 2).outcome.scores) for seed in range(1000)]
    print(f"greedy against itself: mean {mean_and_interval(scores)}")
    for bot in "easy", "medium":
        scores = [fmean(play(engine, seed, [bot] * 2).outcome.scores) for seed in range(60)]
        print(f"{bot} against itself: mean {mean_and_interval(scores)}")


def endgames(engine):
    right, seconds = 0, []
    for position, spread, *_ in rows("endgames.tsv"):
        started = time.perf_counter()
        ranking = engine.rank(GAME.read_position(position))
        seconds.append(time.perf_counter() - started)
        right += ranking.exact and ranking.moves[0].value == int(spread)
    if seconds:
        print(f"Endgames: {right} of {len(seconds)} exact, the slowest in {max(seconds):.2f} s")


def hard_endgames(_):
    position, proven = KernelPosition(GAME, no_progress), []
    for (line,) in rows("hard-endgames.cgp"):
        position.load(GAME.read_position(line))
        node_budget = NodeBudget(position.workspace, Budget(seconds=2), 0, no_progress)
        proven.append(next(Solver(position, node_budget).ranked(avoid_slurs=False, until=1)).exact)
    if proven:
        print(f"Hard endgames: {sum(proven)} of {len(proven)} proven in 2 s each")


if __name__ == "__main__":
    engine = catalog.make_engine(GAME)
    engine.warm_up()
    engine.play_game(0, ["hard"] * 2)
    for part in exactness, speed, strength, endgames, hard_endgames:
        part(engine)
