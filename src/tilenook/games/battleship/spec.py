"""Battleship, as the rest of the program knows it."""

from __future__ import annotations

from collections import Counter
from operator import index
from typing import TYPE_CHECKING, Any

from tilenook.coach_part import CoachPart, Units
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Dialogue
from tilenook.core.engine import Engine, Progress
from tilenook.core.language import N_, _
from tilenook.core.remarks import Phrase
from tilenook.core.settings import Settings
from tilenook.game_modules import BrowserBoard, Encoding, Pictures
from tilenook.game_parts import NetworkPart, ProgramsPart, PuzzlePart, ScoringPart, SetupPart
from tilenook.game_spec import GameSpec
from tilenook.games.battleship import dialogue, options, pieces, text, wording
from tilenook.games.battleship.coach import habits, reasons, units  # noqa: F401  Reviews hold its remarks.
from tilenook.games.battleship.notation import read_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Fire, Move, Place
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View

if TYPE_CHECKING:
    from tilenook.core.measures import Measures
    from tilenook.core.puzzle import Puzzle
    from tilenook.core.teaching import Problem, Teacher
    from tilenook.drawing.board import Board

_HOW_TO_PLAY = N_(
    "Hide your fleet, then take turns to shoot at the other. Whoever first hits every cell of "
    "it wins. A hint shows how likely each cell is to be a hit."
)


class _Setup(SetupPart[Battleship, View]):
    opponent = "human"

    def seats(self, settings: Settings) -> int:
        return 1 if settings.get("solo") == "yes" else 2


class _Scoring(ScoringPart):
    metric, fewer_is_better, unit = N_("shots"), True, "hit"
    best_title = N_("Fewest shots")
    name_variant = staticmethod(wording.name_variant)
    format_score, format_metric = staticmethod(text.format_hits), staticmethod(text.format_shots)

    def measures(self) -> Measures:
        from tilenook.games.battleship import measures

        return measures


class _Coach(CoachPart[Battleship, View, Move]):
    weigh_habits, evidence = staticmethod(habits.weigh), staticmethod(habits.evidence)
    turn_phrase = staticmethod(units.turn_phrase)
    habits, turns_are_moves = habits.HABITS, False
    next_step = N_(
        "After each sinking, work out the smallest ship left and space your shots by it."
    )

    @staticmethod
    def teacher() -> Teacher:
        from tilenook.games.battleship.coach import teaching

        return teaching

    def solves(self, rules: Battleship, habit: str, problem: Problem, move: str) -> bool:
        from tilenook.games.battleship.coach import teaching

        return teaching.solves(habit, problem.view, read_cell(move, rules.options))

    def units(self, rules: Battleship) -> Units:
        return units.UNITS

    def move_phrase(self, rules: Battleship, view: View, move: Move) -> Phrase:
        return units.move_phrase(move, rules.options)


class _Programs(ProgramsPart[Battleship, View, Move]):
    view_fields = (
        *("phase", "size", "attack_map", "own_map", "shots_due", "shots", "last_shots"),
        *("incoming", "enemy_left", "to_place"),
    )

    def describe(self, rules: Battleship, view: View, dice: Dice) -> dict[str, object]:
        fleet = rules.write_move(view.random_placement(dice)) if view.to_place else ""
        return {**super().describe(rules, view, dice), "random_placement": fleet}

    @staticmethod
    def encoding(rules: Battleship) -> Encoding[View, Move]:
        from tilenook.games.battleship import encoding

        return encoding.Encoding(rules)

    def as_move(self, offered: Any) -> Move | None:
        """A cell, or a list of cells, is a move too."""
        if isinstance(offered, Place):
            return offered
        cells = offered.cells if isinstance(offered, Fire) else offered
        try:
            cells = cells if hasattr(cells[0], "__len__") else [cells]
            return Fire(tuple((index(row), index(column)) for row, column in cells))
        except (TypeError, ValueError, LookupError):
            return None

    def arena_settings(self, settings: Settings, bots: int) -> Settings:
        """Shots can be compared only if every bot sinks a whole fleet."""
        alone = bots == 1 or settings.get("solo") == "yes"
        return {**settings, "solo" if alone else "shoot_on": "yes"}

    def forfeit_metric(self, options: dict[str, Any]) -> int:
        return int(options["size"]) ** 2


class _Network(NetworkPart[Battleship, View]):
    def is_possible(self, rules: Battleship, view: View, moves: int) -> bool:
        fleet, placed = rules.options.fleet, view.fleet + view.enemy_fleet
        shots = view.shots + view.incoming + view.last_shots + view.last_incoming
        sides = view.fleet, view.enemy_fleet
        return (
            view.options == rules.options
            and {view.turn, view.mover, view.winner} <= {None, 0, 1}
            and (view.phase == "over") == (view.turn is None)
            and all(Counter(piece.kind for piece in side) <= Counter(fleet) for side in sides)
            and all(piece.rotation in pieces.rotations(piece.kind) for piece in placed)
            and all(pieces.on_map(cell, view.size) for piece in placed for cell in piece.cells)
            and all(pieces.on_map(shot.cell, view.size) for shot in shots)
            and {shot.mark for shot in shots} <= {pieces.MISS, pieces.HIT, *fleet}
            and all(len(dict(fired)) == len(fired) for fired in (view.shots, view.incoming))
            and (view.turn != view.seat or (view.phase == "placing") == bool(view.to_place))
        )


def _puzzle(dice: Dice, language: str) -> Puzzle[View, Move]:
    from tilenook.games.battleship import puzzle

    return puzzle.Puzzle(dice)


class BattleshipSpec(GameSpec[Options, Battleship, View, Move]):
    name, title = "battleship", N_("Battleship")
    blurb = N_("Find and sink the other fleet first.")
    options_type = Options
    setup, scoring, coach, programs = _Setup(), _Scoring(), _Coach(), _Programs()
    puzzle, network = PuzzlePart(_puzzle, N_("Sink the last two ships.")), _Network()

    configure = staticmethod(options.configure)
    draw = staticmethod(text.draw)

    def rules(self, options: Options) -> Battleship:
        return Battleship(options)

    def guide(self, rules: Battleship | None) -> str:
        return wording.guide(rules.options) if rules else _(_HOW_TO_PLAY)

    def engine(self, rules: Battleship, progress: Progress) -> Engine[View, Move]:
        from tilenook.games.battleship.engine import engine

        return engine.Engine(rules, progress)

    def dialogue(self, console: Console) -> Dialogue[Battleship, View, Move]:
        return dialogue.Dialogue(console)

    @staticmethod
    def terminal() -> type[Board[Battleship, View, Move]]:
        from tilenook.games.battleship.widget import board

        return board.Board

    @staticmethod
    def browser() -> BrowserBoard[Battleship, View, Move]:
        from tilenook.games.battleship.web import data

        return data

    @staticmethod
    def pictures() -> Pictures[Battleship, View, Move]:
        from tilenook.games.battleship import picture

        return picture
