"""The evaluation through a game, with a row of marks for the faults under it."""

from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from tilenook.coach.review import FAULTS, GradedMove, Review
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.plot import paint_bar, paint_scale
from tilenook.drawing.theme import Style, Theme, blend
from tilenook.game_parts import Units

SIGNS = {"inaccuracy": "○", "mistake": "●", "blunder": "×"}


def grade_colour(theme: Theme, grade: str | None) -> str:
    colours = {"inaccuracy": theme.text, "mistake": theme.warning, "blunder": theme.bad}
    return colours.get(grade or "", theme.good if grade else theme.muted)


class _Column(NamedTuple):
    moves: range
    evaluation: float
    worst: GradedMove | None


class Graph:
    """One seat's evaluation. Its last evaluation stands while the others move."""

    def __init__(self, review: Review, seat: int, name: str, units: Units) -> None:
        self._graded_moves, self._seat = review.moves, seat
        self._title = units.evaluation + (f": {name}" if review.players[1:] else "")
        value = next((v.evaluation for v in review.moves if v.seat == seat), 0)
        self._values = [value := v.evaluation if v.seat == seat else value for v in review.moves]
        self._top = units.max_evaluation or max([1, *self._values])
        self._columns: dict[int, list[_Column]] = {}
        """The columns for each width, since a long game is slow to sum up at every key."""

    def paint(self, canvas: Canvas, area: Region, at: int, go_to: Callable[[int], None]) -> None:
        """The move at this index is picked out, and a click goes to another."""
        theme = canvas.theme
        x = area.right - sum(len(grade) + 4 for grade in FAULTS)
        canvas.write(area.x, area.y, self._title, Style(theme.muted), x - area.x)
        for grade in FAULTS:
            x = canvas.write(
                x + 2, area.y, SIGNS[grade], Style(grade_colour(theme, grade), bold=True)
            )
            x = canvas.write(x + 1, area.y, grade, Style(theme.muted))
        bars = paint_scale(canvas, area.shrink((1, 0, 1, 0)), self._top)
        if bars.width not in self._columns:
            self._columns[bars.width] = self._sum_up(bars.width)
        columns = self._columns[bars.width]
        for x, (moves, evaluation, worst) in enumerate(columns, bars.x):
            bar, here = Region(x, bars.y, 1, bars.height), at in moves
            for y in bar.line_range if here else ():
                canvas.write(x, y, "·", Style(theme.muted))
            colour = theme.accent if here else blend(theme.accent, theme.background, 0.55)
            paint_bar(canvas, bar, evaluation / self._top, Style(colour))
            if worst and (x == bars.x or columns[x - bars.x - 1].moves != moves):
                style = Style(grade_colour(theme, worst.grade), theme.background, True, here)
                canvas.write(x, bars.bottom, SIGNS[worst.grade or ""], style)
            elif here:
                canvas.write(x, bars.bottom, "▔", Style(theme.accent))
            target = worst.number - 1 if worst else moves[0]
            canvas.button(bar.grow((0, 0, 1, 0)), partial(go_to, target))

    def _sum_up(self, width: int) -> list[_Column]:
        count, columns = len(self._values), []
        for x in range(width if count else 0):
            start = x * count // width
            end = max((x + 1) * count // width, start + 1)
            faults = (
                v for v in self._graded_moves[start:end] if v.seat == self._seat and v.is_finding
            )
            worst = max(faults, key=lambda graded: graded.cost, default=None)
            columns.append(_Column(range(start, end), fmean(self._values[start:end]), worst))
        return columns
