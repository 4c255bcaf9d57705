"""What an engine is asked. Bots, hints and reviews are all made from these answers."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from tilenook.core.advice import Appraisal
from tilenook.core.chance import Dice
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import Move, Outcome

Seen = TypeVar("Seen", contravariant=True)

Progress: TypeAlias = Callable[[str, float], None]
"""Told what slow work is going on, marked with `N_`, and what share of it is done.

It may raise, to cancel the work.
"""
PREPARING = N_("Preparing the engine (slow only the first time)")
"""The activity of compiling."""


def no_progress(activity: str, share: float) -> None:
    """The Progress for when nobody is watching."""


class Budget(Struct, frozen=True):
    """How hard to think; by default, the engine's usual effort. Nodes repeat, seconds do not.

    `nodes=0` asks for no search: every legal move that changes the board, by its static value.
    """

    nodes: int | None = None
    seconds: float | None = None
    exchanges: bool = False
    """With no search, whether to list the moves that change only a rack too."""


USUAL = Budget()


class Rated(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    move: str
    score: int
    """The points that it makes now."""
    value: float
    win: float | None = None
    """In Scrabble, the mover's chance of winning after it, from 0 to 1."""
    leave: str | None = None
    """In Scrabble, the tiles that it keeps, as a view's rack has them."""
    squares: tuple[tuple[int, int], ...] = ()
    """The row and column, from 0, of each tile that it lays or cell that it shoots at."""
    next_1024: float | None = None
    """In 2048, if it is solved: perfect play then makes another 1024 at least so often."""


class Ranking(Struct, frozen=True):
    moves: tuple[Rated, ...]
    """Best first."""
    exact: bool = False


class Hint(Struct, frozen=True):
    """It is given in steps: the idea, the place, and then the move with its reason."""

    move: str
    said: Phrase
    ranking: Ranking
    idea: Phrase = ""
    """What to look for. Neither this nor the place gives the move away, and either may be empty."""
    place: Phrase = ""
    cells: tuple[tuple[int, int], ...] = ()
    """The row and column of each cell that the board points at while the place is told."""

    @property
    def advice(self) -> str:
        return say(self.said)

    @property
    def steps(self) -> tuple[Phrase, ...]:
        return *filter(None, (self.idea, self.place)), self.said


class Playout(Struct, frozen=True):
    outcome: Outcome
    moves: tuple[int, ...]
    """How many each seat made."""


class Engine(Protocol[Seen, Move]):
    """Built from a game and a Progress. It sees only views, and answers alike when asked again."""

    def warm_up(self) -> None:
        """Load tables and compile, so that the first answer is as quick as the rest."""

    def rank(self, view: Seen, budget: Budget = USUAL) -> Ranking: ...

    def hint(self, view: Seen, level: str = "", seed: int = 0) -> Hint:
        """`level` is one of the spec's `levels`, if it has any. `seed` is that of the seat's dice,
        for advice that an opponent must not be able to foresee."""

    def choose(
        self, view: Seen, bot: str, dice: Dice, budget: Budget = USUAL, *, avoid_slurs: bool = False
    ) -> Move:
        """A built-in bot's move. A bot that faces a person is told to `avoid_slurs`."""

    def level_for(self, views: Sequence[Seen], asked: str) -> str:
        """The kind of player to judge a game for, given its positions and any level asked for."""

    def appraise(
        self, before: Seen, move: Move, after: Seen | None = None, level: str = ""
    ) -> Appraisal:
        """Judge a move. It is graded on what its player saw before it, and on nothing later."""

    def play_game(self, seed: int, bots: Sequence[str], budget: Budget = USUAL) -> Playout | None:
        """The game that these bots would play in a Match with this seed, played in kernels.

        None if there is no such short cut for them.
        """


AnyEngine: TypeAlias = Engine[Any, Any]
