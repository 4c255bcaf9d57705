"""Why one shot is better than another. `comparing.py` finds which reason holds."""

from tilenook.core.advice import Reason
from tilenook.core.text import counted, listed
from tilenook.games.battleship.coach import habits
from tilenook.games.battleship.notation import name_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import SHIPS, Cell


class Difference(Reason, frozen=True):
    options: Options
    played: Cell
    better: Cell

    def name(self, cell: Cell) -> str:
        return name_cell(cell, self.options)


class CannotFit(Difference, frozen=True):
    habit = habits.FIT
    kinds: str
    """Those that are afloat."""

    def sentence(self) -> str:
        cell, smallest = self.name(self.played), min(self.kinds)
        if smallest == "1":
            return f"Ships may not touch, so none can lie on {cell}."
        if smallest in SHIPS:
            which = "The last ship" if len(self.kinds) == 1 else "The smallest ship that is left"
            return f"{which} is {smallest} cells long, and cannot fit through {cell}."
        return f"No piece that is left ({listed(dict.fromkeys(self.kinds))}) can fit over {cell}."


class RuledOut(Difference, frozen=True):
    """A piece would fit there alone, but not with all that the other shots have shown."""

    habit = habits.FIT

    def sentence(self) -> str:
        cell = self.name(self.played)
        return f"No fleet that agrees with your hits and misses has a ship on {cell}."


class LeftWounded(Difference, frozen=True):
    habit = habits.FINISH
    hit: Cell
    chance: float

    def sentence(self) -> str:
        return (
            f"It turns away from the ship that you hit at {self.name(self.hit)}, "
            f"where {self.name(self.better)} {chance_of_hit(self.chance)}."
        )


class OffLine(Difference, frozen=True):
    habit = habits.FOLLOW
    hits: tuple[Cell, ...]

    def sentence(self) -> str:
        return (
            f"Your hits at {listed(map(self.name, self.hits), 'and')} are in a line. "
            f"{self.name(self.better)} carries it on, and {self.name(self.played)} is off it."
        )


class Counted(Difference, frozen=True):
    """In how many ways a piece that is left could lie over each cell."""

    ways: int
    better_ways: int

    def counts(self) -> str:
        return (
            f"lie over {self.name(self.played)} in {counted(self.ways, 'way')}, "
            f"and over {self.name(self.better)} in {self.better_ways}."
        )


class WrongSide(Counted, frozen=True):
    habit = habits.FOLLOW
    hit: Cell

    def sentence(self) -> str:
        ship = f"The ship that you hit at {self.name(self.hit)}"
        if self.ways:
            return f"{ship} could {self.counts()}"
        return f"{ship} could reach {self.name(self.better)}, but not {self.name(self.played)}."


class OffPattern(Counted, frozen=True):
    habit = habits.PATTERN
    miss: Cell
    smallest: int
    """The length of the shortest straight ship that is left, or 0 for shapes."""

    def sentence(self) -> str:
        near = f"{self.name(self.played)} is needlessly near your miss at {self.name(self.miss)}"
        if self.smallest:
            instead = f"A shot at {self.name(self.better)} leaves a gap."
            smallest = f"The smallest ship that is left is {self.smallest} cells long"
            return f"{smallest}, so {near}. {instead}"
        return f"The shot at {near}: the pieces that are left could {self.counts()}"


class FewWays(Counted, frozen=True):
    habit = habits.OPEN_WATER

    def sentence(self) -> str:
        return f"The ships that are left could {self.counts()}"


class TwoChances(Difference, frozen=True):
    """No simple count tells the two apart."""

    chance: float
    better_chance: float

    def sentence(self) -> str:
        both = (
            f"A shot at {self.name(self.played)} {chance_of_hit(self.chance)}, "
            f"and one at {self.name(self.better)} {chance_of_hit(self.better_chance)}"
        )
        plans = self.better_chance <= 1.1 * self.chance
        return both + (" but leaves fewer gaps to search later." if plans else ".")


def chance_of_hit(chance: float) -> str:
    return "is sure to hit" if chance > 1 - 1e-9 else f"has {a_chance(chance)}"


def a_chance(chance: float) -> str:
    """Never 0% for what could happen, nor 100% for what might not."""
    percent = f"{chance:.0%}"
    if 0 < chance < 0.1 or chance > 0.99:
        percent = f"{min(max(chance, 0.001), 0.999):.1%}"
    return f"{'an' if percent.startswith(('8', '11%', '18%')) else 'a'} {percent} chance"
