import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import rules_and_engine, small_set, view_of
from tests.games.scrabble.support import board_with
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.games.scrabble.gcg import read_gcg
from tilenook.games.scrabble.tiles import in_order
from tilenook.reading import decode


def appraise(view, move, after=None, level="expert"):
    rules, engine = rules_and_engine()
    return engine.appraise(view, rules.read_move(move), after, level)


@pytest.mark.parametrize(
    ("rack", "move", "reason"),
    [
        ("AEINRST", "8G AT", "uses all seven tiles"),
        ("?BEFIOZ", "8G FOE", "which is"),
        ("?CHIRVW", "8D WHIRl", "It spends a blank"),
        ("AEIQSUU", "-AES", "Exchanging AES scores nothing"),
        ("EIIUUVS", "-ES", "It keeps I I U U V, which is 4 vowels and 1 consonant"),
    ],
)
def test_a_mistake_is_explained(rack, move, reason):
    appraisal = appraise(view_of(f"{rack}/"), move)
    assert reason in appraisal.reason.sentence()
    assert appraisal.loss > appraisal.cost > 5


def test_a_pass_is_graded_by_the_points_that_it_gave_up():
    appraisal = appraise(view_of("AEHLMTY/"), "-")
    assert appraisal.reason.sentence().startswith("Passing scores nothing. 8")
    assert appraisal.loss >= appraisal.reason.better.score > 0


def test_a_withdrawn_phony_is_graded_as_a_lost_turn():
    text = "#player1 a A\n#player2 b B\n>a: EIJOQUZ 8D JIQUOZE +130 130\n>a: EIJOQUZ -- -130 0\n"
    text = text.replace(
        "130", str(appraise(view_of("EIJOQUZ/"), "8D JIQUOZE").candidates[0].facts["score"])
    )
    match = catalog.open_match(read_gcg(decode(text.encode()), {}))
    (graded,) = judge(match, rules_and_engine()[1]).moves
    assert (graded.habit, graded.grade) == ("phony", "blunder")


def test_at_everyday_a_player_is_held_to_everyday_words_and_shown_the_experts():
    view = view_of("AEEIRST/")
    plain = appraise(view, appraise(view, "-", level="everyday").best, level="everyday")
    assert (plain.cost > 1, plain.expert.facts["leave"], plain.expert.facts["everyday"]) == (
        0,
        "",
        False,
    )
    assert appraise(view, plain.best).cost > 10
    assert appraise(view, plain.expert.move, level="everyday").loss == 0
    assert rules_and_engine()[1].hint(view, "everyday").move == plain.expert.move


def test_a_list_that_is_not_english_is_judged_at_expert(tmp_path):
    _, engine = rules_and_engine(**small_set(tmp_path, "TTA ATTA", "AAAAAAAATTTTTTTT"))
    assert engine.level_for([], "everyday") == "expert"


def test_the_best_move_costs_nothing_and_is_judged_alike_twice():
    view = view_of("ADEILOV/", "6CAT6")
    first = appraise(view, "-")
    assert first == appraise(view, "-") and first.cost > 5
    again = appraise(view, first.best)
    assert (again.cost, again.reason) == (0, None)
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
    assert thrown.reason.sentence().startswith(
        "Passing scores nothing. With best play, 8G OAT wins by"
    )
    stuck = rules.read_position(f"{board.replace('BBBBBBBBBB5', 'BBBBBBBBBO5')} B/O 0/0 0")
    assert engine.appraise(stuck, rules.read_move("-")).best is None
