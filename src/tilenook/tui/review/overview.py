"""A review at a glance: each player's figures, the graph and the costliest moves."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.drawing.canvas import Canvas, fitted
from tilenook.drawing.theme import Style
from tilenook.game_spec import Units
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
        self._review, self._names, self._units = review, names, units
        self.worst = review.worst(_MAX_LISTED, seats)
        self.graph = Graph(review, seats[0], names[seats[0]], units)
        self._cells = list(map(self._row, self.worst))
        columns = zip(*self._cells, strict=True)
        self._widths = [min(max(map(cell_len, column)), _MAX_CELL_WIDTH) + 1 for column in columns]
        self.rows = ListView(send_key)
        self.rows.resize(len(self.worst))

    @property
    def chosen(self) -> int:
        """The index, among all the moves, of the one that is highlighted."""
        return self.worst[self.rows.index].number - 1 if self.worst else -1

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, width = canvas.theme, min(canvas.width, _MAX_WIDTH)
        left = (canvas.width - width) // 2
        top = self._paint_players(canvas, left + 2, 1, width - 4) + 1
        graph = Region(left + 2, top, width - 4, (canvas.height - top + 1) // 2)
        self.graph.paint(canvas, graph, self.chosen, go_to)
        heading = "The costliest moves" if self.worst else wording.NO_FAULT
        canvas.write(left + 2, graph.bottom + 1, heading, Style(theme.muted))
        rows = Region(left, graph.bottom + 2, width, canvas.height - graph.bottom - 2)
        self.rows.paint(canvas, rows, self._cells.__getitem__, self._widths, one_click=True)

    def _row(self, graded: GradedMove) -> tuple[str, ...]:
        return (
            *(f"{SIGNS[graded.grade or '']} {graded.grade}", f"move {graded.number:,}"),
            mover(self._names, graded.seat) + wording.short(graded.move),
            f"-{self._units.loss.format(graded.loss)}",
        )

    def _paint_players(self, canvas: Canvas, left: int, top: int, width: int) -> int:
        """Returns the row after them."""
        theme = canvas.theme
        rows = [wording.summary_cells(summary, self._units) for summary in self._review.players]
        table = [wording.SUMMARY_HEADINGS, *rows]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        for y, (name, cells) in enumerate(zip(["", *self._names], table, strict=True), top):
            x = canvas.write(
                left, y, name, Style(theme.text, bold=True), min(width - sum(widths), 40)
            )
            for column, cell in enumerate(cells):
                style = Style(theme.text) if column else Style(theme.accent, bold=True)
                style = Style(theme.muted) if y == top else style
                x = canvas.write(x, y, cell, style, widths[column], "right")
        return top + len(table)
