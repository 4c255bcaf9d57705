"""An attack map and a fleet's shapes, as kernels read them.

The map is one flat array. A column of wall parts each row from the next and rows of wall lie above
and below, so a shape is a list of offsets from its first cell, its anchor, and needs no bounds.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilenook.games.battleship import pieces
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import around, distinct_rotations, shape

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
KernelRecords: TypeAlias = NDArray[Any]
KernelRecord: TypeAlias = Any

UNTRIED, EMPTY, HIT, NAMED = range(4)
"""Marks. EMPTY is a miss or a wall. A shot that named kind k is NAMED + k."""

_WALL_ROWS = 6
_MAX_REACH = 33
"""The cells of the longest ship, with those round it."""
_SHAPE = np.dtype(
    [("kind", "i8"), ("length", "i8"), ("reach", "i8"), ("offsets", "i8", _MAX_REACH)]
)
"""`offsets` has the shape's own cells up to `length`, then up to `reach` others that it bars."""


class FlatMap(NamedTuple):
    marks: Integers
    times: Integers
    """When each cell was shot."""
    shapes: KernelRecords
    counts: Integers
    """The pieces of each kind."""
    size: int
    classic: bool
    no_touch: bool
    start: int
    """The map's cells lie from here up to `end`."""
    end: int


def blank_map(options: Options) -> FlatMap:
    size, stride = options.size, options.size + 1
    wall = max(_WALL_ROWS, 1 + max(map(pieces.length, options.kinds)))
    marks = np.full((size + 2 * wall, stride), EMPTY, np.int64)
    marks[wall:-wall, :size] = UNTRIED
    return FlatMap(
        marks.ravel(),
        np.zeros(marks.size, np.int64),
        _shapes(options),
        np.array(options.pieces, np.int64),
        size,
        options.rules == "classic",
        options.no_touch,
        wall * stride,
        (wall + size) * stride,
    )


def _shapes(options: Options) -> KernelRecords:
    rows = []
    for number, kind in enumerate(options.kinds):
        for rotation in distinct_rotations(kind) if options.pieces[number] else ():
            cells = shape(kind, rotation)
            beside = around(*cells) - set(cells)
            barred = [*cells, *sorted(beside if options.no_touch else ())]
            top, left = cells[0]
            offsets = [(r - top) * (options.size + 1) + c - left for r, c in barred]
            rows.append(
                (number, len(cells), len(barred), offsets + [0] * (_MAX_REACH - len(barred)))
            )
    return np.array(rows, _SHAPE)
