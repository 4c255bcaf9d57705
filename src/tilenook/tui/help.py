"""The page behind `?`."""

from collections.abc import Iterable

from textual.widget import Widget

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import help_rows, key, legend
from tilenook.drawing.theme import Style
from tilenook.tui.page import HelpTopic, Page, PaintedArea

_WIDTH, _KEY_WIDTH = 76, 15


class Help(Page):
    BINDINGS = [
        legend("↑↓", "scroll", N_("scroll")),
        key("up,k", "scroll(-1)"),
        key("down,j", "scroll(1)"),
        key("pageup", "scroll(-10)"),
        key("pagedown,space", "scroll(10)"),
        key("escape,q,?,f1,enter", "back", N_("back")),
    ]

    def __init__(self, topic: HelpTopic) -> None:
        super().__init__()
        self.heading = topic.heading
        self._top = self._hidden_rows = 0
        self._rows = [("", line) for line in [*wrapped(topic.guide, _WIDTH), ""]]
        for label, meaning in help_rows(topic.keys):
            first, *rest = wrapped(meaning, _WIDTH - _KEY_WIDTH)
            self._rows += [(label, first), *((" ", line) for line in rest)]

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def action_scroll(self, rows: int) -> None:
        self._top = min(max(self._top + rows, 0), self._hidden_rows)

    def _paint(self, canvas: Canvas) -> None:
        theme, x = canvas.theme, (canvas.width - _WIDTH) // 2
        self._hidden_rows = max(len(self._rows) - canvas.height, 0)
        top = max((canvas.height - len(self._rows)) // 2, 0) - min(self._top, self._hidden_rows)
        for y, (label, text) in enumerate(self._rows, top):
            canvas.write(x, y, label, Style(theme.accent, bold=True))
            canvas.write(x + _KEY_WIDTH * bool(label), y, text, Style(theme.text))
        if self._top < self._hidden_rows:
            canvas.write(canvas.width - 2, canvas.height - 1, "▼", Style(theme.accent))
