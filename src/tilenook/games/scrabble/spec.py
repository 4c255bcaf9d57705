"""Scrabble, as the rest of the program knows it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from tilenook.coach_part import CoachPart, Units
from tilenook.core.advice import Card
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import AnyEngine, Engine, Progress
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.record import Record
from tilenook.core.remarks import Phrase
from tilenook.core.settings import Setting, Settings
from tilenook.core.text import format_points, printable
from tilenook.core.words import WordsPart
from tilenook.game_modules import Analyst, BrowserBoard, Encoding, Pictures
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
)
from tilenook.game_spec import GameSpec
from tilenook.games.scrabble import (
    added_lists,
    cgp_options,
    challenges,
    clocks,
    dialogue,
    named_list,
    setup,
    sharing,
    text,
    variants,
    wordlists,
)
from tilenook.games.scrabble.board import BINGO, Accept, Challenge, Move
from tilenook.games.scrabble.coach import reasons, units  # noqa: F401  Reviews hold its remarks.
from tilenook.games.scrabble.coach.habits import HABITS, evidence, weigh_habits
from tilenook.games.scrabble.coach.hindsight import with_hindsight
from tilenook.games.scrabble.coach.remarks import Unlisted
from tilenook.games.scrabble.options import FILE_SETTINGS, Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.games.scrabble.wordlists import language_of
from tilenook.reading import Decoded

if TYPE_CHECKING:
    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.core.scoresheet import Scorer
    from tilenook.core.teaching import Problem, Teacher
    from tilenook.drawing.board import Board
    from tilenook.games.scrabble.engine.engine import Engine as ScrabbleEngine

_HOW_TO_PLAY = N_(
    "Make a word across or down that joins the tiles on the board; the first covers the star. "
    "2L and 3L multiply a new letter, 2W and 3W the word, and using all seven tiles adds {bingo}. "
    "The game ends when a player goes out, or after {scoreless} scoreless turns."
)


class _Setup(SetupPart[Scrabble, View]):
    opponent = "medium"
    for_position = staticmethod(setup.for_position)
    for_new_game = staticmethod(setup.for_new_game)
    for_language = staticmethod(setup.for_language)
    notice = staticmethod(text.news_of_list)

    def seats(self, settings: Settings) -> int:
        return {"3": 3, "4": 4}.get(settings.get("players", "").strip(), 2)

    def with_seats(self, settings: Settings, seats: int) -> Settings:
        return {"players": str(seats), **settings}

    def position_warnings(self, rules: Scrabble, view: View, position: str) -> list[str]:
        partial = not position and not view.rack_known
        lacking = (
            [_("The record does not give the whole rack, so some moves are missing.")]
            if partial
            else []
        )
        return [*cgp_options.unused(position, rules), *lacking]


class _Scoring(ScoringPart):
    name_variant = staticmethod(variants.name_variant)

    def measures(self) -> Measures:
        from tilenook.games.scrabble import measures

        return measures


class _Coach(CoachPart[Scrabble, View, Move]):
    habits, levels, decks = HABITS, tuple(units.LEVELS), units.DECKS
    standard_decks = (units.TWO_LETTERS,)
    moves_between_judgings = 1
    move_phrase = staticmethod(text.move_phrase)
    with_hindsight, weigh_habits = staticmethod(with_hindsight), staticmethod(weigh_habits)
    evidence = staticmethod(evidence)
    next_step = N_("Play as you did, with a few more words learned.")
    review_warnings = staticmethod(named_list.review_warnings)

    def units(self, rules: Scrabble) -> Units:
        return units.UNITS

    @staticmethod
    def teacher() -> Teacher:
        from tilenook.games.scrabble.coach import teaching

        return teaching

    def solves(self, rules: Scrabble, habit: str, problem: Problem, move: str) -> bool:
        from tilenook.games.scrabble.coach import teaching

        return teaching.solves(rules, habit, problem, move)

    def language(self, rules: Scrabble) -> str:
        with suppress(BadInput):  # A game goes on though its list has gone.
            return language_of(rules.lexicon)
        return ""

    def words_played(self, rules: Scrabble, view: View) -> Sequence[str]:
        own = (turn for turn in view.history if turn.seat == view.seat and not turn.withdrawn)
        return [rules.tiles.spell(word) for turn in own for word in turn.words]

    def with_vocabulary(self, engine: AnyEngine, words: Sequence[str]) -> AnyEngine:
        cast("ScrabbleEngine", engine).coach.use_vocabulary(words)
        return engine

    def describe_level(self, level: str) -> str:
        return _(units.LEVELS.get(level, ""))

    def standard_cards(self, deck: str) -> Sequence[Card]:
        from tilenook.games.scrabble.coach.cards import two_letter_cards

        lexicon = setup.build(setup.configure({})).lexicon
        return two_letter_cards(lexicon)

    def review_remarks(self, view: View, names: Sequence[str]) -> list[str]:
        def remark(seat: int, points: int) -> str:
            if seat == clocks.out_of_time(view.clocks):
                told = _(
                    "{name} lost {points} and the game to the clock. Accuracy does not count that."
                )
            else:
                told = _("{name} lost {points} to the clock. Accuracy does not count that.")
            return told.format(name=printable(names[seat]), points=format_points(points))

        penalties = (each for each in view.adjustments if each.reason == "time" and each.points < 0)
        return [remark(each.seat, -each.points) for each in penalties]

    def objection(self, rules: Scrabble, view: View, move: Move) -> Phrase:
        words = rules.words_of(view, move)
        if wrong := challenges.unlisted(words, rules.lexicon):
            return Unlisted(tuple(map(rules.tiles.spell, wrong))).phrase
        return super().objection(rules, view, move)

    def refuse_try(self, rules: Scrabble, view: View, move: Move, best: Move) -> str:
        if isinstance(move, Challenge | Accept) and not isinstance(best, Challenge | Accept):
            return _("The last play is good. The question is what you play next.")
        words = rules.words_of(view, move)
        wrong = challenges.unlisted(words, rules.lexicon)
        return rules.lexicon.refusal(wrong) if wrong else ""


class _Programs(ProgramsPart[Scrabble, View, Move]):
    view_fields = ("board", "rack", "scores", "seat", "bag", "unseen", "history", "can_challenge")

    @staticmethod
    def encoding(rules: Scrabble) -> Encoding[View, Move]:
        from tilenook.games.scrabble import encoding

        return encoding.Encoding(rules)

    @staticmethod
    def train(games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
        from tilenook.games.scrabble.engine import training

        return training.train(games, jobs, progress, out)

    def as_move(self, offered: object) -> Move | None:
        return offered if isinstance(offered, Move) else None


class _Files(FilesPart[View]):
    game_formats, settings = {"gcg": "GCG"}, FILE_SETTINGS

    def read(self, file: Decoded, settings: Settings) -> Record | None:
        from tilenook.games.scrabble import gcg

        return gcg.read_gcg(file, settings) if gcg.is_gcg(file.text) else None

    def format_of(self, text: str) -> str:
        from tilenook.games.scrabble import gcg

        return "gcg" if gcg.is_gcg(text) else ""

    def write_game(self, record: Record, view: View) -> str:
        from tilenook.games.scrabble import gcg

        return gcg.write_gcg(record)


class _Network(NetworkPart[Scrabble, View]):
    shared_options = staticmethod(sharing.shared_options)
    guest_rules = staticmethod(sharing.guest_rules)
    is_possible = staticmethod(sharing.is_possible)


def _puzzle(dice: Dice, language: str) -> Puzzle[View, Move]:
    from tilenook.games.scrabble import puzzle

    return puzzle.Puzzle(dice, language)


def _analyst() -> Analyst[Scrabble]:
    from tilenook.games.scrabble import analysis

    return analysis


def _scorer() -> Scorer:
    from tilenook.games.scrabble import scoresheet

    return scoresheet


class ScrabbleSpec(GameSpec[Options, Scrabble, View, Move]):
    name, title = "scrabble", N_("Scrabble")
    blurb = N_("Cross words for points, 2 to 4 players.")
    options_type = Options
    bots = ("random", "easy", "medium", "greedy", "hard", "best")

    configure = staticmethod(setup.configure)
    rules = staticmethod(setup.build)
    draw = staticmethod(text.draw)

    setup, scoring, coach, programs = _Setup(), _Scoring(), _Coach(), _Programs()
    puzzle, files, network = PuzzlePart(_puzzle, N_("Find the best word.")), _Files(), _Network()
    clock = ClockPart[View](lambda view: view.clocks, clocks.MAX_OVERTIME)
    word_list = named_list
    scoresheet = ScoresheetPart(_scorer, ("players", *FILE_SETTINGS), {"challenge": "double"})
    analysis = AnalysisPart(
        _analyst,
        N_("Racks and scores"),
        N_("{name} is to move. Set the racks, place tiles, or paste a position."),
        N_("Type up to seven tiles, with ? for a blank, and brackets round a tile like [CH]."),
        N_(
            "Type 8D WORD to lay any tiles across, or D8 WORD down. A dash takes a tile off, and a "
            "blank is in the other case."
        ),
        "CGP",
    )

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The lists that the player has added are among the choices."""
        added = added_lists.find_all()
        # A form would show English tiles beside a list that brings others.
        foreign = [each for each in added if each.tiles != ENGLISH]
        hidden_by = {"tiles": foreign, "skip_capitalised": added, "column": added}

        def offered(setting: Setting) -> Setting:
            if setting.name == "lexicon":
                return replace(setting, choices=tuple(wordlists.choices()))
            more = tuple(("lexicon", each.name) for each in hidden_by.get(setting.name, ()))
            return replace(setting, not_with=setting.not_with + more)

        return tuple(map(offered, super().settings))

    def guide(self, rules: Scrabble | None) -> str:
        bingo = rules.options.bingo if rules else BINGO
        told = [_(_HOW_TO_PLAY).format(bingo=bingo, scoreless=MAX_SCORELESS)]
        if rules and rules.has_challenges:
            (rule,) = (each for each in self.settings if each.name == "challenge")
            told += [rule.explain(rules.options.challenge)]
            told += [
                _(
                    "A word that is challenged and is not in the list comes off the board. "
                    "You draw tiles once your play stands."
                )
            ]
        if rules and rules.options.allowance:
            told += [_("Each minute of overtime costs 10 points, and ten minutes lose the game.")]
        return " ".join(told)

    def engine(self, rules: Scrabble, progress: Progress) -> Engine[View, Move]:
        from tilenook.games.scrabble.engine import engine

        return engine.Engine(rules, progress)

    def dialogue(self, console: Console) -> Dialogue[Scrabble, View, Move]:
        return dialogue.Dialogue(console)

    @staticmethod
    def terminal() -> type[Board[Scrabble, View, Move]]:
        from tilenook.games.scrabble.widget import board

        return board.Board

    @staticmethod
    def browser() -> BrowserBoard[Scrabble, View, Move]:
        from tilenook.games.scrabble.web import data

        return data

    @staticmethod
    def words() -> WordsPart:
        from tilenook.games.scrabble import study

        return study

    @staticmethod
    def pictures() -> Pictures[Scrabble, View, Move]:
        from tilenook.games.scrabble import picture

        return picture
