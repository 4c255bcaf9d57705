"""Reading a board from a file."""

import re

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.text import numbered_lines, printable
from tilenook.games.scrabble.board import CENTRE, COLUMNS, EMPTY, PREMIUMS, SIZE
from tilenook.games.scrabble.layouts import check_row, premiums_of
from tilenook.reading import read_text

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_START_SQUARE = re.compile(r"\s*([0-9]{1,9}) *, *([0-9]{1,9})[ \t]*(?=[\r\n])")


def read_board_file(path: str) -> str:
    """The rows joined by `/`, or "" for the usual board.

    The file may be pasted from line mode, or be one of MAGPIE's layouts.
    """
    text, rows = read_text(path, megabytes=1).translate(_PLAIN_QUOTES), []
    with located(printable(path)):
        start = _START_SQUARE.match(text)
        for number, row in _magpie_rows(text, start) if start else _drawn_rows(text):
            with located(number):
                check_row(row)
            rows.append(row)
        return "" if premiums_of("/".join(rows) or "/") == PREMIUMS else "/".join(rows)


def _drawn_rows(text: str) -> list[tuple[int, str]]:
    rows = ((n, "".join(line.split()).lstrip("0123456789")) for n, line in numbered_lines(text))
    return [(number, row) for number, row in rows if row.upper() != COLUMNS]


def _magpie_rows(text: str, start: re.Match[str]) -> list[tuple[int, str]]:
    """A plain square is a space, which an editor may have trimmed from the end of its line."""
    if tuple(map(int, start.groups())) != CENTRE:
        raise BadInput(
            _(
                "This board starts on the square {row}, {column}. Only a board that starts "
                "in the centre, {centre_row}, {centre_column}, can be played."
            ).format(row=start[1], column=start[2], centre_row=CENTRE[0], centre_column=CENTRE[1])
        )
    first = len(start[0].splitlines())
    lines = enumerate(map(str.rstrip, text.splitlines()[first:]), first + 1)
    kept = ((number, line) for number, line in lines if line or number <= first + SIZE)
    return [(number, line.ljust(SIZE).replace(" ", EMPTY)) for number, line in kept]
