"""Model players of classic Battleship, who hunt and finish ships in people's ways."""

from collections.abc import Collection
from itertools import product

import numpy as np

from tilenook.core.chance import Dice
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Cell, Fire
from tilenook.games.battleship.view import View

PLAYERS = {
    "random": (False, None),
    "no parity, finishes badly": (False, False),
    "parity, finishes badly": (True, False),
    "no parity, finishes well": (False, True),
    "parity, finishes well": (True, True),
}
HABITS = {"finish": 0.5, "follow": 0.8, "fit": 0.3, "pattern": 0.6, "open-water": 0.6}
"""How often one who has a habit gives in to it, when there is a way to."""
_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
_SIZE = 10
_CELLS = list(product(range(_SIZE), repeat=2))
_EDGE = np.array([bool({0, _SIZE - 1} & {*cell}) for cell in _CELLS])
_APART = np.array([[abs(r - y) + abs(c - x) for y, x in _CELLS] for r, c in _CELLS])
_LINES = [
    (length, {(row + n * down, column + n * across) for n in range(length)})
    for length, (row, column), (down, across) in product(range(2, 6), _CELLS, _STEPS[:2])
    if max(row + (length - 1) * down, column + (length - 1) * across) < _SIZE
]
_LENGTHS = np.array([length for length, _ in _LINES])
_PLACES = np.array([[cell in line for cell in _CELLS] for _, line in _LINES], np.float32)


def choose(player: str, view: View, dice: Dice) -> Fire:
    parity, finishes_well = PLAYERS[player]
    untried = view.untried
    open_hits = _open_hits(view) if finishes_well is not None else set()
    beside = [c for c in untried if any(_step(c, step, 1) in open_hits for step in _STEPS)]
    in_line = [
        c for c in beside if any({_step(c, s, 1), _step(c, s, 2)} <= open_hits for s in _STEPS)
    ]
    if finishes_well:
        beside = in_line or beside
    elif not dice.below(4):
        beside = []  # One who finishes badly tries every side, and now and then wanders off.
    hunted = [cell for cell in untried if not parity or sum(cell) % 2]
    return Fire((dice.choice(beside or hunted or untried),))


def choose_with_habits(habits: Collection[str], view: View, dice: Dice) -> tuple[Fire, str, float]:
    """A shot, any habit that it gave in to, and by what share fewer ships lie over it than might.

    The sound player counts the ways in which the ships that are left could lie over each cell.
    """
    marks, open_hits = dict(view.shots), _open_hits(view)
    untried = np.array([cell not in marks for cell in _CELLS])
    hit = np.array([cell in open_hits for cell in _CELLS])
    missed = np.array([marks.get(cell) == MISS for cell in _CELLS])
    left = view.enemy_left
    afloat = np.array([left.get(str(length), 0) for length in range(6)], np.float32)
    fitting, covered = afloat[_LENGTHS] * (_PLACES @ ~(untried | hit) == 0), _PLACES @ hit
    searching = (fitting * (covered == 0)) @ _PLACES
    sinking = untried * ((fitting * (20**covered - 1)) @ _PLACES)
    if not (searching.any() or sinking.any()):  # It took a hit for part of the wrong ship.
        searching = untried * (1 + 100 * (_APART[~(untried | missed)] == 1).sum(0))
    ways = sinking if sinking.any() else searching
    to_a_hit, to_a_miss = (_APART[cells].min(0, initial=99) for cells in (hit, missed))
    away = searching * (to_a_hit > 2)
    lapses = {
        "finish": sinking.any() & (away > 0.9 * away.max()),
        "follow": (sinking > 0) & (to_a_hit == 1),
        "fit": ~sinking.any() & untried & (searching == 0),
        "pattern": ~sinking.any() & (searching > 0) & (to_a_miss == 1) & ~_EDGE,
        "open-water": ~sinking.any() & (searching > 0) & (to_a_miss > 1) & _EDGE,
    }
    tempted = [h for h in HABITS if h in habits and dice.below(100) < 100 * HABITS[h]]
    tempted = [habit for habit in tempted if lapses[habit].any()]
    habit = dice.choice(tempted) if tempted else ""
    at = dice.choice(np.flatnonzero(lapses[habit] if habit else ways > 0.9 * ways.max()).tolist())
    return Fire((_CELLS[at],)), habit, float(1 - ways[at] / ways.max())


def _step(cell: Cell, step: Cell, times: int) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


def _open_hits(view: View) -> set[Cell]:
    """The hits that the player takes to be on ships afloat."""
    hits: set[Cell] = set()
    for cell, mark in view.shots:
        hits |= {cell} if mark != MISS else set()
        for step in _STEPS if mark not in (HIT, MISS) and mark in SHIPS else ():
            runs = (
                {_step(cell, step, n - back) for n in range(int(mark))} for back in range(int(mark))
            )
            if ship := next((run for run in runs if run <= hits), None):
                hits -= ship
                break
    return hits
