"""Finding what, on the map, tells two shots apart. It counts a ship at a time, as people do."""

from collections.abc import Iterator
from itertools import count, product, takewhile
from math import ceil
from typing import NamedTuple

from tilenook.games.battleship.coach import reasons
from tilenook.games.battleship.pieces import (
    HIT,
    MISS,
    SHIPS,
    Cell,
    around,
    distinct_rotations,
    length,
    on_map,
    shape,
)
from tilenook.games.battleship.view import View

_REACH = 4
"""Of the longest ship, from one of its cells."""


class Aim(NamedTuple):
    cell: Cell
    chance: float
    wounded: float
    """The part of its chance that comes from pieces which have been hit."""


def difference(view: View, played: Aim, better: Aim) -> reasons.ShotDifference:
    search, about = Search(view), (view.options.rules, played.cell, better.cell)
    hit, nearest = search.hit_followed(better), search.nearest_open_hit(played.cell)
    is_near = hit and distance(hit, played.cell) <= _REACH
    # Two cells from a hit may be a poor try at that ship, but not at one that is far off.
    is_away = nearest and distance(nearest, played.cell) > (2 if is_near else 1)
    is_search = played.wounded <= played.chance / 2
    if hit and is_away and is_search and not search.ways(played.cell, hit):
        return reasons.LeftWounded(*about, hit, better.chance)
    ways, better_ways = search.ways(played.cell), search.ways(better.cell)
    if not ways:
        return reasons.CannotFit(*about, search.afloat)
    if is_near and (line := search.line_to(better.cell)) and not _in_line(played.cell, *line[:2]):
        return reasons.OffLine(*about, line)
    if not played.chance:
        return reasons.RuledOut(*about)
    if hit:
        ways, better_ways = search.ways(played.cell, hit), search.ways(better.cell, hit)
        if better_ways > ways and is_near:
            return reasons.WrongSide(*about, ways, better_ways, hit)
    elif better_ways > ways:
        miss = search.near_miss(played.cell)
        # At an edge, the edge takes more room from a ship than a miss two cells off does.
        is_at_edge = not all(0 < at < view.size - 1 for at in played.cell)
        is_beside = miss and (distance(miss, played.cell) == 1 or not is_at_edge)
        other = search.near_miss(better.cell)
        is_nearer = miss and (
            not other or distance(miss, played.cell) < distance(other, better.cell)
        )
        if miss and is_beside and is_nearer:
            return reasons.OffPattern(*about, ways, better_ways, miss, search.shortest)
        return reasons.FewWays(*about, ways, better_ways)
    return reasons.TwoChances(*about, played.chance, better.chance)


class Search:
    """What a player's shots have shown."""

    def __init__(self, view: View) -> None:
        self._view, self._marks = view, dict(view.shots)
        classic = view.options.rules == "classic"
        self.afloat = "".join(
            kind * (left if classic else ceil(left / length(kind)))
            for kind, left in view.enemy_left.items()
        )
        self.shortest = min(map(length, self.afloat)) if classic else 0
        self._sunk = self._sunk_ships() if classic else self._whole_kinds()
        self.open_hits = [c for c, mark in view.shots if mark != MISS and c not in self._sunk]
        """Those that may be on a ship that is afloat."""

    def ways(self, cell: Cell, through: Cell | None = None) -> int:
        """In how many ways one of the pieces that are left could lie over a cell, or over two."""
        kinds = set(self.afloat)
        return sum(self._fits(k, cells) for k in kinds for cells in _places_over(cell, k, through))

    def nearest_open_hit(self, cell: Cell) -> Cell | None:
        return min(self.open_hits, key=lambda hit: distance(hit, cell), default=None)

    def hit_followed(self, aim: Aim) -> Cell | None:
        """The hit that a shot follows up, unless it is more of a search."""
        if aim.wounded <= aim.chance / 2:
            return None
        hits = sorted(self.open_hits, key=lambda hit: distance(hit, aim.cell))
        return next((hit for hit in hits if self.ways(aim.cell, hit)), None)

    def beside_open_hits(self) -> list[Cell]:
        near = {at for hit in self.open_hits for at in around(hit) if distance(at, hit) == 1}
        return sorted(near.intersection(self._view.untried))

    def around_hit(self, hit: Cell) -> list[Cell]:
        """Where a player would look for more: on a ship's four sides, or all round a shape."""
        near = product(range(hit[0] - 2, hit[0] + 3), range(hit[1] - 2, hit[1] + 3))
        return [at for at in near if not self.shortest or distance(at, hit) == 1]

    def line_to(self, cell: Cell) -> tuple[Cell, ...] | None:
        """Hits in a row on a straight ship that is afloat, which lead up to this cell."""
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)) if self.shortest else ():
            cells = ((cell[0] + n * down, cell[1] + n * right) for n in count(1))
            if len(line := sorted(takewhile(self.open_hits.__contains__, cells))) > 1:
                return tuple(line)
        return None

    def near_miss(self, cell: Cell) -> Cell | None:
        """A miss that is nearer in a straight line than a search for what is left needs."""
        misses = (
            at for at, mark in self._marks.items() if mark == MISS and _in_line(at, cell, cell)
        )
        near = [at for at in misses if distance(at, cell) < (self.shortest or 2)]
        return min(near, key=lambda at: distance(at, cell), default=None)

    def _fits(self, kind: str, cells: list[Cell]) -> bool:
        own = HIT if kind in SHIPS else kind
        beside = around(*cells) if self._view.options.no_touch else ()
        return all(
            on_map(at, self._view.size) and at not in self._sunk and self._marks.get(at, own) == own
            for at in cells
        ) and all(at in cells or self._marks.get(at, MISS) == MISS for at in beside)

    def _whole_kinds(self) -> set[Cell]:
        return {at for at, mark in self._marks.items() if mark != MISS and mark not in self.afloat}

    def _sunk_ships(self) -> set[Cell]:
        """The cells that belong to a sunk ship however the hits are shared out."""
        choices, struck = [], set[Cell]()
        for cell, mark in self._view.shots:
            if mark in SHIPS:
                choices.append(
                    [set(p) for p in _places_over(cell, mark) if set(p) <= {*struck, cell}]
                )
            elif mark == HIT:
                struck.add(cell)
        unions = {frozenset[Cell]()}
        for places in choices:
            unions = {taken | place for taken in unions for place in places if not taken & place}
        return set(frozenset.intersection(*unions)) if unions else set()


def _places_over(cell: Cell, kind: str, other: Cell | None = None) -> Iterator[list[Cell]]:
    for rotation in distinct_rotations(kind):
        cells = shape(kind, rotation)
        for row, column in cells:
            top, left = cell[0] - row, cell[1] - column
            if other is None or (other[0] - top, other[1] - left) in cells:
                yield [(top + r, left + c) for r, c in cells]


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _in_line(cell: Cell, one: Cell, other: Cell) -> bool:
    return cell[0] == one[0] == other[0] or cell[1] == one[1] == other[1]
