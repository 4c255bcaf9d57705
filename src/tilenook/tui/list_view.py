"""A long table with one row highlighted. It reads and paints only the rows in sight, where
Textual's lists would first build all of a million."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style

LIST_KEYS = [
    legend("↑↓", "choose", N_("choose")),
    key("up,k", "choose(-1)"),
    key("down,j", "choose(1)"),
    key("pageup", "choose(-10)"),
    key("pagedown", "choose(10)"),
    key("home", f"choose({-(10**9)})"),
    key("end", f"choose({10**9})"),
]
"""The keys of a page whose `action_choose` calls `ListView.move`."""


def paint_headings(canvas: Canvas, y: int, headings: Sequence[str], widths: Sequence[int]) -> None:
    x = 3
    for heading, width in zip(headings, widths, strict=True):
        x = canvas.write(x, y, heading, Style(canvas.theme.muted, bold=True), width) + 1


class ListView:
    def __init__(self, send_key: Callable[[str], None]) -> None:
        self.count = self.index = self._top = 0
        self._send_key = send_key

    def resize(self, count: int) -> None:
        self.count, self.index = count, max(min(self.index, count - 1), 0)

    def move(self, step: int) -> None:
        """A single step goes round from one end to the other."""
        at = self.index + step
        self.index = at % self.count if abs(step) == 1 else min(max(at, 0), self.count - 1)

    def paint(
        self,
        canvas: Canvas,
        area: Region,
        cells: Callable[[int], Sequence[str]],
        widths: Sequence[int],
        *,
        one_click: bool = False,
    ) -> None:
        """Unless `one_click` opens a row, the first only highlights it."""
        theme, rows = canvas.theme, max(area.height, 1)
        self._top = max(min(self._top, self.index, self.count - rows), self.index - rows + 1, 0)
        for y, index in enumerate(range(self._top, min(self._top + rows, self.count)), area.y):
            first, rest = Style(theme.text, bold=True), Style(theme.muted)
            if index == self.index:
                first = Style(theme.accent, theme.background, bold=True, reverse=True)
                rest = first._replace(bold=False)
                canvas.write(area.x, y, " ▸", first, area.width)
            x = area.x + 3
            for column, (cell, width) in enumerate(zip(cells(index), widths, strict=False)):
                x = canvas.write(x, y, cell, rest if column else first, width) + 1
            canvas.button(Region(area.x, y, area.width, 1), partial(self._click, index, one_click))

    def _click(self, index: int, one_click: bool) -> None:
        if one_click or index == self.index:
            self._send_key("enter")
        self.index = index
