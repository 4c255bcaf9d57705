"""Placement density: where the pieces that have no hit yet could lie."""

from typing import NamedTuple

from tilenook.games.battleship.engine.chart import EMPTY, UNTRIED, Chart, Floats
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
    """For each kind, the sum of those weights."""
    density: Floats
    """For each kind and cell, the share of that sum that covers the cell."""
    clear: Floats
    """Scratch: how likely each cell is to be free for a piece."""


@inner
def weigh_places(chart: Chart, odds: Odds) -> None:
    """Work out `places`, `room` and `density`, given the chances so far."""
    start, end, shapes = chart.start, chart.end, chart.shapes
    number = 0
    for kind in range(len(chart.counts)):
        density, cells = odds.density[kind], 1
        if chart.counts[kind]:
            _find_clear(chart, odds, density, min(odds.hidden[kind], 1.0))
        density[:] = 0.0
        while number < len(shapes) and shapes[number].kind == kind:
            shape, weights = shapes[number], odds.places[number, start:end]
            weights[:] = 1.0
            cells = shape.length
            for n in range(cells):
                clear = odds.clear[start + shape.offsets[n] :]
                for at in range(len(weights)):
                    weights[at] *= clear[at]
            for n in range(cells):
                add_scaled(density[start + shape.offsets[n] :], weights, 1.0)
            number += 1
        room = 0.0
        for covered in density[start:end]:
            room += covered
        odds.room[kind] = room / cells
        scale = cells / room if room else 0.0
        for at in range(len(density)):
            density[at] *= scale


@inner
def add_up_unseen(odds: Odds) -> None:
    odds.unseen[:] = 0.0
    for kind in range(len(odds.hidden)):
        add_scaled(odds.unseen, odds.density[kind], odds.hidden[kind])


@inline
def add_scaled(sums: Floats, values: Floats, scale: float) -> None:
    for at in range(len(values)):
        sums[at] += scale * values[at]


@inline
def _find_clear(chart: Chart, odds: Odds, own_density: Floats, own_share: float) -> None:
    for cell in range(len(odds.clear)):
        others = min(odds.unseen[cell] - own_share * own_density[cell], 1.0)
        clear = (1 - ALMOST * min(odds.wounded[cell], 1.0)) * (1 - CROWDING * others)
        odds.clear[cell] = clear if chart.marks[cell] == UNTRIED else 0.0
    if chart.no_touch:
        stride = chart.size + 1
        for cell in range(chart.start, chart.end):
            if odds.clear[cell]:
                touched = 0.0
                for row in range(cell - stride, cell + stride + 1, stride):
                    for near in range(row - 1, row + 2):
                        hit = chart.marks[near] > EMPTY
                        touched = max(touched, 1.0 if hit else ALMOST * min(odds.wounded[near], 1))
                odds.clear[cell] *= 1 - touched
