"""How a review of Battleship words its figures."""

from collections.abc import Iterable
from math import ceil, isqrt, sqrt

from tilenook.game_parts import Column, Units
from tilenook.games.battleship.notation import name_cell, write_move
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Cell, Fire, Move
from tilenook.games.battleship.view import View


def _shots(count: float) -> str:
    text = f"{count:.0f}" if count >= 10 else f"{count:.1f}".removesuffix(".0")
    return f"{text} shot{'' if text == '1' else 's'}"


UNITS = Units(
    _shots,
    "{:+.1f} hits",
    "Share of the fleet hit, %",
    columns=(Column("Chance of a hit", "value", "{:.1f}%"),),
    repeats_add_up=True,
    json_key="shots_lost",
)


def name_move(move: Move, options: Options) -> str:
    if isinstance(move, Fire) and len(move.cells) == 1:
        return name_cell(move.cells[0], options)
    if isinstance(move, Fire) and options.rules == "course":
        return ", ".join(f"({row + 1}, {column + 1})" for row, column in move.cells)
    return write_move(move, options)


def name_turn(view: View, move: Move) -> str:
    if not isinstance(move, Fire):
        return "placing"
    first, last = len(view.shots) + 1, len(view.shots) + len(move.cells)
    return f"shot {first:,}" if first == last else f"shots {first:,} to {last:,}"


def pack_heat(chances: Iterable[float]) -> bytes:
    """A byte for each cell. The root keeps small chances apart."""
    return bytes(ceil(255 * sqrt(chance)) for chance in chances)


def unpack_heat(heat: bytes) -> dict[Cell, float]:
    size = isqrt(len(heat))
    return {divmod(at, size): (level / 255) ** 2 for at, level in enumerate(heat) if level}
