import pytest

from benchmarks.habits_battleship import engine
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.teaching import STAGES
from tilenook.games.battleship.coach import teaching
from tilenook.games.battleship.coach.habits import HABITS
from tilenook.games.battleship.notation import write_cell
from tilenook.games.battleship.pieces import Fire

CODES = [habit.code for habit in HABITS]
RULES = catalog.make_rules("battleship", teaching.settings("fit"))


def sorted_out(problem, habit):
    """The shots that solve a problem, and the habits that the others show."""
    right, shown = set(), []
    for cell in problem.view.untried:
        appraisal = engine().appraise(problem.view, Fire((cell,)), None, problem.level)
        if appraisal.cost < 2.5 or teaching.solves(habit, problem.view, cell):
            right.add(write_cell(cell, RULES.options))
        else:
            shown.append(appraisal.reason.habit and appraisal.reason.habit.code)
    return right, shown


@pytest.mark.parametrize("habit", CODES)
def test_the_coach_agrees_with_each_lesson(habit):
    problems = teaching.lesson(RULES, habit)
    assert 2 <= len(problems) <= 4
    for problem in problems:
        right, shown = sorted_out(problem, habit)
        assert right and right >= set(problem.answers)
        assert habit in shown


@pytest.mark.parametrize("habit", CODES)
@pytest.mark.parametrize("stage", range(STAGES))
def test_a_generated_position_can_be_failed_by_its_habit_and_solved_by_its_hint(habit, stage):
    problem = teaching.generate(RULES, engine(), habit, stage, Dice(stage))
    right, shown = sorted_out(problem, habit)
    assert problem.hint.move in right
    assert habit in shown
    assert sum(problem.view.enemy_left.values()) == stage + 1


def test_a_search_does_not_answer_a_lesson_on_sinking():
    right, _ = sorted_out(teaching.lesson(RULES, "follow")[0], "follow")
    assert right == {"D3", "D6"}
