"""Searching a word list, and the ready sets. Each leads to a quiz."""

import asyncio
from functools import partial
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook.coach import words
from tilenook.coach.drills import queue_cards
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import N_, _, ngettext
from tilenook.core.settings import Meaning, Setting, Settings
from tilenook.core.words import SEARCH, Entry, Found, WordBook
from tilenook.screens.base import Actions, Command, Go, Query, Screen, State, address, possible
from tilenook.screens.forms import Field, fields_of
from tilenook.screens.lookup import open_book
from tilenook.screens.paging import PAGE, ShowRows
from tilenook.screens.parts import Message
from tilenook.screens.visitor import Visitor
from tilenook.store.limits import charging_if_slow

_MAX_ROWS, _MAX_KEPT_AT_ONCE = 1000, 5000
_SECONDS_UNNOTICED = 0.2


class SearchWords(Command, frozen=True):
    values: dict[str, Annotated[str, Meta(max_length=300)]]


class AddCards(Command, frozen=True):
    """Put every alphagram of the search in Practice, to come at the daily rate."""

    is_repeatable = True


class SearchAnyway(Command, frozen=True):
    """Mark the games with challenges that are under way as helped."""

    is_repeatable = True


WordsCommand: TypeAlias = SearchWords | ShowRows | AddCards | SearchAnyway


class ReadySet(Struct, frozen=True):
    title: str
    address: str
    quiz_address: str


class WordsState(State, frozen=True, kw_only=True):
    fields: tuple[Field, ...]
    word_list: str
    sets: tuple[ReadySet, ...]
    """Empty during a search."""
    is_search: bool
    status: Message
    count: int
    skip: int
    rows: tuple[Entry, ...]
    quiz_address: str


class WordsScreen(Screen[WordsState]):
    commands = WordsCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._search = words.search_in(query)
        self._list = words.list_settings(self.store, query, may_name_files=not visitor.server)
        self._shown = ShowRows(self._number("skip"))
        self._book: WordBook | None = None
        self._found: Found | None = None
        self._status, self._may_accept = Message(_("Reading the word list…"), "muted"), False
        self._start("search", self._find)

    @property
    def resume(self) -> dict[str, object]:
        return {"skip": self._shown.skip}

    @property
    def word_list(self) -> Settings:
        return self._list

    async def prepare(self) -> None:
        if task := self._tasks.get("search"):
            await asyncio.wait([task], timeout=_SECONDS_UNNOTICED)

    def actions(self) -> Actions:
        return possible(
            {
                SearchWords: True,
                ShowRows: True,
                AddCards: self._found and "adding" not in self._tasks,
                SearchAnyway: self._may_accept,
            }
        )

    def _state(self) -> WordsState:
        found, book, shown = self._found, self._book, self._shown
        sets = (
            ReadySet(title, self._address("words", search), self._address("quiz", search))
            for title, search in (book.sets() if book and not self._search else ())
        )
        return WordsState(
            title=_("Words"),
            fields=fields_of([*SEARCH, self._list_field()], {**self._search, **self._list}),
            word_list=words.list_title(book.name) if book else "",
            sets=tuple(sets),
            is_search=bool(self._search),
            status=self._status,
            count=len(found or ()),
            skip=shown.skip,
            rows=tuple(found.entries(shown.skip, min(shown.count, _MAX_ROWS)) if found else ()),
            quiz_address=self._address("quiz", self._search) if found else "",
        )

    def _handle(self, command: WordsCommand) -> Go | None:
        match command:
            case SearchWords(values):
                chosen = values.get(words.LIST, "")
                if chosen and chosen != self._list.get(words.LIST):
                    words.remember_list(self.store, chosen)
                    self._list = {words.LIST: chosen}
                return Go(self._address("words", words.search_in(values)))
            case ShowRows():
                self._shown = command
            case AddCards():
                self._start("adding", self._add_cards)
            case SearchAnyway():
                self._may_accept = False
                self._start("search", partial(self._find, accept=True))
        return None

    async def _find(self, *, accept: bool = False) -> None:
        try:
            self._book = book = await open_book(self)
            if not self._search:
                self._status = Message()
                return self._start("warming", partial(asyncio.to_thread, book.warm_up))
            words.check_may_look(self.store, accept=accept)
            self._found = await asyncio.to_thread(self._first_rows, book)
        except TilenookError as error:
            self._may_accept = isinstance(error, words.WordsWithheld) and error.may_accept
            self._status = Message(self.visitor.explain(error), "warning")
        else:
            n = len(self._found)
            told = ngettext("{n:,} word fits.", "{n:,} words fit.", n).format(n=n)
            self._status = Message(told if n else _("No word fits."))

    def _first_rows(self, book: WordBook) -> Found:
        """Their meanings are read here, so that `state` need not wait for the disk."""
        (found := book.search(self._search)).entries(self._shown.skip, PAGE)
        return found

    async def _add_cards(self) -> None:
        assert self._found and self._book
        questions = await asyncio.to_thread(self._found.questions)
        if len(questions) > _MAX_KEPT_AT_ONCE:
            told = _(
                "At most {most:,} cards can be added at once. Narrow the search by probability."
            )
            raise BadInput(told.format(most=_MAX_KEPT_AT_ONCE))
        make = charging_if_slow(self.visitor.server_time)(words.quiz_cards)
        cards = await asyncio.to_thread(make, self._book, questions.values())
        n = queue_cards(self.store, words.word_game(), cards)
        told = ngettext(
            "Added {n:,} card to Practice.",
            "Added {n:,} cards to Practice, where up to {rate} new ones come each day.",
            n,
        ).format(n=n, rate=self.store.drills.new_a_day)
        self.say(told if n else _("These words are all in Practice already."), "good")

    def _address(self, screen: str, search: Settings) -> str:
        return address(f"/practice/{screen}", **search, **self._list)

    def _list_field(self) -> Setting:
        names = dict.fromkeys([*words.words_part().list_names(), self._list.get(words.LIST, "")])
        about = N_("It is remembered, for quizzes too.")
        lists = tuple(Meaning(name, words.list_title(name)) for name in names if name)
        return Setting(N_("Word list"), about, words.LIST, meanings=lists)
