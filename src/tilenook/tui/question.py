"""What is asked before a game is judged."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, key
from tilenook.drawing.theme import Style
from tilenook.screens.question import ChooseList, QuestionScreen, QuestionState
from tilenook.tui.list_view import LIST_KEYS, ListView
from tilenook.tui.page import PaintedArea
from tilenook.tui.screen_page import ScreenPage

_WIDTH = 64


class QuestionPage(ScreenPage[QuestionState]):
    BINDINGS = [
        key("y", "AcceptHelp", N_("go on anyway")),
        *LIST_KEYS,
        key("enter,space", "use_list", N_("judge by it")),
        key("n", "back"),
        BACK,
    ]

    def __init__(self, controller: QuestionScreen) -> None:
        super().__init__(controller)
        self._rows = ListView(self.services.send_key)
        self._rows.resize(len(self.state.lists))

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_for_lists = action in ("choose", "use_list")
        return bool(self.state.lists) if is_for_lists else super().check_action(action, parameters)

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_use_list(self) -> None:
        self.send(ChooseList(self.state.lists[self._rows.index]))

    def _paint(self, canvas: Canvas) -> None:
        theme, x, y = canvas.theme, (canvas.width - _WIDTH) // 2, canvas.height // 4
        y = canvas.paragraph(x, y, self.state.title, Style(theme.accent, bold=True), _WIDTH)
        y = canvas.paragraph(x, y + 1, self.state.text, Style(theme.text), _WIDTH) + 1
        area = Region(x, y, _WIDTH, canvas.height - y)
        self._rows.paint(canvas, area, lambda at: self.state.lists[at : at + 1])
