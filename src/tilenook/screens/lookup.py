"""A word that was tapped, on whatever screen: its meaning, and keeping it for study."""

import asyncio
from typing import Any

from msgspec import Struct

from tilenook.coach.drills import queue_cards
from tilenook.coach.words import (
    WordsWithheld,
    check_may_look,
    list_settings,
    list_title,
    word_game,
    words_part,
)
from tilenook.core.language import _, format_number
from tilenook.core.settings import write_options
from tilenook.core.words import LOOKED_UP, Entry, WordBook, anagrams_key
from tilenook.screens.base import Screen
from tilenook.screens.parts import BoardState
from tilenook.screens.play import PlayScreen


class Lookup(Struct, frozen=True):
    word: str
    text: str
    """Its meaning, or why none is told."""
    facts: tuple[tuple[str, str], ...] = ()
    may_keep: bool = False
    is_kept: bool = False
    may_accept: bool = False
    """Whether it would be told to someone who accepts that their game counts as helped."""


async def look_up(
    screen: Screen[Any],
    board: BoardState | None,
    text: str,
    *,
    keep: bool = False,
    accept: bool = False,
) -> Lookup:
    """By the list of the board that is shown, or else by the screen's."""
    store, is_guest, part = screen.store, bool(screen.visitor.guest), words_part()
    rules = board.rules if board and board.rules.name == word_game() else None
    try:
        # A game that was joined from this terminal is not in its store.
        if isinstance(screen, PlayScreen) and not screen.session.offers_help:
            options = write_options(screen.session.rules.options)
            if part.forbids_checking(options) and not screen.session.outcome.finished:
                raise WordsWithheld(is_with_others=True)
        check_may_look(store, accept=accept, is_guest=is_guest)
    except WordsWithheld as withheld:
        return Lookup(text.upper(), str(withheld), may_accept=withheld.may_accept)
    book = part.book_of(rules) if rules else await open_book(screen)
    word, entries = await asyncio.to_thread(book.look_up, text)
    entry = next((each for each in entries if each.word == word), None)
    others = " ".join(each.word for each in entries if each is not entry)
    title = list_title(book.name)
    if entry is None:
        told = _("{word} is not in the word list {name}.").format(word=word, name=title)
        return Lookup(word, told, ((_("Anagrams"), others),) if others else ())
    key = anagrams_key(book.name, entry.alphagram)
    if not is_guest:
        store.vocabulary.add(book.language, [word])
        if keep:
            queue_cards(store, word_game(), [book.card(word, LOOKED_UP)], wanted_now=True)
    is_kept = not is_guest and store.drills.has(key)
    meaning = entry.definition or _("It is a word, but no meaning is on file.")
    facts = _facts(entry, others, title)
    return Lookup(word, meaning, facts, not (is_guest or is_kept), is_kept)


async def open_book(screen: Screen[Any]) -> WordBook:
    may_name_files = not screen.visitor.server
    settings = list_settings(screen.store, screen.word_list, may_name_files=may_name_files)
    # A guest has the host's store, but not the use of the host's lists.
    return await asyncio.to_thread(words_part().open_book, {} if screen.visitor.guest else settings)


def _facts(entry: Entry, anagrams: str, word_list: str) -> tuple[tuple[str, str], ...]:
    """Hooks are in lower case, as players write them, and so are not taken for words."""
    return (
        (_("Front hooks"), entry.front_hooks.lower() or "–"),
        (_("Back hooks"), entry.back_hooks.lower() or "–"),
        (_("Anagrams"), anagrams or "–"),
        (_("Probability"), format_number(entry.probability)),
        (_("Word list"), word_list),
    )
