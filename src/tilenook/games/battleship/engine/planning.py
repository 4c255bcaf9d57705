"""How `best` searches: for the last piece to be found, not for the next hit.

Density alone takes any rich cell, and strands places between its shots that then cost a shot each.
So here each place has a price: low if rich cells cover it, since one of them will clear it along
with many others, and high if only poor cells do. A cell is worth the prices of the places that it
clears. That packs shots against those already made, in a pattern that suits the pieces that remain.
"""

import numpy as np

from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.flat_map import FlatMap, Floats
from tilenook.games.battleship.engine.unseen import Odds, add_scaled
from tilenook.kernels import kernel

_DISCOUNT = 2.0
"""A place among the richest cells costs 1 / (1 + this) of a stranded one."""
_URGENCY = 1.5
"""A piece that has been hit must be sunk anyway, and sinking it first rules out places for free."""
_LIKELY = 0.5


def merits(model: AttackModel, chances: Floats) -> Floats:
    """What each cell is worth to the search, on the scale of its chance."""
    odds = model.odds
    if chances.max() > _LIKELY:
        return chances
    worth = search_worth(model)
    if worth.any():
        worth *= odds.unseen.max() / worth.max()
    # Adding a little of the chances keeps every possible cell above every impossible one.
    return np.where(chances > 0, worth + _URGENCY * odds.wounded + 1e-6 * chances, 0.0)


def search_worth(model: AttackModel) -> Floats:
    """What each cell is worth to the search for pieces that have not been hit."""
    odds, (worth, richness, prices) = model.odds, np.zeros((3, len(model.flat_map.marks)))
    price_cells(model.flat_map, odds, np.zeros(len(odds.hidden)), richness, prices, worth)
    return np.asarray(worth)


@kernel
def price_cells(
    flat_map: FlatMap, odds: Odds, stakes: Floats, richness: Floats, prices: Floats, worth: Floats
) -> None:
    for kind in range(len(stakes)):
        if odds.room[kind] and odds.hidden[kind]:
            # The kind with the lowest chance a shot will be found last, so it matters most.
            total = squares = 0.0
            for density in odds.density[kind]:
                total += density
                squares += density * density
            stakes[kind] = odds.hidden[kind] * total / squares
            add_scaled(richness, odds.density[kind], stakes[kind])
    richest = 0.0
    for rich in richness:
        richest = max(richest, rich)
    prices = prices[flat_map.start : flat_map.end]
    for number in range(len(flat_map.shapes)):
        shape = flat_map.shapes[number]
        if stakes[shape.kind]:
            prices[:] = 1.0
            for n in range(shape.length):
                cells = richness[
                    flat_map.start + shape.offsets[n] : flat_map.end + shape.offsets[n]
                ]
                add_scaled(prices, cells, _DISCOUNT / richest / shape.length)
            weights = odds.places[number, flat_map.start : flat_map.end]
            for at in range(len(prices)):
                prices[at] = weights[at] / prices[at]
            stake = stakes[shape.kind] / odds.room[shape.kind]
            for n in range(shape.length):
                add_scaled(worth[flat_map.start + shape.offsets[n] :], prices, stake)
