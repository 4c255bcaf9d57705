"""Reading a user's word list, which is text or KWG."""

import hashlib
import re
from collections import Counter
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.text import counted, in_parts, printable, quoted
from tilenook.folders import WORDS, home
from tilenook.games.scrabble.kwg import is_kwg, read_kwg
from tilenook.games.scrabble.lexicon import Words, read_definitions, read_words
from tilenook.games.scrabble.tiles import BLANK, TileSet
from tilenook.reading import decode, read_file

MAX_MEGABYTES = 64
_EDITION = 4
"""Raise it when a file would give other words, so that its index in the cache is made again."""
_CODE_PAGES = "cp1252", "cp1250", "cp1254", "cp1257", "cp1251", "cp1253"
_PUNCTUATION = "‘’“”·–—…"


class ListFile(NamedTuple):
    """A list's bytes, known by their hash, and how they are read."""

    name: str
    path: Path | None
    """Where they are, if the store has no copy."""
    digest: str
    made_for: TileSet
    """The tiles whose order numbers the letters of a KWG, and whose language a text is in."""
    skip_capitalised: bool
    column: str
    """Empty if the layout was guessed."""

    @property
    def version(self) -> str:
        """The same whenever its words are."""
        order = self.made_for.spell(" ".join(self.made_for.counts))
        column = self.column and f" {self.column} {code_page(self.made_for)}"
        return f"{self.digest} {_EDITION} {self.skip_capitalised} {order}{column}"

    def read(self) -> bytes:
        """Raises BadInput unless some file here has this very list."""
        for path in filter(None, (copy_in_store(self.digest), self.path)):
            with suppress(BadInput, OSError, ValueError):
                # Opening a pipe would wait for ever.
                if (
                    path.is_file()
                    and digest_of(data := read_file(path, MAX_MEGABYTES)) == self.digest
                ):
                    return data
        raise BadInput(
            _("The word list {name} is not here as it was when this game began.").format(
                name=quoted(self.name)
            ),
            tip=_("Add it with: tilenook words add NAME FILE"),
        )

    def words(self, tiles: TileSet) -> Words:
        data = self.read()
        with located(printable(self.name)):
            if is_kwg(data):
                return self._graph_words(data, tiles)
            text, remarks = self._entries(data)
            text, remark = _without_capitalised(text, self.skip_capitalised)
            return read_words(text, tiles)._replace(remarks=(*remarks, *filter(None, [remark])))

    def definitions(self, tiles: TileSet) -> dict[str, str]:
        return (
            {} if is_kwg(data := self.read()) else read_definitions(self._entries(data)[0], tiles)
        )

    def _graph_words(self, data: bytes, tiles: TileSet) -> Words:
        words = read_kwg(data, self.made_for)
        if self.column and _are_alphagrams(words.playable, self.made_for):
            raise BadInput(
                _("This file holds alphagrams, and not words. Use the list's .kwg file.")
            )
        if tiles != self.made_for:
            words = read_words(self.made_for.spell("\n".join(words.playable)), tiles)
        name = quoted(self.made_for.name)
        remark = f"A KWG does not name its letters, so they are taken to be the {name} tiles."
        return words._replace(remarks=(remark,))

    def _entries(self, data: bytes) -> tuple[str, tuple[str, ...]]:
        # Their many patterns would slow every start.
        from tilenook.games.scrabble.guessed_layout import guessed_entries
        from tilenook.games.scrabble.list_layout import read_entries

        if not self.column:
            return guessed_entries(data), ()
        if not (file := decode(data, "latin_1")).is_text:
            raise BadInput(
                _(
                    "This is not text. A word list has a word a line, or is a KWG. "
                    "Unpack an archive first."
                )
            )
        if file.encoding.startswith("utf"):
            return read_entries(file.text, self.column)
        page = code_page(self.made_for)
        text, remarks = read_entries(decode(data, page).text, self.column)
        _check_code_page(text, page, self.made_for)
        return text, (f"It is not UTF-8, so it was read as {page}.", *remarks)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def copy_in_store(digest: str) -> Path | None:
    """Where the store keeps a file that a game was played with. A record's hash may be any text."""
    return home() / WORDS / f"{digest}.list" if re.fullmatch("[0-9a-f]{64}", digest) else None


def code_page(tiles: TileSet) -> str:
    """The one in which Windows saves these tiles' language. Romanian's accents are on no tile."""
    letters = tiles.spell(tiles.letters) + ("Ă" if tiles.name == "romanian" else "")
    fitting = (page for page in _CODE_PAGES if b"?" not in letters.encode(page, "replace"))
    return next(fitting, _CODE_PAGES[0])


def _check_code_page(text: str, page: str, tiles: TileSet) -> None:
    """In the wrong code page some letters turn into symbols, and others into false letters."""
    words = re.sub(r"[\t ].*", "", text)
    for mark in sorted(set(words)):
        if not (mark.isascii() or mark.isalpha() or mark in _PUNCTUATION):
            word = next(line for line in words.split("\n") if mark in line)
            told = _(
                "This list is not in UTF-8, nor in {page}, the code page of the "
                "{tiles} tiles: one word reads {word}. Save it as UTF-8."
            )
            raise BadInput(
                told.format(page=page, tiles=quoted(tiles.name), word=quoted(word)),
                tip=_("If it is in another language, name that with --tiles."),
            )


def _are_alphagrams(words: Set[str], tiles: TileSet) -> bool:
    """A KAD file is a KWG of each word's letters in order."""
    order = [tile for tile in tiles.counts if tile != BLANK]
    in_order = all(list(word) == sorted(word, key=order.index) for word in words)
    return in_order and any(len(word) > 2 for word in words)


def _without_capitalised(text: str, skip: bool) -> tuple[str, str]:
    """The text and a remark. Among lower-case words they are names, except in German."""
    initials = Counter[str]()
    for part in in_parts(text):
        initials.update(re.findall(r'(?m)^[ \t"]*+(\w)', part))
    capitals = "".join(filter(str.isupper, initials))
    upper = sum(initials[letter] for letter in capitals)
    lower = sum(count for letter, count in initials.items() if letter.islower())
    entries = counted(upper, "capitalised word")
    if skip and upper and lower:
        return re.sub(rf'(?m)^[ \t"]*+[{capitals}].*', "", text), f"Left out {entries}."
    # A short list may have more names than words, but one in capitals has hardly any lower case.
    if upper and 4 * lower >= upper:
        return text, f"It has {entries}, perhaps names, which --skip-capitalised leaves out."
    return text, ""
