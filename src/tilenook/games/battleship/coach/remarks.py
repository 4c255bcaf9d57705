"""What hints and praise say, and what moves and turns are called."""

from tilenook.core.language import _, format_number, ngettext
from tilenook.core.remarks import Phrase, Remark, say
from tilenook.core.text import listed, sentences
from tilenook.games.battleship.notation import name_cell
from tilenook.games.battleship.pieces import DOWN, SHIPS, Cell, Piece, title

SURE = 1 - 1e-9


class Target(Remark, frozen=True):
    """A cell under course rules. Under classic rules its notation is its name."""

    cell: Cell

    def sentence(self) -> str:
        return name_cell(self.cell, "course")


class Shots(Remark, frozen=True):
    """A turn, by the numbers of its player's shots."""

    first: int
    last: int

    def sentence(self) -> str:
        is_one = self.first == self.last
        return self.fill(_("shot {first:,}") if is_one else _("shots {first:,} to {last:,}"))


class PlaceHere(Remark, frozen=True):
    rules: str
    piece: Piece

    def sentence(self) -> str:
        kind, cell, angle = self.piece
        if kind not in SHIPS:
            told = _("Try a fleet with the {ship} at {cell}, turned by {angle}.")
        elif angle == DOWN:
            told = _("Try a fleet with the {ship} at {cell}, down.")
        else:
            told = _("Try a fleet with the {ship} at {cell}, across.")
        return sentences(
            told.format(ship=title(kind), cell=name_cell(cell, self.rules), angle=angle),
            _(
                "Good hunters come to the edges last, but a fleet that only hugs them is easy to "
                "guess."
            ),
        )


class SearchFor(Remark, frozen=True):
    """A hint's idea, when no ship is waiting to be sunk."""

    smallest: int
    """The length of the shortest straight ship that is left, or 0 for shapes."""

    def sentence(self) -> str:
        told = _("Search where the most pieces could still lie, well clear of your misses.")
        if self.smallest > 1:
            told = _(
                "The smallest ship that is left is {smallest} cells long. Search where it has most "
                "room, across and down."
            )
        return self.fill(told)


class _OnMap(Remark, frozen=True):
    rules: str

    def names(self, *cells: Cell) -> str:
        return listed((name_cell(cell, self.rules) for cell in cells), "and")


class LookWithin(_OnMap, frozen=True):
    first: Cell
    last: Cell

    def sentence(self) -> str:
        told = _("Look in the part of the map from {first} to {last}.")
        return told.format(first=self.names(self.first), last=self.names(self.last))


class LookAround(_OnMap, frozen=True):
    hit: Cell

    def sentence(self) -> str:
        told = _("Look around your hit at {hit}. On which side has the ship most room?")
        return told.format(hit=self.names(self.hit))


class LookAlong(_OnMap, frozen=True):
    hits: tuple[Cell, ...]

    def sentence(self) -> str:
        told = _("Look at the ends of your hits from {first} to {last}.")
        return told.format(first=self.names(self.hits[0]), last=self.names(self.hits[-1]))


class CarriesOn(_OnMap, frozen=True):
    cell: Cell

    def sentence(self) -> str:
        return _("Your line of hits leads to {cell}.").format(cell=self.names(self.cell))


class ManyWays(_OnMap, frozen=True):
    cell: Cell
    ways: int
    hit: Cell | None = None

    def sentence(self) -> str:
        if self.hit:
            told = ngettext(
                "The ship that you hit at {hit} could lie over {cell} in {n:,} way.",
                "The ship that you hit at {hit} could lie over {cell} in {n:,} ways.",
                self.ways,
            )
        else:
            told = ngettext(
                "A ship that is left could lie over {cell} in {n:,} way.",
                "The ships that are left could lie over {cell} in {n:,} ways.",
                self.ways,
            )
        hit = self.names(self.hit or self.cell)
        return told.format(n=self.ways, cell=self.names(self.cell), hit=hit)


class ShootHere(_OnMap, frozen=True):
    cells: tuple[Cell, ...]
    chance: float
    likeliest: float
    """The highest chance that any cell has."""
    why: Phrase
    usual: float
    """In a search, the mean chance of the untried cells."""

    def sentence(self) -> str:
        chance, usual = format_percent(self.chance), format_percent(self.usual)
        if self.chance > SURE:
            odds = _("Each is sure to hit.") if self.cells[1:] else _("It is sure to hit.")
        elif self.cells[1:]:
            odds = _("On average, the chance of a hit is {chance}.")
        elif self.chance < self.likeliest and chance != format_percent(self.likeliest):
            odds = _(
                "The chance of a hit is {chance}, and it leaves less to search than the likeliest "
                "cell would."
            )
        elif self.usual and usual != chance:
            odds = _("The chance of a hit is {chance}, against {usual} for an average cell.")
        else:
            odds = _("The chance of a hit is {chance}.")
        told = _("Shoot at {cells}.").format(cells=self.names(*self.cells))
        return sentences(told, say(self.why), odds.format(chance=chance, usual=usual))


class WellAimed(_OnMap, frozen=True):
    cells: tuple[Cell, ...]
    chance: float
    usual: float
    """The mean chance of the cells that a player would think of."""

    def sentence(self) -> str:
        told = _(
            "You picked {cells}, where the chance of a hit was {chance}. The other cells that you "
            "might have tried had {usual} on average."
        )
        chance, usual = format_percent(self.chance), format_percent(self.usual)
        return told.format(cells=self.names(*self.cells), chance=chance, usual=usual)


def format_chance(cell: str, chance: float) -> str:
    if chance > SURE:
        return _("A shot at {cell} is sure to hit.").format(cell=cell)
    told = _("The chance of a hit at {cell} is {chance}.")
    return told.format(cell=cell, chance=format_percent(chance))


def format_percent(chance: float) -> str:
    """Never 0% for what could happen, nor 100% for what might not."""
    if 0 < chance < 0.1 or chance > 0.99:
        return format_number(min(max(chance, 0.001), 0.999), ".1%")
    return f"{chance:.0%}"
