"""The parts of a `GameSpec`. A game subclasses those in which it differs from the defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, cast

from msgspec import Struct

from tilenook.core.chance import Dice
from tilenook.core.engine import Progress
from tilenook.core.language import N_, _, format_number
from tilenook.core.record import Header, Record
from tilenook.core.rules import Move, View
from tilenook.core.settings import Settings
from tilenook.core.text import format_points
from tilenook.game_modules import Analyst, Encoding, Rules
from tilenook.reading import Decoded

if TYPE_CHECKING:
    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.core.scoresheet import Scorer


Train: TypeAlias = Callable[[int | None, int, Progress, Path | None], str]
"""Given the games, the jobs and a folder, it learns the weights and says what was written."""


class ScoreList(NamedTuple):
    """The scores in a file. They are all under the game's default options."""

    game: str
    scores: list[int]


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


class AnalysisPart(NamedTuple, Generic[Rules]):
    load: Callable[[], Analyst[Rules]]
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

    def with_named_list(self, variant: str, header: Header) -> str:
        """The variant, with the list that a record names if another only holds its place."""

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
