"""A card's question, and the answer as it is typed."""

from collections.abc import Callable

from tilenook.core.advice import Card
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import key
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style

_WIDTH, _MAX_LENGTH = 60, 15


class CardView(Painted):
    DEFAULT_CSS = "CardView { height: 1fr; }"
    BINDINGS = [key("enter", "submit", "answer"), key("backspace", "take_back")]

    def __init__(self, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer, self._card = answer, Card("", "", "", (), "")
        self._typed, self._is_closed = "", False
        self.display = False

    def ask(self, card: Card) -> None:
        self._card, self._typed, self._is_closed = card, "", False

    def close(self, answer: str) -> None:
        self._typed, self._is_closed = f"The answer is {answer}.", True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._typed)

    def type_character(self, character: str) -> bool:
        """A choice is made by its first letter."""
        for choice in self._card.choices:
            if choice[0] == character.lower():
                self._answer(choice)
                return True
        if typed := character.isalpha() and not self._card.choices:
            self._typed = (self._typed + character.upper())[:_MAX_LENGTH]
        return typed

    def action_submit(self) -> None:
        typed, self._typed = self._typed, ""
        self._answer(typed)

    def action_take_back(self) -> None:
        self._typed = self._typed[:-1]

    def paint(self, canvas: Canvas) -> None:
        theme, lines = canvas.theme, wrapped(self._card.question, _WIDTH)
        top = canvas.height // 2 - len(lines)
        for y, line in enumerate(lines, top):
            canvas.write(0, y, line, Style(theme.text, bold=True), canvas.width, "centre")
        keys = " or ".join(f"{choice[0]} for {choice}" for choice in self._card.choices)
        text = self._typed if self._is_closed else f"Press {keys}." if keys else f"{self._typed}_"
        style = Style(theme.accent, bold=True)
        canvas.write(0, top + len(lines) + 1, text, style, canvas.width, "centre")
