"""Text as people type it, and as it is safe to show."""

import math
import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from tilenook.core.errors import BadInput
from tilenook.core.language import _, ngettext

# Controls can drive a terminal; direction overrides can reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PART = 50_000
_LINE_END = re.compile(r"\r\n|\r|\n")
_MAX_QUOTE_LENGTH, _MAX_REPR_LENGTH = 40, 80
_REPR = reprlib.Repr()
_REPR.maxother = _REPR.maxstring = _REPR.maxlong = _MAX_REPR_LENGTH + 1


def in_parts(text: str) -> Iterator[str]:
    """Whole lines, less the break between parts. One call on a huge text holds up every thread."""
    start = 0
    while (end := text.find("\n", start + _PART)) > 0:
        yield text[start:end].removesuffix("\r")
        start = end + 1
    yield text[start:]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers from 1."""
    for number, line in enumerate(chain.from_iterable(map(_LINE_END.split, in_parts(text))), 1):
        if stripped := line.strip():
            yield number, stripped


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def quoted(text: str) -> str:
    """A user's text, made short and safe for a message."""
    ending = "..." if len(text) > _MAX_QUOTE_LENGTH else ""
    return f'"{printable(text[:_MAX_QUOTE_LENGTH])}{ending}"'


def described(value: object) -> str:
    """A program's value for a message: its repr or, if that is too long to show, its type."""
    text = printable(_REPR.repr(value))
    return text if len(text) <= _MAX_REPR_LENGTH else f"<{type(value).__name__} object>"


def listed(items: Iterable[object], joiner: Literal["and", "or"] = "or") -> str:
    """Items as a phrase: a, b or c."""
    *others, last = map(str, items)
    pattern = _("{others} and {last}") if joiner == "and" else _("{others} or {last}")
    return pattern.format(others=", ".join(others), last=last) if others else last


def sentences(*told: str) -> str:
    """Join whole sentences into a paragraph, leaving out those that are empty."""
    return " ".join(filter(None, told))


def sentence_case(text: str) -> str:
    """Give a translated text a capital, where it begins with a name such as "move 5"."""
    return text[:1].upper() + text[1:]


def format_points(points: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", points).format(n=points)


def format_moves(moves: int) -> str:
    return ngettext("{n:,} move", "{n:,} moves", moves).format(n=moves)


def format_game_count(games: int) -> str:
    return ngettext("{n:,} game", "{n:,} games", games).format(n=games)


def format_score_count(scores: int) -> str:
    return ngettext("{n:,} score", "{n:,} scores", scores).format(n=scores)


def counted(count: int, noun: str) -> str:
    """A count with its noun, in English, for programmers: 1 move, 2,048 moves."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def is_number(text: str) -> bool:
    """Whether this is a whole number in plain digits, short enough to be meant."""
    return re.fullmatch(r"[+-]?[0-9]{1,19}", text.strip()) is not None


def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    """Read a number within limits. `what` names it in the complaint: `N_("The size")`."""
    if not is_number(text):
        message = _("{what} must be a whole number, not {text}.")
        raise BadInput(message.format(what=_(what), text=quoted(text.strip())))
    return within(int(text), what, lowest, highest)


def within(number: int, what: str, lowest: int, highest: int) -> int:
    if not lowest <= number <= highest:
        message = _("{what} must be from {lowest:,} to {highest:,}, not {number}.")
        raise BadInput(message.format(what=_(what), lowest=lowest, highest=highest, number=number))
    return number


def one_of(text: str, what: str, choices: Sequence[str]) -> str:
    """Read one of some lower-case words, in any case."""
    word = text.strip().lower()
    if word not in choices:
        message = _("{what} must be {choices}, not {text}.")
        raise BadInput(
            message.format(what=_(what), choices=listed(choices), text=quoted(text.strip()))
        )
    return word


def minutes_and_seconds(seconds: float) -> str:
    """A clock's reading, such as 24:05. Overtime is -0:12."""
    minutes, rest = divmod(math.ceil(abs(seconds)), 60)
    return f"{'-' * (seconds < 0)}{minutes}:{rest:02}"
