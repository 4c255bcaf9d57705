"""A window on a map."""

from collections.abc import Mapping

from textual.geometry import Region, Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle, cell_width, paint_cell
from tilenook.drawing.theme import Style
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Cell
from tilenook.games.battleship.widget.cell_styles import water
from tilenook.games.battleship.widget.layout import LABELS, MapArea

_MARGIN = 4
"""Cells kept in sight round the one that is followed: enough for any piece."""


def middle(size: int) -> Cell:
    return size // 2 - 1, size // 2 - 1


class MapWindow:
    def __init__(self, options: Options) -> None:
        self._size, self._lettered = options.size, options.rules == "classic"
        self._top = self._left = 0
        self._slot = MapArea(Region(), Size(1, 1), labelled=False)
        self._wanted = [middle(options.size)]
        self._last_wanted = self._wanted[0]

    def follow(self, cell: Cell) -> None:
        """Have the next frame show this cell and, if it can, the one followed before it."""
        self._wanted, self._last_wanted = [*self._wanted[-1:], cell], cell

    def hides(self, cell: Cell) -> bool:
        area, size, _ = self._slot
        x, y = (cell[1] - self._left) * size.width, (cell[0] - self._top) * size.height
        return not area.contains(area.x + x, area.y + y)

    def cell_at(self, x: int, y: int) -> Cell | None:
        area, cell, _ = self._slot
        if not area.contains(x, y):
            return None
        return self._top + (y - area.y) // cell.height, self._left + (x - area.x) // cell.width

    def paint(
        self,
        canvas: Canvas,
        slot: MapArea,
        cell_styles: Mapping[Cell, CellStyle],
        cursor: Cell | None,
    ) -> None:
        area, cell, labelled = slot
        high, wide = area.height // cell.height, area.width // cell.width
        for row, column in self._wanted or [self._last_wanted] * (slot != self._slot):
            self._top = self._scrolled(self._top, high, row)
            self._left = self._scrolled(self._left, wide, column)
        self._slot, self._wanted = slot, []
        rows, columns = range(self._top, self._top + high), range(self._left, self._left + wide)
        sea = water(canvas.theme)
        for y, row in zip(range(area.y, area.bottom, cell.height), rows, strict=True):
            if cell.height == 1:
                canvas.write(area.x, y, sea.text.ljust(cell.width) * wide, sea.style)
            for x, column in zip(range(area.x, area.right, cell.width), columns, strict=True):
                if (cell_style := cell_styles.get((row, column))) or cell.height > 1:
                    paint_cell(canvas, x, y, cell, cell_style or sea)
        if cursor and cell.width == 2 and not self.hides(cursor):
            self._open_bracket(canvas, cursor, cell_styles.get(cursor))
        if labelled:
            self._paint_labels(canvas, rows, columns, cursor or (-1, -1))
        self._paint_more(canvas, rows, columns)

    def _open_bracket(self, canvas: Canvas, cursor: Cell, cell_style: CellStyle | None) -> None:
        """A narrow cell has room for its mark and one bracket. The other goes in the gap before."""
        if cell_style and cell_style.frame and cell_style.text:
            area = self._slot.area
            x, y = area.x + 2 * (cursor[1] - self._left), area.y + cursor[0] - self._top
            canvas.write(x - 1, y, cell_style.frame[0], cell_style.style)

    def _scrolled(self, first: int, count: int, wanted: int) -> int:
        margin = min(_MARGIN, (count - 1) // 2)
        first = min(max(first, wanted + margin + 1 - count), wanted - margin)
        return min(max(first, 0), self._size - count)

    def _paint_labels(self, canvas: Canvas, rows: range, columns: range, cursor: Cell) -> None:
        theme, (area, cell, _) = canvas.theme, self._slot
        styles = Style(theme.muted), Style(theme.accent, bold=True)
        for n, row in enumerate(rows):
            label = chr(ord("A") + row) if self._lettered else f"{row + 1}"
            y = area.y + n * cell.height + (cell.height - 1) // 2
            canvas.write(area.x - LABELS, y, f"{label:>2}", styles[row == cursor[0]])
        for n, column in enumerate(columns):
            # Numbers of two digits would run together, so every other one is left out.
            crowded = cell.width == 2 and column >= 9
            if crowded and column != cursor[1] and (column % 2 == 0 or abs(column - cursor[1]) < 2):
                continue
            x, style = area.x + n * cell.width, styles[column == cursor[1]]
            canvas.write(x, area.y - 1, f"{column + 1}", style, cell_width(cell), "centre")

    def _paint_more(self, canvas: Canvas, rows: range, columns: range) -> None:
        """An arrow for each way in which the map goes on."""
        area, _, labelled = self._slot
        style = Style(canvas.theme.accent, bold=True)
        left, above = area.x - 1, area.y - 1
        if labelled:
            places = [(left, area.y), (left, area.bottom - 1), (left, above), (area.right, above)]
        else:
            places = [(area.right - 4 + n, above) for n in (1, 2, 0, 3)]
        hidden = rows.start, self._size - rows.stop, columns.start, self._size - columns.stop
        for arrow, (x, y), count in zip("▲▼◀▶", places, hidden, strict=True):
            if count:
                canvas.write(x, y, arrow, style)
