"""Choosing what to practise: everything, a game, a habit or a deck."""

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.screens.parts import Message
from tilenook.screens.practice import PracticeState
from tilenook.tui.list_pages import ListPage
from tilenook.tui.list_view import LIST_KEYS

_WIDTH = 72


class PracticeMenu(ListPage[PracticeState]):
    BINDINGS = [*LIST_KEYS, key("enter,space", "begin", N_("practise")), BACK, HELP]

    def count_rows(self, state: PracticeState) -> int:
        return len(state.topics) + len(state.links)

    def caption(self) -> Message:
        told = _("What you solve comes back before you would forget it, less and less often.")
        return Message(told, "muted")

    def action_begin(self) -> None:
        addresses = [t.address for t in self.state.topics] + [t.address for t in self.state.links]
        self.services.go(addresses[self.list.index])

    def paint_body(self, canvas: Canvas) -> None:
        area = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, canvas.height - 2)
        cells = [(f"  {t.title}" if t.is_part else t.title, t.status) for t in self.state.topics]
        cells += [(link.label, "") for link in self.state.links]
        self.list.paint(canvas, area, cells.__getitem__, one_click=True)
