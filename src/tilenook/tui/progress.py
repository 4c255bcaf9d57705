"""Records, ratings and habits, a game at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas, fitted, wrapped
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style, Theme
from tilenook.screens.progress import ProgressState
from tilenook.tui.page import HelpTopic, PaintedArea
from tilenook.tui.screen_page import ScreenPage

_Line: TypeAlias = list[tuple[str, Style]]

_WIDTH, _TAB_ROWS = 76, 2
_GUIDE = N_(
    "Only games that you finish without hints, undo or autoplay count here. Your rating comes "
    "from your latest games, and the bots' from thousands of games of their own. A habit is called "
    "fading or growing only when the change is more than luck would usually make."
)


class ProgressPage(ScreenPage[ProgressState]):
    BINDINGS = [
        legend("←→", "turn", N_("other games"), N_("Turn to another game")),
        key("left,h", "turn(-1)"),
        key("right,l,tab", "turn(1)"),
        legend("↑↓", "scroll", N_("scroll"), N_("Scroll")),
        key("up,k", "scroll(-1)"),
        key("down,j", "scroll(1)"),
        key("pageup", "scroll(-15)"),
        key("pagedown,space", "scroll(15)"),
        BACK,
        HELP,
    ]
    _top = _hidden_rows = 0

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def help_topic(self) -> HelpTopic:
        return HelpTopic(_("Help with Progress"), _(_GUIDE), self.own_keys())

    def action_turn(self, step: int) -> None:
        games, self._top = self.state.games, 0
        self.turn_to(games[(self.state.chosen + step) % len(games)].address)

    def action_scroll(self, rows: int) -> None:
        self._top = min(max(self._top + rows, 0), self._hidden_rows)

    def _paint(self, canvas: Canvas) -> None:
        theme, left = canvas.theme, (canvas.width - _WIDTH) // 2
        lines, room = list(self._lines(theme)), canvas.height - _TAB_ROWS
        self._hidden_rows = max(len(lines) - room, 0)
        top = min(self._top, self._hidden_rows)
        self._paint_tabs(canvas, left)
        for y, line in enumerate(lines[top : top + room], _TAB_ROWS):
            x = left
            for text, style in line:
                x = canvas.write(x, y, text, style)
        if top < self._hidden_rows:
            canvas.write(canvas.width - 2, canvas.height - 1, "▼", Style(theme.accent))

    def _paint_tabs(self, canvas: Canvas, x: int) -> None:
        theme = canvas.theme
        for at, game in enumerate(self.state.games):
            chosen = Style(theme.accent, theme.background, bold=True, reverse=True)
            style = chosen if at == self.state.chosen else Style(theme.muted)
            end = canvas.write(x, 1, f" {game.label} ", style)
            canvas.button(
                Region(x, 1, end - x, 1), partial(self.action_turn, at - self.state.chosen)
            )
            x = end + 1

    def _lines(self, theme: Theme) -> Iterator[_Line]:
        plain, muted = Style(theme.text), Style(theme.muted)
        strong = Style(theme.accent, bold=True)
        yield from ([(line, muted)] for line in wrapped(self.state.about, _WIDTH))
        for section in self.state.sections:
            yield []
            yield from ([(line, strong)] for line in wrapped(section.title, _WIDTH))
            yield from ([(line, plain)] for line in wrapped(section.text, _WIDTH))
            pitch = max([10, *(cell_len(name) + 1 for name, __ in section.ladder)])
            for start in range(0, len(section.ladder), across := max(_WIDTH // pitch, 1)):
                places = section.ladder[start : start + across]
                for part in 0, 1:
                    yield [
                        (
                            fitted(p[part], pitch, "right"),
                            strong if p[0] == self.state.you else muted,
                        )
                        for p in places
                    ]
            first, second, third = (
                max((cell_len(row[at]) for row in section.rows), default=0) + 2 for at in (0, 1, 2)
            )
            first = min(first, _WIDTH - second - min(third, _WIDTH // 3))
            widths = first, second, _WIDTH + 2 - first - second
            for *texts, tone in section.rows:
                styles = plain, Style(theme.text, bold=True), Style(getattr(theme, tone or "muted"))
                columns = (wrapped(text, n - 2) for text, n in zip(texts, widths, strict=True))
                for cells in zip_longest(*columns, fillvalue=""):
                    yield [*zip(map(fitted, cells, widths), styles, strict=True)]
