"""What is asked before a game is judged."""

from textual.geometry import Region

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.question import ChooseList, QuestionState
from tilenook.tui.list_pages import ListPage
from tilenook.tui.list_view import LIST_KEYS

_WIDTH = 64


class QuestionPage(ListPage[QuestionState]):
    BINDINGS = [
        key("y", "AcceptHelp", N_("go on anyway")),
        *LIST_KEYS,
        key("enter,space", "use_list", N_("judge by it")),
        key("n", "back"),
        BACK,
        HELP,
    ]

    def count_rows(self, state: QuestionState) -> int:
        return len(state.lists)

    def conditions(self) -> dict[str, object]:
        return dict.fromkeys(("choose", "use_list"), self.state.lists)

    def action_use_list(self) -> None:
        self.send(ChooseList(self.state.lists[self.list.index]))

    def paint_body(self, canvas: Canvas) -> None:
        theme, x, y = canvas.theme, (canvas.width - _WIDTH) // 2, canvas.height // 4
        y = canvas.paragraph(x, y, self.state.title, Style(theme.accent, bold=True), _WIDTH)
        y = canvas.paragraph(x, y + 1, self.state.text, Style(theme.text), _WIDTH) + 1
        area = Region(x, y, _WIDTH, canvas.height - y)
        self.list.paint(canvas, area, lambda at: self.state.lists[at : at + 1])
