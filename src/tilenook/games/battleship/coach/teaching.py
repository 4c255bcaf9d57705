"""Battleship in Learn: each habit's lesson, and positions from model games in which it matters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilenook.core.advice import Habit
from tilenook.core.chance import Dice, Item
from tilenook.core.settings import Settings
from tilenook.core.teaching import Problem
from tilenook.games.battleship.coach import habits
from tilenook.games.battleship.coach.comparing import Search, distance
from tilenook.games.battleship.coach.lessons import LESSONS
from tilenook.games.battleship.coach.units import IN_A_LESSON
from tilenook.games.battleship.pieces import MISS, SHIPS, Cell, Fire, Shot
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View, hits

if TYPE_CHECKING:
    from tilenook.games.battleship.engine.engine import Engine

_SHOTS_AWAY = 3
"""How long a wounded ship has been left, where that is the lesson."""
_SAMPLE, _PITFALLS = 24, 0.35
"""Of so many cells that a careless player might try, this share must show the habit."""
_UNSOLVED = 2.5
_MOVES_A_LOOK = 3
_LEAST_UNTRIED = 30


def settings(habit: str) -> Settings:
    return {"rules": "classic", "solo": "yes"}


def lesson(rules: Battleship, habit: str) -> Sequence[Problem]:
    return [
        Problem(
            rules.read_position(position.replace(" ", "/")),
            task,
            moral,
            tuple(answers.split()),
            level=IN_A_LESSON,
        )
        for position, answers, task, moral in LESSONS[habit]
    ]


def generate(rules: Battleship, engine: Engine, habit: str, stage: int, dice: Dice) -> Problem:
    """At each stage there is one more ship afloat to keep in mind."""
    taught = next(each for each in habits.HABITS if each.code == habit)
    for view in _views(rules, engine, taught, stage + 1, dice):
        cells = Search(view).beside_open_hits() if taught == habits.FOLLOW else view.untried
        tries = [
            engine.appraise(view, Fire((at,)), None, IN_A_LESSON)
            for at in _some(cells, _SAMPLE, dice)
        ]
        faults = [each.reason for each in tries if each.cost >= _UNSOLVED]
        if sum(bool(each and each.habit == taught) for each in faults) >= _PITFALLS * len(tries):
            hint = replace(engine.hint(view), idea="")
            return Problem(view, taught.nudge, hint=hint, level=IN_A_LESSON)
    raise AssertionError("The games have no end.")


def solves(habit: str, view: View, cell: Cell) -> bool:
    """Whether a shot keeps to a lesson's rule, though another would be likelier to hit."""
    search = Search(view)
    if habit == habits.FINISH.code:
        hit = search.nearest_open_hit(cell)
        return bool(hit and distance(hit, cell) == 1 and search.ways(cell, hit))
    if habit == habits.PATTERN.code:
        return bool(search.ways(cell)) and not search.near_miss(cell)
    return habit == habits.FIT.code and bool(search.ways(cell))


def _views(
    rules: Battleship, engine: Engine, habit: Habit, afloat: int, dice: Dice
) -> Iterator[View]:
    """From one game after another. A ship is wounded only if the habit is about sinking one."""
    sinks = habit in (habits.FINISH, habits.FOLLOW)
    # Only a careless search leaves gaps that no ship fits, or wide water.
    bot = "hard" if habit == habits.PATTERN else "medium"
    while True:
        state = rules.start()
        state = rules.apply_chance(state, rules.roll(state, dice) or "")
        fleet = state.sides[1].fleet
        ships = {cell for piece in fleet for cell in piece.cells}
        # A search is steered clear of the ships that are to be left, or it would seldom go far.
        spared = {
            cell for piece in _some(fleet, 0 if sinks else afloat, dice) for cell in piece.cells
        }
        while (view := rules.view(state, 0)).phase == "shooting" and view.untried[_LEAST_UNTRIED:]:
            is_due = sum(view.enemy_left.values()) == afloat and not dice.below(_MOVES_A_LOOK)
            if is_due and _is_clear(view, sinks=sinks):
                yield _wandered(view, ships, dice) if habit == habits.FINISH else view
            move = engine.choose(view, bot, dice)
            if isinstance(move, Fire) and move.cells[0] in spared:
                move = Fire((dice.choice([at for at in view.untried if at not in ships]),))
            state = rules.apply(state, move)


def _is_clear(view: View, *, sinks: bool) -> bool:
    """Whether the map shows beyond doubt which hits are sunk, and has others only if it should."""
    sunk = sum(int(mark) for _, mark in view.shots if mark in SHIPS)
    waiting = len(Search(view).open_hits)
    return waiting == hits(view.shots) - sunk and bool(waiting) == sinks


def _wandered(view: View, ships: set[Cell], dice: Dice) -> View:
    """After some misses far from the ship that was hit."""
    hit = Search(view).open_hits[0]
    far = [cell for cell in view.untried if cell not in ships and distance(cell, hit) > 3]
    misses = tuple(Shot(cell, MISS) for cell in _some(far, _SHOTS_AWAY, dice))
    return replace(view, shots=view.shots + misses, last_shots=misses[-1:])


def _some(items: Sequence[Item], most: int, dice: Dice) -> list[Item]:
    return sorted(items, key=lambda _: dice.below(1 << 30))[:most]
