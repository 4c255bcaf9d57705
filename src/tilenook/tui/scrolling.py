"""A page of text that may be longer than the terminal."""

from collections.abc import Sequence
from typing import TypeAlias

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style
from tilenook.tui.page import Page

Line: TypeAlias = list[tuple[str, Style]]
WIDTH = 76
SCROLL_KEYS = [
    legend("↑↓", "scroll", N_("scroll"), N_("Scroll")),
    key("up,k", "scroll(-1)"),
    key("down,j", "scroll(1)"),
    key("pageup", "scroll(-15)"),
    key("pagedown,space", "scroll(15)"),
]


class ScrollingPage(Page):
    scrolled = _hidden_rows = 0

    def action_scroll(self, rows: int) -> None:
        self.scrolled = min(max(self.scrolled + rows, 0), self._hidden_rows)

    def paint_lines(self, canvas: Canvas, top: int, lines: Sequence[Line]) -> None:
        self._hidden_rows = max(top + len(lines) - canvas.height, 0)
        first = min(self.scrolled, self._hidden_rows)
        for y, line in enumerate(lines[first:], top):
            x = (canvas.width - WIDTH) // 2
            for text, style in line:
                x = canvas.write(x, y, text, style)
        if first < self._hidden_rows:
            canvas.write(canvas.width - 2, canvas.height - 1, "▼", Style(canvas.theme.accent))
