"""The end of a classic game, solved exactly: the fewest misses that are sure to sink what is left.

A set of cells is an integer, with a bit for each. No layout may have two ships side by side: the
order of sure hits then tells nothing, so the search takes them in one order only.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from tilenook.games.battleship.pieces import HIT, MISS

Layout: TypeAlias = tuple[int, ...]
"""The cells of each ship."""


class Knowledge(NamedTuple):
    layouts: tuple[Layout, ...]
    """Those that agree with every shot so far."""
    hits: int = 0

    @property
    def possible(self) -> list[int]:
        """The untried cells that may hold a ship."""
        return each_cell(reduce(or_, map(sum, self.layouts)) & ~self.hits)

    @property
    def sure(self) -> list[int]:
        return each_cell(reduce(and_, map(sum, self.layouts)) & ~self.hits)

    def count_hits(self, cell: int) -> int:
        """In how many layouts a shot here would hit."""
        return sum(bool(sum(layout) & cell) for layout in self.layouts)

    def outcomes(self, cell: int) -> dict[str, "Knowledge"]:
        """What would be known after a shot, by each mark that it may leave."""
        groups: dict[str, list[Layout]] = {}
        for layout in self.layouts:
            ship = next((ship for ship in layout if ship & cell), 0)
            mark = HIT if ship & ~(self.hits | cell) else str(ship.bit_count()) if ship else MISS
            groups.setdefault(mark, []).append(layout)
        return {
            mark: Knowledge(tuple(group), self.hits | cell * (mark != MISS))
            for mark, group in groups.items()
        }


class Solver:
    def __init__(self) -> None:
        self._known: dict[tuple[Knowledge, int], bool] = {}

    def misses_needed(self, known: Knowledge, limit: int) -> int:
        """With the worst luck. Anything above the limit is given as one above it."""
        return next((n for n in range(limit + 1) if self.can_finish(known, n)), limit + 1)

    def can_finish(self, known: Knowledge, misses: int) -> bool:
        if misses < 0 or len(known.layouts) == 1:
            return misses >= 0
        if (known, misses) not in self._known:
            cells = known.sure[:1] or (known.possible if misses else [])
            self._known[known, misses] = any(self.is_sound(known, cell, misses) for cell in cells)
        return self._known[known, misses]

    def is_sound(self, known: Knowledge, cell: int, misses: int) -> bool:
        """Whether so many misses are still enough if this cell is shot first."""
        # Most shots fail by missing, and that is quick to see.
        missed = tuple(layout for layout in known.layouts if not sum(layout) & cell)
        if missed and not self.can_finish(Knowledge(missed, known.hits), misses - 1):
            return False
        outcomes = known.outcomes(cell).items()
        return all(self.can_finish(after, misses - (mark == MISS)) for mark, after in outcomes)

    def sound_shots(self, known: Knowledge, misses: int) -> list[int]:
        return [cell for cell in known.possible if self.is_sound(known, cell, misses)]

    def worst_outcome(self, known: Knowledge, cell: int, misses: int) -> tuple[str, Knowledge]:
        """Of those that cost most misses in all, a hit if there is one, and the least telling."""

        def harm(outcome: tuple[str, Knowledge]) -> tuple[int, bool, int, str]:
            mark, after = outcome
            total = (mark == MISS) + self.misses_needed(after, misses - (mark == MISS))
            return total, mark != MISS, len(after.layouts), mark

        return max(known.outcomes(cell).items(), key=harm)


def each_cell(cells: int) -> list[int]:
    found = []
    while cells:
        found.append(cells & -cells)
        cells &= cells - 1
    return found


def places_of(layouts: Iterable[Layout]) -> list[set[int]]:
    """Where each ship may lie."""
    return [set(places) for places in zip(*layouts, strict=True)]
