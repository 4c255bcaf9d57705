"""What hints and praise say, and what moves and turns are called."""

from tilenook.core.language import _
from tilenook.core.remarks import Remark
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


class ShootHere(Remark, frozen=True):
    rules: str
    cells: tuple[Cell, ...]
    chance: float
    likeliest: float
    """The highest chance that any cell has."""

    def sentence(self) -> str:
        chance, is_sure = format_percent(self.chance), self.chance > SURE
        if self.cells[1:] and is_sure:
            told = _("Shoot at {cells}: each is sure to hit.")
        elif self.cells[1:]:
            told = _("Shoot at {cells}: on average, the chance of a hit is {chance}.")
        elif is_sure:
            told = _("Shoot at {cells}: it is sure to hit.")
        elif chance == format_percent(self.likeliest):
            told = _("Shoot at {cells}: the chance of a hit is {chance}.")
        else:
            told = _(
                "Shoot at {cells}: the chance of a hit is {chance}, and it leaves less to search "
                "than the likeliest cell would."
            )
        cells = listed((name_cell(cell, self.rules) for cell in self.cells), "and")
        return told.format(cells=cells, chance=chance)


class WellAimed(Remark, frozen=True):
    rules: str
    cells: tuple[Cell, ...]
    chance: float

    def sentence(self) -> str:
        told = _(
            "The coach found nothing better than {cells}, where the chance of a hit is {chance}."
        )
        cells = listed((name_cell(cell, self.rules) for cell in self.cells), "and")
        return told.format(cells=cells, chance=format_percent(self.chance))


def format_chance(cell: str, chance: float) -> str:
    if chance > SURE:
        return _("A shot at {cell} is sure to hit.").format(cell=cell)
    told = _("The chance of a hit at {cell} is {chance}.")
    return told.format(cell=cell, chance=format_percent(chance))


def format_percent(chance: float) -> str:
    """Never 0% for what could happen, nor 100% for what might not."""
    if 0 < chance < 0.1 or chance > 0.99:
        return f"{min(max(chance, 0.001), 0.999):.1%}"
    return f"{chance:.0%}"
