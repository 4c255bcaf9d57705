"""Where words come from: the lists that ship, those that a player added, and files."""

import hashlib
import lzma
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import listed, printable
from tilenook.folders import keep_in_store
from tilenook.games.scrabble import added_lists
from tilenook.games.scrabble.lexicon import Lexicon, Words, read_words
from tilenook.games.scrabble.list_files import MAX_MEGABYTES, ListFile, copy_in_store, digest_of
from tilenook.games.scrabble.options import AUTO, ENGLISH_LISTS, LANGUAGE_LISTS, SHIPPED, Options
from tilenook.games.scrabble.packed_words import PackedWords
from tilenook.games.scrabble.tiles import TILE_SETS, TileSet
from tilenook.reading import read_file

ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
_LANGUAGE_SHA256 = {
    "romanian": "0ec92ed1a46fd5725bd82e24cce7a632f757003b0d9119faae33ad0628777615",
    "portuguese": "1ea254bfaf7706eada1879326c06509ea96670c68777d8ae4c04071b7abc7950",
}
"""Of each list's words, in order, with spaces between."""
DATA = Path(__file__).parent / "data"
_STANDARD_ADDS = "DA EW FE GI KI OI OK PO QI QIS TE ZA ZAS"


def identify(
    choice: str,
    tiles: TileSet,
    skip_capitalised: bool = False,
    column: str | None = None,
    saved: Options | None = None,
) -> dict[str, Any]:
    """The options that name the list which a user chose. A file is read, to refuse a bad one now.

    If it is the list of a `saved` game, it is read as it was then.
    """
    own = {"skip_capitalised": False, "column": ""}
    if _is_shipped(name := choice.strip().lower()):
        return own | {"lexicon": name, "lexicon_hash": _shipped_hash(name)}
    if added := added_lists.find(choice):
        _count_words(added.file, tiles)
        return own | {"lexicon": added.name, "lexicon_hash": added.digest, "column": added.column}
    try:
        file = _users_file(choice, tiles, skip_capitalised, column)
    except BadInput as error:
        known = _("A word list is {choices}.").format(choices=listed([*choices(), _("a file")]))
        raise BadInput(f"{error} {known}") from None
    if printable(path := str(file.path)) != path:
        raise BadInput(
            _("The name {name} cannot be saved as text. Rename the file.").format(
                name=printable(path)
            )
        )
    if saved and saved.lexicon_hash == file.digest:
        file = file._replace(column=column or "")
    _count_words(file, tiles)
    reading = {"skip_capitalised": skip_capitalised, "column": file.column}
    return reading | {"lexicon": path, "lexicon_hash": file.digest}


def shipped_options(name: str) -> Options:
    """A plain game with a list that ships, whatever a user has added under its name."""
    tiles = TILE_SETS[name if name in LANGUAGE_LISTS else "english"]
    return Options(lexicon=name, lexicon_hash=_shipped_hash(name), tiles=tiles)


def open_lexicon(options: Options) -> Lexicon:
    """A game's list, found by its hash. No word is read yet, so this cannot fail."""
    name, tiles = Path(options.lexicon).name, options.tiles
    if (file := _own_file(options)) is None:
        load = partial(_shipped_words, name, tiles)
        newer = _newer if name in ENGLISH_LISTS else frozenset[str]
        return Lexicon(name, _shipped_hash(name), tiles, load, shipped=True, load_newer=newer)
    return _open(name, file, tiles)


def add_list(
    name: str, path: str, tiles: TileSet, *, skip_capitalised: bool, column: str | None = None
) -> Lexicon:
    """Keep a copy of a file, to be chosen by this name from now on."""
    added_lists.check_free(name)
    file = _users_file(path, tiles, skip_capitalised, column)
    added_lists.add(name, file, _count_words(file, tiles))
    return _open(name, file, tiles)


def keep_copy(options: Options) -> None:
    """Have the store keep a game's file, so that the game and its backups no longer need it."""
    file = _own_file(options) if Path(options.lexicon).is_absolute() else None
    with suppress(BadInput, OSError):  # The file itself may still serve, and a backup tries again.
        if file and (copy := copy_in_store(file.digest)) and not copy.exists():
            keep_in_store(copy, file.read())


def is_here(options: Options) -> bool:
    with suppress(BadInput):
        return (file := _own_file(options)) is None or bool(file.read())
    return False


def choices() -> list[str]:
    """The names of the lists that ship and of those that were added."""
    return [*SHIPPED, *(name for name in added_lists.names() if name.lower() not in SHIPPED)]


def default_for(tiles: TileSet) -> str:
    """The name of the list that ships for these tiles or, failing that, the usual English one."""
    own = (name for name in LANGUAGE_LISTS if TILE_SETS[name].letters == tiles.letters)
    return next(own, ENGLISH_LISTS[0])


@lru_cache(maxsize=4)
def language_of(lexicon: Lexicon) -> str:
    """One whose words are graded: "english", "romanian" or "portuguese". Otherwise "".

    A user's list is in a language if most of it is common there, or it has most of what is.
    """
    if lexicon.shipped:
        return lexicon.name if lexicon.name in LANGUAGE_LISTS else "english"
    for language in "english", *{default_for(lexicon.tiles)}.intersection(LANGUAGE_LISTS):
        common = _graded(language, "common")
        if 2 * len(lexicon.words & common) > min(len(common), len(lexicon.words)):
            return language
    return ""


def is_english(lexicon: Lexicon) -> bool:
    return language_of(lexicon) == "english"


def everyday_vocabulary(lexicon: Lexicon) -> frozenset[str]:
    """What an ordinary adult knows of the list's language, less the offensive words, if known."""
    return _graded(language_of(lexicon), "everyday")


def everyday_part(lexicon: Lexicon, tiles: TileSet) -> Lexicon:
    version = hashlib.sha256(_file(language_of(lexicon), "everyday").read_bytes()).hexdigest()

    def load() -> Words:
        return Words(lexicon.words & everyday_vocabulary(lexicon), 0)

    return Lexicon(lexicon.name, f"{lexicon.hash} {version}", tiles, load, shipped=lexicon.shipped)


def everyday_words(lexicon: Lexicon, grade: Literal["common", "wider"]) -> frozenset[str]:
    """What the gentler bots know, if the language is graded. `wider` includes `common`."""
    return _graded(language_of(lexicon), grade)


def offensive_words(lexicon: Lexicon) -> frozenset[str]:
    """Slurs, obscenities and words that read as one, which are never offered to a person."""
    # With most tiles only the English ones are known, so a user's list need not be read.
    may_be_other = lexicon.shipped or default_for(lexicon.tiles) in LANGUAGE_LISTS
    return _graded((may_be_other and language_of(lexicon)) or "english", "offensive")


@cache
def _graded(language: str, grade: str) -> frozenset[str]:
    if not language:
        return frozenset()
    words = frozenset(_unpack(_file(language, grade)).upper().split())
    return words | _graded(language, "common") if grade == "wider" else words


def _file(language: str, grade: str) -> Path:
    return DATA / (f"{grade}.txt.xz" if language == "english" else f"{language}-{grade}.coded.xz")


def _unpack(path: Path) -> str:
    """A coded line starts with a hex digit: how many letters it shares with the word before."""
    text = lzma.decompress(path.read_bytes()).decode()
    if ".coded" not in path.suffixes:
        return text
    word = ""
    return "\n".join([word := word[: int(line[0], 16)] + line[1:] for line in text.split()])


@cache
def _newer() -> frozenset[str]:
    """What `modern` adds to ENABLE."""
    return frozenset(_STANDARD_ADDS.split() + _unpack(DATA / "modern.txt.xz").upper().split())


def _supplement(name: str) -> str:
    """The words that a list adds to ENABLE, in order, with spaces between."""
    if name == "modern":
        return " ".join(sorted(_newer()))
    return _STANDARD_ADDS if name == "standard" else ""


@cache
def _shipped_hash(name: str) -> str:
    if name in LANGUAGE_LISTS:
        return _LANGUAGE_SHA256[name]
    if not (added := _supplement(name)):
        return ENABLE_SHA256
    return hashlib.sha256(f"{ENABLE_SHA256} {added}".encode()).hexdigest()


@lru_cache(maxsize=4)
def _shipped_words(name: str, tiles: TileSet) -> Words:
    if name in LANGUAGE_LISTS:
        return read_words(_unpack(DATA / f"{name}.coded.xz"), tiles, PackedWords)
    added = _supplement(name).replace(" ", "\n")
    return read_words(_unpack(DATA / "enable.txt.xz") + added, tiles, PackedWords)


@lru_cache(maxsize=1)
def _own_words(file: ListFile, tiles: TileSet) -> Words:
    return file.words(tiles)


def _open(name: str, file: ListFile, tiles: TileSet) -> Lexicon:
    load, notes = partial(_own_words, file, tiles), partial(file.definitions, tiles)
    return Lexicon(name, file.version, tiles, load, shipped=False, load_definitions=notes)


def _is_shipped(name: str) -> bool:
    return name in ENGLISH_LISTS or (name in LANGUAGE_LISTS and not added_lists.find(name))


def _own_file(options: Options) -> ListFile | None:
    """None for a list that ships. Only a full path is opened, and no record brings one."""
    source, digest = options.lexicon, options.lexicon_hash
    if (source in SHIPPED and digest == _shipped_hash(source)) if digest else _is_shipped(source):
        return None
    path, copy = Path(source) if Path(source).is_absolute() else None, copy_in_store(digest)
    if (added := added_lists.find(source)) and digest in ("", added.digest):
        return added.file._replace(column=options.column) if digest else added.file
    if not ((path and path.is_file()) or (copy and copy.exists())):
        for added in (each for each in added_lists.find_all() if each.digest == digest):
            return added.file._replace(column=options.column)
    reading = options.tiles, options.skip_capitalised, options.column
    return ListFile(Path(source).name, path, digest, *reading)


def _users_file(name: str, tiles: TileSet, skip_capitalised: bool, column: str | None) -> ListFile:
    digest, path = digest_of(read_file(name, MAX_MEGABYTES)), Path(name).expanduser().absolute()
    if not path.is_file():
        raise BadInput(
            _("{name} can be read only once. Save the list in a file first.").format(
                name=printable(name)
            )
        )
    column = (column or "").strip().lower() or AUTO
    return ListFile(path.name, path, digest, tiles, skip_capitalised, column)


def _count_words(file: ListFile, tiles: TileSet) -> int:
    if count := len(_own_words(file, tiles).playable):
        return count
    raise BadInput(
        _(
            "{name} has no word that these tiles can play. "
            "It needs a word a line, and perhaps other tiles."
        ).format(name=printable(file.name))
    )
