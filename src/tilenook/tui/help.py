"""The page behind `?`."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from tilenook import catalog
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.look import Ink
from tilenook.tui.page import BACK, Page, Sheet

_WIDTH, _KEY_WIDTH = 76, 15
_ABOUT = (
    "Choose a game and play. Every move is saved as you make it, so you can leave at any time. "
    "When a game ends, press r to have the coach go through it; the mistakes that it finds come "
    "back under Practice. In a game, ? gives that game's rules and keys."
)
_MENU_KEYS = (
    Key("↑ ↓ Enter", "Choose and open. The mouse works everywhere too"),
    Key("Esc, q", "Go back"),
    Key("Ctrl-C", "Quit at once. Nothing is lost"),
)
_GAME_KEYS = (
    Key("Tab", "Hint. Like undo and autoplay, it marks the game as helped"),
    Key("Ctrl-Z, u", "Undo. Ctrl-Y redoes"),
    Key("Ctrl-R", "Resign"),
    Key("Esc, q", "Leave. The game is saved"),
    Key("r, n", "When the game is over: review it, or start a new one"),
)
_AUTOPLAY = Key("p  + -", "Autoplay or pause; faster, slower")
_SCROLL = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10, "space": 10}


class Help(Page):
    heading = "Help"

    def __init__(self, game: str | None) -> None:
        super().__init__()
        self._top = self._hidden_rows = 0
        guide, keys = _ABOUT, list(_MENU_KEYS)
        if game:
            entry = catalog.entry(game)
            board = entry.part("widget").Board
            self.heading = f"Help with {entry.title}"
            guide = board.guide
            keys = [*board.all_keys, *([] if entry.opponent else [_AUTOPLAY]), *_GAME_KEYS]
        self.explain(guide, keys)

    def explain(self, guide: str, keys: Sequence[Key]) -> None:
        self._rows = [("", line) for line in [*wrapped(guide, _WIDTH), ""]]
        for key in keys:
            first, *rest = wrapped(key.meaning, _WIDTH - _KEY_WIDTH)
            self._rows += [(key.label, first), *((" ", line) for line in rest)]

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def keys(self) -> Sequence[Key]:
        return Key("↑↓", "scroll"), BACK

    def handle(self, key: str) -> None:
        if key in _SCROLL:
            self._top = min(max(self._top + _SCROLL[key], 0), self._hidden_rows)
        elif key in ("escape", "q", "?", "f1", "enter"):
            self.shell.go_back()

    def _paint(self, canvas: Canvas) -> None:
        look, x = canvas.look, (canvas.width - _WIDTH) // 2
        self._hidden_rows = max(len(self._rows) - canvas.height, 0)
        top = max((canvas.height - len(self._rows)) // 2, 0) - min(self._top, self._hidden_rows)
        for y, (label, text) in enumerate(self._rows, top):
            canvas.write(x, y, label, Ink(look.accent, bold=True))
            canvas.write(x + _KEY_WIDTH * bool(label), y, text, Ink(look.text))
        if self._top < self._hidden_rows:
            canvas.write(canvas.width - 2, canvas.height - 1, "▼", Ink(look.accent))
