"""Scrabble, as the rest of the program knows it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import convert
from msgspec.structs import replace

from tilenook.core.advice import Card
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Progress
from tilenook.core.record import Header, Record
from tilenook.core.settings import Setting, Settings, labels_since
from tilenook.core.text import printable
from tilenook.game_spec import AnalysisWords, Analyst, Encoding, GameSpec, Pictures, Units, WebBoard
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
    wordlists,
)
from tilenook.games.scrabble.board import BINGO, Accept, Challenge, Move, Play
from tilenook.games.scrabble.coach import units
from tilenook.games.scrabble.coach.habits import HABITS
from tilenook.games.scrabble.coach.hindsight import with_hindsight
from tilenook.games.scrabble.options import FILE_SETTINGS, Options
from tilenook.games.scrabble.rules import MAX_SCORELESS, Scrabble, View
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.reading import Decoded

if TYPE_CHECKING:
    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.drawing.board import Board


class ScrabbleSpec(GameSpec[Options, Scrabble, View, Move]):
    name, title = "scrabble", "Scrabble"
    blurb = "Cross words for points, with two to four players."
    how_to_play = (
        "Make a word across or down that joins the tiles on the board; the first covers the star. "
        "2L and 3L multiply a new letter, 2W and 3W the word, and using all seven tiles adds 50. "
        f"The game ends when a player goes out, or after {MAX_SCORELESS} scoreless turns."
    )
    puzzle_blurb = "Find the best word."
    options_type = Options
    bots = ("random", "easy", "medium", "greedy", "hard", "best")
    opponent = "medium"
    habits, levels, decks = HABITS, tuple(units.LEVELS), units.DECKS
    standard_decks = (units.TWO_LETTERS,)
    analysis_words = AnalysisWords(
        "rack",
        "Type up to seven tiles, with ? for a blank, and brackets round a tile like [CH].",
        "CGP",
    )
    trains = networked = True
    game_formats, file_settings = {"gcg": "GCG"}, FILE_SETTINGS
    max_overtime = clocks.MAX_OVERTIME

    configure = staticmethod(setup.configure)
    rules = staticmethod(setup.build)
    draw = staticmethod(text.draw)
    name_move = staticmethod(text.name_move)
    shared_options = staticmethod(sharing.shared_options)
    guest_rules = staticmethod(sharing.guest_rules)
    is_possible = staticmethod(sharing.is_possible)
    for_position = staticmethod(setup.for_position)
    for_new_game = staticmethod(setup.for_new_game)
    with_hindsight = staticmethod(with_hindsight)
    header_to_open = staticmethod(named_list.with_added_list)
    with_chosen_files = staticmethod(named_list.with_chosen_list)
    without_paths = staticmethod(named_list.without_path)
    check_can_judge = staticmethod(named_list.check_can_judge)

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The lists that the player has added are among the choices."""
        added = added_lists.find_all()
        # A form would show English tiles beside a list that brings others.
        foreign = [each for each in added if each.tiles != ENGLISH]
        hidden_by = {"tiles": foreign, "skip_capitalised": added, "column": added}

        def offered(setting: Setting) -> Setting:
            if setting.name == "lexicon":
                return replace(setting, choices=setting.choices + tuple(a.name for a in added))
            more = tuple(("lexicon", each.name) for each in hidden_by.get(setting.name, ()))
            return replace(setting, not_with=setting.not_with + more)

        return tuple(map(offered, super().settings))

    def keep_files(self, options: dict[str, Any]) -> None:
        wordlists.keep_copy(convert(options, Options))

    def name_variant(self, variant: str) -> str:
        """Two players and English tiles go without saying."""
        named = variant.removeprefix("2 players, ").replace(", english tiles", " words")
        return re.sub(", (five|ten) challenge", r", \1-point challenge", named)

    def guide(self, rules: Scrabble) -> str:
        told = [self.how_to_play.replace(f"adds {BINGO}", f"adds {rules.options.bingo}")]
        if rules.has_challenges:
            (rule,) = (each for each in self.settings if each.name == "challenge")
            told += [rule.explain(rules.options.challenge), "A word that is challenged and is not"]
            told += ["in the list comes off the board. You draw tiles once your play stands."]
        if rules.options.allowance:
            told += ["Each minute of overtime costs 10 points, and ten minutes lose the game."]
        return " ".join(told)

    def clocks(self, view: View) -> tuple[int, ...]:
        return view.clocks

    def engine(self, rules: Scrabble, progress: Progress) -> Engine[View, Move]:
        from tilenook.games.scrabble.engine import engine

        return engine.Engine(rules, progress)

    def dialogue(self, console: Console) -> Dialogue[Scrabble, View, Move]:
        return dialogue.Dialogue(console)

    def board(self) -> type[Board[Scrabble, View, Move]]:
        from tilenook.games.scrabble.widget import board

        return board.Board

    def web_board(self) -> WebBoard[Scrabble, View, Move]:
        from tilenook.games.scrabble.web import data

        return data

    def puzzle(self, seed: int) -> Puzzle[View, Move]:
        from tilenook.games.scrabble import puzzle

        return puzzle.Puzzle(Dice(seed))

    def pictures(self) -> Pictures[Scrabble, View, Move]:
        from tilenook.games.scrabble import picture

        return picture

    def measures(self) -> Measures:
        from tilenook.games.scrabble import measures

        return measures

    def encoding(self, rules: Scrabble) -> Encoding[View, Move]:
        from tilenook.games.scrabble import encoding

        return encoding.Encoding(rules)

    def as_move(self, offered: object) -> Move | None:
        return offered if isinstance(offered, Move) else None

    def seats(self, settings: Settings) -> int:
        return {"3": 3, "4": 4}.get(settings.get("players", "").strip(), 2)

    def with_seats(self, settings: Settings, seats: int) -> Settings:
        return {"players": str(seats), **settings}

    def analyst(self) -> Analyst[Scrabble, View, Move]:
        from tilenook.games.scrabble import analysis

        return analysis

    def units(self, rules: Scrabble) -> Units:
        return units.UNITS

    def describe_level(self, level: str) -> str:
        return units.LEVELS.get(level, "")

    def standard_cards(self, deck: str) -> Sequence[Card]:
        from tilenook.games.scrabble.coach.cards import two_letter_cards

        lexicon = self.rules(self.configure({})).lexicon
        return two_letter_cards(lexicon)

    def review_remarks(self, view: View, names: Sequence[str]) -> list[str]:
        return [
            f"{printable(names[each.seat])} lost {-each.points} points"
            f"{' and the game' * (each.seat == clocks.out_of_time(view.clocks))} to the clock. "
            "Accuracy does not count that."
            for each in view.adjustments
            if each.reason == "time" and each.points < 0
        ]

    def refuse_try(self, rules: Scrabble, view: View, move: Move, best: Move) -> str:
        if isinstance(move, Challenge | Accept) and not isinstance(best, Challenge | Accept):
            return "The last play is good. The question is what you play next."
        words = rules.preview(view, move).words if isinstance(move, Play) else ()
        wrong = challenges.unlisted(words, rules.lexicon)
        return rules.lexicon.refusal(wrong) if wrong else ""

    def unknown_to(self, release: int, rules: Scrabble) -> list[str]:
        told = replace(rules.options, skip_capitalised=False, column="")  # The host judges words.
        newer = {
            "Tiles of several letters": release < 2 and rules.tiles.widest > 1,
            "Spanish exchanges": release == 2 and rules.tiles.least_to_exchange == 1,
            "Five points a word": release == 2 and told.challenge == "five-per-word",
        }
        return labels_since(told, release) + [name for name, is_new in newer.items() if is_new]

    def review_warnings(self, header: Header, refused_moves: int) -> list[str]:
        return named_list.review_warnings(header, refused_moves)

    def notice(self, rules: Scrabble) -> str:
        return text.news_of_list(rules)

    def position_warnings(self, rules: Scrabble, view: View, position: str) -> list[str]:
        partial = not position and not view.rack_known
        lacking = ["The record does not give the whole rack, so some moves are missing."] * partial
        return [*cgp_options.unused(position, rules), *lacking]

    def train(self, games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
        from tilenook.games.scrabble.engine import training

        return training.train(games, jobs, progress, out)

    def read_file(self, file: Decoded, settings: Settings) -> Record | None:
        from tilenook.games.scrabble import gcg

        return gcg.read_gcg(file, settings) if gcg.is_gcg(file.text) else None

    def format_of(self, text: str) -> str:
        from tilenook.games.scrabble import gcg

        return "gcg" if gcg.is_gcg(text) else ""

    def write_game(self, record: Record, view: View) -> str:
        from tilenook.games.scrabble import gcg

        return gcg.write_gcg(record)
