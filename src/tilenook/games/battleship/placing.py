"""Finding room for pieces. A set of cells is the bits of one integer, so a search is a few ANDs."""

from collections.abc import Iterable
from functools import cache

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.games.battleship.options import MAX_SIZE, Options
from tilenook.games.battleship.pieces import Cell, Piece, around, distinct_rotations, shape

_MARGIN = 4
"""Cells round the map that are never free, so that no piece wraps from one row to the next."""
_STRIDE = MAX_SIZE + _MARGIN
_BULKIEST_FIRST = "XTZIP987654321"
_TRIES = 12
_STEPS, FEW_STEPS = 60_000, 400
"""How long a search for room may go on: to decide on a move, and to vary a random fleet."""


class FreeCells:
    """The cells that are still free for pieces."""

    def __init__(self, free: int, no_touch: bool) -> None:
        self.free = free
        self.no_touch = no_touch

    @classmethod
    def beside(cls, pieces: Iterable[Piece], options: Options) -> "FreeCells":
        room = cls(_whole_map(options.size), options.no_touch)
        for piece in pieces:
            room = room.without(piece)
        return room

    def without(self, piece: Piece) -> "FreeCells":
        taken = _footprint(piece.kind, piece.rotation, self.no_touch) << _bit(piece.cell)
        return FreeCells(self.free & ~(taken >> _bit((0, 0))), self.no_touch)

    def without_cells(self, cells: Iterable[Cell]) -> "FreeCells":
        return FreeCells(self.free & ~sum(1 << _bit(cell) for cell in cells), self.no_touch)

    def places(self, kind: str) -> list[tuple[int, int]]:
        """For each rotation, the cells by which such a piece could be placed."""
        found = []
        for rotation in distinct_rotations(kind):
            cells = self.free
            for r, c in shape(kind, rotation):
                step = r * _STRIDE + c
                cells &= self.free >> step if step > 0 else self.free << -step
            found.append((rotation, cells))
        return found

    def has_place(self, kinds: str) -> bool:
        """Whether each of these would fit, were it the only one."""
        return all(any(cells for _, cells in self.places(kind)) for kind in set(kinds))

    def any_place(self, kind: str, dice: Dice) -> Piece | None:
        """One of the open places, each as likely as the next."""
        places = self.places(kind)
        number = dice.below(sum(cells.bit_count() for _, cells in places) or 1)
        for rotation, cells in places:
            if number < cells.bit_count():
                return Piece(kind, _cell(_nth_bit(cells, number)), rotation)
            number -= cells.bit_count()
        return None

    def packed(self, kinds: str, steps: int = _STEPS) -> list[Piece] | None:
        """Places for all of these pieces, or None if none were found."""
        pieces = self._first_fit(kinds)
        return self.searched(kinds, steps) if pieces is None else pieces

    def searched(self, kinds: str, steps: int, dice: Dice | None = None) -> list[Piece] | None:
        """Straight ships can fill a small map, so that only some ways to lay them leave room.

        The first free cell either begins a ship or stays empty, until too few cells are left.
        """
        failed: set[tuple[int, str]] = set()
        budget = iter(range(steps))

        def search(room: FreeCells, left: str, needed: int) -> list[Piece] | None:
            if not left:
                return []
            if (room.free, left) in failed or next(budget, None) is None or room._area < needed:
                return None
            first = room.free & -room.free
            cell = _cell(first.bit_length() - 1)
            choices = [(kind, r) for kind in dict.fromkeys(left) for r in distinct_rotations(kind)]
            if dice:
                choices.sort(key=lambda _: dice.below(1 << 16))
            for kind, rotation in choices:
                hull = (_footprint(kind, rotation, False) >> _bit((0, 0))) * first
                if room.free & hull == hull:
                    piece, others = Piece(kind, cell, rotation), left.replace(kind, "", 1)
                    after = room.without(piece)
                    if not after.has_place(others[:1]):
                        continue
                    if (rest := search(after, others, needed - self._area_of(kind))) is not None:
                        return [piece, *rest]
            found = search(FreeCells(room.free ^ first, self.no_touch), left, needed)
            failed.add((room.free, left))
            return found

        if not (kinds.isdigit() and self.has_place(kinds)):
            return None
        return search(self, "".join(sorted(kinds, reverse=True)), sum(map(self._area_of, kinds)))

    @property
    def _area(self) -> int:
        """Where ships may not touch, each owns the cells to its right and below it too."""
        wide = self.free | self.free << 1
        return (wide | wide << _STRIDE if self.no_touch else self.free).bit_count()

    def _area_of(self, ship: str) -> int:
        return 2 * (int(ship) + 1) if self.no_touch else int(ship)

    def _first_fit(self, kinds: str) -> list[Piece] | None:
        """These pieces, each in the first place open to it, or None if they do not all fit so.

        Once any one of them is really placed, packing the others gives the same places again. So
        while the rest can be packed, there is a next move after which they still can.
        """
        room, pieces = self, []
        for kind in sorted(kinds, key=_BULKIEST_FIRST.index):
            firsts = [(cells & -cells, rotation) for rotation, cells in room.places(kind) if cells]
            if not firsts:
                return None
            first, rotation = min(firsts)
            pieces.append(Piece(kind, _cell(first.bit_length() - 1), rotation))
            room = room.without(pieces[-1])
        return pieces


def random_pieces(
    room: FreeCells, kinds: str, dice: Dice, steps: int = _STEPS
) -> tuple[Piece, ...]:
    """Place these piece by piece, each uniformly among the places still open to it."""
    for __ in range(_TRIES):
        left, pieces = room, []
        for kind in kinds:
            if not (piece := left.any_place(kind, dice)):
                break
            pieces.append(piece)
            left = left.without(piece)
        else:
            return tuple(pieces)
    return _crowded_pieces(room, kinds, dice, steps)


def _crowded_pieces(room: FreeCells, kinds: str, dice: Dice, steps: int) -> tuple[Piece, ...]:
    """When chance alone keeps running out of room, take only places that leave enough."""
    plan = room.packed(kinds, steps)
    if plan is None:
        raise BadInput(_("There is no room for the rest of the fleet."))
    varied = (room.searched(kinds, FEW_STEPS, dice) for _ in range(_TRIES))
    plan = next(filter(None, varied), plan)
    pieces = []
    for done, kind in enumerate(kinds, 1):
        for __ in range(_TRIES):
            piece = room.any_place(kind, dice)
            rest = room.without(piece).packed(kinds[done:], FEW_STEPS) if piece else None
            if piece and rest is not None:
                plan = rest
                break
        else:
            piece = next(planned for planned in plan if planned.kind == kind)
            plan.remove(piece)
        pieces.append(piece)
        room = room.without(piece)
    return tuple(pieces)


def _bit(cell: Cell) -> int:
    return (cell[0] + _MARGIN) * _STRIDE + cell[1] + _MARGIN


def _cell(bit: int) -> Cell:
    return divmod(bit - _bit((0, 0)), _STRIDE)


@cache
def _whole_map(size: int) -> int:
    return sum((1 << size) - 1 << _bit((row, 0)) for row in range(size))


@cache
def _footprint(kind: str, rotation: int, no_touch: bool) -> int:
    """The cells that a piece placed by the top left cell denies to others."""
    cells = set(shape(kind, rotation))
    if no_touch:
        cells = around(*cells)
    return sum(1 << _bit(cell) for cell in cells)


def _nth_bit(bits: int, number: int) -> int:
    """Where the set bit is that has `number` others above it."""
    low, high = 0, bits.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (bits >> middle).bit_count() > number else (low, middle)
    return low
