"""Studying words: which list, when they may be looked up, and the cards that a search makes."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _, language
from tilenook.core.scoresheet import SHEET_TAG
from tilenook.core.settings import Settings
from tilenook.core.text import quoted
from tilenook.core.words import (
    QUIZZED,
    SEARCH,
    Anagrams,
    WordBook,
    WordsPart,
    anagrams_key,
)
from tilenook.store import Store

LIST = "lexicon"
"""The setting that names a word list."""
_FORM = "words"


class WordsWithheld(IllegalMove):
    """A game is under way in which the players may not check words."""

    def __init__(self, *, is_with_others: bool) -> None:
        self.may_accept = not is_with_others
        told = _("You have a game with challenges under way. Looking words up marks it as helped.")
        if is_with_others:
            told = _(
                "You are playing someone a game with challenges, so no word can be looked up until "
                "it ends. Practice and the ready quizzes stay open."
            )
        super().__init__(told)


class Quiz(NamedTuple):
    words: list[str]
    """One for each card of the round."""
    unmet: int
    """How many of the search's cards will still never have been tried."""


def word_game() -> str:
    return next(name for name, spec in catalog.GAMES.items() if spec.words)


def words_part() -> WordsPart:
    load = catalog.spec(word_game()).words
    assert load
    return load()


def list_title(name: str) -> str:
    """A list that ships has one in the reader's language."""
    return next(s for s in catalog.spec(word_game()).settings if s.name == LIST).title(name)


def search_in(query: Settings) -> dict[str, str]:
    return {each.name: text for each in SEARCH if (text := query.get(each.name, "").strip())}


def list_settings(store: Store, query: Settings, *, may_name_files: bool) -> Settings:
    """Those of the list that is asked for, or was last studied or played, or is the reader's."""
    given = {s.name: query[s.name] for s in catalog.file_settings() if query.get(s.name)}
    if given and may_name_files:
        return given
    names = words_part().list_names()
    if (asked := given.get(LIST, "")) and asked not in names:
        raise BadInput(_("There is no word list called {name}.").format(name=quoted(asked)))
    last = (store.preferences.get(form).get(LIST, "") for form in (_FORM, word_game()))
    own = catalog.spec(word_game()).setup.for_language({}, language()).get(LIST, names[0])
    return {LIST: next(name for name in (asked, *last, own) if name in names)}


def remember_list(store: Store, name: str) -> None:
    if name in words_part().list_names():
        store.preferences.remember(_FORM, {LIST: name})


def check_may_look(store: Store, *, accept: bool = False, is_guest: bool = False) -> None:
    """Raise WordsWithheld, unless the person will `accept` that their games count as helped.

    A guest has their host's store, in which only the games with others concern them.
    """
    forbids, unhelped = words_part().forbids_checking, []
    for game, header in store.games.under_way(word_game()):
        if SHEET_TAG in header.tags:  # It was played over a board, though its sheet stops early.
            continue
        if forbids(header.options) and header.has_guests:
            raise WordsWithheld(is_with_others=True)
        if forbids(header.options) and "hint" not in game.help and not is_guest:
            unhelped.append(game.id or 0)
    if unhelped and not accept:
        raise WordsWithheld(is_with_others=False)
    for game_id in unhelped:
        store.games.note_help(game_id, "hint")


def next_quiz(store: Store, word_list: str, questions: dict[str, str], length: int) -> Quiz:
    """What is due, then what is new, and then what would be due soonest, so it never runs out."""
    keys = [anagrams_key(word_list, alphagram) for alphagram in questions]
    now, due_times, new, met = time.time(), store.drills.due_times(keys), [], []
    for key, word in zip(keys, questions.values(), strict=True):
        if due := due_times.get(key):
            met.append((due, word))
        else:
            new.append(word)
    met.sort()
    back = [word for due, word in met if due <= now]
    words = [*back, *new[:length], *(word for due, word in met if due > now)][:length]
    return Quiz(words, len(new) - len(set(words).intersection(new[:length])))


def quiz_cards(book: WordBook, words: Iterable[str]) -> list[Anagrams]:
    return [book.card(word, QUIZZED) for word in words]
