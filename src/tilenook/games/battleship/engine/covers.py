"""A walk through the ways to fill some slots with pieces that do not clash.

The walk has a budget of paths, which each step shares among its choices by their promise. A choice
that gets less than one path is taken with that probability and counts for more when it is. So a
small tree is walked whole, and a large one is sampled without bias.
"""

from typing import NamedTuple

import numpy as np

from tilenook.games.battleship.engine.flat_map import (
    FlatMap,
    Floats,
    Integers,
    KernelRecord,
    KernelRecords,
)
from tilenook.games.battleship.engine.places import UNSEEN
from tilenook.kernels import draw, inline, inner

STEP = np.dtype(
    [
        ("slot", "i8"),
        ("next", "i8"),  # The place to try. The one before is laid while a deeper step runs.
        ("end", "i8"),
        ("weight", "f8"),  # Of the pieces laid before this step.
        ("paths", "f8"),  # For each unit of promise.
        ("credit", "f8"),  # Fractions of a path, saved up.
        ("total", "f8"),  # The weight of the covers found from here.
    ]
)
WHOLE, SAMPLED, GAVE_UP = range(3)


class Walk(NamedTuple):
    slots: KernelRecords
    places: KernelRecords
    steps: KernelRecords
    taken: Integers
    """For each cell, how many of the pieces laid bar it."""
    laid: Integers
    """The pieces laid of each kind."""
    worth: Floats
    """Given: a cover's weight is multiplied by worth[kind, the pieces of that kind in it]."""


@inner
def walk_covers(
    flat_map: FlatMap,
    walk: Walk,
    first: int,
    last: int,
    paths: float,
    tries: int,
    by_pieces: Floats,
) -> tuple[float, int]:
    """Add each cover's weight to its places' chances, and before `worth` to by_pieces[its pieces].

    Return the total weight and how the walk went. It gives up after looking at `tries` places.
    """
    steps, places = walk.steps, walk.places
    depth, slot, weight, how = -1, first, 1.0, WHOLE
    while True:
        while slot < last and _is_filled(flat_map, walk, walk.slots[slot].cell):
            slot += 1
        depth += 1
        step = steps[depth]
        step.slot, step.weight, step.total = slot, weight, 0.0
        if slot == last:
            step.next = step.end = 0
            by_pieces[depth] += weight
            step.total = weight
            for kind in range(len(walk.laid)):
                step.total *= walk.worth[kind, walk.laid[kind]]
        else:
            step.next, step.end = walk.slots[slot].start, walk.slots[slot].end
            if depth and walk.slots[steps[depth - 1].slot].cell == walk.slots[slot].cell:
                step.next = steps[depth - 1].next  # Like pieces go in order, to be counted once.
            tries -= step.end - step.next + 1
            step.paths = paths / _promise_left(flat_map, walk, step) if paths < np.inf else paths
            step.credit = draw(tries, depth) / 2.0**63
        while True:  # Find the next place to lay, going back as far as it takes.
            step = steps[depth]
            if step.next == step.end or tries < 0:
                if depth == 0:
                    return step.total, GAVE_UP if tries < 0 else how
                depth -= 1
                place = places[steps[depth].next - 1]
                _lay(flat_map, walk, place, -1)
                place.chance += step.total
                steps[depth].total += step.total
                continue
            place = places[step.next]
            step.next += 1
            if not _fits(flat_map, walk, place):
                continue
            paths, weight = step.paths * place.promise * place.weight, step.weight * place.weight
            if paths < 1:
                how = SAMPLED
                step.credit += paths
                if step.credit < 1:
                    continue
                step.credit -= 1
                paths, weight = 1.000001, weight / paths
            _lay(flat_map, walk, place, 1)
            slot = step.slot + 1
            break


@inline
def _is_filled(flat_map: FlatMap, walk: Walk, cell: int) -> bool:
    if cell > UNSEEN:
        return bool(walk.taken[cell])
    return bool(walk.laid[UNSEEN - cell] == flat_map.counts[UNSEEN - cell])


@inline
def _promise_left(flat_map: FlatMap, walk: Walk, step: KernelRecord) -> float:
    promise = 0.0
    for place in walk.places[step.next : step.end]:
        if _fits(flat_map, walk, place):
            promise += place.promise * place.weight
    return promise


@inline
def _fits(flat_map: FlatMap, walk: Walk, place: KernelRecord) -> bool:
    shape = flat_map.shapes[place.shape]
    clashes = walk.laid[shape.kind] == flat_map.counts[shape.kind]
    for n in range(shape.length):
        clashes |= walk.taken[place.anchor + shape.offsets[n]] > 0
    return not clashes


@inline
def _lay(flat_map: FlatMap, walk: Walk, place: KernelRecord, change: int) -> None:
    shape = flat_map.shapes[place.shape]
    walk.laid[shape.kind] += change
    for n in range(shape.reach):
        walk.taken[place.anchor + shape.offsets[n]] += change
