"""The one interface through which the rules reach a map's cells."""

from typing import Protocol, Self, TypeVar

from tilenook.games.battleship.pieces import Cell

Value = TypeVar("Value")


class Grid(Protocol[Value]):
    """A square map, built empty from its size. Callers keep their cells on the map.

    A grid never changes. A match keeps every state, so `put` shares all that it can.
    """

    def get(self, cell: Cell) -> Value | None: ...

    def put(self, cell: Cell, value: Value) -> Self:
        """A grid like this one, but with the value in that cell."""
