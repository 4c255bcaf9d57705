"""A series of numbers as columns of blocks."""

from collections.abc import Sequence
from statistics import fmean

from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 4


def plot(canvas: Canvas, area: Region, values: Sequence[float], top: float | None = None) -> None:
    """From zero, with a scale on the left. Where there are too many, a column is a mean."""
    look = canvas.look
    top = top or max([*values, 1])
    label = f"{top:,.0f}"
    left = area.x + len(label) + 2
    room = area.right - left
    for y in area.line_range:
        scale = label if y == area.y else "0" if y == area.bottom - 1 else ""
        canvas.write(area.x, y, f"{scale} │", Ink(look.muted), left - area.x, "right")
    count = min(len(values), room)
    pitch = min(room // max(count, 1), _WIDEST_COLUMN)
    for column in range(count):
        group = values[column * len(values) // count : (column + 1) * len(values) // count]
        eighths = max(round(fmean(group) / top * area.height * 8), 1)
        for row in range(area.height):
            block = _EIGHTHS[min(max(eighths - 8 * row, 0), 8)] * max(pitch - 1, 1)
            canvas.write(left + column * pitch, area.bottom - 1 - row, block, Ink(look.accent))
