"""The few moves that are worth simulating."""

from itertools import islice

import numpy as np

from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import PLAY, POINT, RACK
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.engine.scoreless import can_end, ending_chances
from tilenook.games.scrabble.engine.simulation import is_late, winning_chance

# How many moves at most, and how many points of static value they may be behind. The emptier
# the bag, or the more is known of the other racks, the less static values say.
_EARLY = 20, 18
_LATE = 20, 22
_LAST = 48, 45
_LEADING = 50
_EXCHANGES_AT_THE_END = 4


def leading_moves(position: KernelPosition, *, avoid_slurs: bool) -> Plays:
    """The best placements and exchanges, in order.

    A pass comes in if there is nothing else, or if scoreless turns are about to end the game.
    """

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
        return by_value(np.concatenate([passing, first(_EARLY[0], placements), exchanges]))
    moves = first(_LEADING, np.append(placements, exchanges))
    return moves if len(moves) else passing


def shortlist(position: KernelPosition, moves: Plays) -> Plays:
    view = position.view
    if can_end(view):
        return moves
    count, margin = _LAST if view.bag <= RACK or view.shown else _LATE if is_late(view) else _EARLY
    close: Plays = moves[:count][moves["value"][:count] >= moves["value"][0] - POINT * margin]
    return close
