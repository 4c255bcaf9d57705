"""A made-up language, 40% longer than English, in which a text that is cut or left out shows."""

import math
import re
import string
from datetime import UTC, datetime
from functools import cache

from babel import Locale
from babel.messages import Catalog

from scripts import catalogues
from tilenook.coach.words import words_part
from tilenook.drawing.canvas import words_in
from tilenook.games.scrabble.finder import MAX_QUERY_LENGTH

CODE, OPENING, CLOSING = "eo", "⟦", "⟧"
_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ"
)
_PLACEHOLDER = r"\{[^{}]*\}"


def lengthened(text):
    """Each word grows, so that lines break as they would in a real language."""
    parts = re.split(f"({_PLACEHOLDER})", text)
    words = sum(len(re.findall("[A-Za-z]+", part)) for part in parts[::2])
    if len(text) <= 3 or not words:  # An abbreviation on a board keeps its size.
        return "".join(part if n % 2 else part.translate(_ACCENTED) for n, part in enumerate(parts))
    spare = max(math.ceil(0.4 * len("".join(parts[::2]))) - 2, 0)
    extra = iter(spare // words + (n < spare % words) for n in range(words))
    parts[::2] = (
        re.sub("[A-Za-z]+", lambda word: word[0].translate(_ACCENTED) + "ŭ" * next(extra), part)
        for part in parts[::2]
    )
    return f"{OPENING}{''.join(parts)}{CLOSING}"


def write_pseudo_catalogue(folder, source):
    day = datetime(2000, 1, 1, tzinfo=UTC)  # With fixed dates, its compiled form stays cached.
    catalogue = catalogues.update(Catalog(CODE, creation_date=day, revision_date=day), source)
    for message in filter(lambda each: each.id, catalogue):
        message.string = (
            tuple(map(lengthened, message.id)) if message.pluralizable else lengthened(message.id)
        )
    catalogues.write(folder / f"{CODE}.po", catalogue)


_ESPERANTO = Locale(CODE)
_NAMES = "tilenook Ana Bo English Esperanto Unicode Chrome Linux"
_KEYS = "Enter Esc Tab Space Bksp PgUp PgDn Home End Ctrl Shift Delete wasd hjkl"
_NOT_ENGLISH = {
    *f"{_NAMES} {_KEYS}".split(),
    *re.findall(r"[A-Za-z]+", _ESPERANTO.date_formats["full"].pattern),
    *_ESPERANTO.months["format"]["wide"].values(),
    *(day for days in _ESPERANTO.days["stand-alone"].values() for day in days.values()),
}


def english_in(text):
    """Capitals are tiles, cells and the like. An English word's meaning and hooks are English."""
    words = set(
        re.findall(
            r"(?<![\w-])[A-Z]?[a-z]{2,}(?![\w])",
            re.sub(r"\w+\.txt|tilenook join|\b[a-z0-9]{12}\b(?<=/.{12})", "", text),
        )
    )
    words -= _NOT_ENGLISH | set(map(str.title, _NOT_ENGLISH))
    tiles = re.sub(r"(?<=\b[A-Z])\s+(?=[A-Z]\b)", "", text)  # A quiz spaces them out.
    told = " ".join(_about(word) for __, word in words_in(f"{text} {tiles}")) if words else ""
    words -= set(re.findall(r"\w+", told))
    return {word for word in words if not (f"{word}…" in text and word in told)}


@cache
def _about(word):
    if len(word) > MAX_QUERY_LENGTH:  # A board's tiles, run together.
        return ""
    __, entries = words_part().open_book({}).look_up(word)
    return " ".join(
        f"{e.definition} {e.front_hooks.lower()} {e.back_hooks.lower()}" for e in entries
    )


def is_cut(text):
    return text.count(OPENING) != text.count(CLOSING)
