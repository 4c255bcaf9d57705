from functools import cache

import pytest

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.remarks import say
from tilenook.games.scrabble.coach import teaching
from tilenook.games.scrabble.coach.habits import HABITS
from tilenook.games.scrabble.coach.positions import Dealer

CODES = [habit.code for habit in HABITS]


@cache
def rules_and_engine(*settings):
    rules = catalog.make_rules("scrabble", dict(settings))
    return rules, catalog.make_engine(rules)


def taught_with(habit):
    return rules_and_engine(*teaching.settings(habit).items())


@pytest.mark.parametrize("habit", CODES)
def test_a_lessons_answers_are_legal_cure_its_habit_and_are_no_faults(habit):
    rules, engine = taught_with(habit)
    problems = teaching.lesson(rules, habit)
    assert len(problems) >= 2
    for problem in problems:
        rules.check(problem.view, answer := rules.read_move(problem.hint.move))
        assert teaching.solves(rules, habit, problem, problem.hint.move)
        assert engine.appraise(problem.view, answer, None, problem.level).cost < 5
        assert max(len(say(problem.task)), len(say(problem.moral))) < 170


@pytest.mark.parametrize(("habit", "stage"), [(code, at % 3) for at, code in enumerate(CODES)])
def test_a_generated_position_is_solved_by_its_answer_and_not_by_the_habit(habit, stage):
    rules, engine = taught_with(habit)
    problem = teaching.generate(rules, engine, habit, stage, Dice(1))
    view, answer, tempting = Dealer(rules, engine.coach, habit, stage, Dice(1)).find()
    rules.check(view, answer)
    assert problem.view == view and say(problem.task) and say(problem.moral)
    assert teaching.solves(rules, habit, problem, rules.write_move(answer))
    assert not teaching.solves(rules, habit, problem, rules.write_move(tempting))


def test_curing_a_habit_at_any_price_solves_nothing():
    rules, _ = taught_with("blank")
    first, _ = teaching.lesson(rules, "blank")
    assert [teaching.solves(rules, "blank", first, m) for m in ("F6 FO.D", "F7 D.")] == [
        True,
        False,
    ]
