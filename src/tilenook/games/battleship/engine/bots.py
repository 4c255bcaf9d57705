"""Where each of the five bots shoots."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tilenook.core.chance import Dice
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.flat_map import EMPTY, HIT, NAMED, UNTRIED, Floats
from tilenook.games.battleship.engine.planning import merits

Preference: TypeAlias = Callable[[AttackModel, Floats], Floats]
"""From the chances, how much a bot likes each cell. It shoots at one of those it likes most."""

NODES_TO_PLAY = 4_000
_TIE = 1 - 1e-9
_LIKELY = 0.5
_ON_THE_TRAIL = 0.15


def aim(
    model: AttackModel, bot: str, shots: int, dice: Dice, nodes: int
) -> tuple[list[int], Floats]:
    """A bot's salvo, as indexes of the flat map, and the chances before it if the bot looked."""
    marks, salvo = model.flat_map.marks, list[int]()
    looks = bot not in ("random", "easy")
    before = chances = model.chances(nodes) if looks else np.zeros(len(marks))
    open_cells = marks == UNTRIED
    try:
        while True:
            liking = np.where(open_cells, PREFERENCES[bot](model, chances), -1.0)
            favourites = np.flatnonzero(liking >= liking.max() * _TIE)
            salvo.append(index := int(favourites[dice.below(len(favourites))]))
            if len(salvo) == shots:
                return salvo, before
            open_cells[index] = False
            # Suppose that a long shot misses, so that the next does not seek the same pieces.
            if looks and chances[index] < _LIKELY:
                marks[index] = EMPTY
                supposed = model.chances(nodes)
                chances = supposed if supposed[open_cells].any() else chances
    finally:
        marks[salvo] = UNTRIED


def _random(model: AttackModel, chances: Floats) -> Floats:
    return np.zeros_like(chances)


def _easy(model: AttackModel, chances: Floats) -> Floats:
    """Hunt anywhere; while a hit piece may be afloat, try the cells next to the hits."""
    flat_map = model.flat_map
    marks, stride = flat_map.marks, flat_map.size + 1
    named = np.bincount(marks, minlength=NAMED + len(flat_map.counts))[NAMED:]
    if flat_map.classic:
        sunk_cells = named @ [int(kind) for kind in model.kinds]
        hits = (marks >= HIT) & (np.count_nonzero(marks >= HIT) > sunk_cells)
        steps = [1, stride]
    else:
        hits = np.concatenate([np.zeros(NAMED, bool), named % 5 > 0])[marks]
        steps = [1, stride - 1, stride, stride + 1]
    liking = np.zeros(len(marks))
    for step in steps:
        liking[step:][hits[:-step]] = liking[:-step][hits[step:]] = 1.0
    return liking


def _medium(model: AttackModel, chances: Floats) -> Floats:
    """Follow up a hit as `hard` does, but hunt in any cell that could hold a piece."""
    on_the_trail = (model.odds.wounded * (chances > 0)).max() > _ON_THE_TRAIL
    return chances if on_the_trail else np.sign(chances)


def _hard(model: AttackModel, chances: Floats) -> Floats:
    """Shoot where a piece is likeliest."""
    return chances


PREFERENCES: dict[str, Preference] = {
    "random": _random,
    "easy": _easy,
    "medium": _medium,
    "hard": _hard,
    "best": merits,
}
