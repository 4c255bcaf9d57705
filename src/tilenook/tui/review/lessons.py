"""What a review opens on: each player's figures, and the lessons of the one who is followed."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from tilenook.coach import wording
from tilenook.coach.review import Review
from tilenook.core.match import AnyMatch
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style

_MAX_WIDTH = 100


class Lessons:
    def __init__(self, match: AnyMatch, review: Review, seat: int) -> None:
        self._match, self._review, self._seat = match, review, seat
        player = review.players[seat]
        self._items = [
            (
                f"{number}. {wording.lesson_title(match.rules, lesson)}",
                wording.lesson_sentences(match.rules, review, lesson),
                lesson.moves[0] - 1,
            )
            for number, lesson in enumerate(player.lessons, 1)
        ]
        if player.best_moment:
            self._items.append(("", wording.best_moment(review, seat), player.best_moment - 1))
        self._index = 0

    @property
    def chosen(self) -> int | None:
        """The index, among all the moves, of the highlighted lesson's example."""
        return self._items[self._index][2] if self._items else None

    def move(self, step: int) -> None:
        self._index = (self._index + (1 if step > 0 else -1)) % len(self._items)

    def paint(self, canvas: Canvas, go_to: Callable[[int], None]) -> None:
        theme, width = canvas.theme, min(canvas.width, _MAX_WIDTH) - 4
        left, gap = (canvas.width - width) // 2, int(canvas.height > 26)
        y = self._paint_players(canvas, left, gap, width) + 1
        if not self._review.players[self._seat].lessons:
            text = wording.no_lesson(self._review, self._seat)
            y = canvas.paragraph(left, y, text, Style(theme.text), width) + 1
        for index, (title, sentences, example) in enumerate(self._items):
            top, chosen = y + (not title and not gap and index > 0), index == self._index
            canvas.write(left - 2, top, "▸" * chosen, Style(theme.accent, bold=True))
            canvas.write(left, top, title, Style(theme.accent if chosen else theme.text, bold=True))
            indent, style = 3 * bool(title), Style(theme.text if title else theme.good)
            y = canvas.paragraph(left + indent, top + bool(title), sentences, style, width - indent)
            canvas.button(Region(left, top, width, y - top), partial(go_to, example))
            y += gap
        if cards := self._review.cards(self._seat):
            words = ", ".join(card.subject for card in cards)
            text = f"{wording.CARDS_HEADING}, now in Practice: {words}."
            canvas.paragraph(left, y, text, Style(theme.muted), width)

    def _paint_players(self, canvas: Canvas, left: int, top: int, width: int) -> int:
        """Returns the row after them."""
        theme, units = canvas.theme, wording.units_of(self._match.rules)
        seats: Sequence[int] = list(dict.fromkeys([self._seat, *wording.people_first(self._match)]))
        rows = [wording.summary_cells(self._review.players[seat], units) for seat in seats]
        table = [wording.SUMMARY_HEADINGS, *rows]
        names = ["", *(self._match.header.players[seat].name for seat in seats)]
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
