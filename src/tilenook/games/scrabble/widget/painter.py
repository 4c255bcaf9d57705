"""Where the board, the rack and the panel go, and the painting of the first two."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from textual.geometry import Region, Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle, cell_width, paint_cell
from tilenook.drawing.theme import Style
from tilenook.games.scrabble.board import COLUMNS, SIZE, Square

_CELLS = (Size(7, 3), Size(5, 2), Size(3, 1))
_LABELS, _MIN_PANEL_WIDTH, _MAX_PANEL_WIDTH = 3, 29, 52
_ROWS_UNDER_A_MESSAGE = 2
"""A hint of three lines covers this many of the board's last rows."""


def cell_size(room: Size) -> Size:
    fitting = (
        cell
        for cell in _CELLS
        if _LABELS + SIZE * cell.width + 3 + _MIN_PANEL_WIDTH <= room.width
        and SIZE * cell.height + 4 <= room.height
    )
    return next(fitting, _CELLS[-1])


class Painter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.cell = cell = cell_size(Size(canvas.width, canvas.height))
        self.large = cell.height > 1
        below = canvas.height - 1 - SIZE * cell.height
        self._tile = Size(6, 3) if self.large and below >= 7 else Size(5, 2)
        self.square_width, self.tile_width = cell_width(cell), cell_width(self._tile)
        self._spaced = below >= 5
        width, gap = _LABELS + SIZE * cell.width, 4 if self.large else 2
        height = 1 + SIZE * cell.height + min(self._tile.height + 3, below)
        panel = min(canvas.width - width - gap - 1, _MAX_PANEL_WIDTH)
        x = max((canvas.width - width - gap - panel) // 2, 0)
        y = max((canvas.height - height) // 2, 0)
        self.board = Region(x + _LABELS, y + 1, SIZE * cell.width, SIZE * cell.height)
        self._last_row = y + height - 1
        bottom = min(y + height, canvas.height - _ROWS_UNDER_A_MESSAGE, canvas.room)
        self.panel = Region(x + width + gap, y + 1, panel, bottom - y - 1)

    def paint_board(
        self,
        cell_styles: Mapping[Square, CellStyle],
        cursor: Square | None,
        click: Callable[[Square], object],
    ) -> None:
        canvas, cell, theme = self._canvas, self.cell, self._canvas.theme
        for (row, column), cell_style in cell_styles.items():
            x, y = self.board.x + column * cell.width, self.board.y + row * cell.height
            paint_cell(canvas, x, y, cell, cell_style)
            canvas.button(Region(x, y, *cell), partial(click, (row, column)))
        styles = Style(theme.muted), Style(theme.accent, bold=True)
        row, column = cursor or (-1, -1)
        for n in range(SIZE):
            x, y = self.board.x + n * cell.width, self.board.y + n * cell.height
            canvas.write(
                x, self.board.y - 1, COLUMNS[n], styles[n == column], cell_width(cell), "centre"
            )
            y += (cell.height - 1) // 2
            canvas.write(self.board.x - _LABELS, y, f"{n + 1:>2}", styles[n == row])

    def paint_rack(
        self,
        cell_styles: Sequence[CellStyle],
        chosen: Collection[int] | None,
        click: Callable[[int], object],
    ) -> None:
        """With `chosen`, each tile has its number under it, or a tick."""
        canvas, tile, theme = self._canvas, self._tile, self._canvas.theme
        y = self.board.bottom + self._spaced
        for place, cell_style in enumerate(cell_styles):
            x = self._rack_x + place * tile.width
            paint_cell(canvas, x, y, tile, cell_style)
            canvas.button(Region(x, y, *tile), partial(click, place))
            if chosen is not None:
                text = f"×{place + 1}" if place in chosen else f"{place + 1}"
                style = Style(
                    theme.accent if place in chosen else theme.muted, bold=place in chosen
                )
                canvas.write(x, y + tile.height, text, style, cell_width(tile), "centre")

    def paint_score(self, text: str, style: Style) -> None:
        """Beside the rack."""
        x, y = self._rack_x + 7 * self._tile.width + 1, self.board.bottom + self._spaced
        self._canvas.write(x, y + (self._tile.height - 1) // 2, f" {text} ", style)

    def paint_keys(
        self, keys: Mapping[str, str], press: Callable[[str], object], *, high: bool
    ) -> None:
        """They go `high`, above the rack, where a question may cover the last rows."""
        right = self._rack_x + sum(len(key + meaning) + 3 for key, meaning in keys.items()) - 2
        is_high = high and self._spaced and right < self.panel.x
        x, y = self._rack_x, self.board.bottom if is_high else self._last_row
        for key, meaning in keys.items():
            end = self._paint_note(x, y, key, Style(self._canvas.theme.accent, bold=True), meaning)
            self._canvas.button(Region(x, y, end - x, 1), partial(press, key))
            x = end + 2

    def paint_legend(self, entries: Sequence[tuple[str, Style, str]]) -> None:
        """Above the rack where it can be, since a review's comment may cover the last rows."""
        x, y = self._rack_x, self.board.bottom if self._spaced else self._last_row
        for label, style, meaning in entries:
            x = self._paint_note(x, y, label, style, meaning) + 2

    def _paint_note(self, x: int, y: int, label: str, style: Style, meaning: str) -> int:
        end = self._canvas.write(x, y, label, style)
        return self._canvas.write(end + 1, y, meaning, Style(self._canvas.theme.text))

    @property
    def _rack_x(self) -> int:
        return self.board.x + (self.board.width - 7 * self._tile.width) // 2 * self.large
