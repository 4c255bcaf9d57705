"""Choosing what to practise: everything, a game, a habit or a deck."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tilenook.coach.drills import offers
from tilenook.coach.levels import chosen_level
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.tui.list_view import LIST_KEYS, ListView
from tilenook.tui.page import Message, Page, PaintedArea
from tilenook.tui.practice.page import PracticePage

_WIDTH = 72


class PracticeMenu(Page):
    BINDINGS = [*LIST_KEYS, key("enter,space", "begin", "practise"), BACK, HELP]
    heading = "Practice"

    def __init__(self) -> None:
        super().__init__()
        self._rows = ListView(self.services.send_key)
        self.reload()

    def reload(self) -> None:
        self._offers = offers(self.services.store, chosen_level(self.services.store))
        self._rows.resize(len(self._offers))

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def caption(self) -> Message:
        return Message(
            "What you solve comes back after a day, and then less and less often.", "muted"
        )

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_begin(self) -> None:
        self.services.open(PracticePage(self._offers[self._rows.index].topic))

    def _cells(self, index: int) -> tuple[str, str]:
        offer = self._offers[index]
        return "  " * bool(offer.topic.code) + offer.title, offer.status

    def _paint(self, canvas: Canvas) -> None:
        area = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, canvas.height - 2)
        self._rows.paint(canvas, area, self._cells, (48, 20), one_click=True)
