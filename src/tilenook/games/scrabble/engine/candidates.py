"""The few moves that are worth simulating."""

import numpy as np

from tilenook.games.scrabble.engine.layout import POINT, RACK
from tilenook.games.scrabble.engine.position import Plays, Position, by_value
from tilenook.games.scrabble.engine.simulation import is_late

# How many moves at most, and how many points of static value they may be behind. The emptier
# the bag, the less static values say.
_EARLY = 12, 13
_LATE = 14, 22
_LAST = 32, 40


def all_moves(position: Position) -> Plays:
    """Every placement and exchange, best first. A pass comes in if there is nothing else."""
    moves = by_value(np.append(position.placements(), position.exchanges()))
    return moves if len(moves) else np.array([position.idle("")])


def shortlist(position: Position, moves: Plays) -> Plays:
    view = position.view
    count, margin = _LAST if view.bag <= RACK else _LATE if is_late(view) else _EARLY
    close: Plays = moves[:count][moves["value"][:count] >= moves["value"][0] - POINT * margin]
    return close
