"""Solve the table of 2048 again, and put it in the package. docs/2048-engine.md has the method."""

import numpy as np

from scripts.table_2048.recipe import RECIPES, solve_all
from scripts.table_2048.solver import Boards, Numbers
from tilenook.games.twenty48.engine import packing
from tilenook.games.twenty48.engine.solved_table import ENTRIES, SURE

_COARSENESS = 0.1
"""A chance's step, out of SURE, times the root of how often play meets its board."""


def entries(boards: Boards, chances: Numbers, visits: Numbers, count: int) -> Boards:
    """The keys that matter most, over their chances. Rare ones are rounded down further."""
    kept = np.argsort(-visits * chances)[:count]
    step = 2 ** np.log2(_COARSENESS / np.sqrt(visits[kept])).clip(0, 8).astype(np.int64)
    loss = np.ceil((1 - chances[kept]) * SURE / step).astype(np.int64) * step
    return np.array([boards[kept], (SURE - loss).clip(0, SURE)])


def packed(table: Boards) -> bytes:
    keys, chances = table[:, np.argsort(table[0])]
    return packing.pack(np.concatenate([np.diff(keys, prepend=0), chances]))


if __name__ == "__main__":
    parts = zip(solve_all(), RECIPES, strict=True)
    table = np.hstack([entries(*met, recipe.entries) for met, recipe in parts])
    if table.shape[1] != ENTRIES:
        raise SystemExit(f"The recipes gave {table.shape[1]:,} entries, and not {ENTRIES:,}.")
    packing.SOLVED.write_bytes(packed(table))
