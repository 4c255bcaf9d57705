"""Where words come from: the lists that ship, those that a player added, and files."""

import hashlib
import lzma
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal, NoReturn

from tilenook.core.errors import BadInput
from tilenook.core.text import listed, printable, quoted
from tilenook.games.scrabble import added_lists
from tilenook.games.scrabble.lexicon import Lexicon, Words, read_words
from tilenook.games.scrabble.list_files import MAX_MEGABYTES, ListFile, digest_of
from tilenook.games.scrabble.options import SHIPPED
from tilenook.games.scrabble.tiles import ENGLISH, TileSet
from tilenook.reading import read_file

ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
DATA = Path(__file__).parent / "data"
_STANDARD_ADDS = "DA EW FE GI KI OI OK PO QI QIS TE ZA ZAS"


def identify(choice: str, tiles: TileSet, *, skip_capitalised: bool = False) -> tuple[str, str]:
    """The name or full path of the list that a user chose, and its hash, for a game's options."""
    if (name := choice.strip().lower()) in SHIPPED:
        return name, _shipped_hash(name)
    if added := added_lists.find(choice):
        _count_words(added.file, tiles, added.name)
        return added.name, added.digest
    try:
        digest = digest_of(read_file(choice, MAX_MEGABYTES))
    except BadInput as error:
        known = listed([*SHIPPED, *added_lists.names(), "a file"])
        raise BadInput(f"{error} A word list is {known}.") from None
    path = str(Path(choice).expanduser().absolute())
    if printable(path) != path:
        raise BadInput(f"The name {printable(path)} cannot be saved as text. Rename the file.")
    _count_words(ListFile(path, digest, tiles, skip_capitalised), tiles, choice)
    return path, digest


def open_lexicon(
    source: str, digest: str, tiles: TileSet, *, skip_capitalised: bool = False
) -> Lexicon:
    """The list that `identify` named. No word is read yet, so this cannot fail."""
    if source in SHIPPED:
        load = partial(_shipped_words, source, tiles)
        return Lexicon(source, _shipped_hash(source), tiles, load, shipped=True, load_newer=_newer)
    if not added_lists.is_name(source):
        return _open(Path(source).name, ListFile(source, digest, tiles, skip_capitalised), tiles)
    if added := added_lists.find(source):
        return _open(added.name, added.file, tiles)
    return Lexicon(source, f"absent {source}", tiles, partial(_absent, source), shipped=False)


def add_list(name: str, path: str, tiles: TileSet, *, skip_capitalised: bool) -> Lexicon:
    """Keep a copy of a file, to be chosen by this name from now on."""
    added_lists.check_free(name)
    file = ListFile(path, digest_of(read_file(path, MAX_MEGABYTES)), tiles, skip_capitalised)
    added_lists.add(name, file, _count_words(file, tiles, path))
    return _open(name, file, tiles)


def is_here(source: str, digest: str) -> bool:
    if source in SHIPPED:
        return True
    if added_lists.is_name(source):
        return added_lists.find(source) is not None
    try:
        ListFile(source, digest, ENGLISH).read()
    except BadInput:
        return False
    return True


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
def _own_words(file: ListFile, tiles: TileSet) -> Words:
    return file.words(tiles)


def _open(name: str, file: ListFile, tiles: TileSet) -> Lexicon:
    load, notes = partial(_own_words, file, tiles), partial(file.definitions, tiles)
    return Lexicon(name, file.version, tiles, load, shipped=False, load_definitions=notes)


def _count_words(file: ListFile, tiles: TileSet, name: str) -> int:
    if count := len(_own_words(file, tiles).playable):
        return count
    raise BadInput(
        f"{printable(name)} has no word that these tiles can play. "
        "It needs a word a line, and perhaps other --tiles."
    )


def _absent(name: str) -> NoReturn:
    raise BadInput(f"The word list {quoted(name)} is not here. {added_lists.how_to_add(name)}")
