"""The pieces that have been hit, worked out a cluster of hits at a time.

Clusters are tied together exactly by the number of pieces, and roughly by how likely each is to
take a cell that another wants.
"""

from typing import NamedTuple

from tilenook.games.battleship.engine.chart import (
    NAMED,
    UNTRIED,
    Chart,
    Floats,
    Integers,
    Record,
    Records,
)
from tilenook.games.battleship.engine.covers import WHOLE, Walk, walk_covers
from tilenook.games.battleship.engine.unseen import ALMOST, CROWDING, Odds
from tilenook.kernels import inline, inner

_NO_LIMIT = 1 << 60
_LARGEST_SHARE = 8.0


class Tally(NamedTuple):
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
def start_tally(chart: Chart, walk: Walk, tally: Tally, count: int) -> None:
    tally.named[:] = 0
    for slot in range(tally.clusters[count]):
        tally.named[_kind(chart, walk, slot)] += chart.marks[walk.slots[slot].cell] >= NAMED
    tally.covers[:count] = 0.0
    for cluster in range(count):  # The first guess is as few pieces as could be.
        tally.covers[cluster, (tally.clusters[cluster + 1] - tally.clusters[cluster] + 4) // 5] = 1


@inner
def walk_clusters(
    chart: Chart, odds: Odds, walk: Walk, tally: Tally, count: int, paths: float
) -> tuple[bool, bool]:
    """Work out `wounded` and `hidden` afresh. Say if a fleet fits, and if every walk was whole."""
    _weigh_later(chart, odds, walk, tally, count)
    tally.earlier[:] = 0.0
    tally.earlier[:, 0] = 1.0
    for kind in range(len(chart.counts)):
        odds.hidden[kind] = chart.counts[kind]
    whole = fits = True
    for cluster in range(count):
        first, last = tally.clusters[cluster], tally.clusters[cluster + 1]
        places = walk.places[walk.slots[first].start : walk.slots[last - 1].end]
        kind, covers = _kind(chart, walk, first), tally.covers[cluster]
        earlier, most = tally.earlier[kind], chart.counts[kind]
        if not chart.classic:
            walk.worth[:, 0] = 1.0
            for own in range(most + 1):
                worth = 0.0
                for used in range(most + 1 - own if own <= last - first else 0):
                    worth += earlier[used] * tally.later[cluster, used + own]
                walk.worth[kind, own] = worth
        spread(chart, places, odds.wounded, -1.0)
        for place in places:
            place.weight, place.chance = _chance_clear(chart, odds, place), 0.0
        covers[:] = 0.0
        # Pieces that lie together can be told apart in many more ways than one piece alone.
        share = min(max((last - first) / 5, 1.0) ** 2, _LARGEST_SHARE)
        total, how = walk_covers(chart, walk, first, last, paths * share, _NO_LIMIT, covers)
        whole, fits = whole and how == WHOLE, fits and total > 0
        for place in places:
            # If sampling found no cover, a little of each place keeps the bots near the hits.
            place.chance = place.chance / total if total else 1 / len(places)
            odds.hidden[chart.shapes[place.shape].kind] -= place.chance
        spread(chart, places, odds.wounded, 1.0)
        for used in range(most, -1, -1):
            weight = 0.0
            for own in range(min(used, last - first) + 1):
                weight += covers[own] * earlier[used - own]
            earlier[used] = weight
    for kind in range(len(chart.counts)):
        odds.hidden[kind] = odds.hidden[kind] if odds.hidden[kind] > 1e-9 else 0.0
        fits = fits and (odds.room[kind] > 0 or odds.hidden[kind] < 0.5)
    return fits, whole


@inline
def _weigh_later(chart: Chart, odds: Odds, walk: Walk, tally: Tally, count: int) -> None:
    """Fill `tally.later`. With no cluster to follow, it is the ways to hide the other pieces."""
    for kind in range(len(chart.counts)):
        most, ways = chart.counts[kind], walk.worth[kind]
        ways[most] = 1.0
        for hidden in range(1, most + 1):
            ways[most - hidden] = ways[most - hidden + 1] * odds.room[kind] / hidden
    if chart.classic:  # Its one cluster needs no more than that.
        return
    for cluster in range(count - 1, -1, -1):
        first, last = tally.clusters[cluster], tally.clusters[cluster + 1]
        kind = _kind(chart, walk, first)
        most, ways = chart.counts[kind], walk.worth[kind]
        for used in range(most + 1):
            tally.later[cluster, used] = ways[used]
            weight = 0.0
            for own in range(min(most - used, last - first) + 1):
                weight += tally.covers[cluster, own] * ways[used + own]
            ways[used] = weight


@inline
def _kind(chart: Chart, walk: Walk, slot: int) -> int:
    return int(max(chart.marks[walk.slots[slot].cell] - NAMED, 0))


@inline
def _chance_clear(chart: Chart, odds: Odds, place: Record) -> float:
    shape = chart.shapes[place.shape]
    clear, touched = 1.0, 0.0
    for n in range(shape.reach):
        cell = place.anchor + shape.offsets[n]
        if chart.marks[cell] == UNTRIED:
            wounded = ALMOST * min(odds.wounded[cell], 1.0)
            if n < shape.length:
                clear *= (1 - wounded) * (1 - CROWDING * min(odds.unseen[cell], 1.0))
            else:
                touched = max(touched, wounded)
    return clear * (1 - touched)


@inner
def spread(chart: Chart, places: Records, cells: Floats, scale: float) -> None:
    for place in places:
        if place.chance:
            shape = chart.shapes[place.shape]
            for n in range(shape.length):
                cells[place.anchor + shape.offsets[n]] += scale * place.chance
