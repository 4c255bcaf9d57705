"""Reading a user's word list, which is text or KWG."""

import hashlib
from typing import NamedTuple

from tilenook.core.errors import BadInput, located
from tilenook.core.text import printable, quoted
from tilenook.games.scrabble.kwg import is_kwg, read_kwg
from tilenook.games.scrabble.lexicon import Words, read_definitions, read_words
from tilenook.games.scrabble.list_layout import tidy
from tilenook.games.scrabble.tiles import TileSet
from tilenook.reading import Decoded, decode, read_file

MAX_MEGABYTES = 64
_EDITION = 3
"""Raise it when a file would give other words, so that its index in the cache is made again."""
_ENCODINGS = {"latin_1": "Latin-1", "utf_16": "UTF-16"}


class ListFile(NamedTuple):
    path: str
    digest: str
    made_for: TileSet
    """The tiles whose order numbers the letters of a KWG."""
    skip_capitalised: bool = False

    @property
    def version(self) -> str:
        """The same whenever its words are."""
        order = self.made_for.spell(" ".join(self.made_for.counts))
        return f"{self.digest} {_EDITION} {self.skip_capitalised} {order}"

    def read(self) -> bytes:
        mend = "Put the word list back as it was to play on, or start a new game."
        try:
            data = read_file(self.path, MAX_MEGABYTES)
        except BadInput as error:
            raise BadInput(f"{error} {mend}") from None
        if digest_of(data) != self.digest:
            raise BadInput(f"{printable(self.path)} has changed since this game began. {mend}")
        return data

    def words(self, tiles: TileSet) -> Words:
        data = self.read()
        with located(printable(self.path)):
            return self._graph_words(data, tiles) if is_kwg(data) else self._text_words(data, tiles)

    def definitions(self, tiles: TileSet) -> dict[str, str]:
        if is_kwg(data := self.read()):
            return {}
        return read_definitions(tidy(_as_text(data).text, skip_capitalised=False).text, tiles)

    def _graph_words(self, data: bytes, tiles: TileSet) -> Words:
        words = read_kwg(data, self.made_for)
        if tiles != self.made_for:
            words = read_words(self.made_for.spell("\n".join(words.playable)), tiles)
        name = quoted(self.made_for.name)
        remark = f"A KWG does not name its letters, so they are taken to be the {name} tiles."
        return words._replace(remarks=(remark,))

    def _text_words(self, data: bytes, tiles: TileSet) -> Words:
        file = _as_text(data)
        text, remarks = tidy(file.text, skip_capitalised=self.skip_capitalised)
        if encoding := _ENCODINGS.get(file.encoding):
            remarks = f"It is not UTF-8, so it was read as {encoding}.", *remarks
        return read_words(text, tiles)._replace(remarks=remarks)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _as_text(data: bytes) -> Decoded:
    file = decode(data)
    if not file.is_text:
        raise BadInput(
            "This is not text. A word list has a word a line, or is a KWG. Unpack an archive first."
        )
    return file
