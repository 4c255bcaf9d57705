"""Where the board, the rack and the panel go, and the painting of the first two."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from textual.geometry import Region, Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import Face, face_width, paint_cell
from tilenook.drawing.look import Ink
from tilenook.games.scrabble.board import COLUMNS, SIZE, Square

_CELLS = (Size(7, 3), Size(5, 2), Size(3, 1))
_LABELS, _NARROWEST_PANEL, _WIDEST_PANEL = 3, 29, 52


class Scene:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        fitting = (
            cell
            for cell in _CELLS
            if _LABELS + SIZE * cell.width + 3 + _NARROWEST_PANEL <= canvas.width
            and SIZE * cell.height + 8 <= canvas.height
        )
        self.cell = cell = next(fitting, _CELLS[-1])
        self.large = cell.height > 1
        self._tile = Size(8, 4) if self.large and canvas.height > SIZE * cell.height + 9 else None
        self._tile = self._tile or Size(5, 2)
        width, gap = _LABELS + SIZE * cell.width, 4 if self.large else 2
        height = 1 + SIZE * cell.height + 1 + self._tile.height + 2 + self.large
        panel = min(canvas.width - width - gap - 1, _WIDEST_PANEL)
        x = max((canvas.width - width - gap - panel) // 2, 0)
        y = max((canvas.height - height) // 2, 0)
        self.board = Region(x + _LABELS, y + 1, SIZE * cell.width, SIZE * cell.height)
        self.panel = Region(x + width + gap, y + 1, panel, min(height, canvas.height) - 1)

    def paint_board(
        self,
        faces: Mapping[Square, Face],
        cursor: Square | None,
        click: Callable[[Square], object],
    ) -> None:
        canvas, cell, look = self._canvas, self.cell, self._canvas.look
        for (row, column), face in faces.items():
            x, y = self.board.x + column * cell.width, self.board.y + row * cell.height
            paint_cell(canvas, x, y, cell, face)
            canvas.button(Region(x, y, *cell), partial(click, (row, column)))
        inks = Ink(look.muted), Ink(look.accent, bold=True)
        row, column = cursor or (-1, -1)
        for n in range(SIZE):
            x, y = self.board.x + n * cell.width, self.board.y + n * cell.height
            canvas.write(
                x, self.board.y - 1, COLUMNS[n], inks[n == column], face_width(cell), "centre"
            )
            y += (cell.height - 1) // 2
            canvas.write(self.board.x - _LABELS, y, f"{n + 1:>2}", inks[n == row])

    def paint_rack(
        self,
        faces: Sequence[Face],
        chosen: Collection[int] | None,
        click: Callable[[int], object],
    ) -> None:
        """With `chosen`, each tile has its number under it, or a tick."""
        canvas, tile, look = self._canvas, self._tile, self._canvas.look
        y = self.board.bottom + 1
        for place, face in enumerate(faces):
            x = self._rack_x + place * tile.width
            paint_cell(canvas, x, y, tile, face)
            canvas.button(Region(x, y, *tile), partial(click, place))
            if chosen is not None:
                text = f"×{place + 1}" if place in chosen else f"{place + 1}"
                ink = Ink(look.accent if place in chosen else look.muted, bold=place in chosen)
                canvas.write(x, y + tile.height, text, ink, face_width(tile), "centre")

    def paint_score(self, text: str, ink: Ink) -> None:
        """Beside the rack."""
        x, y = self._rack_x + 7 * self._tile.width + 1, self.board.bottom + 1
        self._canvas.write(x, y + (self._tile.height - 1) // 2, f" {text} ", ink)

    def paint_notes(self, notes: Sequence[tuple[str, str, Ink, Callable[[], object]]]) -> None:
        """Labels with their meanings, in a row at the bottom."""
        canvas, y = self._canvas, self.panel.bottom - 1
        x = self._rack_x
        for label, meaning, ink, action in notes:
            end = canvas.write(x, y, label, ink)
            end = canvas.write(end + 1, y, meaning, Ink(canvas.look.text))
            canvas.button(Region(x, y, end - x, 1), action)
            x = end + 2

    @property
    def _rack_x(self) -> int:
        return self.board.x + (self.board.width - 7 * self._tile.width) // 2 * self.large
