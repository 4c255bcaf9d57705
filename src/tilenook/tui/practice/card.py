"""A card's question, and the answer as it is typed."""

from collections.abc import Callable
from functools import partial

from tilenook.core.language import N_, _
from tilenook.core.text import listed
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import key
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style, inverted
from tilenook.screens.round import CardState

_WIDTH, _MAX_LENGTH = 60, 30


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
        if self._card.tiles:
            return self._paint_anagrams(canvas)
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
        canvas.centred(top + len(lines) + 1, text, style)
        return None

    def _paint_anagrams(self, canvas: Canvas) -> None:
        theme, card = canvas.theme, self._card
        x = (canvas.width - sum(len(tile) + 3 for tile in card.tiles) + 1) // 2
        face = inverted(theme.accent, theme)
        for tile in card.tiles:
            x = canvas.write_button(x, 1, f" {tile} ", face, partial(self._lay, tile)) + 1
        canvas.centred(3, card.question, Style(theme.text, bold=True))
        if not card.answer:
            style = Style(theme.accent, bold=True)
            canvas.write(0, 5, f"{self._typed}_", style, canvas.width, "centre")
        entries, y = [*card.missed, *card.found], 5 if card.answer else 7
        lines_each = (canvas.room - y) // max(len(entries), 1)
        if not lines_each:  # There is room only for the words.
            for mark, some in ("✗", card.missed), ("✓", card.found):
                text = " ".join([mark, *(each.word for each in some)]) if some else ""
                y = canvas.paragraph(1, y, text, Style(theme.text), canvas.width - 2)
            return
        for entry in entries:
            mark, colour = ("✗", theme.bad) if entry in card.missed else ("✓", theme.good)
            x = canvas.write(1, y, mark, Style(colour))
            before = max(len(each.front_hooks) for each in entries) + 1
            x = canvas.write(x, y, entry.front_hooks.lower(), Style(theme.muted), before, "right")
            x = canvas.write(x + 1, y, entry.word, Style(colour, bold=True))
            after = max(len(each.back_hooks) for each in entries) + 2
            x = canvas.write(x + 1, y, entry.back_hooks.lower(), Style(theme.muted), after)
            width = canvas.width - x - 1
            lines = wrapped(entry.definition or "", width) or [""]
            for line in [*lines[: lines_each - 1], " ".join(lines[lines_each - 1 :])][: len(lines)]:
                canvas.write(x, y, line, Style(theme.text), width)
                y += 1

    def _lay(self, tile: str) -> None:
        """A tile that is clicked. The last of them answers."""
        if not self._card.answer:
            self._typed += tile
            if len(self._typed) >= len("".join(self._card.tiles)):
                self.action_submit()
