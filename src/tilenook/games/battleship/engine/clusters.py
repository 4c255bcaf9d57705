"""The pieces that have been hit, worked out a cluster of hits at a time.

Clusters are tied together exactly by the number of pieces, and roughly by how likely each is to
take a cell that another wants.
"""

from typing import NamedTuple

from tilenook.games.battleship.engine.covers import WHOLE, Walk, walk_covers
from tilenook.games.battleship.engine.flat_map import (
    NAMED,
    UNTRIED,
    FlatMap,
    Floats,
    Integers,
    KernelRecord,
    KernelRecords,
)
from tilenook.games.battleship.engine.unseen import ALMOST, CROWDING, Odds
from tilenook.kernels import inline, inner

_NO_LIMIT = 1 << 60
_MAX_SHARE = 8.0


class ClusterTotals(NamedTuple):
    """Weights by the number of pieces, which tie the clusters of a kind together."""

    clusters: Integers
    """Where each cluster's slots start."""
    covers: Floats
    """For each cluster, the weight of its covers that use n pieces."""
    later: Floats
    """For each cluster, the weight of all that follows it, if n pieces are used by then."""
    earlier: Floats
    """For each kind, the weight of the ways in which the clusters so far use n pieces."""
    named: Integers
    """For each kind, the shots that named it."""


@inner
def start_totals(flat_map: FlatMap, walk: Walk, totals: ClusterTotals, count: int) -> None:
    totals.named[:] = 0
    for slot in range(totals.clusters[count]):
        totals.named[_kind(flat_map, walk, slot)] += flat_map.marks[walk.slots[slot].cell] >= NAMED
    totals.covers[:count] = 0.0
    for cluster in range(count):  # The first guess is as few pieces as could be.
        fewest = (totals.clusters[cluster + 1] - totals.clusters[cluster] + 4) // 5
        totals.covers[cluster, min(fewest, totals.covers.shape[1] - 1)] = 1


@inner
def walk_clusters(
    flat_map: FlatMap, odds: Odds, walk: Walk, totals: ClusterTotals, count: int, paths: float
) -> tuple[bool, bool]:
    """Work out `wounded` and `hidden` afresh. Say if a fleet fits, and if every walk was whole."""
    _weigh_later(flat_map, odds, walk, totals, count)
    totals.earlier[:] = 0.0
    totals.earlier[:, 0] = 1.0
    for kind in range(len(flat_map.counts)):
        odds.hidden[kind] = flat_map.counts[kind]
    whole = fits = True
    for cluster in range(count):
        first, last = totals.clusters[cluster], totals.clusters[cluster + 1]
        places = walk.places[walk.slots[first].start : walk.slots[last - 1].end]
        kind, covers = _kind(flat_map, walk, first), totals.covers[cluster]
        earlier, most = totals.earlier[kind], flat_map.counts[kind]
        if not flat_map.classic:
            walk.worth[:, 0] = 1.0
            for own in range(most + 1):
                worth = 0.0
                for used in range(most + 1 - own if own <= last - first else 0):
                    worth += earlier[used] * totals.later[cluster, used + own]
                walk.worth[kind, own] = worth
        spread(flat_map, places, odds.wounded, -1.0)
        for place in places:
            place.weight, place.chance = _chance_clear(flat_map, odds, place), 0.0
        covers[:] = 0.0
        # Pieces that lie together can be told apart in many more ways than one piece alone.
        share = min(max((last - first) / 5, 1.0) ** 2, _MAX_SHARE)
        total, how = walk_covers(flat_map, walk, first, last, paths * share, _NO_LIMIT, covers)
        whole, fits = whole and how == WHOLE, fits and total > 0
        for place in places:
            # If sampling found no cover, a little of each place keeps the bots near the hits.
            place.chance = place.chance / total if total else 1 / len(places)
            odds.hidden[flat_map.shapes[place.shape].kind] -= place.chance
        spread(flat_map, places, odds.wounded, 1.0)
        for used in range(most, -1, -1):
            weight = 0.0
            for own in range(min(used, last - first) + 1):
                weight += covers[own] * earlier[used - own]
            earlier[used] = weight
    for kind in range(len(flat_map.counts)):
        odds.hidden[kind] = odds.hidden[kind] if odds.hidden[kind] > 1e-9 else 0.0
        fits = fits and (odds.room[kind] > 0 or odds.hidden[kind] < 0.5)
    return fits, whole


@inline
def _weigh_later(
    flat_map: FlatMap, odds: Odds, walk: Walk, totals: ClusterTotals, count: int
) -> None:
    """Fill `totals.later`. With no cluster to follow, it is the ways to hide the other pieces."""
    for kind in range(len(flat_map.counts)):
        most, ways = flat_map.counts[kind], walk.worth[kind]
        ways[most] = 1.0
        for hidden in range(1, most + 1):
            ways[most - hidden] = ways[most - hidden + 1] * odds.room[kind] / hidden
    if flat_map.classic:  # Its one cluster needs no more than that.
        return
    for cluster in range(count - 1, -1, -1):
        first, last = totals.clusters[cluster], totals.clusters[cluster + 1]
        kind = _kind(flat_map, walk, first)
        most, ways = flat_map.counts[kind], walk.worth[kind]
        for used in range(most + 1):
            totals.later[cluster, used] = ways[used]
            weight = 0.0
            for own in range(min(most - used, last - first) + 1):
                weight += totals.covers[cluster, own] * ways[used + own]
            ways[used] = weight


@inline
def _kind(flat_map: FlatMap, walk: Walk, slot: int) -> int:
    return int(max(flat_map.marks[walk.slots[slot].cell] - NAMED, 0))


@inline
def _chance_clear(flat_map: FlatMap, odds: Odds, place: KernelRecord) -> float:
    shape = flat_map.shapes[place.shape]
    clear, touched = 1.0, 0.0
    for n in range(shape.reach):
        cell = place.anchor + shape.offsets[n]
        if flat_map.marks[cell] == UNTRIED:
            wounded = ALMOST * min(odds.wounded[cell], 1.0)
            if n < shape.length:
                clear *= (1 - wounded) * (1 - CROWDING * min(odds.unseen[cell], 1.0))
            else:
                touched = max(touched, wounded)
    return clear * (1 - touched)


@inner
def spread(flat_map: FlatMap, places: KernelRecords, cells: Floats, scale: float) -> None:
    for place in places:
        if place.chance:
            shape = flat_map.shapes[place.shape]
            for n in range(shape.length):
                cells[place.anchor + shape.offsets[n]] += scale * place.chance
