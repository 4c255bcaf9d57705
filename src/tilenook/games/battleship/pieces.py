"""The pieces, and the two kinds of move. A cell is a row and a column, from 0.

A piece's kind is one character: its letter under course rules, its length under classic rules.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tilenook.core.language import N_, _

Cell: TypeAlias = tuple[int, int]

BITMAPS = {
    "I": 0b00000_00000_11111_00000_00000,
    "P": 0b00000_00110_00110_00100_00000,
    "T": 0b00000_01110_00100_00100_00000,
    "X": 0b00000_01010_00100_01010_00000,
    "Z": 0b00000_01100_00100_00110_00000,
}
SHIPS = {
    "9": N_("tanker"),
    "8": N_("liner"),
    "7": N_("freighter"),
    "6": N_("ferry"),
    "5": N_("carrier"),
    "4": N_("battleship"),
    "3": N_("cruiser"),
    "2": N_("destroyer"),
    "1": N_("submarine"),
}
ACROSS, DOWN = 0, 90
UNTRIED, MISS, HIT = ".", "M", "H"


class Piece(NamedTuple):
    kind: str
    cell: Cell
    """A bitmap's centre, or a ship's top or left end."""
    rotation: int = 0
    """Degrees clockwise. A ship lies ACROSS or DOWN."""

    @property
    def cells(self) -> list[Cell]:
        row, column = self.cell
        return [(row + r, column + c) for r, c in shape(self.kind, self.rotation)]


class Shot(NamedTuple):
    cell: Cell
    mark: str
    """What the attack map shows: MISS, HIT, or the kind of the piece hit or the ship sunk."""


class Place(Struct, frozen=True):
    pieces: tuple[Piece, ...]


class Fire(Struct, frozen=True):
    cells: tuple[Cell, ...]


Move: TypeAlias = Place | Fire


@cache
def shape(kind: str, rotation: int) -> tuple[Cell, ...]:
    """A piece's cells in reading order, measured from the cell that it is placed by."""
    if kind in SHIPS:
        return tuple((n, 0) if rotation == DOWN else (0, n) for n in range(int(kind)))
    cells = [(n // 5 - 2, n % 5 - 2) for n in range(25) if BITMAPS[kind] >> 24 - n & 1]
    for __ in range(rotation // 90):
        cells = [(c, -r) for r, c in cells]
    return tuple(sorted(cells))


def upright(kind: str) -> tuple[Cell, ...]:
    """A piece's cells before it is turned, measured from its top and its left."""
    top, left = map(min, zip(*shape(kind, 0), strict=True))
    return tuple((row - top, column - left) for row, column in shape(kind, 0))


def rotations(kind: str) -> tuple[int, ...]:
    return (ACROSS, DOWN) if kind in SHIPS else (0, 90, 180, 270)


@cache
def distinct_rotations(kind: str) -> tuple[int, ...]:
    """The rotations that give different shapes: an X has one, a T four."""
    first: dict[tuple[Cell, ...], int] = {}
    for rotation in rotations(kind):
        first.setdefault(shape(kind, rotation), rotation)
    return tuple(first.values())


def length(kind: str) -> int:
    return len(shape(kind, 0))


def title(kind: str) -> str:
    """What a sentence calls it: "cruiser" or "T piece"."""
    return _(SHIPS[kind]) if kind in SHIPS else _("{letter} piece").format(letter=kind)


def on_map(cell: Cell, size: int) -> bool:
    return 0 <= cell[0] < size and 0 <= cell[1] < size


def around(*cells: Cell) -> set[Cell]:
    """The cells and their eight neighbours, whether or not those are on the map."""
    steps = (-1, 0, 1)
    return {(row + r, column + c) for row, column in cells for r in steps for c in steps}
