"""What stands beside the maps: what is left of each fleet, and what the marks mean."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.geometry import Region, Size

from tilenook.core.text import counted
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import Face, paint_cell
from tilenook.drawing.look import Ink
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import SHIPS, length, title

_ROOMY = 18


class Panel:
    """Writes from the top down, and drops what there is no room for."""

    def __init__(self, canvas: Canvas, area: Region, options: Options) -> None:
        self._canvas, self._area, self._options = canvas, area, options
        self._look, self._y = canvas.look, area.y

    def heading(self, text: str, before: str = "", after: str = "", *, lit: bool = False) -> None:
        look, area = self._look, self._area
        ink = Ink(look.accent if lit else look.text, look.surface, bold=True)
        x = self._canvas.write(area.x, self._y, before, ink)
        x = self._canvas.write(x, self._y, text, ink, area.right - x - len(after))
        self._canvas.write(x, self._y, after, ink)
        self._y += 1

    def line(self, text: str = "") -> None:
        if self._y < self._area.bottom:
            self._canvas.write(self._area.x, self._y, text, Ink(self._look.muted), self._area.width)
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

    def muster(self, to_place: str, held: str) -> None:
        """How much of each kind is placed."""
        for kind, count in Counter(self._options.fleet).items():
            placed = count - to_place.count(kind)
            mark = "▶" if kind == held else "✓" if placed == count else " "
            colour = {"▶": self._look.accent, "✓": self._look.good, " ": self._look.text}[mark]
            text = f"{mark} {title(kind):11} {placed} of {count}"
            self._canvas.write(self._area.x, self._y, text, Ink(colour, bold=kind == held))
            self._y += 1
        self.line()

    def legend(self, entries: Sequence[tuple[Face, str]]) -> None:
        for face, meaning in entries[: max(self._area.bottom - self._y, 0)]:
            paint_cell(self._canvas, self._area.x, self._y, Size(3, 1), face)
            ink, width = Ink(self._look.muted), self._area.width - 4
            self._canvas.write(self._area.x + 4, self._y, meaning, ink, width)
            self._y += 1

    def _bar(self, name: str, left: int, whole: int) -> None:
        canvas, look, area, y = self._canvas, self._look, self._area, self._y
        ink = Ink(look.text if left else look.muted)
        x = canvas.write(area.x, y, name, ink, 11 if len(name) > 1 else 2)
        if length(self._options.fleet[0]) * max(self._options.pieces) > area.right - area.x - 2:
            canvas.write(x, y, f"{left:>3} of {whole}", ink)
        else:
            x = canvas.write(x, y, "■" * left, Ink(look.text))
            canvas.write(x, y, "×" * (whole - left), Ink(look.bad))
        self._y += 1
