"""What the coach says, as typed facts that are worded only when they are shown."""

from typing import Any, ClassVar, TypeAlias

from msgspec import Struct, ValidationError, convert, json
from msgspec.structs import asdict

from tilenook.core.language import _

Phrase: TypeAlias = str | list[Any]
"""A remark as it is stored or sent: its class's name, and then its fields.

A string has no facts to fill in: it is a move's notation, a message marked with `N_`, or a
sentence of an exercise that version 1.1 stored.
"""
_KINDS: dict[str, type["Remark"]] = {}


class Remark(Struct, frozen=True, array_like=True, tag=True):
    """Facts, and the sentence that they make. A game's spec must import all of its remarks.

    Exercises keep remarks for good, so a class keeps its name and the order of its fields.
    """

    message: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if _KINDS.setdefault(cls.__name__, cls).__module__ != cls.__module__:
            raise TypeError(f"Two remarks are called {cls.__name__}.")

    def sentence(self) -> str:
        return self.fill(_(self.message))

    def fill(self, message: str, **more: object) -> str:
        """Fill a translated message in. Its placeholders are the fields, and any `more`."""
        return message.format_map(asdict(self) | more)

    @property
    def phrase(self) -> Phrase:
        plain: list[Any] = json.decode(json.encode(self))
        return plain


def read_phrase(phrase: Phrase) -> Remark | None:
    """The remark that a phrase holds, unless it is only a string or is damaged."""
    try:
        return convert(phrase, _KINDS[phrase[0]])
    except (LookupError, TypeError, ValidationError):
        return None


def say(phrase: Phrase) -> str:
    """Word a phrase in the reader's language."""
    if isinstance(phrase, str):
        return _(phrase)
    return remark.sentence() if (remark := read_phrase(phrase)) else ""
