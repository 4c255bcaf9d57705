"""Where words come from: the lists that ship, and users' files."""

import hashlib
import lzma
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.games.scrabble.lexicon import Lexicon, Words, read_definitions, read_words
from tilenook.games.scrabble.options import SHIPPED
from tilenook.games.scrabble.tiles import TileSet
from tilenook.reading import decode, read_file

MAX_MEGABYTES = 64
ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
DATA = Path(__file__).parent / "data"
_STANDARD_ADDS = "DA EW FE GI KI OI OK PO QI QIS TE ZA ZAS"


def identify(choice: str, tiles: TileSet) -> tuple[str, str]:
    """The name or full path of the list that a user chose, and its hash, for a game's options."""
    if (name := choice.strip().lower()) in SHIPPED:
        return name, _shipped_hash(name)
    try:
        digest = hashlib.sha256(read_file(choice, MAX_MEGABYTES)).hexdigest()
    except BadInput as error:
        raise BadInput(f"{error} A word list is modern, standard, enable or a file.") from None
    path = str(Path(choice).expanduser().absolute())
    if printable(path) != path:
        raise BadInput(f"The name {printable(path)} cannot be saved as text. Rename the file.")
    if not _own_words(path, digest, tiles).playable:
        raise BadInput(
            f"{printable(choice)} has no word that these tiles can play. "
            "It needs a word a line, and perhaps other --tiles."
        )
    return path, digest


def open_lexicon(source: str, digest: str, tiles: TileSet) -> Lexicon:
    """The list that `identify` named. Nothing is read yet, so this cannot fail."""
    if source in SHIPPED:
        load = partial(_shipped_words, source, tiles)
        return Lexicon(source, _shipped_hash(source), tiles, load, shipped=True, load_newer=_newer)
    load = partial(_own_words, source, digest, tiles)
    notes = partial(_own_definitions, source, digest, tiles)
    return Lexicon(Path(source).name, digest, tiles, load, shipped=False, load_definitions=notes)


@lru_cache(maxsize=4)
def is_english(lexicon: Lexicon) -> bool:
    """Whether most of the list is common English, or most of common English is in the list."""
    if lexicon.shipped:
        return True
    common = everyday_words("common")
    return 2 * len(common & lexicon.words) > min(len(common), len(lexicon.words))


@cache
def everyday_vocabulary() -> frozenset[str]:
    """The words of `modern` that an ordinary adult knows, less the offensive ones."""
    return frozenset(_unpack("everyday.txt.xz").upper().split())


def everyday_part(lexicon: Lexicon, tiles: TileSet) -> Lexicon:
    version = hashlib.sha256((DATA / "everyday.txt.xz").read_bytes()).hexdigest()

    def load() -> Words:
        return Words(lexicon.words & everyday_vocabulary(), 0)

    return Lexicon(lexicon.name, f"{lexicon.hash} {version}", tiles, load, shipped=lexicon.shipped)


@cache
def everyday_words(grade: Literal["common", "wider"]) -> frozenset[str]:
    """What the gentler bots know. The wider grade includes the common one."""
    words = frozenset(_unpack(f"{grade}.txt.xz").upper().split())
    return words if grade == "common" else words | everyday_words("common")


@cache
def offensive_words() -> frozenset[str]:
    """Slurs, obscenities and words that read as one, which are never offered to a person."""
    return frozenset(_unpack("offensive.txt.xz").upper().split())


def _unpack(name: str) -> str:
    return lzma.decompress((DATA / name).read_bytes()).decode()


@cache
def _newer() -> frozenset[str]:
    """What `modern` adds to ENABLE."""
    return frozenset(_STANDARD_ADDS.split() + _unpack("modern.txt.xz").upper().split())


def _supplement(name: str) -> str:
    """The words that a list adds to ENABLE, in order, with spaces between."""
    if name == "modern":
        return " ".join(sorted(_newer()))
    return _STANDARD_ADDS if name == "standard" else ""


@cache
def _shipped_hash(name: str) -> str:
    if not (added := _supplement(name)):
        return ENABLE_SHA256
    return hashlib.sha256(f"{ENABLE_SHA256} {added}".encode()).hexdigest()


@lru_cache(maxsize=4)
def _shipped_words(name: str, tiles: TileSet) -> Words:
    return read_words(_unpack("enable.txt.xz") + _supplement(name).replace(" ", "\n"), tiles)


@lru_cache(maxsize=1)
def _own_words(path: str, digest: str, tiles: TileSet) -> Words:
    return read_words(_own_text(path, digest), tiles)


def _own_definitions(path: str, digest: str, tiles: TileSet) -> dict[str, str]:
    return read_definitions(_own_text(path, digest), tiles)


def _own_text(path: str, digest: str) -> str:
    mend = "Put the word list back as it was to play on, or start a new game."
    try:
        data = read_file(path, MAX_MEGABYTES)
    except BadInput as error:
        raise BadInput(f"{error} {mend}") from None
    if hashlib.sha256(data).hexdigest() != digest:
        raise BadInput(f"{printable(path)} has changed since this game began. {mend}")
    return decode(data).text
