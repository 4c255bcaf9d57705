"""The few moves that are worth simulating."""

from itertools import islice

import numpy as np

from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import PLAY, POINT, RACK
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.engine.simulation import is_late

# How many moves at most, and how many points of static value they may be behind. The emptier
# the bag, the less static values say.
_EARLY = 12, 13
_LATE = 14, 22
_LAST = 48, 45
_LEADING = 50


def leading_moves(position: KernelPosition, *, avoid_slurs: bool) -> Plays:
    """The best placements and exchanges, in order. A pass comes in if there is nothing else."""
    moves = iter(by_value(np.append(position.placements(), position.exchanges())))
    if avoid_slurs:
        moves = (play for play in moves if not makes_slur(position, position.move_of(play)))
    return np.array(list(islice(moves, _LEADING)) or [position.idle("")], PLAY)


def shortlist(position: KernelPosition, moves: Plays) -> Plays:
    view = position.view
    count, margin = _LAST if view.bag <= RACK else _LATE if is_late(view) else _EARLY
    close: Plays = moves[:count][moves["value"][:count] >= moves["value"][0] - POINT * margin]
    return close
