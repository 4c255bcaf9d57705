"""Searches, look-ups and cards for any word list. See `core/words.py` for what each one gives."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from tilenook.core.advice import Card
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.settings import Settings
from tilenook.core.text import listed
from tilenook.core.words import Anagrams, Entry, WordSet
from tilenook.games.scrabble import finder, setup, wordlists
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TileSet

if TYPE_CHECKING:
    from tilenook.games.scrabble.word_index import Group, Places

_DEAREST_TILES = 4


def list_names() -> Sequence[str]:
    return wordlists.choices()


def open_book(settings: Settings) -> "WordBook":
    return _book_for(setup.configure(setup.for_new_game(settings)))


@lru_cache(maxsize=3)
def _book_for(options: Options) -> "WordBook":
    """Kept, since a list's own meanings take long to read."""
    return book_of(setup.build(options))


def book_of(rules: Scrabble) -> "WordBook":
    return WordBook(rules.lexicon, rules.tiles)


def forbids_checking(options: dict[str, Any]) -> bool:
    return bool(options.get("challenge", "void") != "void")


def taught_by(card: Card) -> tuple[str, list[str]]:
    """Only English has had such cards: the two-letter words, and what version 1.1 kept."""
    return "english", [] if card.right == ("no",) else [card.subject]


class WordBook:
    def __init__(self, lexicon: Lexicon, tiles: TileSet) -> None:
        self.lexicon, self.tiles, self.name = lexicon, tiles, lexicon.name

    @property
    def language(self) -> str:
        return wordlists.language_of(self.lexicon)

    def warm_up(self) -> None:
        self.search({"probability": "1"})
        for letter in self.tiles.alphabet:
            define(letter, self.lexicon)

    def sets(self) -> list[WordSet]:
        tiles = self.tiles
        by_value = sorted(tiles.alphabet, key=lambda tile: -tiles.values[tile])[:_DEAREST_TILES]
        dearest = [tile for tile in tiles.alphabet if tile in by_value]
        short = _("Short words with {letters}").format(letters=listed(map(tiles.spell, dearest)))
        pattern = f"*[{tiles.spell(''.join(dearest), brackets=True)}]*"
        dumps = [WordSet(_("Vowel dumps"), {"length": "4-8", "consonants": "0-1"})]
        return [
            WordSet(_("The twos"), {"length": "2"}),
            WordSet(_("The threes"), {"length": "3"}),
            WordSet(short, {"length": "2-4", "pattern": pattern}),
            *(dumps if tiles.vowels else ()),
            WordSet(_("The likeliest sevens"), {"length": "7", "probability": "1-1000"}),
            WordSet(_("The likeliest eights"), {"length": "8", "probability": "1-1000"}),
        ]

    def search(self, values: Settings) -> "Found":
        """Short words come first, unless they are a rack's. Those of one length go by their
        probability or by a stem's added tile, if that was asked for, and else by the alphabet."""
        groups = finder.find(self.lexicon, self.tiles, finder.read_search(values, self.tiles))
        if values.get("stem"):
            groups = [(group, group.by_alphagram(places)) for group, places in groups]
        elif values.get("probability"):
            groups = [(group, group.likeliest_first(places)) for group, places in groups]
        return Found(self, groups[::-1] if values.get("rack") else groups)

    def look_up(self, text: str) -> tuple[str, list[Entry]]:
        if not self.lexicon.words:
            raise BadInput(_("Only the host has this game's word list."))
        word = finder.read_query(re.sub(r"[][()]", "", text), self.tiles)
        return self.tiles.spell(word), self._anagrams(word)

    def card(self, word: str, deck: str) -> Anagrams:
        word, entries = self.look_up(word)
        offensive = wordlists.offensive_words(self.lexicon)
        unasked = tuple(e.word for e in entries if e.word in offensive and e.word != word)
        asked = tuple(each for each in entries if each.word not in unasked)
        tiles = tuple(face.strip("[]") for face in re.findall(r"\[.*?\]|.", asked[0].alphagram))
        return Anagrams(deck, self.name, self.language, tiles, asked, word, unasked)

    def entries(self, group: "Group", places: "Places") -> list[Entry]:
        tiles, words = self.tiles, self.lexicon.words

        def entry(word: str, alphagram: str, rank: int) -> Entry:
            front = "".join([tile for tile in tiles.alphabet if tile + word in words])
            back = "".join([tile for tile in tiles.alphabet if word + tile in words])
            alphagram, front, back = (
                tiles.spell(each, brackets=True) for each in (alphagram, front, back)
            )
            meaning = define(word, self.lexicon)
            return Entry(tiles.spell(word), alphagram, rank, front, back, meaning)

        ranks = group.ranks[places].tolist()
        return list(map(entry, group.words(places), group.alphagrams(places), ranks))

    def _anagrams(self, word: str) -> list[Entry]:
        groups = finder.find(
            self.lexicon, self.tiles, finder.Search((len(word),) * 2, racks=(word,))
        )
        return [entry for group, places in groups for entry in self.entries(group, places)]


class Found:
    def __init__(self, book: WordBook, groups: list[tuple["Group", "Places"]]) -> None:
        self._book, self._groups = book, groups

    def __len__(self) -> int:
        return sum(len(places) for __, places in self._groups)

    def entries(self, skip: int, count: int) -> list[Entry]:
        found: list[Entry] = []
        for group, places in self._groups:
            found += self._book.entries(group, places[skip:][: count - len(found)])
            skip = max(skip - len(places), 0)
        return found

    def questions(self) -> dict[str, str]:
        tiles, offensive = self._book.tiles, wordlists.offensive_words(self._book.lexicon)
        return {
            tiles.spell(alphagram, brackets=True): tiles.spell(word)
            for group, found in self._groups
            for places in [group.likeliest_first(found)]
            for alphagram, word in zip(group.alphagrams(places), group.words(places), strict=True)
            if word not in offensive
        }
