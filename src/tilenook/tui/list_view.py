"""A long table with one row highlighted. It reads and paints only the rows in sight, where
Textual's lists would first build all of a million."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, zip_longest

from rich.cells import cell_len
from textual.geometry import Region

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style, inverted

LIST_KEYS = [
    legend("↑↓", "choose", N_("choose")),
    key("up,k", "choose(-1)"),
    key("down,j", "choose(1)"),
    key("pageup", "choose(-10)"),
    key("pagedown", "choose(10)"),
    key("home", f"choose({-(10**9)})"),
    key("end", f"choose({10**9})"),
]
"""The keys of a page whose `action_choose` calls `ListView.move`."""
_MIN_SPARE_WIDTH = 20


def _shrunk(needed: Sequence[int], least: Sequence[int], room: int) -> list[int]:
    """The widest columns give way, down to their longest word while any other can."""
    widths = list(needed)
    for __ in range(sum(widths) - room):
        widths[max(range(len(widths)), key=lambda at: (widths[at] > least[at], widths[at]))] -= 1
    return widths


class ListView:
    def __init__(self, send_key: Callable[[str], None]) -> None:
        self.count = self.index = self._top = 0
        self._send_key, self._needed = send_key, list[int]()
        self.starts: list[int] = []
        """Where each column began when it was last painted."""

    def resize(self, count: int) -> None:
        if count != self.count:
            self._needed = []
        self.count, self.index = count, max(min(self.index, count - 1), 0)

    def move(self, step: int) -> None:
        """A single step goes round from one end to the other."""
        at = self.index + step
        self.index = at % self.count if abs(step) == 1 else min(max(at, 0), self.count - 1)

    def row_at(self, index: int) -> int:
        """The row that is shown in this one's place."""
        return index

    def paint(
        self,
        canvas: Canvas,
        area: Region,
        cells: Callable[[int], Sequence[str]],
        headings: Sequence[str] = (),
        *,
        spare: int = 0,
        cuts_last: bool = False,
        one_click: bool = False,
    ) -> int:
        """Columns are as wide as their cells, which wrap if they must. Returns the row after it.

        The `spare` last columns are left out where room is short, and with `cuts_last` the last
        takes what is left. The page tells those elsewhere.
        Unless `one_click` opens a row, the first only highlights it.
        """
        theme, bottom, cells = canvas.theme, min(area.bottom, canvas.room), cache(cells)
        near = range(max(self.index - area.height, 0), min(self.index + area.height, self.count))
        if len(near) == self.count:
            self._needed = []
        widths, gap = self._widths([*map(cells, near)], headings, area.width - 4, spare + cuts_last)
        self.starts = [*accumulate((width + gap for width in widths), initial=area.x + 3)]
        wraps = len(self._needed) - cuts_last

        def lines(row: Sequence[str]) -> list[tuple[str, ...]]:
            columns = enumerate(zip(row, widths, strict=False))
            texts = (wrapped(cell, width) if n < wraps else [cell] for n, (cell, width) in columns)
            return [*zip_longest(*texts, fillvalue="")] or [("",)]

        def write(y: int, texts: Sequence[str], first: Style, rest: Style) -> None:
            for n, (text, width) in enumerate(zip(texts, widths, strict=False)):
                canvas.write(self.starts[n], y, text, rest if n else first, width)

        y, heading = area.y, Style(theme.muted, bold=True)
        for texts in lines(headings) if headings else ():
            write(y, texts, heading, heading)
            y += 1
        rows = cache(lambda index: lines(cells(index)))
        if self.count:
            self._scroll(lambda index: len(rows(index)), bottom - y)
        for index in range(self._top, self.count):
            row = rows(self.row_at(index))
            if y + len(row) > bottom and index != self.index:
                break
            first, rest, top = Style(theme.text, bold=True), Style(theme.muted), y
            for texts in row:
                if index == self.index:
                    first = inverted(theme.accent, theme)
                    rest = first._replace(bold=False)
                    canvas.write(area.x, y, " ▸" * (y == top), first, area.width)
                write(y, texts, first, rest)
                y += 1
            click = partial(self._click, index, one_click)
            canvas.button(Region(area.x, top, area.width, y - top), click)
        return y

    def _widths(
        self, rows: list[Sequence[str]], headings: Sequence[str], room: int, spare: int
    ) -> tuple[list[int], int]:
        """With the gap between them. They only grow, so as to stand still as the rows scroll."""
        columns = [*zip_longest(headings, *rows, fillvalue="")]
        longest = (max(map(cell_len, column)) for column in columns)
        self._needed = [*map(max, zip_longest(self._needed[: len(columns)], longest, fillvalue=0))]
        widths = self._needed[: len(self._needed) - spare]
        gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= room else 1
        if sum(widths) > (room := max(room - gap * (len(widths) - 1), 0)):
            least = [max(map(cell_len, " ".join(each).split()), default=0) for each in columns]
            return _shrunk(widths, least + widths[len(least) :], room), gap
        for width in self._needed[len(widths) :]:
            room -= gap
            if (left := room - sum(widths)) < min(width, _MIN_SPARE_WIDTH):
                break
            widths.append(min(width, left))
        return widths, gap

    def _scroll(self, height_of: Callable[[int], int], room: int) -> None:
        def first_with(last: int) -> int:
            heights = accumulate(map(height_of, range(last, max(last - room, -1), -1)))
            return last + 1 - max(sum(total <= room for total in heights), 1)

        is_near_the_end = self.count <= self.index + room
        lowest = first_with(self.count - 1) if is_near_the_end else self.index
        self._top = max(min(self._top, self.index, lowest), first_with(self.index), 0)

    def _click(self, index: int, one_click: bool) -> None:
        if one_click or index == self.index:
            self._send_key("enter")
        self.index = index
