"""The word lists that a player has added under a name. Each is a copy, and a note about it."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import quoted
from tilenook.folders import WORDS, home, keep_in_store
from tilenook.games.scrabble.list_files import ListFile
from tilenook.games.scrabble.options import ENGLISH_LISTS
from tilenook.games.scrabble.tiles import TileSet
from tilenook.reading import read_file

_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9_+-]{0,29}")


class AddedList(msgspec.Struct, frozen=True):
    name: str
    digest: str
    tiles: TileSet
    skip_capitalised: bool
    words: int
    column: str = ""

    @property
    def file(self) -> ListFile:
        reading = self.tiles, self.skip_capitalised, self.column
        return ListFile(self.name, _copy(self.name), self.digest, *reading)


def is_name(text: str) -> bool:
    """No path is, since a game's options keep a full one."""
    return _NAME.fullmatch(text) is not None


def names() -> list[str]:
    with suppress(OSError):
        found = (path.stem for path in _folder().glob("*.json"))
        return sorted(filter(is_name, found), key=str.lower)
    return []


def find(name: str) -> AddedList | None:
    """In any case."""
    return next((_read(known) for known in names() if known.lower() == name.strip().lower()), None)


def find_all() -> list[AddedList]:
    return list(filter(None, map(_read, names())))


def largest_for(tiles: TileSet) -> AddedList | None:
    fitting = [
        added
        for added in find_all()
        if added.tiles.letters == tiles.letters and added.tiles.name.lower() == tiles.name.lower()
    ]
    return max(fitting, key=lambda added: added.words, default=None)


def add(name: str, file: ListFile, words: int) -> None:
    check_free(name)
    with suppress(BadInput):
        remove(name)
    keep_in_store(_copy(name), file.read())
    added = AddedList(name, file.digest, file.made_for, file.skip_capitalised, words, file.column)
    keep_in_store(_note(name), msgspec.json.encode(added))


def check_free(name: str) -> None:
    if not is_name(name):
        message = _("A list's name is up to 30 plain letters and digits, like CSW24, not {name}.")
        raise BadInput(message.format(name=quoted(name)))
    if name.lower() in ENGLISH_LISTS:
        message = _("{name} is a list that ships. Choose another name.")
        raise BadInput(message.format(name=quoted(name)))
    if added := find(name):
        message = _(
            "There is a list called {name} already. To replace it, first run: tilenook words "
            "remove {argument}"
        )
        raise BadInput(message.format(name=quoted(added.name), argument=added.name))


def remove(name: str) -> str:
    """Returns the name as it was added."""
    for known in names():
        if known.lower() == name.lower():
            _note(known).unlink()
            _copy(known).unlink(missing_ok=True)
            return known
    message = _("You have added no list called {name}. Run: tilenook words lists")
    raise BadInput(message.format(name=quoted(name)))


def _read(name: str) -> AddedList | None:
    """One whose note is damaged counts as absent, and can be added again."""
    with suppress(BadInput, msgspec.DecodeError, UnicodeError):
        added = msgspec.json.decode(read_file(_note(name), 1), type=AddedList)
        return msgspec.structs.replace(added, name=name)
    return None


def _folder() -> Path:
    return home() / WORDS


def _copy(name: str) -> Path:
    return _folder() / f"{name}.words"


def _note(name: str) -> Path:
    return _folder() / f"{name}.json"
