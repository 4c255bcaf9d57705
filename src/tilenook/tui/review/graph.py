"""The evaluation through a game, with a row of marks for the faults under it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from tilenook.coach.review import FAULTS
from tilenook.coach.wording import name_grade
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.plot import paint_bar, paint_scale
from tilenook.drawing.theme import Style, Theme, blend
from tilenook.screens.review_summary import Finding, ReviewSummary

SIGNS = {"inaccuracy": "○", "mistake": "●", "blunder": "×"}


def grade_colour(theme: Theme, grade: str | None) -> str:
    colours = {"inaccuracy": theme.text, "mistake": theme.warning, "blunder": theme.bad}
    return colours.get(grade or "", theme.good if grade else theme.muted)


class _Column(NamedTuple):
    moves: range
    evaluation: float
    worst: Finding | None


class Graph:
    """One seat's evaluation. Its last evaluation stands while the others move."""

    def __init__(self, summary: ReviewSummary, moves: int, names: Sequence[str]) -> None:
        self._faults = [each for each in summary.worst if each.seat == summary.seat]
        self._title = (
            f"{summary.graph_title}: {names[summary.seat]}" if names[1:] else summary.graph_title
        )
        points = summary.graph or ((0, 0),)
        latest = (bisect_right(points, at, key=lambda point: point[0]) - 1 for at in range(moves))
        self._values = [points[max(index, 0)][1] for index in latest]
        self._top = summary.graph_top or max([1, *self._values])
        self._columns: dict[int, list[_Column]] = {}
        """The columns for each width, since a long game is slow to sum up at every key."""

    def paint(self, canvas: Canvas, area: Region, at: int, go_to: Callable[[int], None]) -> None:
        """The move at this index is picked out, and a click goes to another."""
        theme = canvas.theme
        x = area.right - sum(len(name_grade(grade)) + 4 for grade in FAULTS)
        end = canvas.write(area.x, area.y, self._title, Style(theme.muted))
        if end > x:  # The key to the marks takes a row of its own.
            area = area.shrink((1, 0, 0, 0))
        for grade in FAULTS:
            x = canvas.write(
                x + 2, area.y, SIGNS[grade], Style(grade_colour(theme, grade), bold=True)
            )
            x = canvas.write(x + 1, area.y, name_grade(grade), Style(theme.muted))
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
                canvas.write(x, bars.bottom, SIGNS[worst.grade], style)
            elif here:
                canvas.write(x, bars.bottom, "▔", Style(theme.accent))
            target = worst.at if worst else moves[0]
            canvas.button(bar.grow((0, 0, 1, 0)), partial(go_to, target))

    def _sum_up(self, width: int) -> list[_Column]:
        count, columns = len(self._values), []
        for x in range(width if count else 0):
            start = x * count // width
            end = max((x + 1) * count // width, start + 1)
            worst = next((each for each in self._faults if start <= each.at < end), None)
            columns.append(_Column(range(start, end), fmean(self._values[start:end]), worst))
        return columns
