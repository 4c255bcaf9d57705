"""The places where a piece could lie that would explain a hit.

A slot is something to be filled by one piece: a hit to explain, or a piece that has no hit yet.
Each has a run of places. Hits that one piece could share are a cluster, and their slots adjoin.
"""

import numpy as np

from tilenook.games.battleship.engine.flat_map import (
    EMPTY,
    HIT,
    NAMED,
    UNTRIED,
    FlatMap,
    Integers,
    KernelRecord,
    KernelRecords,
)
from tilenook.games.battleship.engine.unseen import Odds
from tilenook.kernels import inline, inner

SLOT = np.dtype([("cell", "i8"), ("start", "i8"), ("end", "i8")])
PLACE = np.dtype(
    [("shape", "i8"), ("anchor", "i8"), ("promise", "f8"), ("weight", "f8"), ("chance", "f8")]
)
"""`weight` is how likely other pieces are to leave it free. `promise` only guides sampling."""

UNSEEN = -1
"""The cell of a slot for a piece that has no hit."""
_PROMISE_OF_A_HIT = 4.0


@inner
def list_hits(
    flat_map: FlatMap,
    slots: KernelRecords,
    places: KernelRecords,
    clusters: Integers,
    listed: Integers,
) -> int:
    """Make a slot for each hit, and count the clusters. Cluster n starts at slot clusters[n]."""
    marks = flat_map.marks
    done = queued = filled = count = 0
    clusters[0] = 0
    for lowest in range(NAMED, HIT - 1, -1):  # Sinkings first: they leave the fewest choices.
        for seed in range(flat_map.start, flat_map.end):
            if marks[seed] < lowest or listed[seed]:
                continue
            listed[seed] = 1
            slots[queued].cell = seed
            queued += 1
            while done < queued:
                slot = slots[done]
                slot.start = filled
                slot.end = filled = _list_places(flat_map, slot.cell, places, filled)
                done += 1
                for place in places[slot.start : slot.start if flat_map.classic else slot.end]:
                    shape = flat_map.shapes[place.shape]
                    for n in range(shape.length):
                        cell = place.anchor + shape.offsets[n]
                        if marks[cell] != UNTRIED and not listed[cell]:
                            listed[cell] = 1
                            slots[queued].cell = cell
                            queued += 1
            # Classic hits do not name their ships, so all of them compete for the same few.
            count = 1 if flat_map.classic else count + 1
            clusters[count] = done
    for slot in slots[:done]:
        listed[slot.cell] = 0
    return count


@inner
def list_unseen(
    flat_map: FlatMap, odds: Odds, slots: KernelRecords, places: KernelRecords, at: int
) -> int:
    """From slot `at`, make one for each piece, with the places that hold no hit. Return the end."""
    filled = slots[at - 1].end if at else 0
    for kind in range(len(flat_map.counts)):
        start = filled
        for number in range(len(flat_map.shapes)):
            if flat_map.shapes[number].kind == kind and odds.room[kind]:
                for anchor in range(flat_map.start, flat_map.end):
                    if odds.places[number, anchor] > 0:
                        places[filled].shape, places[filled].anchor = number, anchor
                        places[filled].promise = 1.0
                        filled += 1
        for _ in range(flat_map.counts[kind]):
            slots[at].cell, slots[at].start, slots[at].end = UNSEEN - kind, start, filled
            at += 1
    return at


@inline
def _list_places(flat_map: FlatMap, hit: int, places: KernelRecords, filled: int) -> int:
    for number in range(len(flat_map.shapes)):
        shape = flat_map.shapes[number]
        if flat_map.marks[hit] != HIT and flat_map.marks[hit] != NAMED + shape.kind:
            continue
        for n in range(shape.length):
            anchor = hit - shape.offsets[n]
            promise = _promise(flat_map, shape, anchor)
            if promise:
                place = places[filled]
                place.shape, place.anchor, place.promise = number, anchor, promise
                place.chance = 0.0
                filled += 1
    return filled


@inline
def _promise(flat_map: FlatMap, shape: KernelRecord, anchor: int) -> float:
    """More for each hit that the place explains, and 0 if any answer so far rules it out."""
    promise, untried, named, last = 1.0, 0, 0, anchor
    for n in range(shape.length):
        cell = anchor + shape.offsets[n]
        mark = flat_map.marks[cell]
        if mark == UNTRIED:
            untried += 1
        elif mark == HIT or mark == NAMED + shape.kind:
            promise *= _PROMISE_OF_A_HIT
            named += mark != HIT
            if flat_map.times[cell] > flat_map.times[last]:
                last = cell
        else:
            return 0.0
    # A classic ship is named by its last hit, and only if that sinks it.
    if flat_map.classic and (named if untried else named != 1 or flat_map.marks[last] == HIT):
        return 0.0
    for n in range(shape.length, shape.reach):
        if flat_map.marks[anchor + shape.offsets[n]] > EMPTY:
            return 0.0
    return promise
