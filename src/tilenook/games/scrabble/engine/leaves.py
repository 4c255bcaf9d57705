"""What the tiles kept on a rack are worth: learned for the lists that ship, or else estimated."""

import os
import unicodedata
from collections.abc import Mapping
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.games.scrabble.engine.dtypes import (
    KINDS,
    LEAVE_KINDS,
    LEAVE_TABLE,
    POINT,
    RACK,
    Workspace,
)
from tilenook.games.scrabble.options import LANGUAGE_LISTS
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, TILE_SETS, TileSet

LEAVES_VARIABLE = "TILENOOK_SCRABBLE_LEAVES"
TRAINED = ("standard", "enable", *LANGUAGE_LISTS)
"""The word lists with leaves of their own."""
_SHIPPED = Path(__file__).parent / "data"

RANK_STEPS = np.zeros((RACK + 1, KINDS), np.int32)
"""A leave's place in the table is the sum of `RANK_STEPS[n, tile]` over its sorted tiles. This is
the combinatorial number system, with smaller leaves first."""
RANK_STEPS[:RACK, :LEAVE_KINDS] = [
    [comb(tile + n, n + 1) + comb(LEAVE_KINDS - 1 + n, n) for tile in range(LEAVE_KINDS)]
    for n in range(RACK)
]

_BLANK_WORTH = 26
_PLENTIFUL_BLANK_WORTH = 21
_TWIN_COST = 4
_IMBALANCE_COST = 2
_VOWEL_SHARE = 0.42


def file_name(lexicon: str) -> str:
    return f"leaves-{lexicon}.npz"


def learned_leaves(rules: Scrabble) -> NDArray[np.int16] | None:
    if not (name := _trained_for(rules)):
        return None
    path = trained_file(file_name(name))
    return read_trained(path, {"leaves": (LEAVE_TABLE,)}, np.int16)[0]


def trained_file(name: str) -> Path:
    """The user's own, if their folder has it. Every such folder has the English leaves."""
    own = Path(os.environ.get(LEAVES_VARIABLE) or _SHIPPED) / name
    return own if own.exists() or name in map(file_name, TRAINED[:2]) else _SHIPPED / name


def read_trained(
    path: Path, shapes: Mapping[str, tuple[int, ...]], kind: DTypeLike
) -> list[NDArray[Any]]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            return [saved[name].reshape(shape).astype(kind) for name, shape in shapes.items()]
    except Exception:  # zipfile, zlib and NumPy each have errors of their own for damage.
        raise BadInput(
            f"{printable(str(path))} is missing or damaged. Make it with: tilenook train scrabble"
        ) from None


def _trained_for(rules: Scrabble) -> str:
    """A list with no table of its own borrows its tiles', unless it is known not to fit."""
    lexicon = rules.lexicon

    def has_tiles(tiles: TileSet) -> bool:
        return (rules.tiles.counts, rules.tiles.values) == (tiles.counts, tiles.values)

    if has_tiles(ENGLISH):
        return "enable" if lexicon.shipped and lexicon.name == "enable" else "standard"
    fitting = (name for name in LANGUAGE_LISTS if not lexicon.shipped or lexicon.name == name)
    return next((name for name in fitting if has_tiles(TILE_SETS[name])), "")


def use_leaves(workspace: Workspace, leaves: NDArray[np.int16]) -> None:
    workspace["learned"], workspace["rank_steps"], workspace["leaves"] = True, RANK_STEPS, leaves


def estimate_leaves(workspace: Workspace, tiles: TileSet, order: str) -> None:
    """Keep blanks and cheap tiles, avoid twins, and balance vowels with consonants."""
    kinds = len(order)
    vowels = np.array([unicodedata.normalize("NFD", tile)[0] in "AEIOU" for tile in order])
    letters = np.array([tile != BLANK for tile in order])
    values = np.array([tiles.values.get(tile, 0) for tile in order])
    tilt = (vowels - _VOWEL_SHARE) * letters
    cheapness = np.clip(3 - values, -4, 2) * 0.75
    singles = np.where(letters, cheapness - _IMBALANCE_COST * tilt**2, _BLANK_WORTH)
    pairs = -2 * _IMBALANCE_COST * np.outer(tilt, tilt) - _TWIN_COST * np.eye(kinds)
    if tiles.bag.count(BLANK) > 2:
        # One or two make a bingo, and more will be drawn. A third adds little and a fourth nothing.
        singles[-1], pairs[-1, -1] = _PLENTIFUL_BLANK_WORTH, -_PLENTIFUL_BLANK_WORTH / 3
    workspace["singles"][:kinds], workspace["pairs"][:kinds, :kinds] = (
        POINT * singles,
        POINT * pairs,
    )
