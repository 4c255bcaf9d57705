"""What a review opens on: each player's figures, and the lessons of the one who is followed."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style
from tilenook.screens.review_summary import ReviewSummary

_MAX_WIDTH = 100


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
        theme, width, summary = canvas.theme, min(canvas.width, _MAX_WIDTH) - 4, self.summary
        left, gap = (canvas.width - width) // 2, int(canvas.height > 26)
        y = self._paint_players(canvas, left, gap, width) + 1
        if summary.no_lesson:
            y = canvas.paragraph(left, y, summary.no_lesson, Style(theme.text), width) + 1
        for index, lesson in enumerate(summary.lessons):
            title = lesson.title and f"{index + 1}. {lesson.title}"
            top, chosen = y + (not title and not gap and index > 0), index == self._index
            canvas.write(left - 2, top, "▸" if chosen else "", Style(theme.accent, bold=True))
            canvas.write(left, top, title, Style(theme.accent if chosen else theme.text, bold=True))
            indent, style = (3, Style(theme.text)) if title else (0, Style(theme.good))
            y = canvas.paragraph(
                left + indent, top + bool(title), lesson.text, style, width - indent
            )
            canvas.button(Region(left, top, width, y - top), partial(go_to, lesson.at))
            y += gap
        if words := ", ".join(word for word, __ in summary.words):
            text = _("Words to learn, now in Practice: {words}.").format(words=words)
            y = canvas.paragraph(left, y, text, Style(theme.muted), width)
        y = min(y + gap, canvas.height - 1)
        canvas.write(left, y, summary.next_time, Style(theme.accent, bold=True), width)

    def _paint_players(self, canvas: Canvas, left: int, top: int, width: int) -> int:
        """Returns the row after them."""
        theme, figures = canvas.theme, self.summary.figures
        table = [self.summary.headings, *(cells for __, cells in figures)]
        names = ["", *(self._names[seat] for seat, __ in figures)]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        if sum(widths) + max(map(len, names)) > width:
            widths = [each - 1 for each in widths]
        for y, (name, cells) in enumerate(zip(names, table, strict=True), top):
            bold = Style(theme.text, bold=y == top + 1)
            x = canvas.write(left, y, name, bold, min(width - sum(widths), 40))
            for column, cell in enumerate(cells):
                style = Style(theme.text) if column else Style(theme.accent, bold=True)
                style = Style(theme.muted) if y == top else style
                x = canvas.write(x, y, cell, style, widths[column], "right")
        return top + len(table)
