"""Failures that are told to the user in a sentence, never as a traceback."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tilenook.core.language import N_, _

OUT_OF_MEMORY = N_("There is not enough memory. Close other programs, or use a smaller word list.")


class TilenookError(Exception):
    """Something failed, and the message says what and how to mend it."""


class BadInput(TilenookError, ValueError):
    """An option, a file or a move is wrong. A `tip` names a command or a flag that would help."""

    def __init__(self, *message: object, line: int | None = None, tip: str = "") -> None:
        message = (f"{message[0]} {tip}",) if tip else message
        if line:
            message = (_("line {line}: {error}").format(line=line, error=message[0]),)
        super().__init__(*message)
        self.line, self.tip = line, tip


class UnreadableMove(BadInput):
    """The text is no move in this game's notation."""


class IllegalMove(BadInput):
    """The rules do not allow this move here."""


class WordListNeeded(BadInput):
    """A game's word list is not here. The user may have it judged by one of the `choices`."""

    def __init__(self, *message: object, tip: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(*message, tip=tip)
        self.choices = choices


class MissingExtra(TilenookError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(
            f"{purpose} needs the {extra} extra. "
            f"In tilenook's folder, run: pip install '.[{extra}]'"
        )


def without_tip(error: Exception) -> str:
    """For a page, where there is no command line."""
    return str(error).removesuffix(f" {error.tip}" if isinstance(error, BadInput) else "")


@contextmanager
def located(place: str | int) -> Iterator[None]:
    """Put a place, such as a file or a line's number, in front of any complaint about the input."""
    try:
        yield
    except BadInput as error:
        kind, text = type(error), without_tip(error)
        if isinstance(place, int):
            raise kind(text, line=place, tip=error.tip) from None
        raise kind(f"{place}{', ' if error.line else ': '}{text}", tip=error.tip) from None
