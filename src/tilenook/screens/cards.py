"""All that is in Practice, to look through and to remove."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.drills import Drill, key_of, read_drill, topic_titles
from tilenook.coach.levels import chosen_level
from tilenook.coach.practice import Exercise
from tilenook.core.language import N_, _, ngettext
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import whole_number
from tilenook.core.words import Anagrams
from tilenook.screens.base import Command, Query, Screen, State, address
from tilenook.screens.forms import Field, SetValue, fields_of
from tilenook.screens.paging import ShowRows
from tilenook.screens.visitor import Visitor
from tilenook.store.drills import NEW_A_DAY, Topic
from tilenook.store.preferences import SETTINGS
from tilenook.store.scheduling import Memory, days_until

_MAX_ROWS, _MAX_NEW_A_DAY = 1000, 1000
_TEXT = Setting(N_("With the word"), N_("A word, or a part of one."), "text", metavar="TEXT")
_RATE = Setting(
    N_("New cards a day"),
    N_("How many that you have never tried each deck or habit brings in a day."),
    NEW_A_DAY,
    metavar="N",
)


class RemoveCard(Command, frozen=True):
    key: Annotated[str, Meta(max_length=500)]


class RemoveListed(Command, frozen=True):
    """Remove every card of the list, in sight or not."""


CardsCommand: TypeAlias = ShowRows | SetValue | RemoveCard | RemoveListed


class CardRow(Struct, frozen=True):
    key: str
    subject: str
    topic: str
    due: str
    streak: int


class CardsState(State, frozen=True, kw_only=True):
    fields: tuple[Field, ...]
    count: int
    counted: str
    skip: int
    rows: tuple[CardRow, ...]
    removal_warning: str


class CardsScreen(Screen[CardsState]):
    commands = CardsCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._level, self._shown = chosen_level(self.store), ShowRows(self._number("skip"))
        self._values = {name: query.get(name, "") for name in ("topic", "text")}

    @property
    def address(self) -> str:
        return address("/practice/cards", **self._values)

    @property
    def resume(self) -> dict[str, object]:
        return {"skip": self._shown.skip}

    def _state(self) -> CardsState:
        drills, size = self.store.drills, min(self._shown.count, _MAX_ROWS)
        skip = self._shown.skip
        found = drills.listed(*self._wanted, range(skip, skip + size), read_drill)
        # Looking for a text reads every card, so it is not done twice without need.
        n = drills.count(*self._wanted) if skip or len(found) == size else len(found)
        if skip and skip >= n:  # The cards that were shown have been removed.
            self._shown = ShowRows(max(n - size, 0), size)
            return self._state()
        titles = topic_titles(drills.counts(self._level))
        topics = tuple(Meaning("/".join(filter(None, key)), title) for key, title in titles.items())
        topic = Setting(N_("Deck or habit"), "", "topic", "", meanings=topics)
        warning = ngettext(
            "Remove {n:,} card, with your progress on it?",
            "Remove {n:,} cards, with your progress on them?",
            n,
        )
        values = self._values | {NEW_A_DAY: f"{drills.new_a_day}"}
        return CardsState(
            title=_("Your cards"),
            fields=fields_of([topic, _TEXT, _RATE], values),
            count=n,
            counted=ngettext("{n:,} card", "{n:,} cards", n).format(n=n),
            skip=skip,
            rows=tuple(_row(drill, _(titles.get(at, "")), memory) for drill, at, memory in found),
            removal_warning=warning.format(n=n),
        )

    def _handle(self, command: CardsCommand) -> None:
        match command:
            case ShowRows():
                self._shown = command
            case SetValue(name, value) if name == NEW_A_DAY:
                rate = whole_number(value, N_("The number of new cards"), 0, _MAX_NEW_A_DAY)
                self.store.preferences.update(SETTINGS, {NEW_A_DAY: f"{rate}"})
            case SetValue(name, value) if name in self._values:
                self._values[name], self._shown = value.strip()[:60], ShowRows(0)
            case RemoveCard(key):
                self.store.drills.remove(key)
            case RemoveListed():
                n = self.store.drills.remove_listed(*self._wanted)
                self.say(ngettext("Removed {n:,} card.", "Removed {n:,} cards.", n).format(n=n))

    @property
    def _wanted(self) -> tuple[str, Topic, str]:
        game, __, code = self._values["topic"].partition("/")
        return self._level, Topic(game, code), self._values["text"].upper()


def _row(drill: Drill, topic: str, memory: Memory) -> CardRow:
    if isinstance(drill, Exercise):
        subject = _("{game}, {turn}: {move}").format(
            game=_(catalog.spec(drill.game).title),
            turn=drill.graded.turn_name,
            move=wording.short(drill.graded.move_name),
        )
    elif isinstance(drill, Anagrams):
        subject = " ".join(each.word for each in drill.words)
    else:
        subject = drill.subject
    days = days_until(memory.due)
    due = ngettext("in {n:,} day", "in {n:,} days", days).format(n=days) if days else _("due now")
    return CardRow(key_of(drill), subject, topic, due if memory.due else _("new"), memory.streak)
