"""What the modules that a game's parts load must have."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from tilenook.core.advice import Comparison
from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.insight import Insight
from tilenook.core.rules import AnyRules, Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilenook.drawing.svg import Figure, Mark

Rules = TypeVar("Rules", bound=AnyRules)
Seen = TypeVar("Seen", contravariant=True)
Made = TypeVar("Made", covariant=True)
Played = TypeVar("Played", contravariant=True)
Drawn = TypeVar("Drawn", bound=AnyRules, contravariant=True)


class Encoding(Protocol[Seen, Made]):
    """A game for learning agents. `chosen` is the actions so far of an unfinished move."""

    @property
    def actions(self) -> int: ...

    @property
    def bounds(self) -> Any:
        """The lowest and highest observation, or a dict of such pairs."""

    def observe(self, view: Seen, chosen: tuple[int, ...]) -> Any: ...

    def mask(self, view: Seen, chosen: tuple[int, ...]) -> "NDArray[np.int8]": ...

    def move(self, view: Seen, chosen: tuple[int, ...]) -> Made | None: ...


class Pictures(Protocol[Drawn, Seen, Move]):
    """What a game's picture.py has."""

    def figures(
        self, rules: Drawn, view: Seen, names: Sequence[str], marks: "Sequence[Mark[Move]]"
    ) -> "Iterable[Figure]":
        """The position in SVG, with these moves drawn on it."""

    def squares(self, rules: Drawn, view: Seen) -> list[list[tuple[str, str]]]:
        """The board's rows, with a label and a colour for each cell."""


class BrowserBoard(Protocol[Drawn, Seen, Played]):
    """What a game's web/data.py has. All that it returns goes, as JSON, to its web/board.js."""

    def position(
        self, rules: Drawn, view: Seen, names: Sequence[str], before: Seen | None
    ) -> object:
        """`before` is what the page showed last. The key "news" tells the last move in words."""

    def mark(self, rules: Drawn, view: Seen, move: Played, heat: bytes) -> object:
        """A move, to be drawn on the position."""

    def hint(self, rules: Drawn, view: Seen, hint: Hint) -> object: ...

    def answer(self, rules: Drawn, view: Seen, question: object, dice: Dice) -> object:
        """What the board asks while a move is being made, such as its score."""


class Analyst(Protocol[Rules]):
    """What a game's analysis.py has. Its states are those of the rules, with every secret."""

    def board_rules(self, rules: Rules) -> Rules:
        """A record's rules without what only a contest needs, such as a clock."""

    def board_state(self, state: Any) -> Any:
        """A record's state, for those rules."""

    def read_state(self, text: str, rules: Rules | None) -> tuple[Rules, Any]:
        """A position, or with no text the start. It has these rules, unless it names its own."""

    def write_state(self, rules: Rules, state: Any, word_list: str = "") -> str:
        """With a `word_list`, the text names that in place of the rules' own."""

    def word_lists(self, rules: Rules) -> list[str]:
        """Those that can be chosen, the one in use first."""

    def hands(self, rules: Rules, state: Any) -> list[str]:
        """What each seat holds, as a person would type it."""

    def with_hands(self, rules: Rules, state: Any, hands: Sequence[str]) -> Any: ...

    def with_scores(self, state: Any, scores: Sequence[int]) -> Any: ...

    def with_pieces(self, rules: Rules, state: Any, text: str) -> Any:
        """With pieces put on the board or taken off it, whatever the rules of play say."""


class AnalysingEngine(Protocol[Seen, Played]):
    """What the engine of a game with an analysis board adds. `effort` multiplies the search."""

    def compare(self, view: Seen, tried: Sequence[Played], effort: int) -> Comparison: ...

    def explain(self, view: Seen, move: Played, effort: int) -> Insight: ...
