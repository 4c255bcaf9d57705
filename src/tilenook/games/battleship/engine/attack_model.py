"""What one attacker has learnt, kept in the kernels' tables from one question to the next."""

import numpy as np

from tilenook.games.battleship import pieces
from tilenook.games.battleship.engine import chances
from tilenook.games.battleship.engine.flat_map import EMPTY, HIT, NAMED, UNTRIED, Floats, blank_map
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Cell, Shot

_ROUNDING = 1e-9


class AttackModel:
    def __init__(self, options: Options) -> None:
        self.flat_map, self.kinds = blank_map(options), options.kinds
        self.odds, self._walk, self._totals = chances.make_tables(self.flat_map)
        self.status = chances.ESTIMATED
        named = {kind: NAMED + number for number, kind in enumerate(options.kinds)}
        self._codes = {pieces.MISS: EMPTY, pieces.HIT: HIT} | named
        self._shots: tuple[Shot, ...] = ()

    def learn(self, shots: tuple[Shot, ...]) -> None:
        """Take in these shots and no others. Usually only the last is new."""
        flat_map, known = self.flat_map, len(self._shots)
        if shots[:known] != self._shots:
            for index in (self.index(cell) for cell, _ in self._shots):
                flat_map.marks[index] = flat_map.times[index] = UNTRIED
            known = 0
        for time, (cell, mark) in enumerate(shots[known:], known + 1):
            index = self.index(cell)
            flat_map.marks[index], flat_map.times[index] = self._codes[mark], time
        self._shots = shots

    def chances(self, nodes: int) -> Floats:
        """The chance of a hit at each index of the flat map: 0 where no shot can go."""
        self.status = chances.find_odds(self.flat_map, self.odds, self._walk, self._totals, nodes)
        found = np.minimum(self.odds.wounded + self.odds.unseen, 1.0)
        found[(self.flat_map.marks != UNTRIED) | (found < _ROUNDING)] = 0.0
        return found

    def index(self, cell: Cell) -> int:
        return self.flat_map.start + cell[0] * (self.flat_map.size + 1) + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(int(index) - self.flat_map.start, self.flat_map.size + 1)

    def in_reading_order(self, values: Floats) -> list[float]:
        """The flat map's values without its walls."""
        flat_map, size = self.flat_map, self.flat_map.size
        rows = values[flat_map.start : flat_map.end].reshape(size, size + 1)
        return rows[:, :size].ravel().tolist()
