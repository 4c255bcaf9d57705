"""The word list that a record names, which may or may not be on this machine."""

import re
from pathlib import PureWindowsPath
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from tilenook.core.errors import WordListNeeded
from tilenook.core.language import _
from tilenook.core.record import STAND_IN_TAG, Header
from tilenook.core.settings import Settings, write_options
from tilenook.core.text import format_moves, printable, quoted, sentences
from tilenook.games.scrabble import added_lists, wordlists
from tilenook.games.scrabble.options import LANGUAGE_LISTS, SHIPPED, Options, options_of
from tilenook.games.scrabble.tiles import TILE_SETS

CHOSEN = "lexicon-chosen"
"""The tag of an import whose list was the user's choice, whatever the file named."""
ORIGINAL_TAG = "gcg"
"""The tag of an import, which holds its file's own lines."""
_MAX_NAME_LENGTH = 40


def find_named(name: str) -> added_lists.AddedList | None:
    """A record may give a file's name, such as CSW24.kwg."""
    if name in TILE_SETS:
        return added_lists.find(name) or added_lists.largest_for(TILE_SETS[name])
    return added_lists.find(_short(name).stem) if name else None


def without_path(options: dict[str, Any]) -> dict[str, Any]:
    source = options.get("lexicon")
    return options | {"lexicon": _short(source).name} if isinstance(source, str) else options


def read_words(rules: Any) -> object:
    return rules.lexicon.words


def keep_copy(options: dict[str, Any]) -> None:
    wordlists.keep_copy(convert(options, Options))


def with_added_list(header: Header) -> Header:
    """A game that was imported before its list was added, or shipped, now takes it."""
    if added := find_named(name := _wanted(header)):
        own = {"lexicon": added.name, "lexicon_hash": added.digest, "column": added.column}
    elif name in LANGUAGE_LISTS:
        own = wordlists.identify(name, TILE_SETS[name])
    else:
        return header
    return replace(header, options=header.options | own)


def with_chosen_list(header: Header, settings: Settings) -> Header:
    """The header with the list that a user supplies. Unless it is the game's own, it is tagged."""
    if "lexicon" not in settings:
        return header
    saved = options_of(header)
    column = settings.get("column") or saved.column
    skip = saved.skip_capitalised or settings.get("skip_capitalised") == "yes"
    chosen = wordlists.identify(settings["lexicon"], saved.tiles, skip, column or None, saved)
    tags = header.tags
    if _wanted(header) or chosen["lexicon_hash"] != saved.lexicon_hash:
        name = _wanted(header) or _short(saved.lexicon).name
        tags = tags | {"lexicon": name, CHOSEN: "yes", STAND_IN_TAG: "yes"}
    return replace(header, options=write_options(replace(saved, **chosen)), tags=tags)


def with_named_list(variant: str, header: Header) -> str:
    """Files spell one list in several ways, as CSW21 and csw21.kwg."""
    if name := re.sub(r"\.[a-zA-Z]+$", "", _short(_wanted(header)).name)[:_MAX_NAME_LENGTH]:
        name = name if name in TILE_SETS else printable(name).upper()
        return variant.replace(f", {header.options['lexicon']},", f", {name},", 1)
    return variant


def check_can_judge(header: Header) -> None:
    """Raises WordListNeeded if the game's own list is not here, and none was chosen for it."""
    options = options_of(header)
    if (name := _wanted(header)) or not wordlists.is_here(options):
        name = name or _short(options.lexicon).name
        stem = _short(name).stem if added_lists.is_name(_short(name).stem) else "NAME"
        told = _("This game used the word list {name}, which is not here.")
        other = _("The one of that name here has other words.") if find_named(name) else ""
        raise WordListNeeded(
            sentences(told.format(name=quoted(name)), other),
            tip=_(
                "Add it with `tilenook words add {stem} FILE`, or have the game judged by another, "
                "as with --lexicon {shipped}."
            ).format(stem=stem, shipped=wordlists.default_for(options.tiles)),
            choices=wordlists.choices(),
        )


def review_warnings(header: Header, refused_moves: int) -> list[str]:
    ours = _short(header.options.get("lexicon", ""))
    theirs = _short(header.tags.get("lexicon", ""))
    if STAND_IN_TAG in header.tags or (theirs.name and theirs.stem.lower() != ours.stem.lower()):
        message = _(
            "This game used the word list {name} but is judged with another, {used}, so "
            "the best moves may differ."
        )
        return [message.format(name=quoted(theirs.name), used=quoted(ours.name))]
    if not refused_moves:
        return []
    message = _(
        "The word list {name} would refuse {refused_moves}. If this game used another, its "
        "grades flatter: the coach cannot see the better plays in that list."
    )
    return [message.format(name=quoted(ours.name), refused_moves=format_moves(refused_moves))]


def _wanted(header: Header) -> str:
    """The list that an imported file names, if one that ships holds its place unasked."""
    named, used = header.tags.get("lexicon", ""), header.options.get("lexicon")
    if (
        not named
        and ORIGINAL_TAG in header.tags
        and (tiles := options_of(header).tiles.name.lower()) != "english"
    ):
        named = tiles if tiles in TILE_SETS else ""  # Its list was not an English one.
    is_placeholder = used in SHIPPED and named.lower() != used and CHOSEN not in header.tags
    return named if is_placeholder else ""


def _short(source: str) -> PureWindowsPath:
    """A record may come from any system, and this kind of path knows both separators."""
    return PureWindowsPath(PureWindowsPath(source).name)
