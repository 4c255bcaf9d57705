"""A series of numbers as columns of blocks."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

from textual.geometry import Region

from tilenook.core.language import format_number
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MAX_COLUMN_WIDTH = 4


def plot(canvas: Canvas, area: Region, values: Sequence[float], top: float | None = None) -> None:
    """Draw bars from zero, with a scale. Where there are too many, a column is a mean."""
    top = top or max([*values, 1])
    area = paint_scale(canvas, area, top)
    count = min(len(values), area.width)
    pitch = min(area.width // max(count, 1), _MAX_COLUMN_WIDTH)
    for column in range(count):
        group = values[column * len(values) // count : (column + 1) * len(values) // count]
        bar = Region(area.x + column * pitch, area.y, max(pitch - 1, 1), area.height)
        paint_bar(canvas, bar, fmean(group) / top, Style(canvas.theme.accent))


def paint_scale(canvas: Canvas, area: Region, top: float) -> Region:
    """Returns what is left of the area."""
    label = format_number(top, ",.0f")
    width = len(label) + 2
    for y in area.line_range:
        scale = label if y == area.y else "0" if y == area.bottom - 1 else ""
        canvas.write(area.x, y, f"{scale} │", Style(canvas.theme.muted), width, "right")
    return area.shrink((0, 0, 0, width))


def paint_bar(canvas: Canvas, area: Region, share: float, style: Style) -> None:
    """Fill a share of the area, from the bottom."""
    eighths = max(round(share * area.height * 8), 1)
    for row in range(min(ceil(eighths / 8), area.height)):
        block = _EIGHTHS[min(eighths - 8 * row, 8)]
        canvas.write(area.x, area.bottom - 1 - row, block * area.width, style)
