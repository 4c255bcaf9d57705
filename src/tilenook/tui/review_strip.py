"""What is said of the move on the board. A tall terminal has it in a strip, with the graph."""

from typing import TYPE_CHECKING

from textual.geometry import Region

from tilenook.coach import wording
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.look import Ink
from tilenook.drawing.painted import Painted
from tilenook.tui.page import SMALLEST, Message

if TYPE_CHECKING:
    from tilenook.tui.review import ReviewPage

_LOWEST, _HIGHEST = 8, 11
_TEXT_ROWS = 3


class Strip(Painted):
    def __init__(self, page: "ReviewPage") -> None:
        super().__init__()
        self._page = page
        self._rows = 0

    @property
    def has_room(self) -> bool:
        return self._rows >= _LOWEST and self._page.summary is not None

    def fit(self, screen_height: int) -> None:
        self._rows = min(max(screen_height - SMALLEST.height, 0), _HIGHEST)
        self.styles.height = self._rows

    def place(self) -> str:
        page, step = self._page, self._page.cursor.step
        if step is None:
            return "The last position"
        return f"Move {step.number:,} of {page.match.moves:,}"

    def comment(self) -> Message:
        page, step = self._page, self._page.cursor.step
        if step is None:
            return Message(wording.headline(page.match), "accent")
        mover = f"{page.names[step.seat]}: " if page.names[1:] else ""
        parts = [f"{mover or 'Played '}{wording.short(step.move)}."]
        verdict = page.review.verdicts[page.cursor.at] if page.review else None
        if verdict:
            parts += wording.explanation(verdict, page.entry.units), verdict.objection
        parts.append(f"Note: {step.note}" if step.note else "")
        text = " ".join(filter(None, parts))
        if verdict and verdict.is_fault:
            return Message(text, "bad" if verdict.grade == "blunder" else "warning")
        return Message(text)

    def paint(self, canvas: Canvas) -> None:
        page, (text, tone) = self._page, self.comment()
        ink = Ink(getattr(canvas.look, tone), bold=tone != "text")
        for y, line in enumerate(wrapped(text, canvas.width - 4)[:_TEXT_ROWS]):
            canvas.write(2, y, line, ink)
        if page.summary:
            area = Region(2, _TEXT_ROWS, canvas.width - 4, canvas.height - _TEXT_ROWS)
            page.summary.graph.paint(canvas, area, page.cursor.at, page.go_to)
