"""A map as a point-region quadtree.

A lone cell stays in the region where it falls. A region splits in four only when a second arrives.
The root's side is the map's, rounded up to a power of two, so every region halves exactly and one
bit of a cell's row and one of its column name its quadrant.
"""

from typing import Any, Generic, NamedTuple, Self, TypeAlias

from msgspec import Struct

from tilenook.games.battleship.grid import Value
from tilenook.games.battleship.pieces import Cell


class Leaf(Struct, frozen=True, gc=False):
    cell: Cell
    value: Any


Node: TypeAlias = "Leaf | tuple[Node, ...] | None"
"""A lone cell, four quadrants (top left, top right, bottom left, bottom right), or nothing."""


class Quadtree(NamedTuple, Generic[Value]):
    side: int
    root: Node = None

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(1 << (size - 1).bit_length())

    def get(self, cell: Cell) -> Value | None:
        node, half = self.root, self.side // 2
        while isinstance(node, tuple):
            node, half = node[_quadrant(cell, half)], half // 2
        return node.value if node and node.cell == cell else None

    def put(self, cell: Cell, value: Value) -> Self:
        return type(self)(self.side, _insert(self.root, Leaf(cell, value), self.side // 2))


def _quadrant(cell: Cell, half: int) -> int:
    return (2 if cell[0] & half else 0) + (1 if cell[1] & half else 0)


def _insert(node: Node, leaf: Leaf, half: int) -> Node:
    if node is None or (isinstance(node, Leaf) and node.cell == leaf.cell):
        return leaf
    quadrants: list[Node] = [None] * 4
    if isinstance(node, Leaf):
        quadrants[_quadrant(node.cell, half)] = node
    else:
        quadrants[:] = node
    at = _quadrant(leaf.cell, half)
    quadrants[at] = _insert(quadrants[at], leaf, half // 2)
    return tuple(quadrants)
