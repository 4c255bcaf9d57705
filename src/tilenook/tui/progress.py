"""Records, ratings and habits, a game at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from rich.cells import cell_len

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas, fitted, wrapped
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style, Theme, inverted
from tilenook.screens.progress import ProgressState
from tilenook.tui.screen_page import ScreenPage
from tilenook.tui.scrolling import SCROLL_KEYS, WIDTH, Line, ScrollingPage

_TAB_ROWS = 2
_GUIDE = N_(
    "Only games that you finish without hints, undo or autoplay count here. Your rating comes "
    "from your latest games, and the bots' from thousands of games of their own. A habit is called "
    "fading or growing only when the change is more than luck would usually make."
)


class ProgressPage(ScrollingPage, ScreenPage[ProgressState]):
    help_title, guide = N_("Help with Progress"), _GUIDE
    BINDINGS = [
        legend("←→", "turn", N_("other games"), N_("Turn to another game")),
        key("left,h", "turn(-1)"),
        key("right,l,tab", "turn(1)"),
        key("s", "scores", N_("scores"), N_("List every score")),
        *SCROLL_KEYS,
        BACK,
        HELP,
    ]

    def conditions(self) -> dict[str, object]:
        return {"scores": self.state.scores_address}

    def action_scores(self) -> None:
        self.services.go(self.state.scores_address)

    def action_turn(self, step: int) -> None:
        games, self.scrolled = self.state.games, 0
        self.turn_to(games[(self.state.chosen + step) % len(games)].address)

    def paint_body(self, canvas: Canvas) -> None:
        theme, chosen, x = canvas.theme, self.state.chosen, (canvas.width - WIDTH) // 2
        for at, game in enumerate(self.state.games):
            style = inverted(theme.accent, theme) if at == chosen else Style(theme.muted)
            turn = partial(self.action_turn, at - chosen)
            x = canvas.write_button(x, 1, f" {game.label} ", style, turn) + 1
        self.paint_lines(canvas, _TAB_ROWS, list(self._lines(theme)))

    def _lines(self, theme: Theme) -> Iterator[Line]:
        plain, muted = Style(theme.text), Style(theme.muted)
        strong = Style(theme.accent, bold=True)
        yield from ([(line, muted)] for line in wrapped(self.state.about, WIDTH))
        for section in self.state.sections:
            yield []
            yield from ([(line, strong)] for line in wrapped(section.title, WIDTH))
            yield from ([(line, plain)] for line in wrapped(section.text, WIDTH))
            pitch = max([10, *(cell_len(name) + 1 for name, __ in section.ladder)])
            for start in range(0, len(section.ladder), across := max(WIDTH // pitch, 1)):
                places = section.ladder[start : start + across]
                marks = [strong if name == self.state.you else muted for name, __ in places]
                for row in zip(*places, strict=True):
                    yield [*zip((fitted(text, pitch, "right") for text in row), marks, strict=True)]
            first, second, third = (
                max((cell_len(row[at]) for row in section.rows), default=0) + 2 for at in (0, 1, 2)
            )
            first = min(first, WIDTH - second - min(third, WIDTH // 3))
            widths = first, second, WIDTH + 2 - first - second
            for *texts, tone in section.rows:
                styles = plain, Style(theme.text, bold=True), Style(getattr(theme, tone or "muted"))
                columns = (wrapped(text, n - 2) for text, n in zip(texts, widths, strict=True))
                for cells in zip_longest(*columns, fillvalue=""):
                    yield [*zip(map(fitted, cells, widths), styles, strict=True)]
