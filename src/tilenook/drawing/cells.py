"""The squares of a board or a map, at whatever size there is room for."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style, Theme, inverted, legible_on

PLAYED, BETTER, BOTH = "()", "[]", "(]"
"""The frames that tell a review's two moves apart without colour."""


class CellStyle(NamedTuple):
    text: str
    style: Style
    frame: str = ""
    """A character for each side. A cell too narrow for both and the text keeps the second."""


def solid(colour: str) -> Style:
    return Style(legible_on(colour), colour, bold=True)


def highlighted(colour: str, theme: Theme) -> Style:
    """Like `solid`, but it stands out where there is no colour too."""
    return solid(colour) if theme.colour else inverted(colour, theme)


def cell_width(size: Size) -> int:
    """Cells of more than one row have a gap to their right and below."""
    return size.width - (size.height > 1)


def paint_cell(canvas: Canvas, x: int, y: int, size: Size, cell_style: CellStyle) -> None:
    """Copies ready-made rows, since a frame can have thousands of cells."""
    if 0 <= x <= canvas.width - size.width and 0 <= y <= canvas.height - size.height:
        end = x + size.width
        for row, ready in enumerate(_rows(size, cell_style, canvas.theme), y):
            characters, styles = canvas.row(row)
            characters[x:end], styles[x:end] = ready


@lru_cache(maxsize=4096)
def _rows(size: Size, cell_style: CellStyle, theme: Theme) -> list[tuple[list[str], list[Style]]]:
    cell, width, style = Canvas(*size, theme), cell_width(size), cell_style.style
    for y in range(max(size.height - 1, 1)):
        cell.write(0, y, "", style._replace(underline=False), width)
    if size.height > 1 and theme.colour and theme.unicode and style.back:
        cell.write(0, size.height - 1, "▀" * width, Style(style.back))
    cell.write(0, (size.height - 1) // 2, _framed(cell_style, width), style, width, "centre")
    return [cell.row(y) for y in range(size.height)]


def _framed(cell_style: CellStyle, width: int) -> str:
    if not cell_style.frame or width == 1:
        return cell_style.text if len(cell_style.text) <= width else cell_style.text.strip()[:width]
    text = cell_style.text.strip()
    if width == 2:
        return text[0] + cell_style.frame[1] if text else cell_style.frame
    return f"{cell_style.frame[0]}{text[: width - 2]:^{width - 2}}{cell_style.frame[1]}"
