"""A review at a glance: the graph and the costliest moves."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.drawing.canvas import Canvas, fitted
from tilenook.drawing.theme import Style
from tilenook.game_parts import Units
from tilenook.tui.list_view import ListView
from tilenook.tui.review.graph import SIGNS, Graph

_MAX_LISTED = 100
_MAX_WIDTH, _MAX_CELL_WIDTH, _MAX_NAME_WIDTH = 130, 32, 12


def mover(names: Sequence[str], seat: int) -> str:
    """What goes before a move, where there is more than one player."""
    return f"{fitted(names[seat], _MAX_NAME_WIDTH).rstrip()}: " if names[1:] else ""


class Overview:
    """The moves listed are those of the `seats` that are followed. The graph is the first one's."""

    def __init__(
        self,
        review: Review,
        names: Sequence[str],
        seats: Sequence[int],
        units: Units,
        send_key: Callable[[str], None],
    ) -> None:
        self._names, self._units = names, units
        self.worst = review.worst(_MAX_LISTED, seats)
        self.graph = Graph(review, seats[0], names[seats[0]], units)
        self._cells = list(map(self._row, self.worst))
        columns = zip(*self._cells, strict=True)
        self._widths = [min(max(map(cell_len, column)), _MAX_CELL_WIDTH) + 1 for column in columns]
        self.rows = ListView(send_key)
        self.rows.resize(len(self.worst))

    @property
    def chosen(self) -> int | None:
        """The index, among all the moves, of the one that is highlighted."""
        return self.worst[self.rows.index].number - 1 if self.worst else None

    def move(self, step: int) -> None:
        self.rows.move(step)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, width = canvas.theme, min(canvas.width, _MAX_WIDTH)
        left = (canvas.width - width) // 2
        graph = Region(left + 2, 1, width - 4, canvas.height // 2 - 1)
        self.graph.paint(canvas, graph, -1 if self.chosen is None else self.chosen, go_to)
        heading = "The costliest moves, worst first" if self.worst else wording.NO_FAULT
        canvas.write(left + 2, graph.bottom + 1, heading, Style(theme.muted))
        rows = Region(left, graph.bottom + 2, width, canvas.height - graph.bottom - 2)
        self.rows.paint(canvas, rows, self._cells.__getitem__, self._widths, one_click=True)

    def _row(self, graded: GradedMove) -> tuple[str, ...]:
        return (
            *(f"{SIGNS[graded.grade or '']} {graded.grade}", graded.turn_name),
            mover(self._names, graded.seat) + wording.short(graded.move_name),
            self._units.loss(graded.total_loss),
        )
