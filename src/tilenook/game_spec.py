"""All that the rest of the program knows of a game. Each game's spec.py fills this in.

A spec is imported at every start, so it imports the game's larger modules only when they are used.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from tilenook.coach_part import CoachPart
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Progress
from tilenook.core.rules import Move, View
from tilenook.core.settings import Setting, Settings, read_settings, settings_of
from tilenook.core.words import WordsPart
from tilenook.game_modules import BrowserBoard, Pictures, Rules
from tilenook.game_parts import (
    AnalysisPart,
    ClockPart,
    FilesPart,
    NetworkPart,
    ProgramsPart,
    PuzzlePart,
    ScoresheetPart,
    ScoringPart,
    SetupPart,
    WordListPart,
)

if TYPE_CHECKING:
    from tilenook.drawing.board import Board

Options = TypeVar("Options", bound=Struct)


class GameSpec(ABC, Generic[Options, Rules, View, Move]):
    name: str
    """The game's name on the command line and in records."""
    title: str
    blurb: str
    options_type: type[Options]
    bots: tuple[str, ...] = ("random", "easy", "medium", "hard", "best")
    """The weakest first."""

    setup: SetupPart[Rules, View] = SetupPart()
    scoring = ScoringPart()
    coach: CoachPart[Rules, View, Move] = CoachPart()
    programs: ProgramsPart[Rules, View, Move] = ProgramsPart()

    # What a game lacks of these, it is not offered for.
    terminal: "Callable[[], type[Board[Rules, View, Move]]] | None" = None
    """Loads the board for the full-screen app."""
    browser: Callable[[], BrowserBoard[Rules, View, Move]] | None = None
    pictures: Callable[[], Pictures[Rules, View, Move]] | None = None
    analysis: AnalysisPart[Rules] | None = None
    scoresheet: ScoresheetPart | None = None
    puzzle: PuzzlePart[View, Move] | None = None
    clock: ClockPart[View] | None = None
    files: FilesPart[View] | None = None
    word_list: WordListPart | None = None
    words: Callable[[], WordsPart] | None = None
    """Loads what looks words up, for searches and quizzes."""
    network: NetworkPart[Rules, View] | None = None

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The options as they are offered now. A game may look on the disk for more choices."""
        return settings_of(self.options_type)

    def configure(self, settings: Settings) -> Options:
        """The options that a user's settings mean. This may read the files that they name."""
        return self.options_type(**read_settings(self.options_type, settings))

    def guide(self, rules: Rules | None) -> str:
        """How to play, under these rules if they are known, in a paragraph for any front end."""
        return self.blurb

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


AnySpec: TypeAlias = GameSpec[Any, Any, Any, Any]
