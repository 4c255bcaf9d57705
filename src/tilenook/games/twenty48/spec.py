"""2048, as the rest of the program knows it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilenook.coach_part import CoachPart, Units
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Progress
from tilenook.core.language import N_, _
from tilenook.core.record import Header, Record
from tilenook.core.settings import Settings
from tilenook.core.text import is_number, numbered_lines, sentences
from tilenook.game_modules import BrowserBoard, Encoding, Pictures
from tilenook.game_parts import FilesPart, ProgramsPart, PuzzlePart, ScoreList, ScoringPart
from tilenook.game_spec import GameSpec
from tilenook.games.twenty48 import course_files, dialogue, notation, text
from tilenook.games.twenty48.board import Move, roomiest_move
from tilenook.games.twenty48.coach import habits, levels, remarks, units, weighing  # noqa: F401  Reviews hold its remarks.
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import GOAL, Twenty48, View
from tilenook.reading import Decoded

if TYPE_CHECKING:
    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.core.teaching import Teacher
    from tilenook.drawing.board import Board

_NAME = "2048"
_VARIANTS = {"course": N_("race to 2048, {board}"), "classic": N_("classic {board}")}
_HOW_TO_PLAY = N_(
    "Slide all the tiles one way. Equal neighbours merge into their sum, which you score, and "
    "then a new tile appears. Make 2048 to win. The game is lost when nothing can move. "
    "It helps to keep your largest tile in a corner."
)


class _Scoring(ScoringPart):
    def name_variant(self, variant: str) -> str:
        rules, _space, board = variant.partition(" ")
        return _(_VARIANTS[rules]).format(board=board) if rules in _VARIANTS else variant

    def measures(self) -> Measures:
        from tilenook.games.twenty48 import measures

        return measures


class _Coach(CoachPart[Twenty48, View, Move]):
    weigh_habits, evidence = staticmethod(weighing.weigh), staticmethod(weighing.evidence)
    habits = habits.HABITS
    next_step = N_("When the board gets crowded, slow down and picture two moves ahead.")

    @staticmethod
    def teacher() -> Teacher:
        from tilenook.games.twenty48.coach import teaching

        return teaching

    def units(self, rules: Twenty48) -> Units:
        return units.SHARES if rules.options.size == 4 else units.RISKS

    def review_warnings(self, header: Header, refused_moves: int) -> list[str]:
        return [] if header.options.get("size", 4) == 4 else [_(units.FEW_GRADES)]

    def describe_level(self, level: str) -> str:
        return _(levels.LEVELS[level].description) if level in levels.LEVELS else ""


class _Programs(ProgramsPart[Twenty48, View, Move]):
    milestones, goal = tuple(2**power for power in range(7, 17)), GOAL
    idle_help = "After this long with no key, play the move that frees most cells."
    view_fields = "board", "score", "legal_moves"

    @staticmethod
    def encoding(rules: Twenty48) -> Encoding[View, Move]:
        from tilenook.games.twenty48 import encoding

        return encoding.Encoding(rules)

    @staticmethod
    def train(games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
        from tilenook.games.twenty48.engine import training

        return training.train(games, jobs, progress, out)

    @staticmethod
    def compile_engine(progress: Progress) -> None:
        from tilenook.games.twenty48.engine.compiling import compile_kernels

        compile_kernels(progress)

    def idle_move(self, rules: Twenty48, view: View) -> Move | None:
        return None if rules.ended_in_victory(view) else roomiest_move(view.board)

    def late_views(self, rules: Twenty48) -> Sequence[View]:
        snake = (8192, 4096, 2048, 1024), (2, 4, 8, 512), (0, 2, 4, 2), (0, 0, 0, 0)
        is_long = (rules.options.rules, rules.options.size) == ("classic", 4)
        return [View(snake)] if is_long else []


class _Files(FilesPart[View]):
    game_formats, score_formats = {"resume": "resume.txt"}, {"punctaj": "punctaj.txt"}

    def read(self, file: Decoded, settings: Settings) -> Options | ScoreList | None:
        __, first = next(numbered_lines(file.text), (0, ""))
        if not first or is_number(first):
            return ScoreList(_NAME, course_files.read_scores(file.text))
        return course_files.read_resume(file.text) if re.match("[+-]?[0-9]", first) else None

    def format_of(self, text: str) -> str:
        found = text and self.read(Decoded(text, "utf_8"), {})
        return "punctaj" if isinstance(found, ScoreList) else "resume" if found else ""

    def write_game(self, record: Record, view: View) -> str:
        return course_files.write_resume(view)


def _puzzle(dice: Dice, language: str) -> Puzzle[View, Move]:
    from tilenook.games.twenty48 import puzzle

    return puzzle.Puzzle(dice)


class Twenty48Spec(GameSpec[Options, Twenty48, View, Move]):
    name = title = _NAME
    blurb = N_("Slide and merge tiles to reach 2048.")
    options_type = Options
    scoring, coach, programs = _Scoring(), _Coach(), _Programs()
    puzzle, files = PuzzlePart(_puzzle, N_("Save a crowded board.")), _Files()

    draw = staticmethod(text.draw)

    def configure(self, settings: Settings) -> Options:
        if "position" in settings:
            board = notation.read_board(settings["position"])
            settings = {
                "size": str(len(board)),
                **settings,
                "position": notation.write_board(board),
            }
        return super().configure(settings)

    def guide(self, rules: Twenty48 | None) -> str:
        if rules and rules.options.rules == "classic":
            return sentences(_(_HOW_TO_PLAY), _("After 2048, play on for a high score."))
        return _(_HOW_TO_PLAY)

    def rules(self, options: Options) -> Twenty48:
        return Twenty48(options)

    def engine(self, rules: Twenty48, progress: Progress) -> Engine[View, Move]:
        from tilenook.games.twenty48.engine import engine

        return engine.Engine(rules, progress)

    def dialogue(self, console: Console) -> Dialogue[Twenty48, View, Move]:
        return dialogue.Dialogue(console)

    @staticmethod
    def terminal() -> type[Board[Twenty48, View, Move]]:
        from tilenook.games.twenty48.widget import board

        return board.Board

    @staticmethod
    def browser() -> BrowserBoard[Twenty48, View, Move]:
        from tilenook.games.twenty48.web import data

        return data

    @staticmethod
    def pictures() -> Pictures[Twenty48, View, Move]:
        from tilenook.games.twenty48 import picture

        return picture
