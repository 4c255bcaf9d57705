"""A board of a player's own: its premium squares, in the marks that line mode draws."""

from math import prod

from tilenook.core.errors import BadInput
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
        raise BadInput(f"A board has {SIZE} rows, but this one has {len(rows)}.")
    for row in rows:
        check_row(row)
    for line in (*rows, *zip(*rows, strict=True)):
        times = prod(sorted(WORD_TIMES.get(mark, 1) for mark in line)[-RACK_SIZE:])
        if times > _MAX_WORD_TIMES:
            raise BadInput(
                f"One line of this board could multiply a word by {times}. "
                f"The limit is {_MAX_WORD_TIMES}."
            )
    return rows


def check_row(row: str) -> None:
    for mark in (mark for mark in row if mark not in _MARKS):
        raise BadInput(f"{quoted(mark)} is no square. The marks are {' '.join(_MARKS)}")
    if len(row) != SIZE:
        raise BadInput(f"A row has {SIZE} squares, but this one has {len(row)}.")
