"""Why one move of 2048 is better than another. `comparing.py` finds which reasons hold."""

from typing import ClassVar

from msgspec.structs import asdict

from tilenook.core.advice import Reason
from tilenook.core.language import N_, _, ngettext
from tilenook.core.remarks import Phrase, read_phrase, say
from tilenook.core.text import sentence_case, sentences
from tilenook.games.twenty48.board import Cell, Move
from tilenook.games.twenty48.coach import habits
from tilenook.games.twenty48.text import name_move

_TILE_FIELDS = "tile", "partner", "large", "small", "largest", "better_beside"


class Difference(Reason, frozen=True):
    played: Move
    better: Move
    harm: ClassVar[str]
    """What the move that was played does."""
    benefit: ClassVar[str]
    """What the better move does."""

    def sentence(self) -> str:
        return sentences(self._worded(self._harm()), self.in_favour())

    def in_favour(self) -> str:
        return self._worded(self._benefit())

    def tiles(self) -> list[int]:
        """Those that it speaks of."""
        return [value for name, value in asdict(self).items() if name in _TILE_FIELDS]

    def _harm(self) -> str:
        return _(self.harm)

    def _benefit(self) -> str:
        return _(self.benefit)

    def _worded(self, message: str) -> str:
        played, better = name_move(self.played), name_move(self.better)
        return sentence_case(self.fill(message, played=played, better=better))


class MissedWin(Difference, frozen=True):
    habit = habits.WIN
    harm, benefit = N_("{played} misses the win."), N_("{better} makes 2048.")


class RiskedLosing(Difference, frozen=True):
    habit = habits.ROOM
    harm = N_("{played} risks losing at once ({risk:.0%}).")
    benefit = N_("{better} keeps the risk of losing down to {better_risk:.0%}.")
    risk: float
    better_risk: float

    def _harm(self) -> str:
        return _("{played} ends the game.") if self.risk == 1 else _(self.harm)

    def _benefit(self) -> str:
        return _(self.benefit) if self.better_risk else _("{better} is sure to leave you a move.")


class LeftCorner(Difference, frozen=True):
    habit = habits.CORNER
    harm = N_("{played} pulls the {tile} out of its corner.")
    benefit = N_("{better} keeps the largest tile in a corner.")
    tile: int


class MissedCorner(Difference, frozen=True):
    habit = habits.CORNER
    harm = N_("{played} leaves the largest tile out of the corners.")
    benefit = N_("{better} puts the {tile} in a corner.")
    tile: int


class RiskedCorner(Difference, frozen=True):
    """After some new tiles, every move that is left takes the largest tile from its corner."""

    habit = habits.CORNER
    benefit = N_("{better} is sure to leave a move that holds the corner.")
    tile: int
    risk: float

    def _harm(self) -> str:
        if self.risk == 1:
            return _("{played} will force the {tile} out of its corner on the next move.")
        return _("{played} may force the {tile} out of its corner on the next move ({risk:.0%}).")


class ShiftedTile(Difference, frozen=True):
    habit = habits.ORDER
    harm = N_("{played} slides the {tile} away from the {largest}.")
    benefit = N_("{better} keeps the {tile} where it is.")
    tile: int
    largest: int


class TilesApart(Difference, frozen=True):
    habit = habits.ORDER
    harm = N_("{played} leaves the {large} and the {small} apart.")
    benefit = N_("{better} has the {small} next to the {large}.")
    large: int
    small: int


class MissedMerge(Difference, frozen=True):
    habit = habits.MERGES
    harm, benefit = N_("{played} puts off a merge of {tile}s."), N_("{better} merges two {tile}s.")
    tile: int
    is_parted: bool
    """Whether no two such tiles could merge on the next move."""

    def _harm(self) -> str:
        return _("{played} misses a merge of {tile}s.") if self.is_parted else _(self.harm)


class NotLinedUp(Difference, frozen=True):
    habit = habits.MERGES
    harm = N_("{played} leaves no two {tile}s ready to merge.")
    benefit = N_("{better} lines up two {tile}s.")
    tile: int


class WedgedTile(Difference, frozen=True):
    """A tile lies between two that are at least four times as large, or beside only larger ones."""

    habit = habits.WEDGED
    tile: int
    cell: Cell
    neighbours: tuple[int, ...]
    size: int = 4

    @property
    def is_between(self) -> bool:
        return len(self.neighbours) == 2 and not {*self.cell} <= {0, self.size - 1}

    def sentence(self) -> str:
        if not self.is_between:
            told = _(
                "{played} leaves the {tile} in row {row}, column {column} with only larger tiles "
                "beside it, which {better} avoids."
            )
        elif self.neighbours[0] == self.neighbours[1]:
            told = _(
                "{played} leaves the {tile} in row {row}, column {column} between two "
                "{neighbours[0]}s, which {better} avoids."
            )
        else:
            told = _(
                "{played} leaves the {tile} in row {row}, column {column} between the "
                "{neighbours[0]} and the {neighbours[1]}, which {better} avoids."
            )
        return self._worded(told)

    def in_favour(self) -> str:
        return self.sentence()

    def lasting(self, turns: int) -> str:
        return ngettext(
            "You shut a small tile in beside the {large} on {n:,} turn.",
            "You shut a small tile in beside the {large} on {n:,} turns.",
            turns,
        ).format(n=turns, large=max(self.neighbours))

    def fill(self, message: str, **more: object) -> str:
        return super().fill(message, row=self.cell[0] + 1, column=self.cell[1] + 1, **more)


class SmallBesideLargest(Difference, frozen=True):
    """The largest tile that touches the largest of all, after each move."""

    habit = habits.ORDER
    harm = N_("{played} leaves nothing larger than {beside} next to the {largest}.")
    benefit = N_("{better} has the {better_beside} next to the {largest}.")
    largest: int
    beside: int
    better_beside: int

    def _harm(self) -> str:
        return _(self.harm) if self.beside else _("{played} leaves no tile next to the {largest}.")


class FewerMerges(Difference, frozen=True):
    """How many merges the best next move could make."""

    habit = habits.MERGES
    ready: int
    better_ready: int

    def _harm(self) -> str:
        if not self.ready:
            return _("{played} leaves no merge ready.")
        return ngettext(
            "{played} leaves {ready} merge ready.",
            "{played} leaves {ready} merges ready.",
            self.ready,
        )

    def _benefit(self) -> str:
        return ngettext(
            "{better} sets up {better_ready} merge for the next move.",
            "{better} sets up {better_ready} merges for the next move.",
            self.better_ready,
        )


class FurtherFromCorner(Difference, frozen=True):
    habit = habits.CORNER
    harm = N_("{played} leaves the {tile} far from a corner.")
    benefit = N_("{better} has the {tile} nearer to a corner.")
    tile: int
    steps: int
    better_steps: int


class FurtherApart(Difference, frozen=True):
    """A tile and the nearest one that is as large or twice as large, which it must join."""

    habit = habits.ORDER
    tile: int
    partner: int
    steps: int
    better_steps: int

    def _harm(self) -> str:
        if self.tile == self.partner:
            return _("{played} leaves the {tile}s apart.")
        return _("{played} leaves the {tile} and the {partner} apart.")

    def _benefit(self) -> str:
        if self.tile == self.partner:
            return _("{better} has the {tile}s closer together.")
        return _("{better} has the {tile} and the {partner} closer together.")


class LessRoom(Difference, frozen=True):
    habit = habits.ROOM
    free: int
    better_free: int

    def _harm(self) -> str:
        return ngettext(
            "{played} leaves {free} free cell.", "{played} leaves {free} free cells.", self.free
        )

    def _benefit(self) -> str:
        return ngettext(
            "{better} leaves {better_free} cell free.",
            "{better} leaves {better_free} cells free.",
            self.better_free,
        )

    def in_favour(self) -> str:
        return self._worded(_("{better} frees more cells than {played}."))


class NothingPlain(Difference, frozen=True):
    """Nothing on the board tells the two apart."""

    def sentence(self) -> str:
        told = _("{played} has no plain flaw, but {better} leaves you better moves later on.")
        return self._worded(told)


class TradeOff(Difference, frozen=True):
    """The move had a merit too, so it is no sign of a habit."""

    why: Phrase
    merit: Phrase = ""

    def sentence(self) -> str:
        if not isinstance(merit := read_phrase(self.merit), Difference):
            return say(self.why)
        return sentences(merit.in_favour(), _("But something else matters more."), say(self.why))
