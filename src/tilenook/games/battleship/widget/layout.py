"""Where things go: a large map, then the fleets' tallies, then the other map in what is left."""

from typing import NamedTuple

from textual.geometry import Region, Size

LABELS = 3
_CELLS = (Size(8, 4), Size(6, 3), Size(4, 2), Size(2, 1))
_THIN = Size(1, 1)
_MIN_PANEL_WIDTH, _MAX_PANEL_WIDTH, _MIN_MAP_WIDTH = 13, 28, 20
_MIN_PANEL_HEIGHT = 20


class MapArea(NamedTuple):
    area: Region
    """The region of the cells shown. The row above is for numbers or a title."""
    cell: Size
    labelled: bool


class Layout(NamedTuple):
    main: MapArea
    panel: Region
    side: MapArea | None


def lay_out(room: Size, size: int, *, two_maps: bool) -> Layout:
    gap = 4 if room.width >= 120 else 2
    spare = room.width - 2 * gap - _MIN_PANEL_WIDTH
    main = _slot(size, spare - _MIN_MAP_WIDTH, room.height, _CELLS, labelled=True)
    spare -= LABELS + main.area.width
    side = None
    if two_maps:
        smaller = tuple(cell for cell in _CELLS if cell.width <= main.cell.width)
        side = _slot(size, spare, room.height, (*smaller, _THIN), labelled=False)
        if side.cell != _THIN and side.area.width + LABELS <= spare:
            side = side._replace(labelled=True)
    side_width = side.area.width + LABELS * side.labelled if side else -gap
    panel_width = min(_MIN_PANEL_WIDTH + spare - side_width, _MAX_PANEL_WIDTH)
    width = LABELS + main.area.width + gap + panel_width + gap + side_width
    x = max((room.width - width) // 2, 0) + LABELS
    height = max(main.area.height, min(room.height - 1, _MIN_PANEL_HEIGHT))
    y = max((room.height - height + 1) // 2, 1)
    main = main._replace(area=main.area.translate((x, y)))
    panel = Region(main.area.right + gap, y, panel_width, height)
    if side:
        x = panel.right + gap + LABELS * side.labelled
        side = side._replace(area=side.area.translate((x, y)))
    return Layout(main, panel, side)


def _slot(
    size: int, width: int, height: int, cells: tuple[Size, ...], *, labelled: bool
) -> MapArea:
    """The largest cells that show the whole map, or else as many as fit of the smallest."""
    width, height = max(width - LABELS * labelled, 2), max(height - 1, 1)
    fitting = (
        cell for cell in cells if size * cell.width <= width and size * cell.height <= height
    )
    cell = next(fitting, None)
    if cell is None:
        cell = next(
            c for c in cells if c == cells[-1] or (c.height == 1 and size * c.width <= width)
        )
    wide, high = min(size, width // cell.width), min(size, height // cell.height)
    return MapArea(Region(0, 0, wide * cell.width, high * cell.height), cell, labelled)
