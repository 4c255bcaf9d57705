"""One player's two maps, and what a piece or a shot does to them."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.core.text import sentence_case
from tilenook.games.battleship.grid import Grid
from tilenook.games.battleship.matrix import Matrix
from tilenook.games.battleship.notation import name_cell, write_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import (
    HIT,
    MISS,
    Cell,
    Piece,
    Shot,
    around,
    on_map,
    rotations,
    title,
)
from tilenook.games.battleship.quadtree import Quadtree
from tilenook.games.battleship.view import View, hits, shots_due, unplaced

GRIDS: dict[str, Callable[[int], Grid[Any]]] = {"quadtree": Quadtree.empty, "matrix": Matrix.empty}


class Side(Struct, frozen=True, gc=False):
    own_map: Grid[Piece]
    attack_map: Grid[bool]
    """The cells that this side has tried."""
    fleet: tuple[Piece, ...] = ()
    shots: tuple[Shot, ...] = ()
    last_shots: tuple[Shot, ...] = ()
    hits: int = 0

    @classmethod
    def empty(cls, options: Options) -> "Side":
        grid = GRIDS[options.map](options.size)
        return cls(grid, grid)

    def place(self, pieces: tuple[Piece, ...], options: Options) -> "Side":
        own_map, due = self.own_map, list(unplaced(options, self.fleet))
        for piece in pieces:
            if piece.kind not in due:
                message = _("There is no {ship} left to place.")
                raise IllegalMove(message.format(ship=title(piece.kind)))
            due.remove(piece.kind)
            _check_piece(piece, own_map, options)
            for cell in piece.cells:
                own_map = own_map.put(cell, piece)
        return replace(self, own_map=own_map, fleet=self.fleet + pieces)

    def fire(self, cells: tuple[Cell, ...], target: "Side", options: Options) -> "Side":
        _check_cells(cells, self.attack_map.get, options)
        check_count(cells, shots_due(options, self.shots, target.shots))
        tried, salvo = self.attack_map, tuple[Shot, ...]()
        for cell in cells:
            tried = tried.put(cell, True)
            salvo += (Shot(cell, _mark(target.own_map.get(cell), tried, options)),)
        shots, hits_made = self.shots + salvo, self.hits + hits(salvo)
        return replace(self, attack_map=tried, shots=shots, last_shots=salvo, hits=hits_made)

    def having_fired(self, shots: tuple[Shot, ...], last_shots: tuple[Shot, ...]) -> "Side":
        tried = self.attack_map
        for shot in shots:
            tried = tried.put(shot.cell, True)
        return replace(self, attack_map=tried, shots=shots, last_shots=last_shots, hits=hits(shots))


def check_on_map(cell: Cell, options: Options) -> None:
    if not on_map(cell, size := options.size):
        place = write_cell(cell, options)
        message = _("{place} is off the map, which has {size} rows and {size} columns.")
        raise IllegalMove(message.format(place=place, size=size))


def check_aim(view: View, cells: tuple[Cell, ...]) -> None:
    """Check the cells of a salvo that may not be whole yet."""
    tried = {shot.cell for shot in view.shots if shot.cell in cells}
    _check_cells(cells, tried.__contains__, view.options)


def check_count(cells: tuple[Cell, ...], due: int) -> None:
    if len(cells) != due:
        told = ngettext(
            "This turn takes {n} shot, not {count}.", "This turn takes {n} shots, not {count}.", due
        )
        raise IllegalMove(told.format(n=due, count=len(cells)))


def _check_cells(
    cells: tuple[Cell, ...], tried: Callable[[Cell], object], options: Options
) -> None:
    for number, cell in enumerate(cells):
        check_on_map(cell, options)
        if tried(cell) or cell in cells[:number]:
            told = (
                _("{cell} is already tried.")
                if tried(cell)
                else _("{cell} is already in this salvo.")
            )
            raise IllegalMove(sentence_case(told.format(cell=name_cell(cell, options.rules))))


def _check_piece(piece: Piece, own_map: Grid[Piece], options: Options) -> None:
    ship = title(piece.kind)
    if piece.rotation not in rotations(piece.kind):
        message = _("Bad angle: the {ship} cannot be turned by {rotation}.")
        raise IllegalMove(message.format(ship=ship, rotation=piece.rotation))
    if not all(on_map(cell, options.size) for cell in piece.cells):
        raise IllegalMove(_("The {ship} would be off the map.").format(ship=ship))
    if any(map(own_map.get, piece.cells)):
        raise IllegalMove(_("The {ship} would be overlapping another.").format(ship=ship))
    beside = (near for near in around(*piece.cells) if on_map(near, options.size))
    if options.no_touch and any(map(own_map.get, beside)):
        raise IllegalMove(_("The {ship} would be touching another.").format(ship=ship))


def _mark(piece: Piece | None, tried: Grid[bool], options: Options) -> str:
    if piece is None:
        return MISS
    return piece.kind if options.rules == "course" or all(map(tried.get, piece.cells)) else HIT
