"""All that the rest of the program knows of a game. Each game's spec.py fills this in.

A spec is imported at every start, so its methods import the game's parts only when they are called.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from tilenook.core.advice import Card, Comparison, Habit
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Hint, Progress, no_progress
from tilenook.core.errors import BadInput
from tilenook.core.record import Header, Record
from tilenook.core.rules import AnyRules, Move, Step, View
from tilenook.core.settings import (
    Setting,
    Settings,
    form_defaults,
    labels_since,
    read_settings,
    settings_of,
)
from tilenook.core.text import counted
from tilenook.reading import Decoded

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.drawing.board import Board
    from tilenook.drawing.svg import Figure, Mark

Options = TypeVar("Options", bound=Struct)
Rules = TypeVar("Rules", bound=AnyRules)
Seen = TypeVar("Seen", contravariant=True)
Made = TypeVar("Made", covariant=True)
Played = TypeVar("Played", contravariant=True)
Drawn = TypeVar("Drawn", bound=AnyRules, contravariant=True)


class Column(NamedTuple):
    """A column in the list of a position's best moves."""

    heading: str
    fact: str
    """A key of a candidate's facts, or "value"."""
    format: str = "{}"
    is_long: bool = False
    """Whether it is left out where there is little room."""


class Units(NamedTuple):
    """How a review words an engine's figures."""

    loss: Callable[[float], str] = lambda points: counted(max(round(points), 1), "point")
    luck: str = "{:+.0f}"
    evaluation: str = "Chance of winning, %"
    max_evaluation: float | None = 100
    columns: tuple[Column, ...] = (Column("Value", "value", "{:,.1f}"),)
    adds_up: bool = True
    """Whether a sum of losses means anything to a player."""
    has_accuracy: bool = True
    """False if too few moves are graded for one to be worth showing."""
    repeats_add_up: bool = False
    """Whether an oversight costs more at each turn, or is one chance that is missed again."""
    json_key: str = ""
    """Where `--json` gives the loss that is shown, if that is not `loss`."""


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


class WebBoard(Protocol[Drawn, Seen, Played]):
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

    def write_state(self, rules: Rules, state: Any) -> str: ...

    def hands(self, rules: Rules, state: Any) -> list[str]:
        """What each seat holds, as a person would type it."""

    def with_hands(self, rules: Rules, state: Any, hands: Sequence[str]) -> Any: ...

    def compare(self, engine: Any, view: Seen, tried: Sequence[Played]) -> Comparison:
        """This is run in the engine's process."""


class AnalysisWords(NamedTuple):
    hand: str
    """What a player holds, such as "rack"."""
    hand_help: str
    notation: str
    """The name of the text that positions are written in."""


class GameSpec(ABC, Generic[Options, Rules, View, Move]):
    name: str
    """The game's name on the command line and in records."""
    title: str
    blurb: str
    how_to_play = ""
    """The rules, in a paragraph that suits any front end."""
    options_type: type[Options]
    bots: tuple[str, ...] = ("random", "easy", "medium", "hard", "best")
    opponent: str | None = None
    """In a game for several, who takes the other seats unless the user says: a bot or "human"."""
    metric = "points"
    """What an outcome's `metric` counts."""
    fewer_is_better = False
    score_unit = ""
    """What an outcome's `scores` count, if they are not points."""

    @property
    def settings(self) -> tuple[Setting, ...]:
        """As they are offered now. A game may look on the disk for more choices."""
        return settings_of(self.options_type)

    @property
    def usual_bot(self) -> str:
        """The opponent in the daily game, and the one that the form offers first."""
        return "medium" if "medium" in self.bots else self.bots[-1]

    @property
    def autoplay_bot(self) -> str:
        return "hard" if "hard" in self.bots else self.bots[-1]

    @property
    def position_settings(self) -> set[str]:
        return {each.name for each in settings_of(self.options_type) if each.is_position}

    def configure(self, settings: Settings) -> Options:
        """The options that a user's settings mean. This may read the files that they name."""
        return self.options_type(**read_settings(self.options_type, settings))

    @abstractmethod
    def rules(self, options: Options) -> Rules: ...

    @abstractmethod
    def engine(self, rules: Rules, progress: Progress) -> Engine[View, Move]: ...

    @abstractmethod
    def dialogue(self, console: Console) -> Dialogue[Rules, View, Move]:
        """The game in line mode."""

    @abstractmethod
    def draw(self, rules: Rules, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
        """The view in plain lines. Without `secrets`, only what everyone may see."""

    # A game may leave out all that follows.

    def compile_engine(self) -> None:
        """Fill the cache with what a first game will need. It unpacks no large file."""
        options = self.configure(form_defaults(self.settings))
        self.engine(self.rules(options), no_progress).warm_up()

    def late_views(self, rules: Rules) -> Sequence[View]:
        """Positions for which the engine loads what no opening needs, to warm it up with."""
        return ()

    def guide(self, rules: Rules) -> str:
        """How to play under these rules."""
        return self.how_to_play

    def tell_score(self, score: int) -> str:
        return counted(score, self.score_unit) if self.score_unit else f"{score:,}"

    def tell_scores(self, names: Sequence[str], scores: Sequence[int]) -> str:
        pairs = zip(names, scores, strict=True)
        return ", ".join(f"{name} {self.tell_score(score)}" for name, score in pairs)

    def name_variant(self, variant: str) -> str:
        """A variant in a player's words. Scores are kept by the variant itself."""
        return variant

    def board(self) -> "type[Board[Rules, View, Move]]":
        """The game in the full-screen app."""
        raise BadInput(f"{self.title} has no full-screen board. Play it with --plain.")

    def web_board(self) -> WebBoard[Rules, View, Move]:
        raise BadInput(f"{self.title} cannot be played in a browser.")

    def pictures(self) -> Pictures[Rules, View, Move]:
        raise BadInput(f"{self.title} has no pictures.")

    def encoding(self, rules: Rules) -> Encoding[View, Move]:
        raise BadInput(f"{self.title} has no learning environment.")

    def as_move(self, offered: object) -> Move | None:
        """What a program returned, other than text, if it is a move of this game."""
        return None

    def seats(self, settings: Settings) -> int:
        """How many would play. The settings are a form's, and may still be wrong."""
        return 2 if self.opponent else 1

    def with_seats(self, settings: Settings, seats: int) -> Settings:
        """The settings for so many players, where the game has a choice and none was made."""
        return settings

    def header_to_open(self, header: Header) -> Header:
        """A record's header, with anything that it names and that has since been installed."""
        return header

    def notice(self, rules: Rules) -> str:
        """What a user should be told of the files that these rules use."""
        return ""

    def without_paths(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options as they go to another machine or come from one. They may be malformed."""
        return options

    def keep_files(self, options: dict[str, Any]) -> None:
        """Have the store keep a copy of any file that a saved game needs."""

    def with_chosen_files(self, header: Header, settings: Settings) -> Header:
        """A record's header, with the files that a user supplies. Others than its own tag it."""
        return header

    def for_new_game(self, settings: Settings) -> Settings:
        """The settings, with those that a person who begins a game takes for granted."""
        return settings

    def for_position(self, position: str, settings: Settings) -> Settings:
        """The settings, with those that a position's text adds."""
        return settings

    def position_warnings(self, rules: Rules, view: View, position: str) -> list[str]:
        """Why an analysis may mislead. A position from a record has no text."""
        return []

    max_overtime = 0
    """The milliseconds of it at which a timed game is lost."""

    def clocks(self, view: View) -> tuple[int, ...]:
        """In a timed game, each seat's milliseconds. Its rules must take `TimeTaken` events."""
        return ()

    idle_help = ""
    """If the game takes --idle, what it does."""

    def idle_move(self, rules: Rules, view: View) -> Move | None:
        return None

    trains = False

    def train(self, games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
        """Learn the engine's weights, and say what was written."""
        raise NotImplementedError

    def measures(self) -> "Measures | None":
        """Records beyond the best score, and the bots' strength, for the page of progress."""
        return None

    # The coach.

    habits: tuple[Habit, ...] = ()
    levels: tuple[str, ...] = ()
    """The levels of advice that a player may choose from, the gentlest first."""
    decks: dict[str, str] = {}
    """The title of each deck of cards, by its code."""
    standard_decks: tuple[str, ...] = ()
    """Those that have `standard_cards`."""

    def units(self, rules: Rules) -> Units:
        return Units()

    def name_move(self, rules: Rules, view: View, move: Move) -> str:
        """What a person calls a move."""
        return rules.write_move(move)

    turns_are_moves = True
    """Whether `name_turn` counts all the game's moves, and not a player's own."""

    def name_turn(self, view: View, move: Move, number: int) -> str:
        """What a person calls the turn on which the game's nth move was made."""
        return f"move {number:,}"

    def with_hindsight(
        self, steps: list[Step[View]], last_views: Sequence[View]
    ) -> list[Step[View]]:
        """The steps as a review takes them, where a move's result is known only later."""
        return steps

    def refuse_try(self, rules: Rules, view: View, move: Move, best: Move) -> str:
        """Why a legal move is no answer to an exercise, if it is none."""
        return ""

    def check_can_judge(self, header: Header) -> None:
        """Raise WordListNeeded if the moves could be judged only by the wrong words."""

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

    analysis_words: AnalysisWords | None = None
    """Given if the game has an analysis board."""

    def analyst(self) -> Analyst[Rules, View, Move]:
        raise BadInput(f"{self.title} has no analysis board.")

    # The daily puzzle.

    puzzle_blurb = ""
    """If the game has a puzzle, what it asks for, in a few words."""

    def puzzle(self, seed: int) -> "Puzzle[View, Move]":
        raise NotImplementedError

    # The arena.

    milestones: tuple[int, ...] = ()
    """The values of an outcome's `max_tile` whose share of games is reported."""
    goal = 0
    """The milestone that is always shown."""

    def arena_settings(self, settings: Settings, bots: int) -> Settings:
        return settings

    def forfeit_metric(self, options: dict[str, Any]) -> int:
        """What a forfeit counts as. It must never flatter."""
        return 0

    # Other programs' files.

    game_formats: dict[str, str] = {}
    """By the name that `export --format` takes, the name that people know."""
    score_formats: dict[str, str] = {}
    file_settings: tuple[str, ...] = ()
    """The settings that a user may give for reading a file."""

    def read_file(self, file: Decoded, settings: Settings) -> Record | Options | ScoreList | None:
        """A game, the options that start one, or scores. None if the file is not this game's."""
        return None

    def format_of(self, text: str) -> str:
        """Which of this game's formats a text is in, if any. It may raise BadInput for none."""
        return ""

    def write_game(self, record: Record, view: View) -> str:
        raise NotImplementedError

    def write_scores(self, scores: Iterable[int]) -> str:
        raise NotImplementedError

    # The network.

    networked = False

    def shared_options(self, options: dict[str, Any]) -> dict[str, Any]:
        """What a host tells of the options. No path may be among them."""
        return options

    def unknown_to(self, release: int, rules: Rules) -> list[str]:
        """The labels of the options in use that a guest of an older release cannot play."""
        return labels_since(rules.options, release)

    def guest_rules(self, rules: Rules) -> Rules:
        """The rules that a guest checks its moves by, given the host's."""
        return rules

    def is_possible(self, rules: Rules, view: View, moves: int) -> bool:
        """Whether the game could have made a view that a host sent, after so many moves."""
        return False


AnySpec: TypeAlias = GameSpec[Any, Any, Any, Any]
