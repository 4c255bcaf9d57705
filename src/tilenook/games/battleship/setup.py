"""From a user's settings to a game of Battleship."""

from typing import Literal, cast

from tilenook.core.settings import SWITCH, Setting, Settings
from tilenook.core.text import one_of, whole_number
from tilenook.games.battleship.options import (
    CLASSIC_PIECES,
    CLASSIC_SIZE,
    LARGEST,
    LARGEST_SALVO,
    SMALLEST,
    Options,
    allowance,
)
from tilenook.games.battleship.rules import Battleship

_RULES = ("course", "classic")
_SETUPS = ("manual", "random")
_MAPS = ("quadtree", "matrix")

SETTINGS = (
    Setting(
        "rules",
        "Rules",
        "course: five shapes on a large map, and a hit names the shape. "
        "classic: five straight ships on 10x10, and a sinking names the ship.",
        "course",
        _RULES,
    ),
    Setting(
        "size",
        "Map",
        "Cells a side under course rules, from 20 to 40.",
        "20",
        ("20", "25", "30", "35", "40"),
        "N",
        only_with={"rules": "course"},
    ),
    Setting(
        "pieces",
        "Pieces",
        "How many of I, P, T, X and Z under course rules: at most one for every 25 cells.",
        "1,1,1,1,1",
        ("1,1,1,1,1", "2,2,2,2,2", "3,3,3,3,3"),
        "I,P,T,X,Z",
        only_with={"rules": "course"},
    ),
    Setting("first", "First attacker", "The player who shoots first.", "1", ("1", "2")),
    Setting(
        "setup",
        "Setup",
        "manual: the players place their fleets. random: the program does.",
        "manual",
        _SETUPS,
    ),
    Setting(
        "salvo",
        "Salvo",
        "Shots a turn. Try 5 or more on a large map: 40x40 takes over 300 shots.",
        "1",
        ("1", "3", "5", "10"),
        "N",
    ),
    Setting("no_touch", "No touching", "Pieces may not touch, even at corners.", "no", SWITCH),
    Setting("map", "Structure", "How the maps are kept.", "quadtree", _MAPS, on_form=False),
    Setting("solo", "Solo", "Shoot alone at a random fleet.", "no", SWITCH, on_form=False),
    Setting(
        "shoot_on",
        "Shoot on",
        "The loser shoots on until both fleets are sunk.",
        "no",
        SWITCH,
        on_form=False,
    ),
)


def configure(settings: Settings) -> Options:
    chosen = {setting.name: setting.default for setting in SETTINGS} | dict(settings)
    rules = one_of(chosen["rules"], "The rules", _RULES)
    if rules == "course":
        size, pieces = read_size(chosen["size"]), read_pieces(chosen["pieces"])
    else:  # Options refuses any other size or fleet, and says why.
        size = whole_number(settings.get("size", str(CLASSIC_SIZE)), "The size", 1, LARGEST)
        pieces = read_pieces(settings["pieces"]) if "pieces" in settings else CLASSIC_PIECES
    return Options(
        rules=cast(Literal["course", "classic"], rules),
        size=size,
        pieces=pieces,
        first=whole_number(chosen["first"], "The first attacker", 1, 2),
        setup=cast(Literal["manual", "random"], one_of(chosen["setup"], "The setup", _SETUPS)),
        map=cast(Literal["quadtree", "matrix"], one_of(chosen["map"], "The map", _MAPS)),
        salvo=whole_number(chosen["salvo"], "The salvo", 1, LARGEST_SALVO),
        no_touch=one_of(chosen["no_touch"], "No touching", SWITCH) == "yes",
        solo=one_of(chosen["solo"], "Solo", SWITCH) == "yes",
        shoot_on=one_of(chosen["shoot_on"], "Shooting on", SWITCH) == "yes",
    )


def read_size(text: str) -> int:
    return whole_number(text, "The size", SMALLEST, LARGEST)


def read_pieces(text: str) -> tuple[int, ...]:
    counts = text.replace(",", " ").split()
    return tuple(whole_number(n, "A count of pieces", 0, allowance(LARGEST)) for n in counts)


def build(options: Options) -> Battleship:
    return Battleship(options)
