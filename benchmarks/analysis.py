"""The analysis board's margins and waits, and how often a scoresheet's word finds its square."""

import time
from collections import Counter
from statistics import median
from unittest.mock import patch

from benchmarks.measure import OUTSIDE_DATA, sample
from benchmarks.scrabble import GAME, play
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.board import Play, fit
from tilenook.games.scrabble.scoresheet.plays import locate
from tilenook.games.scrabble.text import spelled
from tilenook.store.files import read_game

GAMES = sample(40, 4)


def timed(times, work, *arguments):
    started = time.process_time()
    result = work(*arguments)
    times.append(time.process_time() - started)
    return result


def gaps(comparison, best):
    values = {each.move: each.value for each in comparison.candidates}
    return {move: values[best] - value for move, value in values.items() if move != best}


def margins_and_waits():
    """A margin holds if a search five times as long, on other deals, finds the gap within it."""
    engine, held = catalog.make_engine(GAME), []
    engine.warm_up()
    times = {name: [] for name in ("Ranking", "Replies", "Five times as long", "Best line")}
    for seed in range(GAMES):
        views = [step.before for step in play(engine, seed, ("hard", "hard")).steps()]
        simulated = [each for each in views if each.bag]
        view = simulated[seed % len(simulated)]
        usual = timed(times["Ranking"], engine.compare, view, [])
        moves = [GAME.read_move(each.move) for each in usual.candidates]
        timed(times["Replies"], engine.explain, view, moves[0])
        with patch("tilenook.games.scrabble.coach.ranking._SEED", seed):
            longer = timed(times["Five times as long"], engine.compare, view, moves, 5)
        before, after = (gaps(each, usual.candidates[0].move) for each in (usual, longer))
        held += [
            abs(before[m] - after[m]) <= e for m, e in zip(before, usual.margins[1:], strict=True)
        ]
        for ending in [each for each in views if not each.bag][:1]:
            timed(times["Best line"], engine.explain, ending, engine.choose(ending, "hard", None))
    print(f"Margins that held: {sum(held)} of {len(held)}, in {GAMES} positions")
    for name, seconds in times.items():
        print(f"{name}: median {median(seconds):.2f} s, most {max(seconds):.2f} (n={len(seconds)})")


def squares_found():
    """Of the plays of real games, given only the word, its blanks and its score."""
    counts, times = Counter(), []
    for path in sorted((OUTSIDE_DATA / "gcg").glob("*.gcg")):
        if "polish" in path.name:  # No list here has its words.
            continue
        match = read_game(path.read_bytes(), path.name, {})
        for step in match.steps():
            if isinstance(made := match.rules.read_move(step.move), Play):
                board, turn = step.before.board, step.after.history[len(step.before.history)]
                try:
                    found = timed(times, locate, match.rules, board, spelled(turn), "", turn.score)
                    counts["right" if fit(board, found) == made else "wrong"] += 1
                except BadInput:
                    counts["asked"] += 1
    if times:
        print(f"Squares found: {dict(counts)}; median {1000 * median(times):.0f} ms")


if __name__ == "__main__":
    squares_found()
    margins_and_waits()
