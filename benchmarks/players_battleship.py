"""Model players of classic Battleship, who hunt and finish ships in people's ways."""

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
_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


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
