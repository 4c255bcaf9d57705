"""What is solved for each number of walls, and how much of it is kept."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scripts.table_2048.solver import Boards, Numbers, Solver, key_of
from tilenook.core.engine import no_progress
from tilenook.games.twenty48.engine import packing


class Recipe(NamedTuple):
    walls: int
    starts: dict[str, float]
    """First cells, with W for a wall, and their share of play. Rare ones seed formations."""
    widths: tuple[int, ...]
    """Each pass's boards of a sum, in thousands."""
    entries: int


RECIPES = (
    Recipe(4, {"W W W W 512": 1, "W W W 4 W 512": 0.03}, (3, 3, 10, 10, 30, 30, 60), 900_000),
    Recipe(
        5,
        {
            "W W W W W": 0.3,
            "W W W W W 512 4 256": 0.03,
            "W W W 4 W W": 0.1,
            "W W W 4 W W 256": 0.04,
            "W W W 4 W W 512": 0.05,
            "W W W 4 512 W W": 0.04,
            "W W W 256 W W 512": 0.04,
            "W W W 256 512 W W": 0.03,
        },
        (5, 10, 10, 20, 20, 40, 40, 40, 70, 70),
        1_850_000,
    ),
    Recipe(
        6,
        {
            "W W W W W W": 1,
            "W W W W W W 512": 0.3,
            "W W W W W W 512 256": 0.1,
            "W W W W W W 512 256 128": 0.03,
            "W W W W W W 512 256 2 8 4 128": 0.03,
        },
        (3, 3, 3, 8, 8, 8, 15),
        250_000,
    ),
)
_FILLING = 0, 0, 0, 0, 0, 8, 4, 2, 2, 8, 0, 0, 2, 0, 0, 0


def start(first_cells: str) -> int:
    tiles = [int(tile) for tile in first_cells.replace("W", "32768").split()]
    tiles += _FILLING[len(tiles) :]
    return key_of(sum((tile >> 1).bit_length() << 4 * cell for cell, tile in enumerate(tiles)))


def solve_all() -> Iterator[tuple[Boards, Numbers, Numbers]]:
    """For each recipe: the boards that its best play meets, their chances, and how often."""
    survival = np.array(packing.load_survival(no_progress))
    ends: dict[int, float] = {}
    for recipe in RECIPES:
        starts = {start(rows): share for rows, share in recipe.starts.items()}
        solver = Solver(recipe.walls, survival, ends | starts)
        for number, width in enumerate(recipe.widths):
            solver.improve(1000 * width, sharpness=2.5 + number / 2)
            print(recipe.walls, width, *(f"{solver.chance(b):.4f}" for b in starts), flush=True)
        layers = solver.go_forwards(15_000, sharpness=100, guessing=False)
        met = [(x.boards[x.kept], x.values[0, x.kept], x.visits) for x in layers]
        boards, chances, visits = map(np.concatenate, zip(*met, strict=True))
        yield boards, chances, visits
        # A 1024 that makes a sixth wall mostly merges at once.
        ends = solver.ends if recipe.walls == 4 else {}
