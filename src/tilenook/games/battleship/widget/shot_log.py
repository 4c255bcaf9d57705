"""The list of the latest shots, beside the maps."""

from collections.abc import Sequence

from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas, abbreviated
from tilenook.drawing.theme import Style
from tilenook.games.battleship.notation import write_cell
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS
from tilenook.games.battleship.view import View

_MIN_COLUMN_WIDTH = 17


def paint_log(canvas: Canvas, area: Region, view: View, names: Sequence[str]) -> None:
    """A column for each seat, newest first, if there is room."""
    theme, width = canvas.theme, area.width // 2
    if width < _MIN_COLUMN_WIDTH or area.height < 3:
        return
    for x, seat in (area.x, view.seat), (area.x + width, 1 - view.seat):
        shots = view.shots if seat == view.seat else view.incoming
        canvas.write(
            x, area.y, abbreviated(names[seat], width - 1), Style(theme.text, bold=True), width - 1
        )
        for y, (cell, mark) in zip(area.line_range[1:], reversed(shots), strict=False):
            named = (
                _("sank ({mark})").format(mark=mark)
                if mark in SHIPS
                else _("hit on {mark}").format(mark=mark)
            )
            result = {MISS: _("miss"), HIT: _("hit")}.get(mark, named)
            style = Style(theme.muted if mark == MISS else theme.text)
            canvas.write(x, y, f"{write_cell(cell, view.options):6} {result}", style)
