"""2048 for learning agents. An action is a direction: left, up, right or down."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.board import DIRECTIONS, Move
from tilenook.games.twenty48.rules import Twenty48, View


class Encoding:
    actions = len(DIRECTIONS)

    def __init__(self, rules: Twenty48) -> None:
        size = rules.options.size
        highest = np.full((size, size), max(size, 4) ** 2 + 1, np.uint8)
        self.bounds = np.zeros_like(highest), highest

    def observe(self, view: View, chosen: tuple[int, ...]) -> NDArray[np.uint8]:
        """Each cell's power of two, with 0 for an empty one."""
        return np.array([[(tile >> 1).bit_length() for tile in row] for row in view.board], "u1")

    def mask(self, view: View, chosen: tuple[int, ...]) -> NDArray[np.int8]:
        legal = view.legal_moves
        return np.array([direction in legal for direction in DIRECTIONS], np.int8)

    def move(self, view: View, chosen: tuple[int, ...]) -> Move:
        return DIRECTIONS[chosen[0]]
