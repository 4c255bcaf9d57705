"""A review at a glance: the players' accounts, the graph and the costliest moves."""

from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.coach import wording
from tilenook.coach.review import Review, Verdict
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.tui.chooser import Choice, Chooser
from tilenook.tui.review.graph import SIGNS, Graph
from tilenook.tui.review.words import mover

if TYPE_CHECKING:
    from tilenook.tui.review.page import ReviewPage

_MOST_LISTED = 100
_WIDEST, _WIDEST_CELL = 130, 32


class Summary:
    """Of the seats that are followed, with the first one's graph."""

    def __init__(self, page: "ReviewPage", review: Review) -> None:
        self._review, self._names, self._go_to = review, page.names, page.go_to
        self._units, seats = page.entry.units, page.cursor.seats
        self._worst = review.worst(_MOST_LISTED, seats)
        self.graph = Graph(review, seats[0], page.names[seats[0]], self._units)
        choices = [self._choice(verdict, mover(page, verdict.seat)) for verdict in self._worst]
        columns = zip(*(choice.cells for choice in choices), strict=True)
        self._widths = [min(max(map(cell_len, column)), _WIDEST_CELL) + 1 for column in columns]
        self.chooser = Chooser(choices, page.shell.send_key)

    def paint(self, canvas: Canvas) -> None:
        look, width = canvas.look, min(canvas.width, _WIDEST)
        left = (canvas.width - width) // 2
        top = self._paint_accounts(canvas, left + 2, 1, width - 4) + 1
        graph = Region(left + 2, top, width - 4, (canvas.height - top + 1) // 2)
        chosen = self._worst[self.chooser.index].number - 1 if self._worst else -1
        self.graph.paint(canvas, graph, chosen, self._go_to)
        heading = "The costliest moves" if self._worst else wording.NO_FAULT
        canvas.write(left + 2, graph.bottom + 1, heading, Ink(look.muted))
        rows = Region(left, graph.bottom + 2, width, canvas.height - graph.bottom - 2)
        self.chooser.paint(canvas, rows, self._widths)

    def _choice(self, verdict: Verdict, name: str) -> Choice:
        cells = (
            *(f"{SIGNS[verdict.grade or '']} {verdict.grade}", f"move {verdict.number:,}"),
            *(name + wording.short(verdict.move), f"-{self._units.loss.format(verdict.loss)}"),
        )
        return Choice(cells, partial(self._go_to, verdict.number - 1))

    def _paint_accounts(self, canvas: Canvas, left: int, top: int, width: int) -> int:
        """Returns the row after them."""
        muted, strong = Ink(canvas.look.muted), Ink(canvas.look.text, bold=True)
        rows = [wording.account_cells(account, self._units) for account in self._review.accounts]
        table = [wording.ACCOUNT_HEADINGS, *rows]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        for y, (name, cells) in enumerate(zip(["", *self._names], table, strict=True), top):
            x = canvas.write(left, y, name, strong, min(width - sum(widths), 40))
            for column, cell in enumerate(cells):
                ink = Ink(canvas.look.text) if column else Ink(canvas.look.accent, bold=True)
                x = canvas.write(x, y, cell, muted if y == top else ink, widths[column], "right")
        return top + len(table)
