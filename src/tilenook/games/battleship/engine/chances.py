"""Each cell's chance of holding a piece, if every fleet that fits the answers is equally likely.

The pieces that have been hit and those that have not are estimated in turn, each allowing for the
other. When few fleets fit, they are all counted instead.
"""

import numpy as np

from tilenook.games.battleship.engine.chart import Chart, Floats
from tilenook.games.battleship.engine.clusters import Tally, spread, start_tally, walk_clusters
from tilenook.games.battleship.engine.covers import GAVE_UP, STEP, Walk, walk_covers
from tilenook.games.battleship.engine.places import (
    MOST_PLACES_A_HIT,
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
_ROUNDS, _MOST_ROUNDS = 2, 4
_NODES_A_PATH = 16
_FEWEST_PATHS = 32.0


def make_tables(chart: Chart) -> tuple[Odds, Walk, Tally]:
    cells, kinds, shapes = len(chart.marks), len(chart.counts), len(chart.shapes)
    pieces = int(chart.counts.sum())
    hits, counts = 5 * pieces, pieces + 1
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
        places=np.zeros(hits * MOST_PLACES_A_HIT + shapes * cells, PLACE),
        steps=np.zeros(counts, STEP),
        taken=np.zeros(cells, np.int64),
        laid=np.zeros(kinds, np.int64),
        worth=np.zeros((kinds, counts)),
    )
    tally = Tally(
        clusters=np.zeros(hits + 1, np.int64),
        covers=np.zeros((hits + 1, counts)),
        later=np.zeros((hits + 1, counts)),
        earlier=np.zeros((kinds, counts)),
        named=np.zeros(kinds, np.int64),
    )
    return odds, walk, tally


@kernel
def find_odds(chart: Chart, odds: Odds, walk: Walk, tally: Tally, nodes: int) -> int:
    """Fill in the odds, and say whether they are EXACT or ESTIMATED, or the map IMPOSSIBLE."""
    count = list_hits(chart, walk.slots, walk.places, tally.clusters, walk.taken)
    odds.wounded[:] = 0.0
    odds.unseen[:] = 0.0
    odds.hidden[:] = 0.0
    start_tally(chart, walk, tally, count)
    paths = max(nodes / _NODES_A_PATH / max(count, 1), _FEWEST_PATHS)
    fits = thorough = True
    for done in range(_MOST_ROUNDS):
        if done >= _ROUNDS:
            if fits or thorough:
                break
            paths *= 8  # The samples missed every cover that leaves enough pieces for the rest.
        weigh_places(chart, odds, tally.named)
        fits, whole = walk_clusters(chart, odds, walk, tally, count, paths)
        thorough &= whole
        add_up_unseen(odds)
    if thorough and not fits:
        return IMPOSSIBLE
    fleets = 1.0
    for kind in range(len(chart.counts)):
        fleets *= max(odds.room[kind], 1.0) ** odds.hidden[kind]
    if fleets > nodes:
        return ESTIMATED
    return _count_fleets(chart, odds, walk, tally.clusters[count], nodes, tally.covers[0])


@inner
def _count_fleets(
    chart: Chart, odds: Odds, walk: Walk, hits: int, nodes: int, spare: Floats
) -> int:
    """Replace the estimate with a count of whole fleets, if that takes no more than `nodes`."""
    last = list_unseen(chart, odds, walk.slots, walk.places, hits)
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
    spread(chart, places[: walk.slots[hits].start], odds.wounded, 1 / total)
    spread(chart, places[walk.slots[hits].start :], odds.unseen, 1 / total)
    return EXACT
