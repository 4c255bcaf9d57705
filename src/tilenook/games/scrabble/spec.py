"""Scrabble, as the rest of the program knows it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from tilenook.core.advice import Card
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Progress
from tilenook.core.record import Header, Record
from tilenook.core.settings import Settings
from tilenook.core.text import counted, quoted
from tilenook.game_spec import Encoding, GameSpec, Pictures, Units, WebBoard
from tilenook.games.scrabble import dialogue, setup, sharing, text
from tilenook.games.scrabble.board import Exchange, Move, Pass, Play
from tilenook.games.scrabble.coach import units
from tilenook.games.scrabble.coach.habits import HABITS
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.rules import MAX_SCORELESS, Scrabble, View
from tilenook.reading import Decoded

if TYPE_CHECKING:
    from tilenook.drawing.board import Board


class ScrabbleSpec(GameSpec[Options, Scrabble, View, Move]):
    name, title = "scrabble", "Scrabble"
    blurb = "Cross words for points, with two to four players."
    how_to_play = (
        "Make a word across or down that joins the tiles on the board; the first covers the star. "
        "2L and 3L multiply a new letter, 2W and 3W the word, and using all seven tiles adds 50. "
        f"The game ends when a player goes out, or after {MAX_SCORELESS} scoreless turns."
    )
    options_type = Options
    bots = ("random", "easy", "medium", "greedy", "hard", "best")
    opponent = "medium"
    habits, levels, decks = HABITS, tuple(units.LEVELS), units.DECKS
    standard_decks = (units.TWO_LETTERS,)
    trains = networked = True
    game_formats, file_settings = {"gcg": "GCG"}, ("lexicon", "tiles")

    configure = staticmethod(setup.configure)
    rules = staticmethod(setup.build)
    draw = staticmethod(text.draw)
    name_move = staticmethod(text.name_move)
    shared_options = staticmethod(sharing.shared_options)
    guest_options = staticmethod(sharing.guest_options)
    guest_rules = staticmethod(sharing.guest_rules)
    is_possible = staticmethod(sharing.is_possible)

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

    def pictures(self) -> Pictures[Scrabble, View, Move]:
        from tilenook.games.scrabble import picture

        return picture

    def encoding(self, rules: Scrabble) -> Encoding[View, Move]:
        from tilenook.games.scrabble import encoding

        return encoding.Encoding(rules)

    def as_move(self, offered: object) -> Move | None:
        return offered if isinstance(offered, Play | Exchange | Pass) else None

    def seats(self, settings: Settings) -> int:
        return {"3": 3, "4": 4}.get(settings.get("players", "").strip(), 2)

    def with_seats(self, settings: Settings, seats: int) -> Settings:
        return {"players": str(seats), **settings}

    def units(self, rules: Scrabble) -> Units:
        return units.UNITS

    def describe_level(self, level: str) -> str:
        return units.LEVELS.get(level, "")

    def standard_cards(self, deck: str) -> Sequence[Card]:
        from tilenook.games.scrabble.coach.cards import two_letter_cards

        lexicon = self.rules(self.configure({"lexicon": "modern"})).lexicon
        return two_letter_cards(lexicon)

    def review_warnings(self, header: Header, refused_moves: int) -> list[str]:
        ours, theirs = PurePath(header.options.get("lexicon", "")), header.tags.get("lexicon", "")
        mend = "Give --lexicon FILE when you review or import its GCG file."
        if theirs and theirs.lower() not in (ours.name.lower(), ours.stem.lower()):
            return [
                f"This game used the word list {quoted(theirs)} but is judged with "
                f"{quoted(ours.name)}, so the best moves may differ. {mend}"
            ]
        refusal = f"The word list {quoted(ours.name)} would refuse {counted(refused_moves, 'move')}"
        return [f"{refusal}, so this game may have used another. {mend}"] if refused_moves else []

    def train(self, games: int | None, jobs: int, progress: Progress, out: Path | None) -> str:
        from tilenook.games.scrabble.engine import training

        return training.train(games, jobs, progress, out)

    def read_file(self, file: Decoded, settings: Settings) -> Record | None:
        from tilenook.games.scrabble import gcg

        return gcg.read_gcg(file, settings) if gcg.is_gcg(file.text) else None

    def write_game(self, record: Record, view: View) -> str:
        from tilenook.games.scrabble import gcg

        return gcg.write_gcg(record)
