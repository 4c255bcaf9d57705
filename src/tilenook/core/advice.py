"""What a game's coach says of a move. Each game's `coach/` folder makes these values."""

from typing import ClassVar, NamedTuple, TypeAlias

from msgspec import Struct, field

from tilenook.core.language import _
from tilenook.core.remarks import Phrase, Remark, say
from tilenook.core.words import Anagrams

Fact: TypeAlias = str | int | float | bool | None

INACCURACY, MISTAKE, BLUNDER = 5.0, 10.0, 15.0
"""The cost at which each grade begins."""


class Habit(NamedTuple):
    """A kind of fault. A review's lessons are the habits that cost a player most.

    Its texts are marked with `N_`.
    """

    code: str
    """Stored, and printed in JSON, so it never changes."""
    title: str
    """What to get better at, for a menu."""
    fault: str
    """What the player did, as a sentence."""
    remedy: str
    nudge: str
    """What to look at, in a position that is tried again."""


class Reason(Remark, frozen=True):
    """Why a move was worse than another. Its fields are claims that the position bears out."""

    habit: ClassVar[Habit | None] = None

    def oversight_key(self) -> str:
        """What was missed, if the reason names it. It stands in for `Appraisal.oversight`."""
        return ""

    def lasting(self, turns: int) -> str:
        """What to say if the same chance was missed on so many turns, where it can be named."""
        return ""


class Candidate(Struct, frozen=True, omit_defaults=True):
    """One of the best moves in a position."""

    move: str
    value: float
    facts: dict[str, Fact] = {}
    """What else its game tells of it, by the keys that `--json` prints."""
    called: Phrase = field(default="", name="name")
    """What a person calls it, if that is not its notation."""
    remark: Phrase = field(default="", name="note")
    """What there is to learn from it, if that is not the "definition" among its facts."""

    @property
    def name(self) -> str:
        return say(self.called or self.move)

    @property
    def note(self) -> str:
        if self.remark or self.facts.get("everyday") or not self.facts.get("definition"):
            return say(self.remark)
        told = _("{word} means: {meaning}.")
        return told.format(word=self.facts["word"], meaning=self.facts["definition"])


class Comparison(Struct, frozen=True):
    """The best moves of a position, with those that a player has tried among them."""

    candidates: tuple[Candidate, ...]
    """Best first."""
    places: tuple[int | None, ...]
    """Each one's place among all the moves, from 1, where that is known."""
    tried: tuple[int, ...]
    """Where each tried move is among the candidates."""
    moves: int
    """How many legal moves there are."""
    caveat: str = ""
    """What the values mean here, if that is not the usual. It is marked with `N_`."""
    margins: tuple[float, ...] = ()
    """After a simulation, how far out each one's distance from the best may be."""

    @property
    def remark(self) -> str:
        return _(self.caveat)


class Praise(Struct, frozen=True):
    merit: float
    """A player's best moment is their move of most merit."""
    said: Phrase = field(name="sentence")

    @property
    def sentence(self) -> str:
        return say(self.said)


class Card(Struct, frozen=True, tag=True, omit_defaults=True):
    """Something to learn by heart, such as a word."""

    deck: str
    subject: str
    """What it teaches, in a word."""
    front: Phrase = field(name="question")
    right: tuple[str, ...] = field(name="answers")
    """Any of these is right."""
    back: Phrase = field(name="explanation")
    offered: tuple[str, ...] = field(default=(), name="choices")
    """The answers to choose from, marked with `N_`. If there are none, the answer is typed."""

    @property
    def question(self) -> str:
        return say(self.front)

    @property
    def explanation(self) -> str:
        return say(self.back)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(_, self.offered))

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(map(_, self.right)) if self.offered else self.right


AnyCard: TypeAlias = Card | Anagrams


class Appraisal(Struct, frozen=True):
    """A move, judged from what its player could see."""

    best: str | None
    """None if the move was forced or cannot be judged."""
    loss: float
    """What the move gave up, in the unit that `--json` has always had for its game."""
    cost: float
    """The loss beyond the search's noise, on the scale that all games share: 5 is an inaccuracy,
    10 a mistake and 15 a blunder."""
    reason: Reason | None
    """Give it for a small cost too, since small losses with one cause add up to a lesson."""
    evaluation: float
    """How well the mover stands afterwards, for the graph."""
    luck: float
    """What chance then gave, less what it gives on average."""
    shown_loss: float | None = None
    """The loss as a player is told it, if that is in another unit."""
    candidates: tuple[Candidate, ...] = ()
    """Best first. The move that was played is among them."""
    account: Phrase = ""
    """How the loss comes about, in terms that a beginner can feel and that agree with the table."""
    other_reasons: tuple[Reason, ...] = ()
    """Those that hold too. One is given instead if its habit explains more of the player's game."""
    expert: Candidate | None = None
    """The best move of all, where the player is held to less."""
    oversight: str = ""
    """A player's faults that have the same text here are one finding. Where repeats add up, so
    are small losses that come to a fault together."""
    praise: Praise | None = None
    cards: tuple[AnyCard, ...] = ()
    heat: bytes = b""
    """What the game's board and pictures may draw under the move."""


MAX_CANDIDATES = 5
