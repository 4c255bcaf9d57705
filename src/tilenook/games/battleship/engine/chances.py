"""Each cell's chance of holding a piece, if every fleet that fits the answers is equally likely.

Each cluster of hits is walked alone. Clusters are tied together exactly by the number of pieces,
and roughly by how likely each is to take a cell that another wants. Pieces with no hit are spread
by placement density. When few fleets fit, they are all counted instead.
"""

from typing import NamedTuple

import numpy as np

from tilenook.games.battleship.engine.chart import NAMED, UNTRIED, Chart, Floats, Integers, Records
from tilenook.games.battleship.engine.covers import GAVE_UP, STEP, WHOLE, Walk, walk_covers
from tilenook.games.battleship.engine.places import (
    MOST_PLACES_A_HIT,
    PLACE,
    SLOT,
    list_hits,
    list_unseen,
)
from tilenook.games.battleship.engine.unseen import (
    ALMOST,
    CROWDING,
    Odds,
    add_up_unseen,
    weigh_places,
)
from tilenook.kernels import inline, inner, kernel

EXACT, ESTIMATED, IMPOSSIBLE = range(3)
_ROUNDS = 2
_NODES_A_PATH = 16
_NO_LIMIT = 1 << 60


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


def make_tables(chart: Chart) -> tuple[Odds, Walk, Tally]:
    cells, kinds, shapes = len(chart.marks), len(chart.counts), len(chart.shapes)
    pieces = int(chart.counts.sum())
    hits, counts = 5 * pieces, pieces + 1
    zeros = np.zeros
    odds = Odds(
        *(zeros(cells), zeros(cells), zeros(kinds), zeros((shapes, cells))),
        *(zeros(kinds), zeros((kinds, cells)), zeros(cells)),
    )
    walk = Walk(
        zeros(hits + pieces, SLOT),
        zeros(hits * MOST_PLACES_A_HIT + shapes * cells, PLACE),
        zeros(counts, STEP),
        *(zeros(cells, np.int64), zeros(kinds, np.int64), zeros((kinds, counts))),
    )
    by_cluster = (hits + 1, counts)
    tally = Tally(
        zeros(hits + 1, np.int64), zeros(by_cluster), zeros(by_cluster), zeros((kinds, counts))
    )
    return odds, walk, tally


@kernel
def find_odds(chart: Chart, odds: Odds, walk: Walk, tally: Tally, nodes: int) -> int:
    """Fill in the odds, and say whether they are EXACT or ESTIMATED, or the map IMPOSSIBLE."""
    count = list_hits(chart, walk.slots, walk.places, tally.clusters, walk.taken)
    odds.wounded[:] = 0.0
    odds.unseen[:] = 0.0
    odds.hidden[:] = 0.0
    tally.covers[:count] = 0.0
    tally.covers[:count, 1] = 1.0  # The first guess is one piece a cluster.
    paths = max(nodes / _NODES_A_PATH / max(count, 1), 8.0)
    possible = True
    for _ in range(_ROUNDS):
        weigh_places(chart, odds)
        possible = _walk_clusters(chart, odds, walk, tally, count, paths)
        add_up_unseen(odds)
    if not possible:
        return IMPOSSIBLE
    fleets = 1.0
    for kind in range(len(chart.counts)):
        fleets *= max(odds.room[kind], 1.0) ** odds.hidden[kind]
    if fleets > nodes:
        return ESTIMATED
    return _count_fleets(chart, odds, walk, tally.clusters[count], nodes, tally.covers[0])


@inner
def _walk_clusters(
    chart: Chart, odds: Odds, walk: Walk, tally: Tally, count: int, paths: float
) -> bool:
    """Work out `wounded` and `hidden` afresh. Return False if no fleet can fit."""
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
        _spread(chart, places, odds.wounded, -1.0)
        for place in places:
            place.weight, place.chance = _chance_clear(chart, odds, place), 0.0
        covers[:] = 0.0
        total, how = walk_covers(chart, walk, first, last, paths, _NO_LIMIT, covers)
        whole, fits = whole and how == WHOLE, fits and total > 0
        for place in places:
            # If sampling found no cover, a little of each place keeps the bots near the hits.
            place.chance = place.chance / total if total else 1 / len(places)
            odds.hidden[chart.shapes[place.shape].kind] -= place.chance
        _spread(chart, places, odds.wounded, 1.0)
        for used in range(most, -1, -1):
            weight = 0.0
            for own in range(min(used, last - first) + 1):
                weight += covers[own] * earlier[used - own]
            earlier[used] = weight
    for kind in range(len(chart.counts)):
        odds.hidden[kind] = odds.hidden[kind] if odds.hidden[kind] > 1e-9 else 0.0
        fits = fits and (odds.room[kind] > 0 or odds.hidden[kind] < 0.5)
    return fits or not whole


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


@inner
def _count_fleets(
    chart: Chart, odds: Odds, walk: Walk, hits: int, nodes: int, spare: Floats
) -> int:
    """Replace the estimate with a count of whole fleets, if that takes no more than `nodes`."""
    last = list_unseen(chart, odds.places, walk.slots, walk.places, hits)
    places = walk.places[: walk.slots[last - 1].end]
    for place in places:
        place.weight, place.chance = 1.0, 0.0
    walk.worth[:] = 1.0
    total, how = walk_covers(chart, walk, 0, last, np.inf, nodes, spare)
    if how == GAVE_UP:
        return ESTIMATED
    if not total:
        return IMPOSSIBLE
    odds.wounded[:] = 0.0
    odds.unseen[:] = 0.0
    _spread(chart, places[: walk.slots[hits].start], odds.wounded, 1 / total)
    _spread(chart, places[walk.slots[hits].start :], odds.unseen, 1 / total)
    return EXACT


@inline
def _kind(chart: Chart, walk: Walk, slot: int) -> int:
    return int(max(chart.marks[walk.slots[slot].cell] - NAMED, 0))


@inline
def _chance_clear(chart: Chart, odds: Odds, place: Records) -> float:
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
def _spread(chart: Chart, places: Records, cells: Floats, scale: float) -> None:
    for place in places:
        if place.chance:
            shape = chart.shapes[place.shape]
            for n in range(shape.length):
                cells[place.anchor + shape.offsets[n]] += scale * place.chance
