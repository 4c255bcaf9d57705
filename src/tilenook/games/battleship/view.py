"""What one seat knows of a game of Battleship."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from tilenook.core.chance import Dice
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import MISS, SHIPS, UNTRIED, Cell, Piece, Place, Shot, length
from tilenook.games.battleship.placing import FreeCells, random_pieces


class View(Struct, frozen=True, gc=False):
    options: Options
    seat: int = 0
    phase: Literal["placing", "shooting", "over"] = "shooting"
    turn: int | None = 0
    mover: int | None = None
    """The seat that made the last move, if any has been made."""
    winner: int | None = None
    fleet: tuple[Piece, ...] = ()
    """This seat's own pieces."""
    shots: tuple[Shot, ...] = ()
    """This seat's shots, in order."""
    incoming: tuple[Shot, ...] = ()
    """The other seat's."""
    last_shots: tuple[Shot, ...] = ()
    """This seat's last shot or salvo."""
    last_incoming: tuple[Shot, ...] = ()
    enemy_fleet: tuple[Piece, ...] = ()
    """Empty until the game is over, or resigned."""

    @property
    def size(self) -> int:
        return self.options.size

    @property
    def to_place(self) -> str:
        """The kinds of this seat's pieces that are not yet on its map, in order."""
        return "" if self.options.solo else unplaced(self.options, self.fleet)

    def random_placement(self, dice: Dice) -> Place:
        """The move that places all the rest of this seat's fleet at random."""
        return Place(random_pieces(FreeCells.beside(self.fleet, self.options), self.to_place, dice))

    @property
    def untried(self) -> list[Cell]:
        """The cells that this seat may still shoot at, in reading order."""
        tried = dict(self.shots)
        return [(r, c) for r, c in product(range(self.size), repeat=2) if (r, c) not in tried]

    @property
    def shots_due(self) -> int:
        """How many cells this seat's next Fire must name."""
        return shots_due(self.options, self.shots, self.incoming)

    @property
    def last_turn(self) -> tuple[Shot, ...]:
        """This seat's latest shots in a row: a salvo, or a run of hits and the miss after it."""
        return _last_run(self.shots) if self._has_runs else self.last_shots

    @property
    def last_incoming_turn(self) -> tuple[Shot, ...]:
        return _last_run(self.incoming) if self._has_runs else self.last_incoming

    @property
    def _has_runs(self) -> bool:
        return self.options.again_on_hit and not self.options.solo

    @property
    def attack_map(self) -> list[str]:
        """Rows of the marks that this seat's shots left."""
        return map_rows(self.size, self.shots)

    @property
    def own_map(self) -> list[str]:
        """Rows of the kinds of this seat's pieces."""
        return fleet_rows(self.size, self.fleet)

    @property
    def hit_points(self) -> int:
        return self.options.hit_points - hits(self.incoming)

    @property
    def enemy_hit_points(self) -> int:
        return self.options.hit_points - hits(self.shots)

    @property
    def left(self) -> dict[str, int]:
        """What both seats know to be left of this seat's fleet, by kind: cells not yet hit under
        course rules, and ships afloat under classic rules."""
        return _left(self.options, self.incoming)

    @property
    def enemy_left(self) -> dict[str, int]:
        return _left(self.options, self.shots)


def unplaced(options: Options, fleet: Iterable[Piece]) -> str:
    kinds = options.fleet
    for piece in fleet:
        kinds = kinds.replace(piece.kind, "", 1)
    return kinds


def shots_due(options: Options, shots: Sequence[Shot], incoming: Sequence[Shot]) -> int:
    salvo = options.salvo
    if salvo == "ships":
        # A loser who shoots on has no ship, and still needs a shot.
        salvo = max(len(options.ships) - sum(shot.mark in SHIPS for shot in incoming), 1)
    return min(salvo, options.size**2 - len(shots))


def hits(shots: Iterable[Shot]) -> int:
    return sum(shot.mark != MISS for shot in shots)


def map_rows(size: int, marks: Iterable[tuple[Cell, str]]) -> list[str]:
    rows = [[UNTRIED] * size for _ in range(size)]
    for (row, column), mark in marks:
        rows[row][column] = mark
    return ["".join(row) for row in rows]


def fleet_rows(size: int, fleet: Iterable[Piece]) -> list[str]:
    return map_rows(size, ((cell, piece.kind) for piece in fleet for cell in piece.cells))


def _last_run(shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    start = max(len(shots) - 1, 0)
    while start and shots[start - 1].mark != MISS:
        start -= 1
    return shots[start:]


def _left(options: Options, shots: Iterable[Shot]) -> dict[str, int]:
    named = Counter(shot.mark for shot in shots)
    return {
        kind: count * (length(kind) if options.rules == "course" else 1) - named[kind]
        for kind, count in zip(options.kinds, options.pieces, strict=True)
        if count
    }
