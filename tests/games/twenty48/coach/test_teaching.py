from functools import cache

import pytest

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.remarks import read_phrase, say
from tilenook.core.teaching import STAGES
from tilenook.games.twenty48.board import largest
from tilenook.games.twenty48.coach import teaching
from tilenook.games.twenty48.coach.habits import HABITS

CODES = [habit.code for habit in HABITS]


@cache
def rules_and_engine(name):
    rules = catalog.make_rules("2048", {"rules": name})
    return rules, catalog.make_engine(rules)


def check(problem, habit, engine):
    """Just its answers solve it, and its hint gives one of them for the habit's reason."""
    costs = {
        move.value: engine.appraise(problem.view, move, None, problem.level).cost
        for move in problem.view.legal_moves
    }
    assert {move for move, cost in costs.items() if cost < 2.5} == set(problem.answers) != {*costs}
    assert problem.hint.move in problem.answers
    assert read_phrase(read_phrase(problem.hint.said).why).habit.code == habit
    assert say(problem.task)
    assert say(problem.moral)


@pytest.mark.parametrize("habit", CODES)
def test_the_coach_agrees_with_each_lesson(habit):
    rules, engine = rules_and_engine(teaching.settings(habit)["rules"])
    problems = teaching.lesson(rules, habit)
    assert 2 <= len(problems) <= 4
    for problem in problems:
        check(problem, habit, engine)


@pytest.mark.parametrize("habit", CODES)
def test_generated_positions_turn_on_their_habit_and_grow_with_the_stage(habit):
    rules, engine = rules_and_engine(teaching.settings(habit)["rules"])
    problems = [teaching.generate(rules, engine, habit, s, Dice(s)) for s in range(STAGES)]
    for problem in problems:
        check(problem, habit, engine)
    tops = [largest(problem.view.board) for problem in problems]
    assert tops == sorted(tops)
    assert tops[0] < tops[-1] or habit == "win"
