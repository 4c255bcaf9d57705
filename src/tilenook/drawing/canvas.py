"""A grid of characters to paint on. What falls outside it is cut off."""

import re
import textwrap
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Literal, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from tilenook.core.text import printable
from tilenook.drawing.theme import Style, Theme, rich_style

Action: TypeAlias = Callable[[], object]
Align: TypeAlias = Literal["left", "centre", "right"]

_MAX_BLANKS = 3


class Canvas:
    def __init__(self, width: int, height: int, theme: Theme, covered: int = 0) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.room = height - covered
        """The rows that no long message lies over."""
        self.buttons: list[tuple[Region, Action]] = []
        self._has_wide = False
        self._characters = [[" "] * width for _ in range(height)]
        self._styles = [[Style(theme.text, theme.background)] * width for _ in range(height)]

    def write(
        self,
        x: int,
        y: int,
        text: str,
        style: Style,
        width: int | None = None,
        align: Align = "left",
    ) -> int:
        """Write a line, cut or padded to any `width`. Returns the column after it."""
        text = printable(text) if not text.isprintable() else text
        if width is not None:
            text = fitted(text, width, align)
        cells = list(text) if text.isascii() else _cells(text)
        self._has_wide |= "" in cells
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            characters, styles = self._characters[y], self._styles[y]
            characters[start:end] = cells[start - x : end - x]
            if style.back:
                styles[start:end] = [style] * (end - start)
            else:
                styles[start:end] = [
                    Style(style[0], old.back, *style[2:]) for old in styles[start:end]
                ]
        return x + len(cells)

    def paragraph(self, x: int, y: int, text: str, style: Style, width: int) -> int:
        """Write wrapped text. Returns the row after it."""
        return self.lines(x, y, wrapped(text, width), style)

    def centred(self, y: int, text: str, style: Style) -> int:
        lines = (fitted(line, self.width, "centre") for line in wrapped(text, self.width - 4))
        return self.lines(0, y, lines, style)

    def lines(self, x: int, y: int, lines: Iterable[str], style: Style) -> int:
        for line in lines:
            self.write(x, y, line, style)
            y += 1
        return y

    def fill(self, area: Region, colour: str) -> None:
        for y in area.line_range:
            self.write(area.x, y, " " * area.width, Style(self.theme.text, colour))

    def fill_pixels(self, area: Region, colour: str) -> None:
        """Like `fill`, with the area's rows counted in halves, which are about square."""
        top, bottom = (area.y + 1) // 2, area.bottom // 2
        self.fill(Region(area.x, top, area.width, max(bottom - top, 0)), colour)
        if area.y % 2:
            self._fill_half(area, top - 1, colour, upper=False)
        if area.bottom % 2:
            self._fill_half(area, bottom, colour, upper=True)

    def box(self, area: Region, style: Style) -> None:
        """An outline along the area's edge."""
        across = "─" * (area.width - 2)
        self.write(area.x, area.y, f"╭{across}╮", style)
        for y in range(area.y + 1, area.bottom - 1):
            self.write(area.x, y, "│", style)
            self.write(area.right - 1, y, "│", style)
        self.write(area.x, area.bottom - 1, f"╰{across}╯", style)

    def button(self, area: Region, action: Action) -> None:
        """Have a click here do something. The last one laid lies on top."""
        self.buttons.append((area, action))

    def write_button(self, x: int, y: int, text: str, style: Style, action: Action) -> int:
        end = self.write(x, y, text, style)
        self.button(Region(x, y, end - x, 1), action)
        return end

    def row(self, y: int) -> tuple[list[str], list[Style]]:
        return self._characters[y], self._styles[y]

    def words(self, y: int) -> list[tuple[int, str]]:
        return words_in("".join(cell[:1] or " " for cell in self._characters[y]))

    def strip(self, y: int) -> Strip:
        characters, segments, x = self._characters[y], [], 0
        if self._has_wide:
            characters = _mended(characters)
        for style, run in groupby(self._styles[y]):
            end = x + len(list(run))
            segments.append(Segment("".join(characters[x:end]), rich_style(style)))
            x = end
        return Strip(segments, self.width)

    def _fill_half(self, area: Region, y: int, colour: str, *, upper: bool) -> None:
        if 0 <= y < self.height:
            characters, styles = self._characters[y], self._styles[y]
            for x in range(max(area.x, 0), min(area.right, self.width)):
                back = styles[x].back or self.theme.background
                above = styles[x].fore if characters[x] == "▀" else back
                characters[x] = "▀"
                styles[x] = Style(colour, back) if upper else Style(above, colour)


def words_in(text: str) -> list[tuple[int, str]]:
    """Its whole words in capitals, each after its place. A blank in one is in lower case."""
    found = re.finditer(r"(?<![\w·])[^\W\d_](?:[^\W\d_]|·)++(?![\w…])", text)
    return [
        (each.start(), word)
        for each in found
        if any(map(str.isupper, (word := each[0])[1:]))
        and sum(map(str.islower, word)) <= _MAX_BLANKS
    ]


def fitted(text: str, width: int, align: Align = "left") -> str:
    """Text of just this many cells."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def abbreviated(name: str, width: int) -> str:
    """A name, or else its initials. A closing digit stays, as it may tell two bots apart."""
    if cell_len(name) <= width:
        return name
    initials = "".join(re.findall(r"\b\w", name)).upper()
    return initials if 1 < cell_len(initials) <= width else fitted(name, width)


def wrapped(text: str, width: int) -> list[str]:
    if text and text.isprintable() and cell_len(text) <= width:  # textwrap is slow.
        return [text.rstrip()]
    width = max(width, 2)
    lines = textwrap.wrap(printable(text), width, break_on_hyphens=False)
    return [part for line in lines for part in chop_cells(line, width)]


def packed(items: Iterable[str], width: int, gap: str = "  ·  ") -> list[str]:
    """Short texts, in as few lines as hold each of them whole."""
    lines: list[str] = []
    for item in items:
        if lines and cell_len(lines[-1] + gap + item) <= width:
            lines[-1] += gap + item
        else:
            lines += wrapped(item, width)
    return lines


def _cells(text: str) -> list[str]:
    """A wide character is followed by an empty cell, and an accent joins its letter."""
    cells: list[str] = []
    for character in text:
        width = cell_len(character)
        if width:
            cells += [character, ""][:width]
        elif cells and character not in "\u200d\ufe0f":  # These two would change a width.
            cells[-1 if cells[-1] else -2] += character
    return cells


def _mended(cells: list[str]) -> list[str]:
    """Blank what is left of wide characters that were half painted over or cut off."""
    wide = [cell_len(cell) == 2 for cell in cells]
    following = [*cells[1:], " "]
    return [
        " " if (wide[x] and following[x]) or not (cell or (x and wide[x - 1])) else cell
        for x, cell in enumerate(cells)
    ]
