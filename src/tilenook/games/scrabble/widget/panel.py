"""What stands beside the board: the scores, the moves, and the tiles that are still to come."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.core.language import _
from tilenook.core.text import minutes_and_seconds
from tilenook.drawing.canvas import Canvas, abbreviated, wrapped
from tilenook.drawing.theme import Style
from tilenook.games.scrabble.rules import leaders
from tilenook.games.scrabble.score_sheet import entries
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.text import format_final_adjustments
from tilenook.games.scrabble.tiles import TileSet

_ROOMY, _MIN_NAME_WIDTH = 40, 5


class Panel:
    def __init__(self, names: Sequence[str], tiles: TileSet) -> None:
        self._names, self._tiles = names, tiles
        self.scrolled = 0
        """How many of the latest moves are out of sight."""
        self.clocks: Sequence[float] = ()

    def paint(
        self,
        canvas: Canvas,
        area: Region,
        view: View,
        turn: int | None,
        side: Callable[[Canvas, Region], object] | None,
    ) -> None:
        top = self._paint_scores(canvas, area, view, turn) + 1
        bottom = self._paint_tiles_left(canvas, area, view) - 1
        middle = Region(area.x, top, area.width, max(bottom - top, 2))
        side(canvas, middle) if side else self._paint_moves(canvas, middle, view)

    def _paint_scores(self, canvas: Canvas, area: Region, view: View, turn: int | None) -> int:
        theme = canvas.theme
        for seat, score in enumerate(view.scores):
            won = view.turn is None and seat in leaders(view.scores, view.clocks)
            mark = "★" if won else "▶" if seat == turn else " "
            style = Style(theme.text if mark == " " else theme.accent, theme.surface, bold=True)
            points = f" {score} "
            time = f" {minutes_and_seconds(self.clocks[seat])}" if self.clocks else ""
            points = points.rjust(6) if time else points
            room = area.width - len(points) - len(time)
            x = canvas.write(
                area.x,
                area.y + seat,
                f"{mark} {abbreviated(self._names[seat], room - 2)}",
                style,
                room,
            )
            ink = theme.bad if "-" in time else theme.text if seat == turn else theme.muted
            x = canvas.write(x, area.y + seat, time, Style(ink, theme.surface))
            canvas.write(x, area.y + seat, points, style)
        return area.y + len(view.scores)

    def _paint_tiles_left(self, canvas: Canvas, area: Region, view: View) -> int:
        """Paint the unseen tiles from the bottom up, and return their first row."""
        if view.turn is None:
            heading, note = _("Game over"), ""
            # With more, the score sheet says it better.
            is_few = len(view.adjustments) <= 2
            texts = format_final_adjustments(view, self._names, self._tiles) if is_few else []
            if view.scoreless >= MAX_SCORELESS:
                texts = [_("{most} turns in a row were scoreless.").format(most=MAX_SCORELESS)]
            elif 0 in view.rack_sizes:
                message = _("{name} went out.")
                texts.insert(0, message.format(name=self._names[view.rack_sizes.index(0)]))
        else:
            heading = _("Unseen {count}").format(count=len(view.unseen))
            note = _("Bag {count}").format(count=view.bag)
            texts = [" ".join("".join(run) for _, run in groupby(view.unseen))]
        told = self._tiles.spell(" ".join(texts), brackets=True)
        lines = wrapped(told, area.width)[: area.height // 2]
        top = area.bottom - len(lines) - 1
        _paint_heading(canvas, area.x, top, area.width, heading, note)
        for y, line in enumerate(lines, top + 1):
            canvas.write(area.x, y, line, Style(canvas.theme.text))
        return top

    def _paint_moves(self, canvas: Canvas, area: Region, view: View) -> None:
        theme, lines, rows = canvas.theme, entries(view, self._tiles), area.height - 1
        self.scrolled = min(max(self.scrolled, 0), max(len(lines) - rows, 0))
        end = len(lines) - self.scrolled
        start = max(end - rows, 0)
        more = ["▲ PgUp"] * (start > 0) + ["▼ PgDn"] * (self.scrolled > 0)
        _paint_heading(canvas, area.x, area.y, area.width, _("Moves"), " ".join(more))
        roomy = area.width >= _ROOMY
        points_width = 11 if roomy else 4
        longest = max((cell_len(line.what) for line in lines[start:end]), default=0)
        room = max(area.width - points_width - longest - 1 - roomy, _MIN_NAME_WIDTH)
        names = [abbreviated(name, min(room, area.width // 2)) for name in self._names]
        name_width = max(map(cell_len, names))
        for y, n in enumerate(range(start, end), area.y + 1):
            seat, what, points = lines[n]
            style = Style(theme.text, bold=n == len(lines) - 1)
            x = canvas.write(area.x, y, names[seat], Style(theme.muted), name_width) + 1 + roomy
            x = canvas.write(x, y, what, style, area.right - x - points_width)
            x = canvas.write(x, y, f"{points:+}" if points else "0", style, 4 + roomy, "right")
            if roomy:
                total = view.scores[seat] - sum(e.points for e in lines[n + 1 :] if e.seat == seat)
                canvas.write(x, y, f"{total}", Style(theme.muted), 6, "right")


def paint_twos(canvas: Canvas, area: Region, words: Sequence[str]) -> None:
    _paint_heading(canvas, area.x, area.y, area.width, _("Two-letter words"), "")
    for y, line in enumerate(wrapped(" ".join(words), area.width)[: area.height - 1], area.y + 1):
        canvas.write(area.x, y, line, Style(canvas.theme.text))


def _paint_heading(canvas: Canvas, x: int, y: int, width: int, title: str, note: str) -> None:
    theme = canvas.theme
    canvas.write(x, y, "─" * width, Style(theme.raised))
    canvas.write(x, y, f"{title} ", Style(theme.muted, bold=True))
    if note:
        canvas.write(x + width - len(note) - 1, y, f" {note}", Style(theme.muted, bold=True))
