"""The few moves that are worth simulating."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import PLAY, POINT, RACK
from tilenook.games.scrabble.engine.evaluation import learned_values
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.engine.scoreless import can_end, ending_chances
from tilenook.games.scrabble.engine.winning import Numbers, is_late, winning_chance

# How many moves at most, and how many points of learned value they may be behind. The emptier
# the bag, the less that value says.
_EARLY, _LATE, _LAST = (10, 10), (12, 20), (24, 35)
_LEADING, _LEADING_LATE = 50, 100
"""Of the best by static value, which the evaluation then puts in order."""
_PLAYS_AT_THE_END = 20
_EXCHANGES_AT_THE_END = 4


class Leading(NamedTuple):
    """Moves in the order of their learned values."""

    plays: Plays
    values: Numbers
    close: int
    """How many of the first are worth simulating."""


def leading_moves(position: KernelPosition, *, avoid_slurs: bool) -> Leading:
    plays, view = _best_by_static_value(position, avoid_slurs), position.view
    values = learned_values(position, plays)
    order = np.argsort(-values, kind="stable")
    count, margin = _LAST if view.bag <= RACK else _LATE if is_late(view) else _EARLY
    if view.shown or len(view.scores) > 2:  # The evaluation knows of neither.
        count, margin = (2 * each for each in (_LAST if view.shown else (count, margin)))
    close = len(plays) if can_end(view) else min(count, (values >= values.max() - margin).sum())
    return Leading(plays[order], values[order], int(close))


def _best_by_static_value(position: KernelPosition, avoid_slurs: bool) -> Plays:
    """A pass comes in if there is nothing else, or if scoreless turns are about to end the game."""

    def first(count: int, plays: Plays) -> Plays:
        allowed = (
            play
            for play in by_value(plays)
            if not (avoid_slurs and makes_slur(position, position.move_of(play)))
        )
        return np.array(list(islice(allowed, count)), PLAY)

    placements, exchanges = position.placements(), position.exchanges()
    passing = np.array([position.idle("")], PLAY)
    if can_end(position.view):
        exchanges = by_value(exchanges)
        ends, wins = ending_chances(position, exchanges).T
        hopes = wins + (1 - ends) * winning_chance(position.view, exchanges["value"] / POINT)
        exchanges = exchanges[np.argsort(-hopes, kind="stable")[:_EXCHANGES_AT_THE_END]]
        return by_value(np.concatenate([passing, first(_PLAYS_AT_THE_END, placements), exchanges]))
    count = _LEADING_LATE if is_late(position.view) else _LEADING
    moves = first(count, np.append(placements, exchanges))
    return moves if len(moves) else passing
