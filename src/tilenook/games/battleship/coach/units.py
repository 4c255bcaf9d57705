"""How a review of Battleship words its figures."""

from collections.abc import Iterable
from math import ceil, isqrt, sqrt

from tilenook.coach_part import Column, Units
from tilenook.core.language import N_, format_number, ngettext
from tilenook.core.remarks import Phrase
from tilenook.games.battleship.coach.remarks import Shots, Target
from tilenook.games.battleship.notation import write_cell, write_move
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Cell, Fire, Move, Place
from tilenook.games.battleship.view import View

IN_A_LESSON = "lesson"
"""The level at which a try must be close to the best, and may not put a wounded ship off."""


def _shots(count: float) -> str:
    rounded = round(count, 0 if count >= 10 else 1)
    text, is_whole = format_number(rounded, "g"), rounded % 1 == 0
    # A plural form goes by a whole number, and a fraction takes that of a few.
    return ngettext("{n} shot", "{n} shots", int(rounded) if is_whole else 2).format(n=text)


UNITS = Units(
    _shots,
    N_("{:+.1f} hits"),
    N_("Share of the fleet hit, %"),
    columns=(
        Column(N_("Chance of a hit"), "value", "{:.1f}%", N_("chance of a hit {cell}")),
        Column(N_("Shots lost"), "shots_lost", "{:.1f}", N_("shots lost {cell}")),
    ),
    repeats_add_up=True,
    json_key="shots_lost",
    key=N_(
        "Shots lost is how much longer the game will take for it. A good search can lose little, "
        "though it is less likely to hit."
    ),
    accuracy_scale=5,
)


def move_phrase(move: Move, options: Options) -> Phrase:
    if isinstance(move, Fire) and options.rules == "course" and len(move.cells) == 1:
        return Target(move.cells[0]).phrase
    if isinstance(move, Fire) and options.rules == "course":
        return ", ".join(f"({row + 1}, {column + 1})" for row, column in move.cells)
    if isinstance(move, Place) and options.rules == "classic":  # The notation has English words.
        ends = (dict.fromkeys([piece.cells[0], piece.cells[-1]]) for piece in move.pieces)
        return ", ".join("-".join(write_cell(cell, options) for cell in each) for each in ends)
    return write_move(move, options)


def turn_phrase(view: View, move: Move) -> Phrase:
    if not isinstance(move, Fire):
        return N_("placing")
    return Shots(len(view.shots) + 1, len(view.shots) + len(move.cells)).phrase


def pack_heat(chances: Iterable[float]) -> bytes:
    """A byte for each cell. The root keeps small chances apart."""
    return bytes([ceil(255 * sqrt(chance)) for chance in chances])


def unpack_heat(heat: bytes) -> dict[Cell, float]:
    size = isqrt(len(heat))
    return {divmod(at, size): (level / 255) ** 2 for at, level in enumerate(heat) if level}
