"""Pages that are a list with one row highlighted."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.screens.base import Screen, Shown
from tilenook.screens.paging import ShowRows
from tilenook.tui.list_view import ListView
from tilenook.tui.screen_page import ScreenPage

Row = TypeVar("Row")


class ListPage(ScreenPage[Shown]):
    def __init__(self, controller: Screen[Shown]) -> None:
        super().__init__(controller)
        self.list = ListView(self.services.send_key)

    def count_rows(self, state: Shown) -> int:
        raise NotImplementedError

    def show(self, state: Shown) -> None:
        self.list.resize(self.count_rows(state))
        super().show(state)

    def action_choose(self, step: int) -> None:
        self.list.move(step)
        self.show(self.state)


class LongListPage(ListPage[Shown], Generic[Shown, Row]):
    """The State has a `count`, and only those `rows` that are near the highlight.

    They begin after `skip` others.
    """

    def count_rows(self, state: Any) -> int:
        return int(state.count)

    @property
    def chosen(self) -> Row | None:
        return self._row(self.list.index)

    def show(self, state: Any) -> None:
        self.list.resize(self.count_rows(state))
        reach = self.app.size.height
        first, last = max(self.list.index - reach, 0), min(self.list.index + reach, state.count)
        if first < state.skip or last > state.skip + len(state.rows):
            self.controller.carry_out(ShowRows(max(first - reach, 0), 4 * reach))
            state = self.controller.state()
        super().show(state)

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
