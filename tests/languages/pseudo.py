"""A made-up language, 40% longer than English, in which a text that is cut or left out shows."""

import math
import re
import string
from datetime import UTC, datetime

from babel.messages import Catalog

from scripts import catalogues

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


_NOT_ENGLISH = re.compile(
    "tilenook|Ana|Bo"
    "|Enter|Esc|Tab|Space|Bksp|PgUp|PgDn|Home|End|Ctrl|Shift|Delete"  # As keyboards have them.
    "|English|Esperanto|januaro|Januaro|Lu|Ma|Me|Ve|Sa|Di"
)


def english_in(text):
    """Capitals are tiles, cells and the like, and a blank is a small letter among them."""
    words = re.findall(r"(?<![\w-])[A-Z]?[a-z]{2,}(?![\w])", text)
    return {word for word in words if not _NOT_ENGLISH.fullmatch(word)}


def is_cut(text):
    return text.count(OPENING) != text.count(CLOSING)
