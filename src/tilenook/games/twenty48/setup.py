"""From a user's settings to a game of 2048."""

from typing import Literal, cast

from tilenook.core.settings import Setting, Settings
from tilenook.core.text import one_of, whole_number
from tilenook.games.twenty48.notation import read_board, write_board
from tilenook.games.twenty48.options import LARGEST, SMALLEST, Options
from tilenook.games.twenty48.rules import Twenty48

_RULES = ("course", "classic")

SETTINGS = (
    Setting(
        "rules",
        "Rules",
        "course: half the new tiles are 4s, and 2048 ends the game. "
        "classic: one in ten is a 4, and play goes on.",
        "course",
        _RULES,
    ),
    Setting("size", "Board", "Cells a side, from 3 to 6.", "4", ("3", "4", "5", "6"), "N"),
    Setting(
        "position",
        "Position",
        "Start from these rows, like 2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8.",
        metavar="TEXT",
        on_form=False,
    ),
)


def configure(settings: Settings) -> Options:
    rules = one_of(settings.get("rules", "course"), "The rules", _RULES)
    board = read_board(settings["position"]) if "position" in settings else None
    size = settings.get("size", str(len(board)) if board else "4")
    return Options(
        rules=cast(Literal["course", "classic"], rules),
        size=whole_number(size, "The size", SMALLEST, LARGEST),
        position=write_board(board) if board else None,
    )


def build(options: Options) -> Twenty48:
    return Twenty48(options)
