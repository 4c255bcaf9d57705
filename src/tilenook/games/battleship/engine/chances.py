"""Each cell's chance of holding a piece, if every fleet that fits the answers is equally likely.

The pieces that have been hit and those that have not are estimated in turn, each allowing for the
other. When few fleets fit, they are all counted instead.
"""

import numpy as np

from tilenook.games.battleship.engine.clusters import (
    ClusterTotals,
    spread,
    start_totals,
    walk_clusters,
)
from tilenook.games.battleship.engine.covers import GAVE_UP, STEP, Walk, walk_covers
from tilenook.games.battleship.engine.flat_map import FlatMap, Floats
from tilenook.games.battleship.engine.places import (
    PLACE,
    SLOT,
    list_hits,
    list_unseen,
)
from tilenook.games.battleship.engine.unseen import (
    Odds,
    add_up_unseen,
    weigh_places,
)
from tilenook.kernels import inner, kernel

EXACT, ESTIMATED, IMPOSSIBLE = range(3)
_ROUNDS, _MAX_ROUNDS = 2, 4
_NODES_A_PATH = 16
_MIN_PATHS = 32.0


def make_tables(flat_map: FlatMap) -> tuple[Odds, Walk, ClusterTotals]:
    cells, kinds, shapes = len(flat_map.marks), len(flat_map.counts), len(flat_map.shapes)
    pieces = int(flat_map.counts.sum())
    lengths = flat_map.shapes["length"]
    hits, counts, places_a_hit = int(lengths.max()) * pieces, pieces + 1, int(lengths.sum())
    odds = Odds(
        wounded=np.zeros(cells),
        unseen=np.zeros(cells),
        hidden=np.zeros(kinds),
        places=np.zeros((shapes, cells)),
        room=np.zeros(kinds),
        density=np.zeros((kinds, cells)),
        vacant=np.zeros(cells),
        clear=np.zeros(cells),
    )
    walk = Walk(
        slots=np.zeros(hits + pieces, SLOT),
        places=np.zeros(hits * places_a_hit + shapes * cells, PLACE),
        steps=np.zeros(counts, STEP),
        taken=np.zeros(cells, np.int64),
        laid=np.zeros(kinds, np.int64),
        worth=np.zeros((kinds, counts)),
    )
    totals = ClusterTotals(
        clusters=np.zeros(hits + 1, np.int64),
        covers=np.zeros((hits + 1, counts)),
        later=np.zeros((hits + 1, counts)),
        earlier=np.zeros((kinds, counts)),
        named=np.zeros(kinds, np.int64),
    )
    return odds, walk, totals


@kernel
def find_odds(flat_map: FlatMap, odds: Odds, walk: Walk, totals: ClusterTotals, nodes: int) -> int:
    """Fill in the odds, and say whether they are EXACT or ESTIMATED, or the map IMPOSSIBLE."""
    count = list_hits(flat_map, walk.slots, walk.places, totals.clusters, walk.taken)
    odds.wounded[:] = 0.0
    odds.unseen[:] = 0.0
    odds.hidden[:] = 0.0
    start_totals(flat_map, walk, totals, count)
    paths = max(nodes / _NODES_A_PATH / max(count, 1), _MIN_PATHS)
    fits = thorough = True
    for done in range(_MAX_ROUNDS):
        if done >= _ROUNDS:
            if fits or thorough:
                break
            paths *= 8  # The samples missed every cover that leaves enough pieces for the rest.
        weigh_places(flat_map, odds, totals.named)
        fits, whole = walk_clusters(flat_map, odds, walk, totals, count, paths)
        thorough &= whole
        add_up_unseen(odds)
    if thorough and not fits:
        return IMPOSSIBLE
    fleets = 1.0
    for kind in range(len(flat_map.counts)):
        fleets *= max(odds.room[kind], 1.0) ** odds.hidden[kind]
    if fleets > nodes:
        return ESTIMATED
    return _count_fleets(flat_map, odds, walk, totals.clusters[count], nodes, totals.covers[0])


@inner
def _count_fleets(
    flat_map: FlatMap, odds: Odds, walk: Walk, hits: int, nodes: int, spare: Floats
) -> int:
    """Replace the estimate with a count of whole fleets, if that takes no more than `nodes`."""
    last = list_unseen(flat_map, odds, walk.slots, walk.places, hits)
    places = walk.places[: walk.slots[last - 1].end]
    for place in places:
        place.weight, place.chance = 1.0, 0.0
    walk.worth[:] = 1.0
    total, how = walk_covers(flat_map, walk, 0, last, np.inf, nodes, spare)
    if how == GAVE_UP:
        return ESTIMATED
    if not total:
        return IMPOSSIBLE
    odds.wounded[:] = 0.0
    odds.unseen[:] = 0.0
    spread(flat_map, places[: walk.slots[hits].start], odds.wounded, 1 / total)
    spread(flat_map, places[walk.slots[hits].start :], odds.unseen, 1 / total)
    return EXACT
