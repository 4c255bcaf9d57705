"""Choosing what to practise: everything, a game, a habit or a deck."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.screens.base import Message
from tilenook.screens.practice import PracticeScreen, PracticeState
from tilenook.tui.list_view import LIST_KEYS, ListView
from tilenook.tui.page import PaintedArea
from tilenook.tui.screen_page import ScreenPage

_WIDTH = 72


class PracticeMenu(ScreenPage[PracticeState]):
    BINDINGS = [*LIST_KEYS, key("enter,space", "begin", N_("practise")), BACK, HELP]

    def __init__(self, controller: PracticeScreen) -> None:
        super().__init__(controller)
        self._rows = ListView(self.services.send_key)

    def show(self, state: PracticeState) -> None:
        self._rows.resize(len(state.topics) + len(state.links))
        super().show(state)

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def caption(self) -> Message:
        return Message(
            _("What you solve comes back before you would forget it, less and less often."), "muted"
        )

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_begin(self) -> None:
        addresses = [t.address for t in self.state.topics] + [t.address for t in self.state.links]
        self.services.go(addresses[self._rows.index])

    def _paint(self, canvas: Canvas) -> None:
        area = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, canvas.height - 2)
        cells = [(f"  {t.title}" if t.is_part else t.title, t.status) for t in self.state.topics]
        cells += [(link.label, "") for link in self.state.links]
        self._rows.paint(canvas, area, cells.__getitem__, one_click=True)
