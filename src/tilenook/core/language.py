"""Text for players, in their language. Each message is a whole sentence, label or title.

Call `_` when the text is shown, and fill it in afterwards: `_("{name} wins!").format(name=name)`.
"""

from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context

ENGLISH = "en"


class Catalogue:
    """English, in which messages are written. `tilenook.languages` has the others."""

    code, locale = ENGLISH, "en_GB"
    for_browser: dict[str, object] = {}

    def gettext(self, message: str) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return singular if count == 1 else plural

    def number(self, value: float, spec: str) -> str:
        return format(value, spec)


CATALOGUE: ContextVar[Catalogue] = ContextVar("catalogue", default=Catalogue())  # noqa: B039
"""That of the person being served."""


def _(message: str) -> str:
    return CATALOGUE.get().gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return CATALOGUE.get().ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is declared. Whoever shows it calls `_`."""
    return message


def format_number(value: float, spec: str = ",") -> str:
    """As `format`, with the reader's separators. A message's placeholders get them too."""
    return CATALOGUE.get().number(value, spec)


def language() -> str:
    """The reader's, such as "ro"."""
    return CATALOGUE.get().code


def in_english(word: Callable[[], str]) -> str:
    """Word something alike for every reader, as a key must be."""
    return Context().run(word)


def in_this_language(report: Callable[[str, float], None]) -> Callable[[str, float], None]:
    """For a report of progress that another person's task may make."""
    context = copy_context()
    return lambda activity, share: context.run(report, activity, share)
