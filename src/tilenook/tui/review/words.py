"""What is said of the move on the board."""

from typing import TYPE_CHECKING

from tilenook.coach import wording
from tilenook.drawing.canvas import fitted
from tilenook.tui.page import Message

if TYPE_CHECKING:
    from tilenook.tui.review.page import ReviewPage

_LONGEST_NAME = 12


def mover(page: "ReviewPage", seat: int) -> str:
    """What goes before a move, where there is more than one player."""
    return f"{fitted(page.names[seat], _LONGEST_NAME).rstrip()}: " if page.names[1:] else ""


def place(page: "ReviewPage") -> str:
    step = page.cursor.step
    if step is None:
        return "The last position"
    count = f"move {step.number:,} of {page.match.moves:,}"
    return f"{count}  ·  {mover(page, step.seat)}{wording.short(step.move)}"


def comment(page: "ReviewPage") -> Message:
    step = page.cursor.step
    if step is None:
        return Message(wording.headline(page.match), "accent")
    note = f"Note: {step.note}" if step.note else ""
    if page.review is None:
        return Message(note)
    verdict = page.review.verdicts[page.cursor.at]
    parts = wording.explanation(verdict, page.entry.units), verdict.objection, note
    text = " ".join(filter(None, parts))
    if verdict.is_fault:
        return Message(text, "bad" if verdict.grade == "blunder" else "warning")
    return Message(text)
