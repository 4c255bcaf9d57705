"""Placement density: where the pieces that have no hit yet could lie."""

from typing import NamedTuple

from tilenook.games.battleship.engine.flat_map import EMPTY, UNTRIED, FlatMap, Floats, Integers
from tilenook.kernels import inline, inner

ALMOST = 0.999
"""An estimate never quite rules a cell out, lest a wrong one leave no room for the truth."""
CROWDING = 0.7
"""Pieces that overlap often share several cells, so each cell counts for less than a clash."""


class Odds(NamedTuple):
    wounded: Floats
    """For each cell, the chance that it holds a piece that has been hit."""
    unseen: Floats
    """For each cell, the chance that it holds one that has not."""
    hidden: Floats
    """For each kind, how many pieces are expected to have no hit."""
    places: Floats
    """For each shape and anchor, the weight of that place for such a piece."""
    room: Floats
    """For each kind, the sum of those weights. At 0, its `places` and `density` mean nothing."""
    density: Floats
    """For each kind and cell, the share of that sum that covers the cell."""
    vacant: Floats
    """For each cell, how likely the pieces that have been hit are to leave it free."""
    clear: Floats
    """The same, allowing for the other pieces too, for the kind in hand."""


@inner
def weigh_places(flat_map: FlatMap, odds: Odds, named: Integers) -> None:
    """Work out `places`, `room` and `density`, given the chances so far."""
    _find_vacant(flat_map, odds)
    for kind in range(len(flat_map.counts)):
        # Each classic sinking, and each five course hits begun, account for one piece.
        if (named[kind] if flat_map.classic else (named[kind] + 4) // 5) < flat_map.counts[kind]:
            _weigh_kind(flat_map, odds, kind)
        else:
            odds.room[kind] = 0.0


@inline
def _weigh_kind(flat_map: FlatMap, odds: Odds, kind: int) -> None:
    start, density, cells = flat_map.start, odds.density[kind], 1
    own_share = min(odds.hidden[kind], 1.0)
    for at in range(len(density)):
        others = min(odds.unseen[at] - own_share * density[at], 1.0)
        odds.clear[at], density[at] = odds.vacant[at] * (1 - CROWDING * others), 0.0
    for number in range(len(flat_map.shapes)):
        shape, weights = flat_map.shapes[number], odds.places[number, start : flat_map.end]
        if shape.kind == kind:
            cells = shape.length
            for n in range(cells):
                clear = odds.clear[start + shape.offsets[n] :]
                for at in range(len(weights)):
                    weights[at] = weights[at] * clear[at] if n else clear[at]
            for n in range(cells):
                add_scaled(density[start + shape.offsets[n] :], weights, 1.0)
    covered = 0.0
    for at in range(len(density)):
        covered += density[at]
    odds.room[kind] = covered / cells
    scale = cells / covered if covered else 0.0
    for at in range(len(density)):
        density[at] *= scale


@inner
def add_up_unseen(odds: Odds) -> None:
    odds.unseen[:] = 0.0
    for kind in range(len(odds.hidden)):
        if odds.room[kind]:
            add_scaled(odds.unseen, odds.density[kind], odds.hidden[kind])


@inline
def add_scaled(sums: Floats, values: Floats, scale: float) -> None:
    for at in range(len(values)):
        sums[at] += scale * values[at]


@inline
def _find_vacant(flat_map: FlatMap, odds: Odds) -> None:
    for at in range(len(odds.vacant)):
        odds.vacant[at] = (1 - ALMOST * min(odds.wounded[at], 1.0)) * (
            flat_map.marks[at] == UNTRIED
        )
    stride = flat_map.size + 1
    for cell in range(flat_map.start, flat_map.end if flat_map.no_touch else 0):
        if odds.vacant[cell]:
            touched = 0.0
            for row in range(cell - stride, cell + stride + 1, stride):
                for near in range(row - 1, row + 2):
                    hit = flat_map.marks[near] > EMPTY
                    touched = max(touched, 1.0 if hit else ALMOST * min(odds.wounded[near], 1.0))
            odds.vacant[cell] = 1 - touched
