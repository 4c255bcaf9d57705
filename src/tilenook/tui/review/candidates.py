"""The best moves of one position, as a list to choose from."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style
from tilenook.screens.candidates import Candidates
from tilenook.tui.list_view import ListView


class CandidateList:
    def __init__(
        self, heading: str, candidates: Candidates, send_key: Callable[[str], None]
    ) -> None:
        self._title, self._all = (
            _("{turn}. These were the best moves.").format(turn=heading),
            candidates.rows,
        )
        rows = ([f"{number} {row.label}", *row.cells] for number, row in enumerate(self._all, 1))
        self._table, self._rows = [["", *candidates.headings], *rows], ListView(send_key)
        self._rows.resize(len(self._all))
        self._key = candidates.key

    @property
    def chosen(self) -> int:
        return self._rows.index

    def move(self, step: int) -> None:
        self._rows.move(step)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, x = canvas.theme, 3
        widths = [max(map(cell_len, column)) + 1 for column in zip(*self._table, strict=True)]
        widths[-1] = min(widths[-1], canvas.width - sum(widths[:-1]) - len(widths) - 4)
        canvas.write(3, 1, self._title, Style(theme.text, bold=True), canvas.width - 4)
        for heading, width in zip(self._table[0], widths, strict=True):
            x = canvas.write(x, 3, heading, Style(theme.muted), width) + 1
        area = Region(0, 4, canvas.width, len(self._all))
        self._rows.paint(canvas, area, self._table[1:].__getitem__, widths)
        y = canvas.paragraph(3, area.bottom + 1, self._key, Style(theme.muted), canvas.width - 6)
        canvas.paragraph(3, y + 1, self._all[self.chosen].note, Style(theme.text), canvas.width - 6)
