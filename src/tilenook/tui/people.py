"""Everyone who shares the store: today's table, challenges, and switching to another person."""

from collections.abc import Sequence

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.base import Screen
from tilenook.screens.parts import Message
from tilenook.screens.people import PeopleState, PersonRow
from tilenook.tui.list_pages import ListPage
from tilenook.tui.list_view import LIST_KEYS
from tilenook.tui.menus import Item, Menu
from tilenook.tui.page import HelpTopic


class PeoplePage(ListPage[PeopleState]):
    BINDINGS = [
        *LIST_KEYS,
        key(
            "enter,space", "challenge", N_("challenge them"), N_("Challenge this person to a game")
        ),
        key("s", "switch", N_("switch to"), N_("Go on as this person, with their own games")),
        BACK,
        HELP,
    ]

    def count_rows(self, state: PeopleState) -> int:
        return len(state.people)

    def subheading(self) -> str:
        names = (each.name for each in self.state.people if each.is_you)
        return _("You are {name}").format(name=next(names, ""))

    def caption(self) -> Message:
        if self._chosen.is_you:
            return Message(self.state.privacy or self.state.key, "muted")
        return Message(sentences(*self._chosen.records) or _("You have not played each other yet."))

    def help_topic(self) -> HelpTopic:
        guide = sentences(
            self.state.key, self.state.privacy, _("`tilenook people add NAME` adds someone.")
        )
        return HelpTopic(_("Help with people"), guide, self.own_keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("challenge", "switch") or not self._chosen.is_you

    def action_switch(self) -> None:
        self.services.switch_to(self._chosen.id)

    def action_challenge(self) -> None:
        menu = ChallengeMenu(self.services.open_screen("/people"), self._chosen)
        self.services.open(menu)
        menu.show(menu.state)

    @property
    def _chosen(self) -> PersonRow:
        return self.state.people[self.list.index]

    def paint_body(self, canvas: Canvas) -> None:
        state, muted = self.state, Style(canvas.theme.muted)
        cells = [(each.name, *each.puzzles, *each.daily_scores) for each in state.people]
        headings = "", *state.puzzle_titles, *state.game_titles
        area = Region(0, 2, canvas.width, canvas.height - 3)
        self.list.paint(canvas, area, cells.__getitem__, headings)
        canvas.write(self.list.starts[1], 1, _("Today's puzzles"), muted)
        canvas.write(self.list.starts[1 + len(state.puzzle_titles)], 1, _("Today's game"), muted)


class ChallengeMenu(Menu[PeopleState]):
    def __init__(self, controller: Screen[PeopleState], person: PersonRow) -> None:
        super().__init__(controller)
        self._person, self.motto = person, _("Challenge {name}").format(name=person.name)

    def items(self) -> Sequence[Item]:
        return [Item(each.label, "", each.address) for each in self._person.challenges]
