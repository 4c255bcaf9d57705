"""A card's question, and the answer as it is typed."""

from collections.abc import Callable

from tilenook.core.language import N_, _
from tilenook.core.text import listed
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import key
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style
from tilenook.screens.round import CardState

_WIDTH, _MAX_LENGTH = 60, 15


class CardView(Painted):
    DEFAULT_CSS = "CardView { height: 1fr; }"
    BINDINGS = [key("enter", "submit", N_("answer")), key("backspace", "take_back")]

    def __init__(self, answer: Callable[[str], object]) -> None:
        super().__init__()
        self._answer, self._card, self._typed = answer, CardState("", (), "", ""), ""

    def ask(self, card: CardState | None) -> None:
        self.display = card is not None
        if card and card != self._card:
            self._card, self._typed = card, ""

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
        keys = [
            _("{key} for {choice}").format(key=each[0], choice=each) for each in self._card.choices
        ]
        text = _("Press {keys}.").format(keys=listed(keys)) if keys else f"{self._typed}_"
        if self._card.answer:
            text = _("The answer is {answer}.").format(answer=self._card.answer)
        style = Style(theme.accent, bold=True)
        canvas.write(0, top + len(lines) + 1, text, style, canvas.width, "centre")
