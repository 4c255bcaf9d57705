"""Why one move of 2048 is better than another. `comparing.py` finds which reasons hold."""

from tilenook.core.advice import Reason
from tilenook.core.text import counted
from tilenook.games.twenty48.board import Cell, Move
from tilenook.games.twenty48.coach import habits
from tilenook.games.twenty48.rules import GOAL

_CORNERS = (0, 0), (0, 3), (3, 0), (3, 3)


class Difference(Reason, frozen=True):
    played: Move
    better: Move

    def sentence(self) -> str:
        harm, benefit = self.harm(), self.benefit()
        return f"{self.played.value.capitalize()} {harm}, while {self.better.value} {benefit}."

    def harm(self) -> str:
        """What the move that was played does."""
        raise NotImplementedError

    def benefit(self) -> str:
        """What the better move does. A hint says this alone."""
        raise NotImplementedError


class MissedWin(Difference, frozen=True):
    habit = habits.WIN

    def harm(self) -> str:
        return "misses the win"

    def benefit(self) -> str:
        return f"makes {GOAL}"


class RiskedLosing(Difference, frozen=True):
    habit = habits.ROOM
    risk: float
    better_risk: float

    def harm(self) -> str:
        return "ends the game" if self.risk == 1 else f"risks losing at once ({self.risk:.0%})"

    def benefit(self) -> str:
        if self.better_risk:
            return f"keeps the risk of losing down to {self.better_risk:.0%}"
        return "is sure to leave you a move"


class LeftCorner(Difference, frozen=True):
    habit = habits.CORNER
    tile: int

    def harm(self) -> str:
        return f"pulls the {self.tile} out of its corner"

    def benefit(self) -> str:
        return "keeps the largest tile in a corner"


class MissedCorner(Difference, frozen=True):
    habit = habits.CORNER
    tile: int

    def harm(self) -> str:
        return "leaves the largest tile out of the corners"

    def benefit(self) -> str:
        return f"puts the {self.tile} in a corner"


class RiskedCorner(Difference, frozen=True):
    """After some new tiles, every move that is left takes the largest tile from its corner."""

    habit = habits.CORNER
    tile: int
    risk: float

    def harm(self) -> str:
        how = "will force" if self.risk == 1 else f"may force (a {self.risk:.0%} risk)"
        return f"{how} the {self.tile} out of its corner on the next move"

    def benefit(self) -> str:
        return "is sure to leave a move that holds the corner"


class ShiftedTile(Difference, frozen=True):
    habit = habits.ORDER
    tile: int
    largest: int

    def harm(self) -> str:
        return f"slides the {self.tile} away from the {self.largest}"

    def benefit(self) -> str:
        return f"keeps the {self.tile} where it is"


class TilesApart(Difference, frozen=True):
    habit = habits.ORDER
    large: int
    small: int

    def harm(self) -> str:
        return f"leaves the {self.large} and the {self.small} apart"

    def benefit(self) -> str:
        return f"has the {self.small} next to the {self.large}"


class MissedMerge(Difference, frozen=True):
    habit = habits.MERGES
    tile: int
    is_parted: bool
    """Whether no two such tiles could merge on the next move."""

    def harm(self) -> str:
        return f"{'misses' if self.is_parted else 'puts off'} a merge of {self.tile}s"

    def benefit(self) -> str:
        return f"merges two {self.tile}s into {_a(2 * self.tile)}"


class NotLinedUp(Difference, frozen=True):
    habit = habits.MERGES
    tile: int

    def harm(self) -> str:
        return f"leaves no two {self.tile}s ready to merge"

    def benefit(self) -> str:
        return f"lines up two {self.tile}s"


class WedgedTile(Difference, frozen=True):
    """A tile lies between two that are at least four times as large, or beside only larger ones."""

    habit = habits.WEDGED
    tile: int
    cell: Cell
    neighbours: tuple[int, ...]

    def harm(self) -> str:
        one, other, *more = self.neighbours
        if more or self.cell in _CORNERS:
            return f"leaves {self._which} with only larger tiles beside it"
        both = f"two {one}s" if one == other else f"{_a(one)} and {_a(other)}"
        return f"leaves {self._which} between {both}"

    def benefit(self) -> str:
        return f"avoids shutting in {self._which}"

    def sentence(self) -> str:
        return f"{self.played.value.capitalize()} {self.harm()}, which {self.better.value} avoids."

    @property
    def _which(self) -> str:
        return f"{_a(self.tile)} in row {self.cell[0] + 1}, column {self.cell[1] + 1}"


class SmallBesideLargest(Difference, frozen=True):
    """The largest tile that touches the largest of all, after each move."""

    habit = habits.ORDER
    largest: int
    beside: int
    better_beside: int

    def harm(self) -> str:
        what = f"nothing larger than {_a(self.beside)}" if self.beside else "no tile"
        return f"leaves {what} next to the {self.largest}"

    def benefit(self) -> str:
        return f"has {_a(self.better_beside)} next to the {self.largest}"


class FewerMerges(Difference, frozen=True):
    """How many merges the best next move could make."""

    habit = habits.MERGES
    ready: int
    better_ready: int

    def harm(self) -> str:
        return f"leaves {counted(self.ready, 'merge') if self.ready else 'no merge'} ready"

    def benefit(self) -> str:
        return f"sets up {counted(self.better_ready, 'merge')} for the next move"


class FurtherFromCorner(Difference, frozen=True):
    habit = habits.CORNER
    tile: int
    steps: int
    better_steps: int

    def harm(self) -> str:
        return f"leaves {counted(self.steps, 'step')} between the {self.tile} and a corner"

    def benefit(self) -> str:
        return f"has the {self.tile} nearer to a corner"


class FurtherApart(Difference, frozen=True):
    """A tile and the nearest one that is as large or twice as large, which it must join."""

    habit = habits.ORDER
    tile: int
    partner: int
    steps: int
    better_steps: int

    def harm(self) -> str:
        return f"leaves {self.steps} steps between {self._both}"

    def benefit(self) -> str:
        return f"has {self._both} {'side by side' if self.better_steps == 1 else 'closer together'}"

    @property
    def _both(self) -> str:
        if self.tile == self.partner:
            return f"the {self.tile}s"
        return f"the {self.tile} and the {self.partner}"


class LessRoom(Difference, frozen=True):
    habit = habits.ROOM
    free: int
    better_free: int

    def harm(self) -> str:
        return f"leaves {counted(self.free, 'free cell')}"

    def benefit(self) -> str:
        return f"leaves {self.better_free} cells free"


class TwoOutcomes(Difference, frozen=True):
    """Nothing on the board tells the two apart, so these are the final scores to be expected."""

    score: int
    better_score: int

    def harm(self) -> str:
        return f"leads on average to a final score of {self.score:,}"

    def benefit(self) -> str:
        return f"leads to {self.better_score:,}"


def _a(tile: int) -> str:
    return f"an {tile}" if str(tile).startswith("8") else f"a {tile}"
