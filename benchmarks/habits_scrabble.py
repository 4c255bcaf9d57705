"""Model players of Scrabble, for `benchmarks.habits`. They know the everyday words.

A sound one takes the move whose score and leave are worth most. A habit bars some moves, or makes
it blind to what a tile is worth. They use the engine's list of moves, and nothing of the coach's.
"""

from collections.abc import Collection
from functools import cache

import numpy as np

from benchmarks.habits import Played
from tilenook import catalog
from tilenook.core.advice import Appraisal
from tilenook.core.engine import no_progress
from tilenook.core.record import Player
from tilenook.games.scrabble.board import PREMIUMS, Pass, Play
from tilenook.games.scrabble.engine.dtypes import POINT
from tilenook.games.scrabble.engine.position import KernelPosition, by_value
from tilenook.games.scrabble.wordlists import everyday_part

LEVEL = "everyday"
HABITS = "premium", "blank", "bingo", "parallel", "s", "exchange", "turn"
MIXES = ("premium", "blank", "s"), ("bingo", "s", "exchange"), ("parallel", "blank", "exchange")
GAMES, PLAYOUTS = 30, 80
HARM = 5
"""A habit has cost something in a game if it gave up this many points of score and leave."""
_WORTH_A_TURN = 25
"""One who gives up turns exchanges whenever no play scores this much, but never twice running."""
_WORTH = {"blank": ("?", 25), "s": ("S", 10)}
"""A spendthrift takes the tile to be worth this much less than it is."""


@cache
def _rules():
    return catalog.make_rules("scrabble", {"lexicon": "modern"})


@cache
def _position() -> KernelPosition:
    rules = _rules()
    return KernelPosition(rules, no_progress, lexicon=everyday_part(rules.lexicon, rules.tiles))


class _FirstSeatOnly:
    """The engine, spared the other seat and the luck, on which no lesson depends."""

    def __init__(self) -> None:
        self.engine = catalog.make_engine(_rules())
        self.level_for = self.engine.level_for

    def appraise(self, before, move, after, level) -> Appraisal:
        if before.seat:
            return Appraisal(None, 0, 0, None, 0, 0)
        return self.engine.appraise(before, move, None, level)


engine = cache(_FirstSeatOnly)


def _barred_by(habits: Collection[str], view, move, top_score: int) -> set[str]:
    if not isinstance(move, Play):
        return {"exchange"}.intersection(habits if top_score else ())
    has_rested = any(turn.exchanged for turn in view.history[-2:-1])
    bars = {
        "premium": lambda: any(PREMIUMS[row][column] == "=" for row, column in move.placement),
        "bingo": lambda: len(move.tiles) == 7,
        "parallel": lambda: len(_rules().score(view.board, move).words) > 1,
        "turn": lambda: top_score < _WORTH_A_TURN and view.bag > 14 and not has_rested,
    }
    return {habit for habit in habits if habit in bars and bars[habit]()}


def _choose(habits: Collection[str], view) -> tuple[object, float]:
    """The move, and what it gives up."""
    (position := _position()).load(view)
    if not habits:
        return position.move_of(position.best()), 0
    plays = np.append(position.placements(), position.exchanges())
    if not len(plays):
        return Pass(), 0
    seen, top_score = plays.copy(), plays["score"].max()
    for tile, points in (_WORTH[habit] for habit in habits if habit in _WORTH and view.bag):
        spent = {used: position.tiles_of(used).count(tile) for used in set(plays["used"].tolist())}
        counts = np.array([spent[used] for used in plays["used"].tolist()]) * (plays["length"] > 0)
        seen["value"] += POINT * points * counts
    for at in np.argsort(-seen["value"], kind="stable"):
        if not _barred_by(habits, view, move := position.move_of(plays[at]), top_score):
            return move, (plays["value"].max() - plays["value"][at]) / POINT
    return position.move_of(by_value(plays)[0]), 0


def _new_match(seed: int):
    return catalog.new_match(_rules(), [Player("Model"), Player("Sound")], seed)


def play(habits: Collection[str], seed: int) -> Played:
    match, lost = _new_match(seed), 0.0
    while not match.finished:
        move, loss = _choose(() if match.turn else habits, match.view())
        match.play(move)
        lost += loss
    return Played(match, habits if lost >= HARM else ())


def result(habits: Collection[str], seed: int) -> float:
    own, other = play(habits, seed).match.outcome.scores
    return own - other


def follow_hints(seed: int):
    match = _new_match(seed)
    while not match.finished:
        view = match.view()
        match.play(_choose((), view)[0] if match.turn else engine().engine.hint(view, LEVEL).move)
    return match
