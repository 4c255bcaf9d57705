"""Choosing what to practise: everything, a game, a habit or a deck."""

from msgspec import Struct

from tilenook.coach.drills import offers
from tilenook.coach.levels import chosen_level
from tilenook.core.language import _
from tilenook.screens.base import Screen, State, address
from tilenook.screens.parts import Link


class TopicRow(Struct, frozen=True):
    title: str
    status: str
    is_part: bool
    """Whether it is a habit or a deck of the game above it."""
    is_open: bool
    address: str


class PracticeState(State, frozen=True, kw_only=True):
    topics: tuple[TopicRow, ...]
    links: tuple[Link, ...]


class PracticeScreen(Screen[PracticeState]):
    def _state(self) -> PracticeState:
        topics = tuple(
            TopicRow(
                each.title,
                each.status,
                bool(each.topic.code),
                each.is_open,
                address("/practice/round", **each.topic._asdict()),
            )
            for each in offers(self.store, chosen_level(self.store))
        )
        links = (
            Link(_("Search words, or take a quiz"), "/practice/words"),
            Link(_("Your cards"), "/practice/cards"),
        )
        return PracticeState(title=_("Practice"), topics=topics, links=links)
