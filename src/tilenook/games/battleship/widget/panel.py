"""What stands beside the maps: what is left of each fleet, and what the marks mean."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.geometry import Region, Size

from tilenook.core.text import counted
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle, paint_cell
from tilenook.drawing.theme import Style
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import SHIPS, length, title

_ROOMY = 18


class Panel:
    """Writes from the top down, and drops what there is no room for."""

    def __init__(self, canvas: Canvas, area: Region, options: Options) -> None:
        self._canvas, self._area, self._options = canvas, area, options
        self._theme, self._y = canvas.theme, area.y

    def heading(self, text: str, before: str = "", after: str = "", *, lit: bool = False) -> None:
        theme, area = self._theme, self._area
        style = Style(theme.accent if lit else theme.text, theme.surface, bold=True)
        x = self._canvas.write(area.x, self._y, before, style)
        x = self._canvas.write(x, self._y, text, style, area.right - x - len(after))
        self._canvas.write(x, self._y, after, style)
        self._y += 1

    def line(self, text: str = "") -> None:
        if self._y < self._area.bottom:
            self._canvas.write(
                self._area.x, self._y, text, Style(self._theme.muted), self._area.width
            )
        self._y += 1

    def tally(self, left: Mapping[str, int], hit_points: int, shots: int) -> None:
        """`left` counts cells under course rules, and ships under classic rules."""
        total, seen = self._options.hit_points, Counter[str]()
        fleet = self._options.fleet
        if self._options.rules == "classic":
            for kind in fleet:
                seen[kind] += 1
                name = SHIPS[kind] if self._area.width >= _ROOMY else kind
                self._bar(name, length(kind) * (seen[kind] <= left[kind]), length(kind))
        else:
            for kind, cells in left.items():
                self._bar(kind, cells, length(kind) * fleet.count(kind))
        if self._area.width >= _ROOMY + 10:
            self.line(f"{hit_points}/{total} left after {counted(shots, 'shot')}")
        else:
            self.line(f"{hit_points}/{total} left")
        self.line()

    def placed_counts(self, to_place: str, held: str) -> None:
        """How much of each kind is placed."""
        for kind, count in Counter(self._options.fleet).items():
            placed = count - to_place.count(kind)
            mark = "▶" if kind == held else "✓" if placed == count else " "
            colour = {"▶": self._theme.accent, "✓": self._theme.good, " ": self._theme.text}[mark]
            text = f"{mark} {title(kind):11} {placed} of {count}"
            self._canvas.write(self._area.x, self._y, text, Style(colour, bold=kind == held))
            self._y += 1
        self.line()

    def legend(self, entries: Sequence[tuple[CellStyle, str]]) -> None:
        for cell_style, meaning in entries[: max(self._area.bottom - self._y, 0)]:
            paint_cell(self._canvas, self._area.x, self._y, Size(3, 1), cell_style)
            style, width = Style(self._theme.muted), self._area.width - 4
            self._canvas.write(self._area.x + 4, self._y, meaning, style, width)
            self._y += 1

    def _bar(self, name: str, left: int, whole: int) -> None:
        canvas, theme, area, y = self._canvas, self._theme, self._area, self._y
        style = Style(theme.text if left else theme.muted)
        x = canvas.write(area.x, y, name, style, 11 if len(name) > 1 else 2)
        if length(self._options.fleet[0]) * max(self._options.pieces) > area.right - area.x - 2:
            canvas.write(x, y, f"{left:>3} of {whole}", style)
        else:
            x = canvas.write(x, y, "■" * left, Style(theme.text))
            canvas.write(x, y, "×" * (whole - left), Style(theme.bad))
        self._y += 1
