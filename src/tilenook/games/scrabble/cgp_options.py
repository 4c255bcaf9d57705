"""What may follow a position in CGP, as in `ld french; lex FRA24;`."""

from typing import TYPE_CHECKING

from tilenook.core.text import quoted
from tilenook.games.scrabble.board import CLASSIC_BOARD
from tilenook.games.scrabble.options import Options

if TYPE_CHECKING:
    from tilenook.games.scrabble.rules import Scrabble


def read(position: str) -> dict[str, str]:
    """Each opcode, with its arguments."""
    rest = "".join(position.split(maxsplit=3)[3:]).lstrip("0123456789")
    words = (each.split() for each in rest.split(";"))
    return {each[0].lower(): " ".join(each[1:]) for each in words if each[1:]}


def unheeded(position: str, options: Options, lexicon: str) -> dict[str, tuple[str, str, str]]:
    """By opcode: what it is about, what it asks for, and what is used."""
    used = {
        "ld": ("the tiles", options.tiles.name),
        "lex": ("the word list", lexicon),
        "bdn": ("the board", "your own" if options.board else CLASSIC_BOARD),
        "var": ("the variant", "classic"),
        "bb": ("the bonus", str(options.bingo)),
    }
    return {
        code: (used[code][0], asked, used[code][1])
        for code, asked in read(position).items()
        if code in used and asked.lower() not in (used[code][1].lower(), _stem(used[code][1]))
    }


def unused(position: str, rules: "Scrabble") -> list[str]:
    """A warning for each that would change the advice, and that these rules do not follow."""
    return [
        f"The position names {what} {quoted(asked)}, but {quoted(used)} is used."
        for what, asked, used in unheeded(position, rules.options, rules.lexicon.name).values()
    ]


def _stem(name: str) -> str:
    return name.partition(".")[0].lower()
