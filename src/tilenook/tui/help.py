"""The page behind `?`."""

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import help_rows, key
from tilenook.drawing.theme import Style
from tilenook.tui.page import HelpTopic
from tilenook.tui.scrolling import SCROLL_KEYS, WIDTH, ScrollingPage

_KEY_WIDTH = 15


class Help(ScrollingPage):
    BINDINGS = [*SCROLL_KEYS, key("escape,q,?,f1,enter", "back", N_("back"))]

    def __init__(self, topic: HelpTopic) -> None:
        super().__init__()
        self.heading, self._topic = topic.heading, topic

    def paint_body(self, canvas: Canvas) -> None:
        plain, strong = Style(canvas.theme.text), Style(canvas.theme.accent, bold=True)
        lines = [[(line, plain)] for line in [*wrapped(self._topic.guide, WIDTH), ""]]
        for label, meaning in help_rows(self._topic.keys):
            for n, line in enumerate(wrapped(meaning, WIDTH - _KEY_WIDTH)):
                lines.append([(("" if n else label).ljust(_KEY_WIDTH), strong), (line, plain)])
        self.paint_lines(canvas, max((canvas.height - len(lines)) // 2, 0), lines)
