"""What stands beside the maps: what is left of each fleet, and what the marks mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from textual.geometry import Region, Size

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas, abbreviated, fitted, wrapped
from tilenook.drawing.cells import CellStyle, paint_cell
from tilenook.drawing.shapes import paint_shape
from tilenook.drawing.theme import Style
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import length, title, upright
from tilenook.games.battleship.text import format_shots

_ROOMY, _MAX_BARS = 18, 6


class Panel:
    """Writes from the top down, and drops what there is no room for."""

    def __init__(self, canvas: Canvas, area: Region, options: Options) -> None:
        self._canvas, self._area, self._options = canvas, area, options
        self._theme, self._y = canvas.theme, area.y
        self._name_width = max(len(title(kind)) for kind in set(options.fleet)) + 1

    def heading(self, text: str, before: str = "", after: str = "", *, lit: bool = False) -> None:
        theme, area = self._theme, self._area
        style = Style(theme.accent if lit else theme.text, theme.surface, bold=True)
        room = area.width - len(before + after)
        lines = wrapped(text, room)
        for line in lines if len(lines) < 3 else [abbreviated(text, room)]:
            self._canvas.write(area.x, self._y, before + fitted(line, room) + after, style)
            before, after, self._y = " " * len(before), " " * len(after), self._y + 1

    def line(self, text: str = "", indent: int = 0) -> bool:
        """Returns whether there was room."""
        lines, y = wrapped(text, self._area.width - indent) or [""], self._y
        self._y += len(lines)
        if fits := self._y <= min(self._area.bottom, self._canvas.room):
            self._canvas.lines(self._area.x + indent, y, lines, Style(self._theme.muted))
        return fits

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
            text = f"{mark} {title(kind):{self._name_width}} {placed}/{count}"
            self._canvas.write(self._area.x, self._y, text, Style(colour, bold=kind == held))
            self._y += 1
        self.line()

    def legend(self, entries: Sequence[tuple[CellStyle, str]]) -> None:
        for cell_style, meaning in entries:
            y = self._y
            if self.line(meaning, 4):
                paint_cell(self._canvas, self._area.x, y, Size(3, 1), cell_style)

    def _ship(self, kind: str, *, is_afloat: bool) -> None:
        canvas, theme, area, y = self._canvas, self._theme, self._area, self._y
        is_roomy = area.width >= self._name_width + length(self._options.fleet[0]) + 2
        name = f"{title(kind):{self._name_width}}" if is_roomy else f"{kind} "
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
