"""What stands beside the maps: what is left of each fleet, and what the marks mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from textual.geometry import Region, Size

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle, paint_cell
from tilenook.drawing.shapes import paint_shape
from tilenook.drawing.theme import Style
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import length, title, upright
from tilenook.games.battleship.text import format_shots

_ROOMY, _NAME_WIDTH, _MAX_BARS = 18, 11, 6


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
        total, fleet = self._options.hit_points, self._options.fleet
        if self._options.rules == "course":
            self._shapes(left)
        elif len(fleet) <= _MAX_BARS:
            for at, kind in enumerate(fleet):
                self._ship(kind, is_afloat=at - fleet.index(kind) < left[kind])
        else:
            self._ship_counts(left)
        if self._area.width >= _ROOMY + 10:
            message = _("{hit_points}/{total} left after {shots}")
            self.line(message.format(hit_points=hit_points, total=total, shots=format_shots(shots)))
        else:
            self.line(_("{hit_points}/{total} left").format(hit_points=hit_points, total=total))
        self.line()

    def placed_counts(self, to_place: str, held: str) -> None:
        """How much of each kind is placed."""
        for kind, count in Counter(self._options.fleet).items():
            placed = count - to_place.count(kind)
            mark = "▶" if kind == held else "✓" if placed == count else " "
            colour = {"▶": self._theme.accent, "✓": self._theme.good, " ": self._theme.text}[mark]
            message = _("{mark} {ship:11} {placed} of {count}")
            text = message.format(mark=mark, ship=title(kind), placed=placed, count=count)
            self._canvas.write(self._area.x, self._y, text, Style(colour, bold=kind == held))
            self._y += 1
        self.line()

    def legend(self, entries: Sequence[tuple[CellStyle, str]]) -> None:
        for cell_style, meaning in entries[: max(self._area.bottom - self._y, 0)]:
            paint_cell(self._canvas, self._area.x, self._y, Size(3, 1), cell_style)
            style, width = Style(self._theme.muted), self._area.width - 4
            self._canvas.write(self._area.x + 4, self._y, meaning, style, width)
            self._y += 1

    def _ship(self, kind: str, *, is_afloat: bool) -> None:
        canvas, theme, area, y = self._canvas, self._theme, self._area, self._y
        is_roomy = area.width >= _NAME_WIDTH + length(self._options.fleet[0]) + 2
        name = f"{title(kind):{_NAME_WIDTH}}" if is_roomy else f"{kind} "
        x = canvas.write(area.x, y, name, Style(theme.text if is_afloat else theme.muted))
        hull, colour = ("■", theme.text) if is_afloat else ("×", theme.bad)
        canvas.write(x, y, hull * length(kind), Style(colour))
        self._y += 1

    def _ship_counts(self, left: Mapping[str, int]) -> None:
        """A long list of ships: each one's length, crossed out once it is sunk."""
        fleet, across = self._options.fleet, self._area.width // 3
        for at, kind in enumerate(fleet):
            is_afloat = at - fleet.index(kind) < left[kind]
            text, colour = ("■", self._theme.text) if is_afloat else ("×", self._theme.bad)
            x, y = self._area.x + at % across * 3, self._y + at // across
            self._canvas.write(x, y, text + kind, Style(colour))
        self._y += ceil(len(fleet) / across)

    def _shapes(self, left: Mapping[str, int]) -> None:
        """Each shape with its letter, and under that its cells that are not yet hit."""
        canvas, theme, area = self._canvas, self._theme, self._area
        styles = {kind: Style(theme.text if cells else theme.muted) for kind, cells in left.items()}
        if "I" in left:
            x = paint_shape(canvas, area.x, self._y, upright("I"), styles["I"])
            canvas.write(x + 1, self._y, f"I {left['I']}", styles["I"])
            self._y += 1
        others, pitch = [kind for kind in left if kind != "I"], min(area.width // 2 + 1, 9)
        for at, kind in enumerate(others):
            x, y = area.x + at % 2 * pitch, self._y + at // 2 * 2
            paint_shape(canvas, x, y, upright(kind), styles[kind])
            canvas.write(x + 4, y, kind, styles[kind])
            canvas.write(x + 4 - (left[kind] > 99), y + 1, f"{left[kind]}", styles[kind])
        self._y += 2 * ceil(len(others) / 2)
