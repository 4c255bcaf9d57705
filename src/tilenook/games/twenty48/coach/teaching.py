"""2048 in Learn: each habit's lesson, and positions from model games in which it matters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.engine import Ranking, Rated
from tilenook.core.remarks import Phrase
from tilenook.core.rules import after_chance
from tilenook.core.settings import Settings
from tilenook.core.teaching import Problem
from tilenook.games.twenty48.board import Board, Move, is_cornered, largest, most_points, slide
from tilenook.games.twenty48.coach import habits, hints, reasons
from tilenook.games.twenty48.coach.comparing import difference, merit
from tilenook.games.twenty48.coach.lessons import LESSONS
from tilenook.games.twenty48.notation import read_board
from tilenook.games.twenty48.rules import GOAL, Twenty48, View

if TYPE_CHECKING:
    from tilenook.games.twenty48.coach.coach import Coach
    from tilenook.games.twenty48.engine.engine import Engine

_STAGES = ("beginner", 64, 256, 6), ("casual", 256, 512, 4), ("strong", 512, 1024, 3)
"""Whom a try is judged for, the largest tile's limits, and the least that a wrong move loses."""
_MOVES_A_SLIP = 4
_LEAST_TILE = 8
"""Nobody would see the point of a position that turns on smaller tiles."""
_SUBTLE = (
    *(reasons.FurtherFromCorner, reasons.FurtherApart),
    *(reasons.FewerMerges, reasons.SmallBesideLargest),
)


def settings(habit: str) -> Settings:
    """Under classic rules 2048 ends nothing, so there is no hurry to make it."""
    return {"rules": "course" if habit == habits.WIN.code else "classic"}


def lesson(rules: Twenty48, habit: str) -> Sequence[Problem]:
    problems = []
    for position, answers, tempting, task, moral in LESSONS[habit]:
        board, right = read_board(position), [Move(move) for move in answers.split()]
        if habit == habits.WIN.code:
            reason: reasons.Difference | None = reasons.MissedWin(Move(tempting), right[0])
        else:
            reason = difference(board, Move(tempting), right[0], rules.options.percent_fours)
        level = next(level for level, _, most, _ in _STAGES if largest(board) <= most)
        problems.append(_problem(board, right, reason, task, moral, level))
    return problems


def generate(rules: Twenty48, engine: Engine, habit: str, stage: int, dice: Dice) -> Problem:
    """The right move is clear, and the habit is what rules out the next best."""
    level, least, most, least_loss = _STAGES[stage]
    coach, is_win = engine.coach, habit == habits.WIN.code
    for board, moves in _boards(rules, coach, level, least, most, dice):
        if is_win:
            moves = coach.best_first(board := _about_to_be_won(board), level)
        if len(moves) < 3:
            continue
        # Two tiles merge either way along their line.
        *right, tempting = moves[: 2 + is_win]
        reason = coach.reason(board, tempting, right[0])
        if reason and reason.habit and reason.habit.code == habit and _is_plain(board, reason):
            losses = coach.outlook(View(board), level).losses
            if is_win or all(losses[move] >= least_loss for move in moves[1:]):
                return _problem(board, right, reason, reason.habit.nudge, reason.phrase, level)
    raise AssertionError("The boards have no end.")


def _boards(
    rules: Twenty48, coach: Coach, level: str, least: int, most: int, dice: Dice
) -> Iterator[tuple[Board, list[Move]]]:
    """With their moves, best first, from one game after another of a player who often slips."""
    while True:
        view = rules.start()
        while True:
            view = after_chance(rules, view, dice)
            moves = coach.best_first(view.board, level)
            if not moves or largest(view.board) > most:
                break
            if is_far := largest(view.board) >= least:
                yield view.board, moves
            is_slip = is_far and moves[2:] and not dice.below(_MOVES_A_SLIP)
            view = rules.apply(view, moves[bool(is_slip)])


def _about_to_be_won(board: Board) -> Board:
    """If the two largest tiles are equal, they become 1024s."""
    top = largest(board)
    if most_points(board) < 2 * top:
        return board
    return tuple(tuple(GOAL // 2 if tile == top else tile for tile in row) for row in board)


def _is_plain(board: Board, reason: reasons.Difference) -> bool:
    if isinstance(reason, _SUBTLE) or (
        isinstance(reason, reasons.WedgedTile) and not reason.is_between
    ):
        return False
    if reason.habit in (habits.MERGES, habits.ORDER) and min(reason.tiles()) < _LEAST_TILE:
        return False
    holds_corner = is_cornered(slide(board, reason.better)[0]) or reason.habit == habits.WIN
    return holds_corner and not merit(board, reason)


def _problem(
    board: Board,
    right: Sequence[Move],
    reason: reasons.Difference | None,
    task: Phrase,
    moral: Phrase,
    level: str,
) -> Problem:
    ranking = Ranking((Rated(right[0].value, slide(board, right[0])[1], 0),))
    hint = hints.hint(board, ranking, reason, right[1:])
    answers = tuple(move.value for move in right)
    return Problem(View(board), task, moral, answers, replace(hint, idea=""), level)
