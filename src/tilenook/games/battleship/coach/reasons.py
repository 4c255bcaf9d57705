"""Why one shot is better than another. `comparing.py` finds which reason holds."""

from tilenook.core.advice import Reason
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import listed, sentences
from tilenook.games.battleship.coach import habits
from tilenook.games.battleship.coach.remarks import SURE, format_chance, format_percent
from tilenook.games.battleship.notation import name_cell
from tilenook.games.battleship.pieces import SHIPS, Cell


class ShotDifference(Reason, frozen=True):
    rules: str
    played: Cell
    better: Cell

    def name(self, cell: Cell) -> str:
        return name_cell(cell, self.rules)

    def fill(self, message: str, **more: object) -> str:
        played, better = self.name(self.played), self.name(self.better)
        return super().fill(message, played=played, better=better, **more)


class CannotFit(ShotDifference, frozen=True):
    habit = habits.FIT
    kinds: str
    """Those that are afloat."""

    def sentence(self) -> str:
        if (smallest := min(self.kinds)) == "1":
            told = _("Ships may not touch, so none can lie on {played}.")
        elif smallest not in SHIPS:
            told = _("No piece that is left ({kinds}) can fit over {played}.")
        elif len(self.kinds) == 1:
            told = _("The last ship is {length} cells long, and cannot fit through {played}.")
        else:
            told = _(
                "The smallest ship that is left is {length} cells long, and cannot fit through "
                "{played}."
            )
        return self.fill(told, length=smallest, kinds=listed(dict.fromkeys(self.kinds)))


class RuledOut(ShotDifference, frozen=True):
    """A piece would fit there alone, but not with all that the other shots have shown."""

    habit = habits.FIT
    message = N_("No fleet that agrees with your hits and misses has a ship on {played}.")


class LeftWounded(ShotDifference, frozen=True):
    habit = habits.FINISH
    hit: Cell
    chance: float

    def sentence(self) -> str:
        told = _(
            "It turns away from the ship that you hit at {hit}, where {better} has odds of "
            "{chance}."
        )
        if self.chance > SURE:
            told = _(
                "It turns away from the ship that you hit at {hit}, where {better} is sure to hit."
            )
        return self.fill(told, hit=self.name(self.hit), chance=format_percent(self.chance))


class OffLine(ShotDifference, frozen=True):
    habit = habits.FOLLOW
    hits: tuple[Cell, ...]

    def sentence(self) -> str:
        told = _(
            "Your hits at {hits} are in a line. {better} carries it on, and {played} is off it."
        )
        return self.fill(told, hits=listed(map(self.name, self.hits), "and"))


class Counted(ShotDifference, frozen=True):
    """In how many ways a piece that is left could lie over each cell."""

    ways: int
    better_ways: int

    def fill(self, message: str, **more: object) -> str:
        ways = ngettext("{n:,} way", "{n:,} ways", self.ways).format(n=self.ways)
        return super().fill(message, ways=ways, **more)


class WrongSide(Counted, frozen=True):
    habit = habits.FOLLOW
    hit: Cell

    def sentence(self) -> str:
        if self.ways:
            told = _(
                "The ship that you hit at {hit} could lie over {played} in {ways}, and over "
                "{better} in {better_ways}."
            )
        else:
            told = _("The ship that you hit at {hit} could reach {better}, but not {played}.")
        return self.fill(told, hit=self.name(self.hit))


class OffPattern(Counted, frozen=True):
    habit = habits.PATTERN
    miss: Cell
    smallest: int
    """The length of the shortest straight ship that is left, or 0 for shapes."""

    def sentence(self) -> str:
        if self.smallest:
            told = _(
                "The smallest ship that is left is {smallest} cells long, so {played} is "
                "needlessly near your miss at {miss}. A shot at {better} leaves a gap."
            )
        else:
            told = _(
                "The shot at {played} is needlessly near your miss at {miss}: the pieces that are "
                "left could lie over {played} in {ways}, and over {better} in {better_ways}."
            )
        return self.fill(told, miss=self.name(self.miss))


class FewWays(Counted, frozen=True):
    habit = habits.OPEN_WATER
    message = N_(
        "The ships that are left could lie over {played} in {ways}, and over {better} in "
        "{better_ways}."
    )


class TwoChances(ShotDifference, frozen=True):
    """No simple count tells the two apart."""

    chance: float
    better_chance: float

    def sentence(self) -> str:
        plans = self.better_chance <= 1.1 * self.chance
        return sentences(
            format_chance(self.name(self.played), self.chance),
            format_chance(self.name(self.better), self.better_chance),
            _("The second leaves fewer gaps to search later.") if plans else "",
        )
