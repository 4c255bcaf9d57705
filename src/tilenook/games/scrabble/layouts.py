"""A board of a player's own: its premium squares, in the marks that line mode draws."""

from math import prod

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import quoted
from tilenook.games.scrabble.board import (
    EMPTY,
    LETTER_TIMES,
    PREMIUMS,
    SIZE,
    WORD_TIMES,
)
from tilenook.games.scrabble.tiles import RACK_SIZE

_MARKS = (EMPTY, *LETTER_TIMES, *WORD_TIMES)
_MAX_WORD_TIMES = 255
"""The engine keeps a word's multiplier in a byte."""


def premiums_of(board: str) -> tuple[str, ...]:
    """Raises BadInput if the option is no board."""
    if not board:
        return PREMIUMS
    rows = tuple(filter(None, board.split("/")))
    if len(rows) != SIZE:
        message = _("A board has {size} rows, but this one has {count}.")
        raise BadInput(message.format(size=SIZE, count=len(rows)))
    for row in rows:
        check_row(row)
    for line in (*rows, *zip(*rows, strict=True)):
        times = prod(sorted(WORD_TIMES.get(mark, 1) for mark in line)[-RACK_SIZE:])
        if times > _MAX_WORD_TIMES:
            message = _(
                "One line of this board could multiply a word by {times}. The limit is {most}."
            )
            raise BadInput(message.format(times=times, most=_MAX_WORD_TIMES))
    return rows


def check_row(row: str) -> None:
    for mark in (mark for mark in row if mark not in _MARKS):
        message = _("{mark} is no square. The marks are {items}")
        raise BadInput(message.format(mark=quoted(mark), items=" ".join(_MARKS)))
    if len(row) != SIZE:
        message = _("A row has {size} squares, but this one has {count}.")
        raise BadInput(message.format(size=SIZE, count=len(row)))
