"""A page whose State holds only a part of a long list, which follows the highlight."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.screens.base import Screen, Shown
from tilenook.screens.games import ShowRows
from tilenook.tui.list_view import ListView
from tilenook.tui.screen_page import ScreenPage

Row = TypeVar("Row")


class LongListPage(ScreenPage[Shown], Generic[Shown, Row]):
    """The State has a `count`, and its `rows` begin after `skip` others."""

    def __init__(self, controller: Screen[Shown]) -> None:
        super().__init__(controller)
        self.list = ListView(self.services.send_key)

    @property
    def chosen(self) -> Row | None:
        return self._row(self.list.index)

    def show(self, state: Any) -> None:
        self.list.resize(state.count)
        reach = self.app.size.height
        first, last = max(self.list.index - reach, 0), min(self.list.index + reach, state.count)
        if first < state.skip or last > state.skip + len(state.rows):
            self.controller.carry_out(ShowRows(max(first - reach, 0), 4 * reach))
            state = self.controller.state()
        super().show(state)

    def action_choose(self, step: int) -> None:
        self.list.move(step)
        self.show(self.state)

    def paint_rows(
        self,
        canvas: Canvas,
        area: Region,
        cells: Callable[[Row], Sequence[str]],
        headings: Sequence[str],
        **options: Any,
    ) -> None:
        def cells_at(at: int) -> Sequence[str]:
            return cells(row) if (row := self._row(at)) else "?"

        self.list.paint(canvas, area, cells_at, headings, **options)

    def _row(self, index: int) -> Row | None:
        state: Any = self.state
        return state.rows[index - state.skip] if 0 <= index - state.skip < len(state.rows) else None
