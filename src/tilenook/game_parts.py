"""The parts of a `GameSpec`. A game subclasses those in which it differs from the defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from msgspec import Struct

from tilenook.core.advice import Card, Comparison, Habit
from tilenook.core.chance import Dice
from tilenook.core.engine import AnyEngine, Hint, Progress
from tilenook.core.insight import Insight
from tilenook.core.language import N_, _, format_number
from tilenook.core.record import Header, Record
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import AnyRules, Move, Step, View
from tilenook.core.settings import Settings
from tilenook.core.text import format_points
from tilenook.reading import Decoded

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.core.scoresheet import Scorer
    from tilenook.core.teaching import Problem, Teacher
    from tilenook.drawing.svg import Figure, Mark

Rules = TypeVar("Rules", bound=AnyRules)
Seen = TypeVar("Seen", contravariant=True)
Made = TypeVar("Made", covariant=True)
Played = TypeVar("Played", contravariant=True)
Drawn = TypeVar("Drawn", bound=AnyRules, contravariant=True)

Train: TypeAlias = Callable[[int | None, int, Progress, Path | None], str]
"""Given the games, the jobs and a folder, it learns the weights and says what was written."""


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
    least_graded: int = 6
    """With fewer graded moves, a player gets no accuracy."""
    accuracy_scale: float = 12
    """The mean cost at which accuracy has fallen to 37."""


class ScoreList(NamedTuple):
    """The scores in a file. They are all under the game's default options."""

    game: str
    scores: list[int]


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


class Analyst(Protocol[Rules, Seen, Played]):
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

    def compare(self, engine: Any, view: Seen, tried: Sequence[Played], effort: int) -> Comparison:
        """This and the next are run in the engine's process. `effort` multiplies the search."""

    def explain(self, engine: Any, view: Seen, move: Played, effort: int) -> Insight: ...


class SetupPart(Generic[Rules, View]):
    """Who plays, and what a user's settings imply."""

    opponent: str | None = None
    """In a game for several, who takes the other seats unless the user says: a bot or "human"."""

    def seats(self, settings: Settings) -> int:
        """How many would play. The settings are a form's, and may still be wrong."""
        return 2 if self.opponent else 1

    def with_seats(self, settings: Settings, seats: int) -> Settings:
        """The settings for so many players, where the game has a choice and none was made."""
        return settings

    def for_new_game(self, settings: Settings) -> Settings:
        """The settings, with those that a person who begins a game takes for granted."""
        return settings

    def for_language(self, settings: Settings, code: str) -> Settings:
        """The settings, with those that a person's language, such as "ro", implies."""
        return settings

    def for_position(self, position: str, settings: Settings) -> Settings:
        """The settings, with those that a position's text adds."""
        return settings

    def position_warnings(self, rules: Rules, view: View, position: str) -> list[str]:
        """Why an analysis may mislead. A position from a record has no text."""
        return []

    def notice(self, rules: Rules) -> str:
        """What a user should be told of the files that these rules use."""
        return ""


class ScoringPart:
    """What a game's results count, and how they are shown."""

    metric = N_("points")
    """What an outcome's `metric` counts."""
    fewer_is_better = False
    best_title = N_("Best score")
    unit = ""
    """What an outcome's `scores` count, if they are not points."""

    def format_score(self, score: int) -> str:
        return format_number(score)

    def format_metric(self, count: int) -> str:
        return format_points(count)

    def format_scores(self, names: Sequence[str], scores: Sequence[int]) -> str:
        pairs = zip(names, scores, strict=True)
        told = _("{name} {score}")
        return ", ".join(told.format(name=n, score=self.format_score(s)) for n, s in pairs)

    def name_variant(self, variant: str) -> str:
        """A variant in a player's words. Scores are kept by the variant itself."""
        return variant

    def measures(self) -> "Measures | None":
        """Records beyond the best score, and the bots' strength, for the page of progress."""
        return None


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


class ProgramsPart(Generic[Rules, View, Move]):
    """The game as programs play it: bots, the arena and learning agents."""

    milestones: tuple[int, ...] = ()
    """The values of an outcome's `max_tile` whose share of games the arena reports."""
    goal = 0
    """The milestone that is always shown."""
    idle_help = ""
    """If the game takes --idle, what it does."""
    encoding: Callable[[Rules], Encoding[View, Move]] | None = None
    train: Train | None = None
    compile_engine: Callable[[Progress], None] | None = None
    """Fills the cache, where warming an engine up would unpack a large file."""
    view_fields: tuple[str, ...] = ()
    """What a program in another language is told of a view; by default, its fields."""

    def describe(self, rules: Rules, view: View, dice: Dice) -> dict[str, object]:
        """The view for such a program, as JSON will give it."""
        names = self.view_fields or cast(Struct, view).__struct_fields__
        return {name: getattr(view, name) for name in names}

    def as_move(self, offered: object) -> Move | None:
        """What a program returned, other than text, if it is a move of this game."""
        return None

    def idle_move(self, rules: Rules, view: View) -> Move | None:
        return None

    def late_views(self, rules: Rules) -> Sequence[View]:
        """Positions for which the engine loads what no opening needs, to warm it up with."""
        return ()

    def arena_settings(self, settings: Settings, bots: int) -> Settings:
        return settings

    def forfeit_metric(self, options: dict[str, Any]) -> int:
        """What a forfeit counts as. It must never flatter."""
        return 0


class AnalysisPart(NamedTuple, Generic[Rules, View, Move]):
    load: Callable[[], Analyst[Rules, View, Move]]
    hands_title: str
    """What setting the players' hands and scores is called."""
    empty_hand: str
    """What is said when `{name}` is to move and holds nothing."""
    hand_help: str
    pieces_help: str
    notation: str
    """The name of the text that positions are written in."""


class ScoresheetPart(NamedTuple):
    """A game that has this must have a format of other programs' to export."""

    load: "Callable[[], Scorer]"
    settings: tuple[str, ...]
    """Those that a sheet's form offers."""
    usual: dict[str, str]
    """Those that it opens on, in place of their defaults."""


class PuzzlePart(NamedTuple, Generic[View, Move]):
    make: "Callable[[Dice, str], Puzzle[View, Move]]"
    """It is given a language's code, for any words in the puzzle."""
    blurb: str
    """What it asks for, in a few words."""


class ClockPart(NamedTuple, Generic[View]):
    """The rules of a game that has this must take `TimeTaken` events."""

    read: Callable[[View], tuple[int, ...]]
    """Each seat's milliseconds, or nothing if this game is not timed."""
    max_overtime: int
    """The milliseconds of it at which a game is lost."""


class FilesPart(ABC, Generic[View]):
    """Other programs' files."""

    game_formats: dict[str, str] = {}
    """By the name that `export --format` takes, the name that people know."""
    score_formats: dict[str, str] = {}
    settings: tuple[str, ...] = ()
    """Those that a user may give for reading a file."""

    @abstractmethod
    def read(self, file: Decoded, settings: Settings) -> Record | Struct | ScoreList | None:
        """A game, the options that start one, or scores. None if the file is not this game's."""

    @abstractmethod
    def format_of(self, text: str) -> str:
        """Which of these formats a text is in, if any. It may raise BadInput for none."""

    @abstractmethod
    def write_game(self, record: Record, view: View) -> str: ...

    def write_scores(self, scores: Iterable[int]) -> str:
        return "".join(f"{score}\n" for score in scores)


class WordListPart(Protocol):
    """What a game whose options name a word list has: see Scrabble's named_list.py."""

    def with_added_list(self, header: Header) -> Header:
        """A record's header, with the list that it names if that has since been added."""

    def with_chosen_list(self, header: Header, settings: Settings) -> Header:
        """A record's header, with the list that a user supplies. Another than its own tags it."""

    def without_path(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options as they go to another machine or come from one. They may be malformed."""

    def keep_copy(self, options: dict[str, Any]) -> None:
        """Have the store keep the file that a saved game needs."""

    def read_words(self, rules: Any) -> object:
        """Read the list now, which the first move would otherwise wait for."""

    def check_can_judge(self, header: Header) -> None:
        """Raise WordListNeeded if the moves could be judged only by the wrong words."""


class NetworkPart(ABC, Generic[Rules, View]):
    """Play with a friend on another machine."""

    def shared_options(self, options: dict[str, Any]) -> dict[str, Any]:
        """What a host tells of the options. No path may be among them."""
        return options

    def guest_rules(self, rules: Rules) -> Rules:
        """The rules that a guest checks its moves by, given the host's."""
        return rules

    @abstractmethod
    def is_possible(self, rules: Rules, view: View, moves: int) -> bool:
        """Whether the game could have made a view that a host sent, after so many moves."""
