"""The cells that a player can see to be empty without a shot."""

from tilenook.games.battleship.pieces import MISS, Cell, around, length, on_map
from tilenook.games.battleship.view import View


def beside_sunk(view: View) -> set[Cell]:
    """Where ships may not touch, the untried cells round each one that is wholly hit."""
    marks, empty = dict(view.shots), set[Cell]()
    struck = {cell for cell, mark in view.shots if mark != MISS and view.options.no_touch}
    while struck:
        ship = [struck.pop()]
        for cell in ship:  # Hits that touch are of one ship.
            ship += (joined := struck.intersection(around(cell)))
            struck -= joined
        if any(marks[c] in view.options.kinds and length(marks[c]) == len(ship) for c in ship):
            empty.update(around(*ship))
    return {cell for cell in empty if cell not in marks and on_map(cell, view.size)}
