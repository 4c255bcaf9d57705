"""An enemy fleet that fits every answer so far, for a game to look ahead in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import (
    HIT,
    MISS,
    Cell,
    Piece,
    Shot,
    around,
    distinct_rotations,
    on_map,
    shape,
)
from tilenook.games.battleship.placing import FEW_STEPS, FreeCells, random_pieces

_TRIES = 200
_STEPS_A_PIECE = 8
_ODDS_OF_A_HIT = 30
"""How much likelier a place is for each hit that it explains. Otherwise another piece must."""


class _Place(NamedTuple):
    piece: Piece
    cells: frozenset[Cell]
    barred: frozenset[Cell]
    """Where no other piece may then lie."""
    odds: int


def guess_fleet(options: Options, shots: tuple[Shot, ...], dice: Dice) -> tuple[Piece, ...]:
    """Pieces are laid over the hits, and the rest of the fleet at random on untried cells."""
    times = {shot.cell: time for time, shot in enumerate(shots)}
    marks = dict(shots)
    hits = {c: list(_places(c, marks, times, options)) for c, mark in shots if mark != MISS}
    untried = FreeCells.beside((), options).without_cells(marks)
    for _ in range(_TRIES):
        steps = iter(range(_STEPS_A_PIECE * len(options.fleet)))
        for pieces, room in _explanations(hits, Counter(options.fleet), untried, steps, dice):
            rest = "".join((Counter(options.fleet) - Counter(p.kind for p in pieces)).elements())
            with suppress(BadInput):
                return *pieces, *random_pieces(room, rest, dice, FEW_STEPS)
    raise BadInput("No fleet was found that fits this view's shots.")


def _explanations(
    hits: dict[Cell, list[_Place]],
    spare: Counter[str],
    room: FreeCells,
    steps: Iterator[int],
    dice: Dice,
) -> Iterator[tuple[tuple[Piece, ...], FreeCells]]:
    """Ways to cover the hits, each with the room that it leaves. It ends when `steps` do."""
    # On a crowded map, most ways leave some ship neither a hit to lie over nor open water.
    wanted = {place.piece.kind for places in hits.values() for place in places}
    if not room.has_place("".join(spare.keys() - wanted)):
        return
    if not hits:
        yield (), room
        return
    choices = min(hits.values(), key=len).copy()
    while choices and next(steps, None) is not None:
        lot = dice.below(sum(place.odds for place in choices))
        place = next(place for place in choices if (lot := lot - place.odds) < 0)
        choices.remove(place)
        left = spare - Counter(place.piece.kind)
        others = {
            cell: [p for p in places if p.piece.kind in left and p.cells.isdisjoint(place.barred)]
            for cell, places in hits.items()
            if cell not in place.cells
        }
        for pieces, rest in _explanations(others, left, room.without(place.piece), steps, dice):
            yield (place.piece, *pieces), rest


def _places(
    hit: Cell, marks: dict[Cell, str], times: dict[Cell, int], options: Options
) -> Iterator[_Place]:
    """Where a piece could lie over this hit, and give the answers that were given."""
    for kind in dict.fromkeys(options.fleet):
        for rotation in distinct_rotations(kind):
            for row, column in shape(kind, rotation):
                piece = Piece(kind, (hit[0] - row, hit[1] - column), rotation)
                cells = frozenset(piece.cells)
                told = [marks[cell] for cell in sorted(cells & marks.keys(), key=times.__getitem__)]
                due = [kind if options.rules == "course" else HIT] * len(told)
                if len(told) == len(cells):
                    due[-1] = kind
                if told == due and all(on_map(cell, options.size) for cell in cells):
                    near = around(*cells) if options.no_touch else set()
                    yield _Place(piece, cells, cells | near, _ODDS_OF_A_HIT ** len(told))
