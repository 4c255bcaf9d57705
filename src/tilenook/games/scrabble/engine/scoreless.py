"""Moves that end the game by laying no tile, or that let the next player end it with a pass."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.winning import results
from tilenook.games.scrabble.state import MAX_SCORELESS, View

_DEALS = 2000


def can_end(view: View) -> bool:
    """Whether this turn or the next could be the last of the scoreless turns that end a game."""
    return view.scoreless >= MAX_SCORELESS - 2


def ending_chances(position: KernelPosition, plays: Plays) -> NDArray[np.float64]:
    """A row for each play: the chance that the game ends so, and that it ends so in a win."""
    view, chances = position.view, np.zeros((len(plays), 2))
    if not can_end(view):
        return chances
    value = position.rules.tiles.value
    known = list(view.shown or [""] * len(view.scores))
    unseen = np.array([value(tile) for tile in view.unplaced], np.int64)
    deals = np.random.default_rng(0).permuted(np.tile(unseen, (_DEALS, 1)), axis=1)
    known[view.seat] = view.rack
    racks, dealt = np.zeros((_DEALS, len(known))), 0
    for seat, (rack, size) in enumerate(zip(known, view.rack_sizes, strict=True)):
        racks[:, seat] = value(rack) + deals[:, dealt : dealt + size - len(rack)].sum(axis=1)
        dealt += size - len(rack)
    for number in np.flatnonzero(plays["length"] == 0):
        spent = position.tiles_of(plays[number]["used"])
        drawn = deals[:, dealt : dealt + len(spent)].sum(axis=1)
        finals = np.array(view.scores) - racks
        finals[:, view.seat] += value(spent) - drawn
        ends = np.ones(_DEALS, bool) if is_last(view) else _next_would_pass(view, finals)
        others = np.delete(finals, view.seat, axis=1).max(axis=1)
        wins = results(finals[:, view.seat] - others)
        chances[number] = ends.mean(), (wins * ends).mean()
    return chances


def is_last(view: View) -> bool:
    """Whether a pass or an exchange ends the game."""
    return view.scoreless >= MAX_SCORELESS - 1


def _next_would_pass(view: View, finals: NDArray[np.float64]) -> NDArray[np.bool_]:
    """They see only their own rack, and end the game if that wins three times in four."""
    seat = (view.seat + 1) % len(view.scores)
    to_beat = np.quantile(np.delete(finals, seat, axis=1).max(axis=1), 0.75)
    return np.asarray(finals[:, seat] > to_beat)
