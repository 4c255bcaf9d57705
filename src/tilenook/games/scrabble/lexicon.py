"""A word list, as a set of tiles can spell it. It is read only when a word is first needed."""

import hashlib
import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.language import _, ngettext
from tilenook.core.text import in_parts, listed, quoted, sentences
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.tiles import TileSet

MAX_LINES = 5_000_000

_WORD_AND_NOTE = re.compile(r'\s*+"?((?:[^\W\d_]|·)++)"?[\s,;:=|][\s,;:=|–—-]*+(.+)')
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_AFTER_EVERY_LETTER = "\U0010ffff"


class Words(NamedTuple):
    playable: Set[str]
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
        self.tiles = tiles
        letters = tiles.spell(tiles.letters, brackets=True)
        self.hash = hashlib.sha256(f"{version} {letters}".encode()).hexdigest()
        """The same whenever the words are, and known without reading them: a key for caches."""
        self._load, self._load_definitions, self._load_newer = load, load_definitions, load_newer
        self._next_letters: dict[str, str] = {}

    def __contains__(self, word: str) -> bool:
        return word in self.words

    @property
    def words(self) -> Set[str]:
        """The words in capitals, folded to the tile set, and from 2 to 15 letters long."""
        return self._loaded.playable

    @property
    def notice(self) -> str:
        """What a user should be told about their own list, if anything."""
        if self.shipped or not self.words:
            return ""
        count = len(self.words)
        has = ngettext("{name} has {n:,} word.", "{name} has {n:,} words.", count)
        told = [has.format(name=quoted(self.name), n=count)]
        if skipped := self._loaded.skipped:
            left_out = ngettext(
                "Skipped {n:,} line that cannot be played: a word needs 2 to {most} letters, all "
                "of them in the tile set.",
                "Skipped {n:,} lines that cannot be played: a word needs 2 to {most} letters, all "
                "of them in the tile set.",
                skipped,
            )
            told.append(left_out.format(n=skipped, most=SIZE))
        return " ".join([*told, *self._loaded.remarks])

    @cached_property
    def own_definitions(self) -> Mapping[str, str]:
        """What a user's list says after each word, as it was written."""
        return self._load_definitions()

    def refusal(self, wrong: Sequence[str]) -> str:
        """Says that these words are not in the list, and which of them `modern` would allow."""
        told = format_unlisted(list(map(self.tiles.spell, wrong)))
        for word in wrong:
            if (joined := self.tiles.read(word, join=True)) != word and joined in self:
                spelled = self.tiles.spell(joined, brackets=True)
                return sentences(told, _("It is spelled {word}.").format(word=spelled))
        if not (newer := [word for word in wrong if word in self._load_newer()]):
            return told
        also = (
            _('The "modern" lexicon has {words}.')
            if wrong[1:]
            else _('The "modern" lexicon has it.')
        )
        return sentences(told, also.format(words=listed(newer, "and")))

    def next_letters(self, start: str) -> str:
        """The letters that can follow this start of a word."""
        if (found := self._next_letters.get(start)) is None:
            words, found = self._in_order, ""
            at = bisect(words, start)
            while at < len(words) and words[at].startswith(start):
                found += words[at][len(start)]
                at = bisect(words, start + found[-1] + _AFTER_EVERY_LETTER, at)
            self._next_letters[start] = found
        return found

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.words)

    @cached_property
    def _loaded(self) -> Words:
        return self._load()


def format_unlisted(words: Sequence[str]) -> str:
    told = ngettext(
        "{words} is not in the word list.", "{words} are not in the word list.", len(words)
    )
    return told.format(words=listed(words, "and"))


def read_words(
    text: str, tiles: TileSet, gather: Callable[[Iterable[str]], Set[str]] = frozenset
) -> Words:
    """A word a line, in any case. What follows it, such as a meaning or a score, is left out."""
    word = rf"[{re.escape(tiles.letters)}]{{2,{SIZE}}}+"
    # A word that goes on with an apostrophe or a hyphen is another word, not this one with a note.
    find = re.compile(rf"\n\"?({word})(?![\w\ufffd]|['’.·&-]\w)").findall
    skipped = 0

    def each_word() -> Iterator[str]:
        nonlocal skipped
        lines = 0
        for part in filter(None, map(str.strip, in_parts(text))):
            part = re.sub(r"\n\s+", "\n", "\n" + part.replace("\r", "\n"))
            if (lines := lines + part.count("\n")) <= MAX_LINES:
                yield from (found := find(_as_tiles(part, tiles)))
                skipped += part.count("\n") - len(found)
        if lines > MAX_LINES:
            message = _("A word list can have at most {most:,} lines, not {lines:,}.")
            raise BadInput(message.format(most=MAX_LINES, lines=lines))

    return Words(gather(each_word()), skipped)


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
