"""A review at a glance: the graph and the costliest moves."""

from collections.abc import Callable

from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas, abbreviated
from tilenook.drawing.theme import Style
from tilenook.screens.review import ReviewState
from tilenook.screens.review_summary import Finding, ReviewSummary
from tilenook.tui.list_view import ListView
from tilenook.tui.review.graph import SIGNS, Graph

_MAX_WIDTH, _MAX_NAME_WIDTH = 130, 12


class Overview:
    def __init__(
        self, state: ReviewState, summary: ReviewSummary, send_key: Callable[[str], None]
    ) -> None:
        self._names, self._no_fault, self.worst = state.names, summary.no_fault, summary.worst
        self.graph = Graph(summary, state.moves, state.names)
        self._cells = list(map(self._row, self.worst))
        self.rows = ListView(send_key)
        self.rows.resize(len(self.worst))

    @property
    def chosen(self) -> int | None:
        """The index, among all the moves, of the one that is highlighted."""
        return self.worst[self.rows.index].at if self.worst else None

    def move(self, step: int) -> None:
        self.rows.move(step)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, width = canvas.theme, min(canvas.width, _MAX_WIDTH)
        left = (canvas.width - width) // 2
        graph = Region(left + 2, 1, width - 4, canvas.height // 2 - 1)
        self.graph.paint(canvas, graph, -1 if self.chosen is None else self.chosen, go_to)
        heading = _("The costliest moves, worst first") if self.worst else self._no_fault
        canvas.write(left + 2, graph.bottom + 1, heading, Style(theme.muted))
        rows = Region(left, graph.bottom + 2, width, canvas.height - graph.bottom - 2)
        self.rows.paint(canvas, rows, self._cells.__getitem__, one_click=True)

    def _row(self, each: Finding) -> tuple[str, ...]:
        mover = abbreviated(self._names[each.seat], _MAX_NAME_WIDTH)
        move = f"{mover}: {each.move}" if self._names[1:] else each.move
        return f"{SIGNS[each.grade]} {each.grade_name}", each.turn, move, each.loss
