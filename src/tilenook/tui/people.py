"""Everyone who shares the store: today's table, challenges, and switching to another person."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.base import Message, Screen
from tilenook.screens.people import PeopleScreen, PeopleState, PersonRow
from tilenook.tui.list_view import LIST_KEYS, ListView
from tilenook.tui.menus import Item, Menu
from tilenook.tui.page import HelpTopic, PaintedArea
from tilenook.tui.screen_page import ScreenPage


class PeoplePage(ScreenPage[PeopleState]):
    BINDINGS = [
        *LIST_KEYS,
        key(
            "enter,space", "challenge", N_("challenge them"), N_("Challenge this person to a game")
        ),
        key("s", "switch", N_("switch to"), N_("Go on as this person, with their own games")),
        BACK,
        HELP,
    ]

    def __init__(self, controller: PeopleScreen) -> None:
        super().__init__(controller)
        self._rows = ListView(self.services.send_key)

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def show(self, state: PeopleState) -> None:
        super().show(state)
        self._rows.resize(len(state.people))

    def subheading(self) -> str:
        return next(
            (_("You are {name}").format(name=p.name) for p in self.state.people if p.is_you), ""
        )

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

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_switch(self) -> None:
        self.services.switch_to(self._chosen.id)

    def action_challenge(self) -> None:
        self.services.open(
            menu := ChallengeMenu(self.services.open_screen("/people"), self._chosen)
        )
        menu.show(menu.state)

    @property
    def _chosen(self) -> PersonRow:
        return self.state.people[self._rows.index]

    def _paint(self, canvas: Canvas) -> None:
        state = self.state

        def cells(at: int) -> tuple[str, ...]:
            return state.people[at].name, *state.people[at].puzzles, *state.people[at].daily_scores

        area = Region(0, 2, canvas.width, canvas.height - 3)
        self._rows.paint(canvas, area, cells, ("", *state.puzzle_titles, *state.game_titles))
        for title, column in (
            (_("Today's puzzles"), 1),
            (_("Today's game"), 1 + len(state.puzzle_titles)),
        ):
            canvas.write(self._rows.starts[column], 1, title, Style(canvas.theme.muted))


class ChallengeMenu(Menu[PeopleState]):
    def __init__(self, controller: Screen[PeopleState], person: PersonRow) -> None:
        super().__init__(controller)
        self._person, self.motto = person, _("Challenge {name}").format(name=person.name)

    def items(self) -> Sequence[Item]:
        links = self._person.challenges
        return [Item(each.label, "", partial(self.services.go, each.address)) for each in links]
