"""A word list, as a set of tiles can spell it. It is read only when a word is first needed."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.text import counted, listed, quoted
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.tiles import TileSet

MAX_LINES = 5_000_000

_WORD_AND_NOTE = re.compile(r'\s*+"?((?:[^\W\d_]|·)++)"?[\s,;:=|][\s,;:=|–—-]*+(.+)')
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


class Words(NamedTuple):
    playable: frozenset[str]
    skipped: int
    """How many lines held no word that the tiles can play."""
    remarks: tuple[str, ...] = ()
    """Sentences on how a user's file was understood."""


class Lexicon:
    """Using its words raises BadInput if its file has changed or gone."""

    def __init__(
        self,
        name: str,
        version: str,
        tiles: TileSet,
        load: Callable[[], Words],
        *,
        shipped: bool,
        load_definitions: Callable[[], Mapping[str, str]] = dict,
        load_newer: Callable[[], frozenset[str]] = frozenset,
    ) -> None:
        self.name = name
        self.shipped = shipped
        self._tiles = tiles
        letters = tiles.spell(tiles.letters, brackets=True)
        self.hash = hashlib.sha256(f"{version} {letters}".encode()).hexdigest()
        """The same whenever the words are, and known without reading them: a key for caches."""
        self._load, self._load_definitions, self._load_newer = load, load_definitions, load_newer

    def __contains__(self, word: str) -> bool:
        return word in self.words

    @property
    def words(self) -> frozenset[str]:
        """The words in capitals, folded to the tile set, and from 2 to 15 letters long."""
        return self._loaded.playable

    @property
    def notice(self) -> str:
        """What a user should be told about their own list, if anything."""
        if self.shipped or not self.words:
            return ""
        told = [f"{quoted(self.name)} has {counted(len(self.words), 'word')}."]
        if skipped := self._loaded.skipped:
            told.append(
                f"Skipped {counted(skipped, 'line')} that cannot be played: a word needs 2 to "
                f"{SIZE} letters, all of them in the tile set."
            )
        return " ".join([*told, *self._loaded.remarks])

    @cached_property
    def own_definitions(self) -> Mapping[str, str]:
        """What a user's list says after each word, as it was written."""
        return self._load_definitions()

    def refusal(self, wrong: Sequence[str]) -> str:
        """Says that these words are not in the list, and which of them `modern` would allow."""
        names = listed(map(self._tiles.spell, wrong), "and")
        text = f"{names} {'is' if len(wrong) == 1 else 'are'} not in the word list."
        for word in wrong:
            if (joined := self._tiles.read(word, join=True)) != word and joined in self:
                return f"{text} It is spelled {self._tiles.spell(joined, brackets=True)}."
        if newer := [word for word in wrong if word in self._load_newer()]:
            which = "it" if len(wrong) == 1 else listed(newer, "and")
            return f'{text} The "modern" lexicon has {which}.'
        return text

    @cached_property
    def next_letters(self) -> dict[str, str]:
        """For each start of a longer word, the letters that can follow it."""
        following: dict[str, str] = {}
        for word in self.words:
            for length in reversed(range(len(word))):
                start, letter = word[:length], word[length]
                if letter in following.get(start, ""):
                    break
                following[start] = following.get(start, "") + letter
        return following

    @cached_property
    def _loaded(self) -> Words:
        return self._load()


def read_words(text: str, tiles: TileSet) -> Words:
    """A word a line, in any case. What follows it, such as a meaning or a score, is left out."""
    text = "\n" + text.replace("\r\n", "\n").replace("\r", "\n").strip()
    text = re.sub(r"\n\s+", "\n", text)
    if (lines := text.count("\n")) > MAX_LINES:
        raise BadInput(f"A word list can have at most {MAX_LINES:,} lines, not {lines:,}.")
    word = rf"[{re.escape(tiles.letters)}]{{2,{SIZE}}}+"
    # A word that goes on with an apostrophe or a hyphen is another word, not this one with a note.
    found = re.findall(rf"\n\"?({word})(?![\w\ufffd]|['’.·&-]\w)", _as_tiles(text, tiles))
    return Words(frozenset(found), lines - len(found))


def read_definitions(text: str, tiles: TileSet) -> dict[str, str]:
    """The first text that follows each word. A score, or a spell checker's /FLAGS, is none."""
    definitions: dict[str, str] = {}
    for line in unicodedata.normalize("NFC", text).splitlines():
        if (found := _WORD_AND_NOTE.match(line)) and _TWO_LETTERS.search(found[2]):
            note = found[2].strip()
            is_quoted = note[0] == note[-1] == '"'
            definitions.setdefault(_as_tiles(found[1], tiles), note[1:-1] if is_quoted else note)
    return definitions


def _as_tiles(text: str, tiles: TileSet) -> str:
    return tiles.read(tiles.upper(tiles.fold(text)), join=True)
