"""The ready sets, and the words of a search."""

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.core.words import Entry
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.parts import Message
from tilenook.screens.words import SearchWords, WordsScreen, WordsState
from tilenook.tui.form import Questions
from tilenook.tui.list_pages import LongListPage
from tilenook.tui.list_view import LIST_KEYS

_HEADINGS = N_("Word"), N_("Front hooks"), N_("Back hooks"), N_("Rank"), N_("Meaning")
_WIDTH = 72
_GUIDE = N_(
    "Take a quiz on a ready set, or search for words of your own choosing. A word's hooks "
    "are the letters that make another word of it. Rank 1 is the likeliest draw of its "
    "length. What a quiz asks comes back in Practice."
)


class _SearchForm(Questions):
    BINDINGS = [key("enter", "accept", N_("search"))]


class WordsPage(LongListPage[WordsState, Entry]):
    help_title, guide = N_("Help with words"), _GUIDE
    BINDINGS = [
        key("enter,space", "quiz_set", N_("quiz")),
        key("enter,space,=", "open", N_("details"), N_("See all about the word, and keep it")),
        key("y", "SearchAnyway", N_("look anyway")),
        *LIST_KEYS,
        key("l", "list_set", N_("show words"), N_("List the words of a ready set")),
        key("s,/", "search", N_("search"), N_("Search, or choose another word list")),
        key("t", "quiz", N_("quiz"), N_("Take a quiz on the words that were found")),
        key("a", "AddCards", N_("add all"), N_("Add them all to Practice, to come a few a day")),
        BACK,
        HELP,
    ]

    def __init__(self, controller: WordsScreen) -> None:
        super().__init__(controller)
        self._opened_on_sets = not self.state.is_search

    def count_rows(self, state: WordsState) -> int:
        return len(state.sets) or state.count

    def subheading(self) -> str:
        return self.state.word_list

    def caption(self) -> Message:
        return Message(self.chosen.definition or "", "muted") if self.chosen else Message()

    def conditions(self) -> dict[str, object]:
        sets, n = self.state.sets, self.state.count
        return {"quiz_set": sets, "list_set": sets, "choose": sets or n, "open": n, "quiz": n}

    def action_quiz_set(self) -> None:
        self.services.go(self.state.sets[self.list.index].quiz_address)

    def action_list_set(self) -> None:
        self.services.go(self.state.sets[self.list.index].address)

    def action_quiz(self) -> None:
        self.services.go(self.state.quiz_address)

    def action_open(self) -> None:
        if self.chosen:
            self.look_up([self.chosen.word])

    def action_search(self) -> None:
        self.services.open(_SearchForm(_("Search words"), self.state.fields, self._search))

    def action_back(self) -> None:
        """A search that was typed here goes back to the ready sets."""
        if self.state.is_search and self._opened_on_sets:
            self._search({})
        else:
            super().action_back()

    def _search(self, values: dict[str, str]) -> None:
        go = self.controller.carry_out(SearchWords(values))
        assert go
        self.list.index = 0
        self.turn_to(go.address)

    def paint_body(self, canvas: Canvas) -> None:
        state, theme = self.state, canvas.theme
        if state.sets:
            x = (canvas.width - _WIDTH) // 2
            canvas.write(x + 3, 1, _("Ready sets"), Style(theme.muted, bold=True))
            area = Region(x, 3, _WIDTH, canvas.height - 4)
            self.list.paint(canvas, area, lambda at: [state.sets[at].title])
            return
        asked = (f"{each.label}: {each.value}" for each in state.fields[:-1] if each.value)
        y = canvas.paragraph(3, 0, ", ".join(asked), Style(theme.muted), canvas.width - 4)
        style = Style(getattr(theme, state.status.tone))
        y = canvas.paragraph(3, max(y, 1), state.status.text, style, canvas.width - 4) + 1
        if state.count:
            area = Region(0, y, canvas.width, canvas.height - y - 1)
            self.paint_rows(canvas, area, _cells, list(map(_, _HEADINGS)), cuts_last=True)


def _cells(entry: Entry) -> tuple[str, ...]:
    hooks = entry.front_hooks.lower(), entry.back_hooks.lower()
    return entry.word, *hooks, f"{entry.probability}", entry.definition or ""
