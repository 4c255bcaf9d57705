"""The part of a `GameSpec` that reviews, lessons and practice use."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple

from tilenook.core.advice import Card, Habit
from tilenook.core.engine import AnyEngine
from tilenook.core.language import N_, _
from tilenook.core.record import Header
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import Move, Step, View
from tilenook.core.text import format_points
from tilenook.game_modules import Rules

if TYPE_CHECKING:
    from tilenook.core.teaching import Problem, Teacher


class Column(NamedTuple):
    """A column in the list of a position's best moves."""

    heading: str
    fact: str
    """A key of a candidate's facts, or "value"."""
    format: str = "{}"
    brief: str = ""
    """The figure where there is no heading above it: "score {cell}"."""

    @property
    def is_long(self) -> bool:
        """Whether it is left out where there is little room."""
        return not self.brief


class Units(NamedTuple):
    """How a review words an engine's figures. Its texts are marked with `N_`."""

    loss: Callable[[float], str] = lambda points: format_points(max(round(points), 1))
    luck: str = ""
    """Its pattern, if it is not in points."""
    evaluation: str = N_("Chance of winning, %")
    max_evaluation: float | None = 100
    columns: tuple[Column, ...] = (Column(N_("Value"), "value", "{:,.1f}", N_("value {cell}")),)
    adds_up: bool = True
    """Whether a sum of losses means anything to a player."""
    has_accuracy: bool = True
    """False if too few moves are graded for one to be worth showing."""
    repeats_add_up: bool = False
    """Whether an oversight costs more at each turn, or is one chance that is missed again."""
    json_key: str = ""
    """Where `--json` gives the loss that is shown, if that is not `loss`."""
    key: str = ""
    """What the columns mean, in a sentence or two."""
    accuracy_scale: float = 12
    """The mean cost at which accuracy has fallen to 37."""


def format_turn(turn: Phrase, number: int) -> str:
    return say(turn) or _("move {number:,}").format(number=number)


class CoachPart(Generic[Rules, View, Move]):
    """What reviews and practice need, beyond the engine's judgement."""

    habits: tuple[Habit, ...] = ()
    """In the order in which a newcomer should learn them."""
    teacher: "Callable[[], Teacher] | None" = None
    """Loads the lessons. A game without them is not offered in Learn."""
    next_step = N_("Play as you did in this game, and see whether you can keep it up.")
    """What a player in whom no habit was found can do next time."""
    levels: tuple[str, ...] = ()
    """The levels of advice that a player may choose from, the gentlest first."""
    moves_between_judgings = 40
    """Moves are judged during play, for the review. Each time costs a replay of the game."""
    decks: dict[str, str] = {}
    """The title of each deck of cards, by its code."""
    standard_decks: tuple[str, ...] = ()
    """Those that have `standard_cards`."""
    turns_are_moves = True
    """Whether `name_turn` counts all the game's moves, and not a player's own."""

    def units(self, rules: Rules) -> Units:
        return Units()

    def move_phrase(self, rules: Rules, view: View, move: Move) -> Phrase:
        """What a person calls a move. The catalogue translates a notation that is a word."""
        return rules.write_move(move)

    def turn_phrase(self, view: View, move: Move) -> Phrase:
        """What a person calls a move's turn, if they do not go by the move's number."""
        return ""

    def objection(self, rules: Rules, view: View, move: Move) -> Phrase:
        """Why the rules refuse a move that a record has."""
        return N_("The rules here do not allow this move.")

    def name_move(self, rules: Rules, view: View, move: Move) -> str:
        return say(self.move_phrase(rules, view, move))

    def name_turn(self, view: View, move: Move, number: int) -> str:
        """What a person calls the turn on which the game's nth move was made."""
        return format_turn(self.turn_phrase(view, move), number)

    def weigh_habits(
        self, losses: dict[str, list[float]], views: Sequence[View]
    ) -> dict[str, float]:
        """How much each habit mattered in a player's game. One that weighs 1 or more is a lesson.

        `losses` are the shown losses under each habit's code, and `views` the player's positions.
        """
        return {habit: sum(each) for habit, each in losses.items()}

    def evidence(self, habit: str, views: Sequence[View]) -> Phrase:
        """What a lesson should add, where the habit weighs more than its moves' losses show."""
        return ""

    def language(self, rules: Rules) -> str:
        """Which of a person's vocabularies the game's words belong to."""
        return ""

    def words_played(self, rules: Rules, view: View) -> Sequence[str]:
        """Those that the view's player has made in this game, for their vocabulary."""
        return ()

    def with_vocabulary(self, engine: AnyEngine, words: Sequence[str]) -> AnyEngine:
        """The engine, for a player who has learned these words, until this is called again."""
        return engine

    def with_hindsight(
        self, steps: list[Step[View]], last_views: Sequence[View]
    ) -> list[Step[View]]:
        """The steps as a review takes them, where a move's result is known only later."""
        return steps

    def solves(self, rules: Rules, habit: str, problem: "Problem", move: str) -> bool:
        """Whether a try shows well enough what a lesson teaches, though it may not be the best."""
        return False

    def refuse_try(self, rules: Rules, view: View, move: Move, best: Move) -> str:
        """Why a legal move is no answer to an exercise, if it is none."""
        return ""

    def review_warnings(self, header: Header, refused_moves: int) -> list[str]:
        """Why the grades may be unfair, or few."""
        return []

    def review_remarks(self, view: View, names: Sequence[str]) -> list[str]:
        """What else decided the game, that no move's grade shows. `view` is its last."""
        return []

    def describe_level(self, level: str) -> str:
        """A sentence on what the player was held to."""
        return ""

    def standard_cards(self, deck: str) -> Sequence[Card]:
        """The cards that a deck has for everyone, beside those that reviews add."""
        return ()
