"""Text for players, in their language. Each message is a whole sentence, label or title.

Call `_` when the text is shown, and fill it in afterwards: `_("{name} wins!").format(name=name)`.
"""

from collections.abc import Callable
from contextvars import Context, ContextVar
from gettext import NullTranslations

CATALOGUE: ContextVar[NullTranslations] = ContextVar("catalogue", default=NullTranslations())  # noqa: B039
"""That of the person being served. The default leaves messages in English."""


def _(message: str) -> str:
    return CATALOGUE.get().gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return CATALOGUE.get().ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is declared. Whoever shows it calls `_`."""
    return message


def in_english(word: Callable[[], str]) -> str:
    """Word something alike for every reader, as a key must be."""
    return Context().run(word)
