"""The latest shots, in a line."""

from collections.abc import Sequence

from tilenook.core.text import counted, listed
from tilenook.games.battleship.pieces import SHIPS, Shot
from tilenook.games.battleship.text import tell_shot
from tilenook.games.battleship.view import View, hits


def last_round(view: View, names: Sequence[str]) -> str:
    """This seat's last shots, and the answer to them if it has come."""
    told = [f"You {_tell(view, view.last_shots)}."] if view.last_shots else []
    if view.last_incoming and view.mover != view.seat:
        told.append(f"{names[1 - view.seat]} {_tell(view, view.last_incoming)}.")
    return " ".join(told)


def _tell(view: View, shots: Sequence[Shot]) -> str:
    if len(shots) == 1:
        cell, result = tell_shot(shots[0], view.options).split(": ")
        sunk = SHIPS.get(shots[0].mark)
        return f"{f'sank a {sunk}' if sunk else result.replace('miss', 'missed')} at {cell}"
    sunk_ships = [f"a {SHIPS[mark]}" for _, mark in shots if mark in SHIPS]
    sinkings = f", sinking {listed(sunk_ships, 'and')}" if sunk_ships else ""
    return f"made {counted(hits(shots), 'hit')} in {len(shots)} shots{sinkings}"
