"""Which list judges a game, when its record names one that may or may not be on this machine."""

from pathlib import PureWindowsPath

from msgspec.structs import replace

from tilenook.core.record import Header
from tilenook.core.text import counted, quoted
from tilenook.games.scrabble import added_lists, wordlists

CHOSEN = "lexicon-chosen"
"""The tag of an import whose list was the user's choice, whatever the file named."""
_STAND_IN = "standard"
_FLATTER = "its grades flatter: the coach cannot see the better plays in that list"


def find_named(name: str) -> added_lists.AddedList | None:
    """A record may give a file's name, such as CSW24.kwg."""
    return added_lists.find(_short(name).stem) if name else None


def with_added_list(header: Header) -> Header:
    """A game that was imported before its list was added now takes it."""
    if header.options.get("lexicon") != _STAND_IN or CHOSEN in header.tags:
        return header
    if (added := find_named(header.tags.get("lexicon", ""))) is None:
        return header
    options = header.options | {"lexicon": added.name, "lexicon_hash": added.digest}
    return replace(header, options=options)


def with_stand_in(header: Header) -> Header:
    """Nobody can play on without a game's list, but a review can make do."""
    source, digest = (header.options.get(name, "") for name in ("lexicon", "lexicon_hash"))
    if not source or wordlists.is_here(source, digest):
        return header
    options = header.options | {"lexicon": _STAND_IN, "lexicon_hash": ""}
    tags = {"lexicon": _short(source).name} | header.tags
    tags.pop(CHOSEN, None)
    return with_added_list(replace(header, options=options, tags=tags))


def review_warnings(header: Header, refused_moves: int) -> list[str]:
    ours = _short(header.options.get("lexicon", _STAND_IN))
    theirs = _short(header.tags.get("lexicon", ""))
    if theirs.name and theirs.stem.lower() != ours.stem.lower():
        differ = f"used the word list {quoted(theirs.name)} but is judged with {quoted(ours.name)}"
        if CHOSEN in header.tags:
            return [f"This game {differ}, so the best moves may differ."]
        mend = added_lists.how_to_add(theirs.stem)
        return [f"This game {differ}, as that list is not here. So {_FLATTER}. {mend}"]
    if not refused_moves:
        return []
    return [
        f"The word list {quoted(ours.name)} would refuse {counted(refused_moves, 'move')}. "
        f"If this game used another, {_FLATTER}. "
        "Give --lexicon when you review or import its GCG file."
    ]


def _short(source: str) -> PureWindowsPath:
    """A record may come from any system, and this kind of path knows both separators."""
    return PureWindowsPath(PureWindowsPath(source).name)
