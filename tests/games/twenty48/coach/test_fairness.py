"""What a review of 2048 tells people agrees with itself, and with how they play."""

from functools import cache
from itertools import cycle
from random import Random

import pytest

from benchmarks import habits_2048
from benchmarks.coach_2048 import advice, play_on
from tests.coach.support import engine_for, played, reviewed
from tests.players import start
from tilenook.coach import wording
from tilenook.core.remarks import read_phrase, say
from tilenook.games.twenty48.board import DIRECTIONS, Move, is_cornered, slide
from tilenook.games.twenty48.coach.units import SHARES
from tilenook.games.twenty48.notation import read_board
from tilenook.games.twenty48.rules import View


def circled(seed):
    match, moves = start(seed=seed), cycle(DIRECTIONS)
    while not match.finished:
        if (move := next(moves)) in match.view().legal_moves:
            match.play(move)
    return match


@cache
def reviews():
    matches = [circled(1), played("2048", "random", 999), played("2048", "easy", 400)]
    return [(match, reviewed(match)) for match in matches]


def test_the_cost_that_is_told_is_the_gap_in_the_table_beside_it():
    costly = [move for _, review in reviews() for move in review.moves if move.cost]
    assert len(costly) > 100
    for move in costly:
        shares = {each.move: each.facts["share"] for each in move.candidates}
        assert (move.candidates[0].move, shares[move.best]) == (move.best, 100)
        assert f"about {100 - shares[move.move]}% of" in wording.explanation(move, SHARES)


def test_an_oversight_is_listed_by_its_worst_turn():
    turns = [(m, r.moves[m.part_of - 1]) for _, r in reviews() for m in r.moves if m.part_of]
    assert turns
    assert all(turn.shown_loss <= listed.total_loss == listed.shown_loss for turn, listed in turns)


def test_a_worse_grade_always_has_a_larger_cost():
    order = "best", "good", "inaccuracy", "mistake", "blunder"
    graded = {
        (m.shown_loss, order.index(m.grade)) for _, r in reviews() for m in r.moves if m.grade
    }
    assert len({loss for loss, _ in graded if loss}) == sum(bool(loss) for loss, _ in graded) > 10
    assert [grade for _, grade in sorted(graded)] == sorted(grade for _, grade in graded)


def test_no_move_of_a_short_game_is_said_to_cost_more_than_such_a_game_makes():
    games = [played("2048", "random", 999, seed) for seed in range(4)]
    moves = [(game.outcome.scores[0], move) for game in games for move in reviewed(game).moves]
    assert max(move.shown_loss for _, move in moves) < 100
    assert max(move.loss for score, move in moves if score < 1200) < 1500


@pytest.mark.parametrize("seed", range(5))
def test_one_who_only_circles_is_first_told_to_keep_a_corner(seed):
    assert reviewed(circled(seed)).players[0].lessons[0].habit == "corner"


@pytest.mark.parametrize("habit", ["corner", "order", "wedged", "merges"])
def test_a_planted_habit_is_the_first_lesson(habit):
    games = (habits_2048.play([habit], seed).match for seed in range(3))
    firsts = [lesson.habit for game in games for lesson in reviewed(game).players[0].lessons[:1]]
    assert firsts.count(habit) >= 2


def test_a_corner_that_is_lost_for_good_comes_before_the_faults_that_follow():
    review = reviewed(habits_2048.play(["corner"], 1032).match)
    assert review.players[0].lessons[0].habit == "corner"


def test_a_move_with_a_merit_of_its_own_is_told_what_that_is():
    moves = (move for _, review in reviews() for move in review.moves)
    found = [(read_phrase(m.why), m.reason) for m in moves if m.why and m.why[0] == "TradeOff"]
    assert found
    for reason, told in found:
        merit = read_phrase(reason.merit)
        assert merit.better == reason.played
        assert told.startswith(merit.in_favour())


def test_a_sound_player_is_given_no_lesson():
    assert not reviewed(habits_2048.play([], 1).match).players[0].lessons


def test_the_advice_helps_one_who_looks_ahead_along_a_snake():
    match = play_on(start(seed=2), "snake, 2 moves")
    review = reviewed(match)
    results = advice("snake, 2 moves", [(match, review)], 5, 60)
    assert review.level == "snake"
    assert sum(advised for _, advised in results) > 1.05 * sum(own for own, _ in results)


@pytest.mark.parametrize("level", ["newcomer", "casual", "freestyle", "snake", "hasty snake"])
def test_a_hinted_move_costs_nothing_whoever_is_judged(level):
    engine, (match, _) = engine_for("2048"), reviews()[2]
    for step in Random(0).sample(list(match.steps()), 60):
        move = Move(engine.hint(step.before).move)
        assert engine.appraise(step.before, move, None, level).cost == 0


def test_a_hint_gives_the_idea_then_the_tiles_and_only_then_the_move():
    hint = engine_for("2048").hint(View(read_board("2,8,0,4/8,4,0,0/16,64,4,4/2,4,64,256")))
    assert list(map(say, hint.steps)) == [
        "Find two equal tiles. Which move joins them, or brings them together?",
        "Watch where these tiles will land: 64 and 64.",
        "Move right. Left leaves no two 64s ready to merge. Right lines up two 64s.",
    ]
    assert hint.cells == ((2, 1), (3, 2))


def test_no_early_step_of_a_hint_names_a_move_or_points_at_an_empty_cell():
    for step in list(reviews()[2][0].steps())[::3]:
        hint = engine_for("2048").hint(step.before)
        early = " ".join(map(say, hint.steps[:-1])).lower()
        assert not {move.value for move in DIRECTIONS} & set(early.replace(".", "").split())
        assert all(step.before.board[row][column] for row, column in hint.cells)
        assert bool(hint.cells) == bool(hint.place)


def test_holding_the_corner_when_the_other_move_plainly_loses_it_is_not_praised():
    engine, praised = engine_for("2048"), 0
    for step in played("2048", "hard", 500).steps():
        if praise := engine.appraise(step.before, Move(step.move)).praise:
            praised += 1
            assert is_cornered(slide(step.before.board, Move(praise.said[2]))[0])
    assert praised
