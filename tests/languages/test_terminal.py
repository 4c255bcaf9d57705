"""At 80x24, the app shows no English in a language that is 40% longer, and cuts nothing off."""

from collections import Counter
from contextlib import asynccontextmanager
from functools import reduce
from operator import or_

import pytest
from textual.widgets import OptionList

from tests.languages.pseudo import english_in, is_cut, lengthened
from tests.languages.screens import furnished, lessons, short_game
from tests.players import local_session
from tests.tui.driving import in_loop, running
from tilenook import catalog, languages
from tilenook.core.language import _
from tilenook.drawing.canvas import wrapped
from tilenook.store import Store
from tilenook.tui.end_card import EndCard
from tilenook.tui.form import Form, Questions

pytestmark = pytest.mark.usefixtures("pseudo")

KEYS = {
    "Home": ["enter", "x"],
    "PeoplePage": ["enter escape"],
    "SavedGames": ["d x", "end"],
    "Statistics": ["d x"],
    "LearnMenu": ["end"],
    "CardsPage": ["s escape", "D x", "end"],
    "WordsPage": ["s escape", "enter"],
    "Playing": ["enter", "ctrl+r x", "tab", "ctrl+t escape"],
    "ReviewPage": ["tab", "enter", "down", "c", "enter", "=", "home"],
    "PracticePage": ["tab", "tab", "enter"],
    "PuzzlePage": ["enter", "tab y", "right", "right", "right"],
    "AnalysisPage": ["down", "w", "w", "s escape", "e escape", "tab"],
    "ScoresheetPage": ["enter", "tab 8 D space C A T enter", "X enter", "ctrl+l x"],
}
"""What leads from each page to its other views, dialogs and errors."""


class Reader:
    """Reads each screen as a player would, scrolling and reading on, and notes the faulty ones."""

    def __init__(self, ui):
        self.ui, self.faults, self._met, self.pages = ui, {}, set(), set()

    async def press(self, *keys):
        for key in keys:
            await self.ui.press(key)
            await self.read()

    async def read(self):
        ui = self.ui
        if self._is_busy():
            await ui.until(lambda: not self._is_busy())
        if is_cut(ui.text):  # A message that has just come gets its rows a frame later.
            await ui.settle()
        text = ui.text
        if lengthened("read on") in text:
            await ui.press("ctrl+f")
            text = self._text_of("#message")
        elif any(card.display for card in ui.page.query(EndCard)):  # It lies over the board.
            text = self._text_of("#title, EndCard, #message") + text.split("\n")[-1]
        elif any(menu.max_scroll_y for menu in ui.page.query(OptionList)):
            await ui.press("end")
            text = _merged(text, ui.text)
            await ui.press("home")
        else:
            while "▼ \n" in ui.text:
                await ui.press("pagedown")
                text = _merged(text, ui.text)
        if (english := english_in(text)) or is_cut(text):
            self.faults[text] = english or "cut"
        if isinstance(ui.page, Form) and self._is_new(ui.page.heading):
            await self._go_through_form()

    async def read_help(self):
        page = self.ui.page
        if self._is_new(page.help_topic()[:2]):
            await self.press("f1")
            await self.ui.press(*["escape"] * (self.ui.page is not page))

    def _is_new(self, thing):
        is_new = thing not in self._met
        self._met.add(thing)
        return is_new

    def _is_busy(self):
        state = getattr(self.ui.page, "state", None)
        return any(getattr(state, n, 0) for n in ("reviewing", "working", "thinking", "activity"))

    def _text_of(self, selector):
        parts = (
            each.render_lines(each.region.reset_offset) for each in self.ui.page.query(selector)
        )
        return "\n".join(strip.text for strips in parts for strip in strips)

    async def _go_through_form(self):
        """Every row, with the rare ones unfolded."""
        page, visited = self.ui.page, set()
        while (field := page.key_target().field).name not in visited:
            visited.add(field.name)
            if english := english_in(" ".join(field.titles.get(c, c) for c in field.choices)):
                self.faults[field.name] = english
            turns = {"more": 1, "company": 2, "rules": 2, "game": 2}.get(field.name, 0)
            await self.press(*["right"] * turns, "down")


def _merged(*screens):
    """Each line that came into sight as a page scrolled, once."""
    counts = (Counter(line.strip(" ▸▼") for line in text.split("\n")) for text in screens)
    return "\n".join(reduce(or_, counts).elements())


@asynccontextmanager
async def reading(store, session=None):
    store.preferences.update("settings", {"characters": "unicode"})
    async with running(store=store, session=session) as ui:
        yield (reader := Reader(ui))
    if reader.faults:
        pytest.fail("\n\n".join(f"{why}:\n{text}" for text, why in reader.faults.items()), False)


async def visit(reader, address, keys=None):
    ui = reader.ui
    ui.app.go(address)
    await ui.settle()
    await reader.read()
    await reader.read_help()
    page = ui.app.screen_stack[-2] if isinstance(ui.page, Questions) else ui.page
    reader.pages.add(name := type(page).__name__)
    await reader.press(*" ".join(KEYS.get(name, ())).split() if keys is None else keys)
    while len(ui.app.screen_stack) > 2:
        ui.app.pop_screen()
    await ui.settle()


@in_loop
async def test_every_screen():
    ana, addresses = furnished()
    async with reading(ana) as reader:
        for address in (*addresses, "/host", "/join"):
            await visit(reader, address)
    assert KEYS.keys() - reader.pages == set()


@pytest.mark.parametrize("game", catalog.GAMES)
def test_what_a_form_says_of_each_choice_has_room(game):
    settings = catalog.spec(game).settings
    told = [s.explain(value) for s in settings for value in (s.metavar or s.default, *s.choices)]
    assert any(told)
    assert [text for text in told if len(wrapped(text, 71)) > 4] == []


@in_loop
async def test_every_lesson():
    async with reading(Store()) as reader:
        for address in lessons():
            await visit(reader, address, ["tab"] * 3)


@pytest.mark.parametrize("game", catalog.GAMES)
@in_loop
async def test_a_whole_game_with_its_hints_and_its_end(game):
    async with reading(
        store := Store(), session := local_session(store, short_game(game))
    ) as reader:
        ui = reader.ui
        await reader.read_help()
        await reader.press("ctrl+k", "enter")
        while not session.outcome.finished:
            await ui.until(lambda: session.awaits_move or session.outcome.finished)
            while session.awaits_move and not ui.page.board.hint:
                await reader.press("tab")
            if hint := ui.page.board.hint:
                ui.page.play(session.rules.read_move(hint.move))
                await reader.read()
        await ui.until(lambda: ui.page.state.ending and ui.page.state.ending.review)
        await reader.press("tab", "tab", "r", "tab", "tab", "end")


@in_loop
async def test_the_app_starts_again_in_the_language_that_is_chosen():
    languages.use_language(["en"])
    async with running(store=(store := Store())) as ui:
        await ui.click("Settings")
        await ui.press("up")
        while "Esperanto" not in ui.text:
            await ui.press("right")
        await ui.press_quickly("enter")
        assert ui.app.next_person == store.person
    store.use_own_locale(["en"])
    assert _("Settings") == lengthened("Settings")


@in_loop
async def test_a_message_that_would_cover_a_rack_is_read_on_with_a_key():
    async with running() as ui:
        ui.page.say("word " * 80 + "LAST")
        await ui.until(lengthened("read on"))
        assert "LAST" not in ui.text
        await ui.press("ctrl+f")
        assert "LAST" in ui.text and ui.text.count("word") == 80
