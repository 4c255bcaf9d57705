"""A year of daily puzzles: that each is fair and clear, how hard it is, and what it costs to make.

Each is checked apart from the search that made it. Any that fails is named, and the run fails.
"""

import sys
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from itertools import product
from statistics import fmean, median
from typing import Any

from benchmarks.measure import sample
from tilenook.coach.daily.solving import puzzle_of
from tilenook.games.battleship.pieces import Fire
from tilenook.games.scrabble import wordlists
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.puzzle import MIN_LEAD
from tilenook.games.twenty48.board import DIRECTIONS, largest, slide
from tilenook.games.twenty48.puzzle import MOVES

Cells = frozenset[tuple[int, int]]
Layouts = frozenset[tuple[Cells, ...]]


def check_2048(puzzle: Any) -> dict[str, float]:
    """By every series of moves."""
    ways = set()
    for moves in product(DIRECTIONS, repeat=MOVES):
        board = puzzle.board
        for move in moves:
            assert largest(board) < puzzle.target, "there is a shorter way"
            board = slide(board, move)[0]
        if largest(board) >= puzzle.target:
            ways.add(moves[:-1])
    assert ways == {puzzle.solution[:-1]}, "the answer is not the only way"
    assert puzzle.follow(puzzle.solution).result == "solved", "the answer fails"
    return {"tiles": sum(map(bool, sum(puzzle.board, ())))}


def check_scrabble(puzzle: Any) -> dict[str, float]:
    """By every play in the whole word list, from the position's text."""
    rules = puzzle.rules
    everyday = wordlists.everyday_vocabulary(rules.lexicon)
    view = rules.read_position(puzzle.position)
    plays = [rules.preview(view, p) for p in legal_plays(view.board, view.rack, rules.lexicon)]
    best, second, *_ = sorted((p.score for p in plays if everyday >= set(p.words)), reverse=True)
    assert best == puzzle.target, "the goal is not the best everyday score"
    assert best - second >= MIN_LEAD, "the answer is not clear"
    assert puzzle.follow([puzzle.best]).result == "solved", "the answer fails"
    return {"points": best, "lead": best - second, "tiles laid": len(puzzle.best.tiles)}


def check_battleship(puzzle: Any) -> dict[str, float]:
    """By a plain search over every layout that the map allows."""
    view = puzzle.follow([]).view
    water = set(view.untried)

    def places(length: int) -> list[Cells]:
        lines = (
            frozenset((r + n * down, c + n * (1 - down)) for n in range(length))
            for (r, c), down in product(water, (0, 1))
        )
        return [line for line in lines if line <= water]

    @cache
    def can_finish(layouts: Layouts, hits: Cells, misses: int) -> bool:
        if misses < 0 or len(layouts) == 1:
            return misses >= 0
        fleets = [first | second for first, second in layouts]
        sure = frozenset.intersection(*fleets) - hits
        cells = sorted(sure)[:1] or frozenset.union(*fleets) - hits
        return any(is_sound(layouts, hits, misses, cell) for cell in cells)

    def is_sound(layouts: Layouts, hits: Cells, misses: int, cell: tuple[int, int]) -> bool:
        groups: dict[int, set[tuple[Cells, ...]]] = {}
        for layout in layouts:
            ship = next((each for each in layout if cell in each), None)
            groups.setdefault(len(ship) * (ship <= hits | {cell}) if ship else -1, set()).add(
                layout
            )
        return all(
            can_finish(frozenset(group), hits if mark < 0 else hits | {cell}, misses - (mark < 0))
            for mark, group in sorted(groups.items())
        )

    afloat = [places(int(kind)) for kind, count in view.enemy_left.items() if count]
    layouts: Layouts = frozenset((a, b) for a, b in product(*afloat) if not a & b)
    misses = puzzle.par - view.enemy_hit_points
    assert can_finish(layouts, frozenset(), misses), "par is not sure"
    assert not can_finish(layouts, frozenset(), misses - 1), "par can be beaten"
    answer = puzzle.steps()[-1].view.shots[len(view.shots) :]
    assert len(answer) == puzzle.par, "the answer does not take par"
    assert puzzle.follow([Fire((s.cell,)) for s in answer]).result == "solved", "the answer fails"
    sound = sum(is_sound(layouts, frozenset(), misses, cell) for cell in water)
    return {"par": puzzle.par, "open cells": len(water), "right first shots": sound}


CHECKS: dict[str, Callable[[Any], dict[str, float]]] = {
    "2048": check_2048,
    "scrabble": check_scrabble,
    "battleship": check_battleship,
}


def main(days: int) -> None:
    failures = 0
    for game, language in [
        *((game, "en") for game in CHECKS),
        ("scrabble", "ro"),
        ("scrabble", "pt"),
    ]:
        seconds, facts, positions = [], [], set()
        for day in (date(2027, 1, 1) + timedelta(n) for n in range(days)):
            start = time.process_time()
            puzzle = puzzle_of(game, day, language)
            seconds.append(time.process_time() - start)
            positions.add(puzzle.position)
            try:
                facts.append(CHECKS[game](puzzle))
            except AssertionError as fault:
                failures += 1
                print(f"{game}, {language}, {day}: {fault}")
        means = (f"{name} {fmean(each[name] for each in facts):.1f}" for name in facts[0])
        print(
            f"{game}, {language}: {len(facts)} of {days} pass, and {len(positions)} differ. "
            f"Means: {', '.join(means)}. CPU seconds to make: median {median(seconds):.2f}, "
            f"first {seconds[0]:.2f}, most {max(seconds):.2f}",
            flush=True,
        )
    sys.exit(bool(failures))


if __name__ == "__main__":
    main(sample(365, 30))
