"""Failures that are told to the user in a sentence, never as a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

OUT_OF_MEMORY = "There is not enough memory. Close other programs, or use a smaller word list."


class TilenookError(Exception):
    """Something failed, and the message says what and how to mend it."""


class BadInput(TilenookError, ValueError):
    """An option, a file or a move is wrong."""

    def __init__(self, *message: object, line: int | None = None) -> None:
        super().__init__(*([f"line {line}: {message[0]}"] if line else message))
        self.line = line


class UnreadableMove(BadInput):
    """The text is no move in this game's notation."""


class IllegalMove(BadInput):
    """The rules do not allow this move here."""


class MissingExtra(TilenookError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(
            f"{purpose} needs the {extra} extra. "
            f"In tilenook's folder, run: pip install '.[{extra}]'"
        )


@contextmanager
def located(place: str | int) -> Iterator[None]:
    """Put a place, such as a file or a line's number, in front of any complaint about the input."""
    try:
        yield
    except BadInput as error:
        if isinstance(place, int):
            raise type(error)(error, line=place) from None
        raise type(error)(f"{place}{', ' if error.line else ': '}{error}") from None
