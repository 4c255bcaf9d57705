"""Small shapes, with two cells to a character so that the cells are about square."""

from collections.abc import Collection, Iterable

from tilenook.core.settings import Shape
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style

_HALVES = " ▀▄█"


def paint_shape(
    canvas: Canvas, x: int, y: int, cells: Collection[tuple[int, int]], style: Style
) -> int:
    """Returns the column after it."""
    height, width = (1 + max(line) for line in zip(*cells, strict=True))
    for row in range(0, height, 2):
        halves = (((row, c) in cells) + 2 * ((row + 1, c) in cells) for c in range(width))
        canvas.write(x, y + row // 2, "".join(_HALVES[half] for half in halves), style)
    return x + int(width)


def paint_shapes(canvas: Canvas, left: int, shapes: Iterable[Shape]) -> None:
    """Side by side with their captions, at a size where each cell can be counted."""
    x, y = left, 0
    for cells, caption in shapes:
        height, width = (1 + max(line) for line in zip(*cells, strict=True))
        if x + 2 * width + len(caption) > canvas.width:
            x, y = left, y + height
        for row, column in cells:
            canvas.write(x + 2 * column, y + row, "■", Style(canvas.theme.accent))
        x = canvas.write(x + 2 * width, y, caption, Style(canvas.theme.muted)) + 2
