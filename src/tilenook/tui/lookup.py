"""The page that a word opens, when it is clicked on any other or `=` is pressed there."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tilenook.core.errors import TilenookError
from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style
from tilenook.screens.lookup import Lookup, look_up
from tilenook.screens.parts import Message
from tilenook.tui.page import Page
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _MAX_LENGTH = 72, 30


class LookupPage(Page):
    heading = N_("Look up a word")
    BINDINGS = [
        key("enter", "submit", N_("look up")),
        key("enter", "keep", N_("keep for study")),
        key("enter", "accept", N_("look anyway")),
        legend("←→", "turn", N_("other words")),
        key("left,up", "turn(-1)"),
        key("right,down", "turn(1)"),
        legend("a-z", "type", N_("type another")),
        key("backspace", "take_back"),
        key("escape,=", "back", N_("back")),
    ]

    def __init__(self, beneath: ScreenPage[Any], words: Sequence[str]) -> None:
        super().__init__()
        self._beneath, self._words, self._index, self._typed = beneath, list(words), 0, ""
        self._found: Lookup | None = None

    def on_mount(self) -> None:
        self._ask()

    def caption(self) -> Message:
        is_kept = self._found and self._found.is_kept and not self._typed
        return Message(_("It is in Practice."), "good") if is_kept else Message()

    def look_up(self, words: Sequence[str]) -> None:
        for word in words[:1]:
            self._words = list(dict.fromkeys([*self._words, word]))
            self._index, self._typed, self._found = self._words.index(word), "", None
            self._ask()

    def conditions(self) -> dict[str, object]:
        found = None if self._typed else self._found
        return {
            "submit": self._typed,
            "take_back": self._typed,
            "keep": found and found.may_keep,
            "accept": found and found.may_accept,
            "turn": self._words[1:],
        }

    def type_character(self, character: str) -> bool:
        if typed := character.isalpha():
            self._typed = (self._typed + character)[:_MAX_LENGTH]
        return typed

    def action_take_back(self) -> None:
        self._typed = self._typed[:-1]

    def action_submit(self) -> None:
        self.look_up([self._typed])

    def action_turn(self, step: int) -> None:
        self.look_up([self._words[(self._index + step) % len(self._words)]])

    def action_keep(self) -> None:
        self._ask(keep=True)

    def action_accept(self) -> None:
        self._ask(accept=True)

    def _ask(self, **wanted: bool) -> None:
        async def ask() -> None:
            page, word = self._beneath, self._words[self._index]
            try:
                self._found = await look_up(page.controller, page.state.board, word, **wanted)
            except TilenookError as error:
                self._found = Lookup(word.upper(), str(error))
            self.update()

        if self._words:
            self.run_worker(ask, exclusive=True)  # type: ignore[arg-type]

    def paint_body(self, canvas: Canvas) -> None:
        theme, x, found = canvas.theme, (canvas.width - _WIDTH) // 2, self._found
        self._paint_words(canvas, x)
        if self._typed or not self._words:
            canvas.write(x, 4, f"{self._typed.upper()}_", Style(theme.accent, bold=True))
            canvas.write(x, 6, _("Type a word, and press Enter."), Style(theme.muted))
        elif found is None:
            canvas.write(x, 4, _("Reading the word list…"), Style(theme.muted))
        else:
            canvas.write(x, 4, found.word, Style(theme.accent, bold=True))
            y = canvas.paragraph(x, 6, found.text, Style(theme.text), _WIDTH) + 1
            indent = max((len(label) + 3 for label, __ in found.facts), default=0)
            for label, text in found.facts:
                canvas.write(x, y, label, Style(theme.muted))
                y = canvas.paragraph(x + indent, y, text, Style(theme.text), _WIDTH - indent)

    def _paint_words(self, canvas: Canvas, x: int) -> None:
        """From a little before the chosen one, so that it is always in sight."""
        for word in self._words[max(self._index - 2, 0) :] if self._words[1:] else ():
            style = Style(canvas.theme.muted, reverse=word == self._words[self._index])
            x = canvas.write_button(x, 1, word.upper(), style, partial(self.look_up, [word])) + 2
