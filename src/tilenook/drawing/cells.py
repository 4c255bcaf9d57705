"""The squares of a board or a map, at whatever size there is room for."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink, Look, legible_on

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
PLAYED, BETTER, BOTH = "()", "[]", "(]"
"""The frames that tell a review's two moves apart without colour."""


class Face(NamedTuple):
    text: str
    ink: Ink
    frame: str = ""
    """A character for each side. A cell too narrow for both and the text keeps the second."""


def solid(colour: str, *, bold: bool = True) -> Ink:
    return Ink(legible_on(colour), colour, bold=bold)


def glaring(colour: str, look: Look) -> Ink:
    """Like `solid`, but it stands out where there is no colour too."""
    return solid(colour) if look.colour else Ink(colour, look.background, bold=True, reverse=True)


def face_width(size: Size) -> int:
    """Cells of more than one row have a gap to their right and below."""
    return size.width - (size.height > 1)


def paint_cell(canvas: Canvas, x: int, y: int, size: Size, face: Face) -> None:
    """Copies ready-made rows, since a frame can have thousands of cells."""
    if 0 <= x <= canvas.width - size.width and 0 <= y <= canvas.height - size.height:
        end = x + size.width
        for row, ready in enumerate(_rows(size, face, canvas.look), y):
            characters, inks = canvas.row(row)
            characters[x:end], inks[x:end] = ready


@lru_cache(maxsize=4096)
def _rows(size: Size, face: Face, look: Look) -> list[tuple[list[str], list[Ink]]]:
    cell, width, ink = Canvas(*size, look), face_width(size), face.ink
    for y in range(max(size.height - 1, 1)):
        cell.write(0, y, "", ink._replace(underline=False), width)
    if size.height > 1 and look.colour and look.unicode and ink.back:
        cell.write(0, size.height - 1, "▀" * width, Ink(ink.back))
    cell.write(0, (size.height - 1) // 2, _framed(face, width), ink, width, "centre")
    return [cell.row(y) for y in range(size.height)]


def _framed(face: Face, width: int) -> str:
    if not face.frame or width == 1:
        return face.text if len(face.text) <= width else face.text.strip()[:width]
    text = face.text.strip()
    if width == 2:
        return text[0] + face.frame[1] if text else face.frame
    return f"{face.frame[0]}{text[: width - 2]:^{width - 2}}{face.frame[1]}"
