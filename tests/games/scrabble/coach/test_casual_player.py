"""The coach at its default level, as someone meets it who knows only everyday words."""

import re

import pytest
from msgspec.structs import replace

from benchmarks import habits, habits_scrabble
from tests.games.scrabble.engine.support import view_of
from tests.players import start
from tests.support import outside_data
from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import judge
from tilenook.core.record import read_record
from tilenook.core.remarks import say
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.comparing import _seldom_joins_words
from tilenook.games.scrabble.coach.remarks import Account

RULES = catalog.make_rules("scrabble", {})
PLAIN = RULES.read_position("15/15/15/15/15/15/15/4PLAIN6/15/15/15/15/15/15/15 QIEERST/ 0/14 0")
BOOM = "15/15/15/15/15/15/4R10/3FAKED7/4T10/4H10/4E10/3OR10/3V11/3U11/3M11 ABELOOU/ 42/42 0"


def engine(*learned):
    return catalog.spec("scrabble").coach.with_vocabulary(habits_scrabble.engine().engine, learned)


@pytest.fixture(autouse=True)
def _forget_words():
    yield
    engine()


def appraise(view, move, *learned):
    return engine(*learned).appraise(view, RULES.read_move(move), None, "everyday")


def test_a_hint_teaches_qi_rather_than_exchange_the_q():
    hint = engine().hint(PLAIN, "everyday")
    idea, place, advice = map(say, hint.steps)
    assert re.match(r"Play \w+ QI for 26 points.* QIS scores 40.* QI means: \w", advice)
    assert "new to you" in idea and "QI" not in idea + place
    assert set(hint.cells) == set(RULES.read_move(hint.move).placement)


def test_a_word_is_expected_only_once_it_is_learned_and_is_then_not_explained():
    own = appraise(PLAIN, "-").best
    before, after = appraise(PLAIN, own), appraise(PLAIN, own, "QI", "QIS", "PLAINS", "NOTAWORD")
    assert (before.cost, before.expert.facts["word"]) == (0, "QI")
    assert (after.cost > 5, after.candidates[0].facts["word"]) == (True, "QI")
    assert "means" not in engine("QI", "QIS").hint(PLAIN, "everyday").advice
    assert appraise(PLAIN, own).cost == 0


def test_the_first_hint_of_seed_1_uses_all_seven_tiles_and_is_no_fault():
    view = start("scrabble", 1).view()
    hint = engine().hint(view, "everyday")
    assert (view.rack, len(hint.cells)) == ("AENRSTT", 7)
    assert appraise(view, hint.move).loss == 0


def test_a_hint_defines_no_everyday_word():
    assert "means" not in engine().hint(view_of("EJTVVUU/"), "everyday").advice


def test_an_unused_triple_word_is_named():
    reason = appraise(RULES.read_position(BOOM), "14D .B").reason
    assert (reason.habit.code, reason.premium) == ("premium", ((14, 0), "="))
    assert reason.lasting(3) == "The triple word at A15 went unused for 3 turns."


def test_a_good_rack_is_not_called_a_bad_one():
    assert appraise(view_of("AENRSTT/"), "8H RATS").reason.habit.code == "s"


def test_a_cheap_blank_is_no_failure_to_exchange():
    appraisal = appraise(view_of("?AIIUUV/"), "8G VIAl")
    assert appraisal.best.startswith("-") and isinstance(appraisal.reason, reasons.SpentBlank)


def test_blanks_that_are_most_of_a_loss_are_not_filed_under_the_score():
    appraisal = appraise(view_of("??DFHWY/"), "8H DaY")
    best, *__, played = (each.facts["score"] for each in appraisal.candidates)
    assert appraisal.loss / 3 <= best - played < appraisal.loss / 2
    assert {each.habit.code for each in (appraisal.reason, *appraisal.other_reasons)} == {"blank"}


def test_passing_in_the_endgame_with_a_word_to_play_is_a_turn_given_up():
    match = habits_scrabble.play((), 0).match
    view = next(step.before for step in match.steps() if not step.before.bag)
    appraisal = appraise(view, "-")
    assert (appraisal.reason.habit.code, appraisal.other_reasons) == ("turn", ())
    assert say(appraisal.reason.phrase).startswith("Passing scores nothing. With best play")


@pytest.mark.parametrize(
    ("joined", "plays", "is_habit"), [(2, 8, True), (3, 8, False), (0, 4, False)]
)
def test_one_who_joins_words_now_and_then_still_has_the_habit(joined, plays, is_habit):
    (match := start("scrabble", 1)).play("8H RATS")
    (turn,) = (view := match.view(0)).history
    history = [replace(turn, words=turn.words * (1 + (n < joined))) for n in range(plays)]
    assert _seldom_joins_words(replace(view, history=tuple(history))) == is_habit


def test_a_late_cost_is_told_as_a_chance_of_winning():
    assert Account(7, 62, "ending", (94, 53)).sentence() == (
        "This late in the game, the cost also counts the chance of winning, which fell from 94% "
        "to 53%."
    )


@pytest.mark.parametrize(
    ("rack", "move"), [("AEINRST", "8G AT"), ("?CHIRVW", "8D WHIRl"), ("AAELOTT", "-")]
)
def test_a_cost_is_the_gap_in_its_table_and_is_accounted_for(rack, move):
    appraisal = appraise(view_of(f"{rack}/"), move)
    best, *__, played = appraisal.candidates
    assert played.move == move and appraisal.loss == pytest.approx(
        best.value - played.value, abs=0.02
    )
    rest = abs(round(appraisal.loss) - (best.facts["score"] - played.facts["score"]))
    assert rest > 1 and f" {rest} points" in say(appraisal.account)


@pytest.mark.parametrize(("habit", "seed"), [("premium", 0), ("blank", 1)])
def test_a_planted_habit_is_the_first_lesson(habit, seed):
    match, harmed_by = habits_scrabble.play([habit], seed)
    assert habit in harmed_by
    assert habits.lessons(habits.reviewed(habits_scrabble, match))[0] == habit


def test_a_weak_player_is_told_of_mistakes():
    match = start("scrabble", 3)
    while match.moves < 14:
        match.play(engine().choose(match.view(), "easy", match.dice(match.turn)))
    player = habits.reviewed(habits_scrabble, match).players[0]
    assert player.lessons
    assert player.grades.keys() & {"mistake", "blunder"}


def test_whoever_follows_the_hints_loses_nothing():
    review = habits.reviewed(habits_scrabble, habits_scrabble.follow_hints(0))
    assert [graded.number for graded in review.moves if graded.cost] == []
    assert review.players[0].accuracy == 100


def test_a_casual_game_is_told_of_its_triple_word_and_its_blank():
    path = outside_data("cases/casual-game.json")
    match = catalog.open_match(read_record(path.read_text()))
    review = judge(match, catalog.make_engine(match.rules), asked="everyday")
    first, second, *__ = (player := review.players[0]).lessons
    assert (first.habit, second.habit, second.moves) == ("premium", "blank", (19,))
    assert "triple word at A8 went unused" in wording.lesson_sentences(match.rules, review, first)
    assert player.accuracy < 75


def test_a_missed_bingo_that_makes_a_second_word_is_only_a_missed_bingo():
    appraisal = appraise(view_of("EJMPRSU/", "4PLAIN6"), "G8 .M")
    assert len(RULES.preview(PLAIN, RULES.read_move(appraisal.best)).words) > 1
    found = appraisal.reason, *appraisal.other_reasons
    assert found[0].habit.code == "bingo"
    assert not any(isinstance(each, reasons.FewerWords) for each in found)


def test_one_word_at_a_time_explains_missed_scores_and_an_ending_comes_last():
    weigh = catalog.spec("scrabble").coach.weigh_habits
    losses = {"endgame": [90], "premium": [20], "parallel": [6]}
    for habit, order in [
        ("parallel", ["parallel", "premium", "endgame"]),
        ("bingo", ["premium", "parallel", "endgame"]),
    ]:
        weights = weigh(losses, [habits_scrabble.play([habit], 1).match.view(0)])
        assert sorted(weights, key=weights.get, reverse=True) == order
