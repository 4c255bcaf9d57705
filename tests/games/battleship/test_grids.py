from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.battleship.support import play_out, start
from tilenook.games.battleship.matrix import Matrix
from tilenook.games.battleship.quadtree import Leaf, Quadtree


@pytest.mark.parametrize("size", [10, *range(20, 41)])
def test_every_cell_at_every_size_is_its_own(size):
    cells = list(product(range(size), repeat=2))
    tree, matrix = Quadtree.empty(size), Matrix.empty(size)
    for cell in cells:
        assert tree.get(cell) is matrix.get(cell) is None
        tree, matrix = tree.put(cell, cell), matrix.put(cell, cell)
    assert list(map(tree.get, cells)) == list(map(matrix.get, cells)) == cells


@given(st.integers(20, 40), st.lists(st.tuples(*[st.integers(0, 39)] * 3), max_size=30))
def test_the_quadtree_equals_the_matrix_and_old_versions_stay(size, puts):
    versions = [(Quadtree.empty(size), Matrix.empty(size), {})]
    for row, column, value in puts:
        (tree, matrix, plain), cell = versions[-1], (row % size, column % size)
        versions.append((tree.put(cell, value), matrix.put(cell, value), plain | {cell: value}))
    for (tree, matrix, plain), cell in product(versions, [(0, 0), *versions[-1][2]]):
        assert tree.get(cell) == matrix.get(cell) == plain.get(cell)


def test_a_region_splits_only_when_a_second_cell_arrives():
    top_right, bottom_left, neighbour = (Leaf(cell, "x") for cell in [(0, 19), (19, 0), (8, 19)])
    tree = Quadtree.empty(20).put(top_right.cell, "x")
    assert tree.root == top_right
    tree = tree.put(bottom_left.cell, "x")
    assert tree.root == (None, top_right, bottom_left, None)
    tree = tree.put(neighbour.cell, "x")
    assert tree.root == (None, (top_right, None, neighbour, None), bottom_left, None)


@pytest.mark.parametrize("rules", ["course", "classic"])
def test_a_game_is_the_same_on_both(rules):
    tree, matrix = (play_out(start(rules=rules, map=name)) for name in ("quadtree", "matrix"))
    assert (tree.events, tree.outcome) == (matrix.events, matrix.outcome)
    assert (tree.view(0).shots, tree.view(1).shots) == (matrix.view(0).shots, matrix.view(1).shots)
