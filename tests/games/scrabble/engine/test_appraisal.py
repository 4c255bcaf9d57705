import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import rules_and_engine, small_set, view_of
from tests.games.scrabble.support import board_with
from tilenook.games.scrabble.tiles import in_order


def appraise(view, move, after=None):
    rules, engine = rules_and_engine()
    return engine.appraise(view, rules.read_move(move), after)


@pytest.mark.parametrize(
    ("rack", "move", "reason"),
    [
        ("AEINRST", "8G AT", "It missed the bingo"),
        ("?BEFIOZ", "8G FOE", "points behind"),
        ("?CHIRVW", "8D WHIRl", "a blank"),
        ("AEIQSUU", "-AES", "points behind"),
        ("EIIUUVS", "-ES", "IIUUV is a poorer leave"),
    ],
)
def test_a_mistake_is_explained(rack, move, reason):
    appraisal = appraise(view_of(f"{rack}/"), move)
    assert reason in appraisal.reason
    assert appraisal.loss > appraisal.cost > 5


def test_the_best_move_costs_nothing_and_is_judged_alike_twice():
    view = view_of("ADEILOV/", "6CAT6")
    first = appraise(view, "-")
    assert first == appraise(view, "-") and first.cost > 5
    again = appraise(view, first.best)
    assert (again.cost, again.reason) == (0, "")
    assert again.evaluation > first.evaluation


def test_a_word_outside_the_list_is_still_valued():
    view = view_of("EIJOQUZ/")
    good, poor = appraise(view, "8D JIQUOZE"), appraise(view, "8G OU")
    assert (good.best, good.loss) == ("8D JIQUOZE", 0)
    assert poor.cost > 15


@pytest.mark.parametrize(("rack", "move"), [("AT", "8G AT"), ("", "-"), ("AEINRST", "-3")])
def test_what_is_not_known_is_not_judged(rack, move):
    appraisal = appraise(view_of(f"{rack}/"), move)
    assert (appraisal.best, appraisal.cost) == (None, 0)
    assert 20 < appraisal.evaluation < 50


def test_the_draw_counts_for_luck_and_never_for_the_verdict():
    before, after = view_of("ACEINTV/"), view_of("EINV/", "6CAT6", "10/0")
    lucky, unlucky = (
        appraise(before, "8G CAT", replace(after, rack=in_order("EINV" + drawn)))
        for drawn in ("?RS", "IIV")
    )
    assert lucky.luck > 20 and unlucky.luck < -10
    assert replace(lucky, luck=0, evaluation=0) == replace(unlucky, luck=0, evaluation=0)


def test_a_thrown_endgame_is_a_blunder_and_a_forced_pass_is_not_judged(tmp_path):
    rules, engine = rules_and_engine(**small_set(tmp_path, "AT OAT", "BBBBBBBBBBATOO"))
    board = board_with("7AT6").replace("15", "BBBBBBBBBB5", 1)
    thrown = engine.appraise(rules.read_position(f"{board} O/O 0/0 0"), rules.read_move("-"))
    assert (thrown.best, thrown.loss, thrown.cost, thrown.evaluation) == ("8G O..", 10, 15, 0)
    assert thrown.reason.startswith("It threw away the endgame: 8G OAT")
    stuck = rules.read_position(f"{board.replace('BBBBBBBBBB5', 'BBBBBBBBBO5')} B/O 0/0 0")
    assert engine.appraise(stuck, rules.read_move("-")).best is None
