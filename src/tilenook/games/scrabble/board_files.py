"""Reading a board from a file."""

from tilenook.core.errors import located
from tilenook.core.text import numbered_lines, printable
from tilenook.games.scrabble.board import COLUMNS, PREMIUMS
from tilenook.games.scrabble.layouts import check_row, premiums_of
from tilenook.reading import read_text

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def read_board_file(path: str) -> str:
    """The rows joined by `/`, or "" for the usual board. It may be pasted from line mode."""
    text, rows = read_text(path, megabytes=1).translate(_PLAIN_QUOTES), []
    with located(printable(path)):
        for number, line in numbered_lines(text):
            if (row := "".join(line.split()).lstrip("0123456789")).upper() != COLUMNS:
                with located(number):
                    check_row(row)
                rows.append(row)
        return "" if premiums_of("/".join(rows) or "/") == PREMIUMS else "/".join(rows)
