"""What may follow a position in CGP, as in `ld french; lex FRA24;`."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import quoted, sentences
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
        "ld": (
            "tiles",
            (tiles.name.lower(),),
            _("Those tiles do not ship. Give them with --tiles."),
        ),
        "bdn": (
            "board",
            CLASSIC_BOARDS,
            _("That board does not ship. If it is 15 by 15, give it with --board."),
        ),
        "cr": (
            "challenge",
            _CHALLENGES,
            _("There is no such challenge rule here. Choose one with --challenge."),
        ),
        "var": ("", ("classic",), _("Only the classic variant can be played.")),
        "mcnz": (
            "",
            (str(MAX_SCORELESS),),
            _("Here a game ends after {most} scoreless turns.").format(most=MAX_SCORELESS),
        ),
        "etl": (
            "",
            (str(tiles.least_to_exchange),),
            _("With these tiles an exchange needs {least_to_exchange} in the bag.").format(
                least_to_exchange=tiles.least_to_exchange
            ),
        ),
    }
    for code, asked in read(position).items():
        if code in followed:
            setting, allowed, why = followed[code]
            if setting not in chosen and asked.lower() not in allowed:
                says = _("The position says {text}.").format(text=quoted(f"{code} {asked}"))
                raise BadInput(sentences(says, why))


def unheeded(position: str, options: Options, lexicon: str) -> dict[str, tuple[str, str, str]]:
    """By opcode: its warning, what it asks for, and what is used."""
    used = {
        "ld": (_("The position names the tiles {asked}, but {used} is used."), options.tiles.name),
        "lex": (_("The position names the word list {asked}, but {used} is used."), lexicon),
        "bdn": (
            _("The position names the board {asked}, but {used} is used."),
            _("your own") if options.board else _("the usual one"),
        ),
        "bb": (_("The position names the bonus {asked}, but {used} is used."), str(options.bingo)),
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
        told.format(asked=quoted(asked), used=quoted(used))
        for told, asked, used in unheeded(position, rules.options, rules.lexicon.name).values()
    ]


def _stem(name: str) -> str:
    return name.partition(".")[0].lower()
