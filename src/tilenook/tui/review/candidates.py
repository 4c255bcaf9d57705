"""The best moves of one position, as a list to choose from."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.coach import wording
from tilenook.coach.review import GradedMove
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style
from tilenook.game_parts import Units
from tilenook.tui.list_view import ListView


class Candidates:
    def __init__(self, graded: GradedMove, units: Units, send_key: Callable[[str], None]) -> None:
        self._graded, self._units, self._all = graded, units, wording.suggestions(graded)
        self._table = [["", *wording.candidate_headings(units)]]
        for number, each in enumerate(self._all, 1):
            mark = (
                "played" if each.move == graded.move else "expert" * (each not in graded.candidates)
            )
            self._table.append([f"{number} {mark}", *wording.candidate_cells(each, units)])
        self._rows = ListView(send_key)
        self._rows.resize(len(self._all))

    @property
    def chosen(self) -> int:
        return self._rows.index

    def move(self, step: int) -> None:
        self._rows.move(step)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, graded = canvas.theme, self._graded
        widths = [max(map(cell_len, column)) + 1 for column in zip(*self._table, strict=True)]
        widths[-1] = min(widths[-1], canvas.width - sum(widths[:-1]) - len(widths) - 4)
        title = f"The best moves at {graded.turn_name}. Played: {graded.move_name}."
        canvas.write(3, 1, title, Style(theme.text, bold=True), canvas.width - 4)
        x = 3
        for heading, width in zip(self._table[0], widths, strict=True):
            x = canvas.write(x, 3, heading, Style(theme.muted), width) + 1
        area = Region(0, 4, canvas.width, len(self._all))
        self._rows.paint(canvas, area, self._table[1:].__getitem__, widths)
        canvas.paragraph(
            3, area.bottom + 1, self._all[self.chosen].note, Style(theme.text), canvas.width - 6
        )
