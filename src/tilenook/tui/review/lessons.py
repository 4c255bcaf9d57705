"""What a review opens on: each player's figures, and the lessons of the one who is followed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas, abbreviated, packed, wrapped
from tilenook.drawing.theme import Style, Theme
from tilenook.screens.review_summary import ReviewSummary

_MAX_WIDTH, _MIN_NAME_WIDTH = 100, 3


class _Line(NamedTuple):
    text: str
    style: Style
    lesson: int | None = None


class Lessons:
    def __init__(self, summary: ReviewSummary, names: Sequence[str]) -> None:
        self.summary, self._names, self._index = summary, names, 0

    @property
    def chosen(self) -> int | None:
        """The index, among all the moves, of the highlighted lesson's example."""
        return self.summary.lessons[self._index].at if self.summary.lessons else None

    def move(self, step: int) -> None:
        self._index = (self._index + (1 if step > 0 else -1)) % len(self.summary.lessons)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        """If the lessons are too long for the page, they scroll with the highlight."""
        theme, width = canvas.theme, min(canvas.width, _MAX_WIDTH) - 4
        left, gap = (canvas.width - width) // 2, int(canvas.height > 26)
        top = self._paint_players(canvas, left, gap, width) + 1
        lines, advice = [*self._lines(theme, width, gap)], wrapped(self.summary.next_time, width)
        room = canvas.room - top - len(advice)
        first = next((n for n, line in enumerate(lines) if line.lesson == self._index), 0)
        is_last = self._index >= len(self.summary.lessons) - 1
        start = max(min(len(lines) if is_last else first, len(lines) - room), 0)
        for y, (text, style, index) in enumerate(shown := lines[start : start + room], top):
            canvas.write(left, y, text, style)
            if index is not None:
                canvas.button(
                    Region(left, y, width, 1), partial(go_to, self.summary.lessons[index].at)
                )
        if self.summary.lessons:
            canvas.write(left - 2, top + max(first - start, 0), "▸", Style(theme.accent, bold=True))
        if start + room < len(lines):
            canvas.write(canvas.width - 2, top + room - 1, "▼", Style(theme.accent))
        y = top + min(len(shown) + gap, room)
        canvas.lines(left, y, advice, Style(theme.accent, bold=True))

    def _lines(self, theme: Theme, width: int, gap: int) -> Iterator[_Line]:
        summary, plain = self.summary, Style(theme.text)
        if summary.no_lesson:
            yield from (_Line(text, plain) for text in [*wrapped(summary.no_lesson, width), ""])
        for index, lesson in enumerate(summary.lessons):
            strong = Style(theme.accent if index == self._index else theme.text, bold=True)
            title = lesson.title and f"{index + 1}. {lesson.title}"
            yield from [_Line("", plain)] * (not title and not gap and index > 0)
            yield from (_Line(text, strong, index) for text in wrapped(title, width))
            indent, style = ("   ", plain) if title else ("", Style(theme.good))
            for text in wrapped(lesson.text, width - len(indent)):
                yield _Line(indent + text, style, index)
            yield from [_Line("", plain)] * gap
        if words := ", ".join(word for word, __ in summary.words):
            told = _("Words to learn, now in Practice: {words}.").format(words=words)
            yield from (_Line(text, Style(theme.muted)) for text in wrapped(told, width))

    def _paint_players(self, canvas: Canvas, left: int, top: int, width: int) -> int:
        """A table or, where that is too wide, a list for each. Returns the row after them."""
        theme, figures = canvas.theme, self.summary.figures
        table = [self.summary.headings, *(cells for __, cells in figures)]
        names = ["", *(self._names[seat] for seat, __ in figures)]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        if sum(widths) + max(map(len, names)) > width:
            widths = [each - 1 for each in widths]
        if (room := min(width - sum(widths), 40)) < _MIN_NAME_WIDTH:
            for name, cells in zip(names[1:], table[1:], strict=True):
                items = [name, *map("{} {}".format, table[0], cells)]
                top = canvas.lines(left, top, packed(items, width, " · "), Style(theme.text))
            return top
        for y, (name, cells) in enumerate(zip(names, table, strict=True), top):
            x = canvas.write(
                left, y, abbreviated(name, room), Style(theme.text, bold=y == top + 1), room
            )
            for column, cell in enumerate(cells):
                style = Style(theme.text) if column else Style(theme.accent, bold=True)
                style = Style(theme.muted) if y == top else style
                x = canvas.write(x, y, cell, style, widths[column], "right")
        return top + len(table)
