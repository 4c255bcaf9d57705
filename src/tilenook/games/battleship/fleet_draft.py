"""A fleet while it is being laid out. Nothing is played until all of it is."""

from itertools import product

from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.battleship.pieces import Cell, Piece, around, rotations, shape, title
from tilenook.games.battleship.placing import FreeCells, random_pieces
from tilenook.games.battleship.view import View, unplaced


class FleetDraft:
    def __init__(self, view: View, pieces: tuple[Piece, ...] = ()) -> None:
        self._options, self._fixed = view.options, view.fleet
        self.pieces = list(pieces)
        """Those laid here, which can be picked up again."""
        self._held: tuple[str, int] | None = None
        self._take_next()

    @property
    def fleet(self) -> tuple[Piece, ...]:
        return (*self._fixed, *self.pieces)

    @property
    def to_place(self) -> str:
        return unplaced(self._options, self.fleet)

    def preview(self, cursor: Cell) -> Piece | None:
        """The piece in hand, as near the cursor as the map's edges let it be."""
        if self._held is None:
            return None
        kind, rotation = self._held
        row, column = (
            min(max(at, -min(offsets)), self._options.size - 1 - max(offsets))
            for at, offsets in zip(cursor, zip(*shape(kind, rotation), strict=True), strict=True)
        )
        return Piece(kind, (row, column), rotation)

    def denied(self) -> set[Cell]:
        """The cells that no other piece may cover."""
        cells = {cell for piece in self.fleet for cell in piece.cells}
        return around(*cells) if self._options.no_touch else cells

    def fault(self, preview: Piece) -> str:
        if self.denied().isdisjoint(preview.cells):
            return ""
        overlaps = any(set(piece.cells) & set(preview.cells) for piece in self.fleet)
        if overlaps:
            return _("The {ship} would overlap another here.").format(ship=title(preview.kind))
        return _("The {ship} would touch another here.").format(ship=title(preview.kind))

    def turn(self) -> None:
        if self._held:
            kind, rotation = self._held
            self._held = kind, (rotation + 90) % (90 * len(rotations(kind)))

    def drop(self, preview: Piece) -> None:
        if fault := self.fault(preview):
            raise IllegalMove(fault)
        self.pieces.append(preview)
        self._take_next()

    def room_near(self, cursor: Cell) -> Cell:
        """The nearest cell where the piece in hand can go, or the cursor if there is none."""
        row, column = cursor
        denied, cells = self.denied(), product(range(self._options.size), repeat=2)
        for r, c in sorted(cells, key=lambda at: (abs(at[0] - row) + abs(at[1] - column), -at[0])):
            if (preview := self.preview((r, c))) and denied.isdisjoint(preview.cells):
                return preview.cell
        return cursor

    def piece_under(self, cursor: Cell) -> Piece | None:
        """The piece at the cursor, or else one that the piece in hand lies over."""
        preview = self.preview(cursor)
        cells = cursor, *(preview.cells if preview else ())
        return next(filter(None, map(self._piece_at, cells)), None)

    def _piece_at(self, cell: Cell) -> Piece | None:
        return next((piece for piece in self.pieces if cell in piece.cells), None)

    def hold(self, piece: Piece) -> None:
        """Take this piece in hand, lifting it or one of its kind if need be."""
        if piece in self.pieces:
            self.pieces.remove(piece)
        elif piece.kind not in self.to_place:
            self.pieces.remove(next(laid for laid in self.pieces if laid.kind == piece.kind))
        self._held = piece.kind, piece.rotation

    def scatter(self, dice: Dice) -> None:
        """Place the rest at random, or all of them afresh if there is no rest or no room for it."""
        rest = self.to_place
        if not rest or FreeCells.beside(self.fleet, self._options).packed(rest) is None:
            self.pieces = []
        self.pieces += random_pieces(
            FreeCells.beside(self.fleet, self._options), self.to_place, dice
        )
        self._take_next()

    def _take_next(self) -> None:
        self._held = (self.to_place[0], 0) if self.to_place else None
