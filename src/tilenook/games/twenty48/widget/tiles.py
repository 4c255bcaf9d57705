"""The tiles of 2048, as large as the terminal allows. Heights are in pixels: halves of rows."""

from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style, blend, legible_on
from tilenook.games.twenty48.board import Board

_WARM = (
    *("#efe6d8", "#f3d9a4", "#f2b179", "#f5925a", "#f2705a", "#e04a38"),
    *("#edd77f", "#e6c14a", "#b5c94a", "#5cb874", "#ffb000", "#3aa6b9"),
    *("#3f7fd9", "#6a5ae0", "#a24fd1", "#d1429a", "#8c2f4f"),
)
_SAFE = (
    *("#f2f2f2", "#bcd9f0", "#56b4e9", "#0072b2", "#f7eea0", "#f0e442"),
    *("#e69f00", "#d55e00", "#e8b8d4", "#cc79a7", "#ffc700", "#7fd8be"),
    *("#009e73", "#004d7a", "#7a3b00", "#7b4a8c", "#5c5c5c"),
)
# Three pixels wide and five high, by rows.
_DIGITS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
}
_HALVES = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}
_MIN_PITCH_WIDTH, _SMALL_PITCH = 8, 6
_ROOM_FOR_BIG_DIGITS = 17


class Tiles:
    """Lays out and paints the empty board, leaving some columns `beside` it."""

    def __init__(self, canvas: Canvas, size: int, beside: int) -> None:
        self._canvas, self._theme = canvas, canvas.theme
        self._solid = canvas.theme.colour and canvas.theme.unicode
        room = canvas.width - beside
        rows = max(min(canvas.height // size, room // size // 2 - 1), 3)
        # An odd number of rows has a middle one for the number.
        self._rows = rows - 1 + rows % 2
        self._columns = min(max(2 * self._rows + 2, _MIN_PITCH_WIDTH), max(room // size, 4))
        width, height = size * self._columns, size * self._rows
        self.area = Region((room - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.fill(self.area, self._theme.surface)
        for row in range(size):
            for column in range(size):
                place = self._place(row, column)
                if self._solid:
                    canvas.fill_pixels(place, self._theme.raised)
                else:
                    self._label(place, "·", Style(self._theme.muted))

    def paint(self, tile: int, row: float, column: float, swell: int = 0) -> None:
        """A tile at, or on its way between, cells. `swell` is pixels more on each side."""
        if not tile:
            return
        canvas, colour = self._canvas, self._colour(tile)
        place = self._place(row, column)
        style = Style(legible_on(colour), colour, bold=True)
        if self._solid:
            canvas.fill_pixels(place.grow((swell,) * 4), colour)
        else:
            outline = Region(place.x - 1, place.y // 2, self._columns, self._rows)
            canvas.fill(outline, colour)
            canvas.box(outline, style._replace(bold=False))
        number = _shortened(tile, place.width)
        if self._solid and place.width >= max(_ROOM_FOR_BIG_DIGITS, 4 * len(number) + 1):
            for line, text in enumerate(_big(number), -1):
                self._label(place.translate((0, 2 * line)), text, style._replace(bold=False))
        else:
            self._label(place, number, style)

    def point_at(self, row: int, column: int) -> None:
        """Put a sign on each side of a tile. It shows without colour too."""
        place = self._place(row, column)
        style = Style(self._theme.good, self._theme.surface, bold=True)
        y = (place.y + place.height // 2) // 2
        self._canvas.write(place.x - 1, y, "▸", style)
        self._canvas.write(place.right, y, "◂", style)

    def paint_small(self, board: Board, x: int, y: int, width: int) -> None:
        """A whole board, with a line for each row."""
        pitch = min(width // len(board), _SMALL_PITCH)
        for row, line in enumerate(board):
            for column, tile in enumerate(line):
                colour = self._colour(tile) if tile else self._theme.raised
                text = _shortened(tile, pitch - 1) if tile else "·"
                style = Style(legible_on(colour) if tile else self._theme.muted, colour)
                self._canvas.write(x + column * pitch, y + row, text.center(pitch - 1), style)

    def _place(self, row: float, column: float) -> Region:
        x = self.area.x + round(column * self._columns) + 1
        y = 2 * (self.area.y + round(row * self._rows)) + 1
        return Region(x, y, self._columns - 2, 2 * self._rows - 2)

    def _label(self, place: Region, text: str, style: Style) -> None:
        x = place.x + (place.width - len(text) + 1) // 2
        self._canvas.write(x, (place.y + place.height // 2) // 2, text, style)

    def _colour(self, tile: int) -> str:
        colours = _SAFE if self._theme.name == "colour-blind" else _WARM
        rounds, index = divmod(tile.bit_length() - 2, len(colours))
        if tile == 2 and not self._theme.dark:
            return "#fffdf8"
        return blend(colours[index], "#000000", min(0.3 * rounds, 0.9))


def _shortened(tile: int, width: int) -> str:
    """Only a board larger than 4x4 can make a tile that does not fit."""
    return str(tile) if len(str(tile)) <= width else f"2^{tile.bit_length() - 1}"


def _big(number: str) -> list[str]:
    """Three lines of half blocks."""
    pixels = [".".join(rows) for rows in zip(*(_DIGITS[d].split() for d in number), strict=True)]
    pixels.append("." * len(pixels[0]))
    pairs = (zip(pixels[y], pixels[y + 1], strict=True) for y in (0, 2, 4))
    return ["".join(_HALVES[pair] for pair in line) for line in pairs]
