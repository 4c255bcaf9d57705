"""A map as rows of cells."""

from typing import Generic, NamedTuple, Self

from tilenook.games.battleship.grid import Value
from tilenook.games.battleship.pieces import Cell


class Matrix(NamedTuple, Generic[Value]):
    rows: tuple[tuple[Value | None, ...], ...]

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(((None,) * size,) * size)

    def get(self, cell: Cell) -> Value | None:
        return self.rows[cell[0]][cell[1]]

    def put(self, cell: Cell, value: Value) -> Self:
        r, c = cell
        row = (*self.rows[r][:c], value, *self.rows[r][c + 1 :])
        return type(self)((*self.rows[:r], row, *self.rows[r + 1 :]))
