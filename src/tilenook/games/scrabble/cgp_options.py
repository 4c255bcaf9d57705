"""What may follow a position in CGP, as in `ld french; lex FRA24;`."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tilenook.core.errors import BadInput
from tilenook.core.text import quoted
from tilenook.games.scrabble.board import CLASSIC_BOARDS
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.state import MAX_SCORELESS
from tilenook.games.scrabble.tiles import TileSet

if TYPE_CHECKING:
    from tilenook.games.scrabble.rules import Scrabble

_CHALLENGES = {"void": "void", "single": "single", "double": "double", "5pt": "five", "10pt": "ten"}


def read(position: str) -> dict[str, str]:
    """Each opcode, with its arguments."""
    rest = "".join(position.split(maxsplit=3)[3:]).lstrip("0123456789")
    words = (each.split() for each in rest.split(";"))
    named = {each[0].lower(): " ".join(each[1:]) for each in words if each}
    return {code: text for code, text in named.items() if text or code == "oru"}


def settings_named(position: str) -> dict[str, str]:
    """The bingo bonus and the challenge rule, as settings."""
    named = read(position)
    settings = {"bingo": named.get("bb"), "challenge": _CHALLENGES.get(named.get("cr", "").lower())}
    return {name: value for name, value in settings.items() if value}


def check_followed(position: str, tiles: TileSet, chosen: Collection[str]) -> None:
    """Refuse a position of another game, unless the user has `chosen` the setting in question."""
    followed: dict[str, tuple[str, Collection[str], str]] = {
        "ld": ("tiles", (tiles.name.lower(),), "Those tiles do not ship. Give them with --tiles."),
        "bdn": (
            "board",
            CLASSIC_BOARDS,
            "That board does not ship. If it is 15 by 15, give it with --board.",
        ),
        "cr": (
            "challenge",
            _CHALLENGES,
            "There is no such challenge rule here. Choose one with --challenge.",
        ),
        "var": ("", ("classic",), "Only the classic variant can be played."),
        "mcnz": (
            "",
            (str(MAX_SCORELESS),),
            f"Here a game ends after {MAX_SCORELESS} scoreless turns.",
        ),
        "etl": (
            "",
            (str(tiles.least_to_exchange),),
            f"With these tiles an exchange needs {tiles.least_to_exchange} in the bag.",
        ),
    }
    for code, asked in read(position).items():
        if code in followed:
            setting, allowed, why = followed[code]
            if setting not in chosen and asked.lower() not in allowed:
                raise BadInput(f"The position says {quoted(f'{code} {asked}')}. {why}")


def unheeded(position: str, options: Options, lexicon: str) -> dict[str, tuple[str, str, str]]:
    """By opcode: what it is about, what it asks for, and what is used."""
    used = {
        "ld": ("the tiles", options.tiles.name),
        "lex": ("the word list", lexicon),
        "bdn": ("the board", "your own" if options.board else "the usual one"),
        "bb": ("the bonus", str(options.bingo)),
    }
    return {
        code: (used[code][0], asked, used[code][1])
        for code, asked in read(position).items()
        if code in used
        and asked.lower() not in (used[code][1].lower(), _stem(used[code][1]))
        and not (code == "bdn" and asked.lower() in CLASSIC_BOARDS and not options.board)
    }


def unused(position: str, rules: "Scrabble") -> list[str]:
    """A warning for a word list that is not here, and for each opcode that a flag overrules."""
    return [
        f"The position names {what} {quoted(asked)}, but {quoted(used)} is used."
        for what, asked, used in unheeded(position, rules.options, rules.lexicon.name).values()
    ]


def _stem(name: str) -> str:
    return name.partition(".")[0].lower()
