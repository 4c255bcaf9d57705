"""The best moves of one position, as a list to choose from."""

from collections.abc import Callable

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
        self._title = _("{turn}. These were the best moves.").format(turn=heading)
        self._all = candidates.rows
        rows = ([f"{number} {row.label}", *row.cells] for number, row in enumerate(self._all, 1))
        self._table, self._rows = [["", *candidates.headings], *rows], ListView(send_key)
        self._rows.resize(len(self._all))
        self._key = candidates.key
        self._has_meanings = len(candidates.headings) - 1 in candidates.spare_columns[:1]

    @property
    def chosen(self) -> int:
        return self._rows.index

    def move(self, step: int) -> None:
        self._rows.move(step)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, width, (headings, *rows) = canvas.theme, canvas.width - 6, self._table
        y = canvas.paragraph(3, 1, self._title, Style(theme.text, bold=True), width) + 1
        area = Region(0, y, canvas.width, canvas.height - y)
        y = self._rows.paint(canvas, area, rows.__getitem__, headings, cuts_last=self._has_meanings)
        y = canvas.paragraph(3, y + 1, self._key, Style(theme.muted), width)
        canvas.paragraph(3, y + 1, self._all[self.chosen].note, Style(theme.text), width)
