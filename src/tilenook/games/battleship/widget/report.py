"""The latest shots, in words."""

from collections.abc import Sequence

from textual.geometry import Region

from tilenook.core.text import counted, listed
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.games.battleship.notation import write_cell
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Shot
from tilenook.games.battleship.text import tell_shot
from tilenook.games.battleship.view import View, hits

_NARROWEST_COLUMN = 17


def last_round(view: View, names: Sequence[str]) -> str:
    """This seat's last shots, and the answer to them if it has come."""
    told = [f"You {_tell(view, view.last_shots)}."] if view.last_shots else []
    if view.last_incoming and view.mover != view.seat:
        told.append(f"{names[1 - view.seat]} {_tell(view, view.last_incoming)}.")
    return " ".join(told)


def paint_log(canvas: Canvas, area: Region, view: View, names: Sequence[str]) -> None:
    """A column for each seat, newest first, if there is room."""
    look, width = canvas.look, area.width // 2
    if width < _NARROWEST_COLUMN or area.height < 3:
        return
    for x, seat in (area.x, view.seat), (area.x + width, 1 - view.seat):
        shots = view.shots if seat == view.seat else view.incoming
        canvas.write(x, area.y, names[seat], Ink(look.text, bold=True), width - 1)
        for y, (cell, mark) in zip(area.line_range[1:], reversed(shots), strict=False):
            named = f"sank a {mark}" if mark in SHIPS else f"hit on {mark}"
            result = {MISS: "miss", HIT: "hit"}.get(mark, named)
            ink = Ink(look.muted if mark == MISS else look.text)
            canvas.write(x, y, f"{write_cell(cell, view.options):6} {result}", ink)


def _tell(view: View, shots: Sequence[Shot]) -> str:
    if len(shots) == 1:
        cell, result = tell_shot(shots[0], view.options).split(": ")
        sunk = SHIPS.get(shots[0].mark)
        return f"{f'sank a {sunk}' if sunk else result.replace('miss', 'missed')} at {cell}"
    sunk_ships = [f"a {SHIPS[mark]}" for _, mark in shots if mark in SHIPS]
    sinkings = f", sinking {listed(sunk_ships, 'and')}" if sunk_ships else ""
    return f"made {counted(hits(shots), 'hit')} in {len(shots)} shots{sinkings}"
