import math
from statistics import fmean

import pytest

from tests.games.battleship.support import CLASSIC_FLEET, duel, play_out, solo, start
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.games.battleship.pieces import Fire


def appraisals(match):
    engine, rules = catalog.make_engine(match.rules), match.rules
    return [engine.appraise(s.before, rules.read_move(s.move), s.after) for s in match.steps()]


def accuracy(match):
    return 100 * math.exp(-fmean(a.cost for a in appraisals(match) if a.best) / 12)


def test_the_ranking_has_every_untried_cell_likeliest_first():
    match = solo("I 1 3 0", pieces="1,0,0,0,0")
    match.play("1 2")
    match.play("1 3")
    engine = catalog.make_engine(match.rules)
    ranking = engine.rank(match.view())
    assert (len(ranking.moves), ranking.exact) == (398, True)
    top = [(rated.move, rated.value) for rated in ranking.moves[:5]]
    assert top == [("1 4", 1), ("1 5", 1), ("1 1", 0.5), ("1 6", 0.5), ("1 7", 0)]
    assert engine.rank(match.view(), Budget(seconds=5)) == ranking
    hint = engine.hint(match.view())
    assert hint.move in ("1 4", "1 5")
    assert hint.advice.startswith(f"Shoot at row 1 column {hint.move[-1]}.")
    assert hint.advice.endswith("It is sure to hit.")
    assert hint.ranking == ranking


@pytest.mark.parametrize(
    "settings",
    [{"rules": "classic", "salvo": 4}, {"pieces": "4,0,0,12,0", "no_touch": True, "salvo": 30}],
)
def test_following_the_hints_plays_a_whole_game(settings):
    match = start(**settings)
    engine = catalog.make_engine(match.rules)
    while not match.finished:
        match.play(engine.hint(match.view()).move)
    assert engine.rank(match.view()).moves == ()


def test_a_loss_is_in_points_of_chance_and_luck_is_apart():
    match = solo("I 1 3 0", pieces="1,0,0,0,0")
    for shot in ("1 2", "1 3", "1 1", "9 9"):
        match.play(shot)
    lucky, wasted = appraisals(match)[2:]
    assert (lucky.loss, lucky.luck, lucky.evaluation) == pytest.approx((50, 0.5, 60))
    assert (wasted.loss, wasted.luck, wasted.evaluation) == pytest.approx((100, 0, 60))
    assert (wasted.shown_loss, wasted.cost > 15) == (1, True)
    assert lucky.shown_loss < 0.5


def test_the_result_of_a_shot_does_not_change_its_grade():
    match = solo(CLASSIC_FLEET, rules="classic")
    engine, before = catalog.make_engine(match.rules), match.view()
    match.play("A1")
    told, untold = (engine.appraise(before, Fire(((0, 0),)), a) for a in (match.view(), None))
    assert (told.best, told.loss, told.cost) == (untold.best, untold.loss, untold.cost)
    assert told.luck > 0.9 > untold.luck == 0


def test_placements_and_forced_shots_are_not_graded():
    assert [appraisal.best for appraisal in appraisals(duel())] == [None, None]
    match = play_out(solo(CLASSIC_FLEET.replace("2 I1 down", "2 J9 across"), rules="classic"))
    assert [appraisal.best is None for appraisal in appraisals(match)] == [False] * 99 + [True]


@pytest.mark.parametrize(("rules", "games"), [("classic", 10), ("course", 3)])
def test_accuracy_rises_with_the_bots(rules, games):
    random, easy, medium, best = (
        fmean(accuracy(play_out(start(seed, rules=rules, solo=True), bot)) for seed in range(games))
        for bot in ("random", "easy", "medium", "best")
    )
    assert random < easy < medium < best
    assert random < 60
    assert best >= 99


@pytest.mark.parametrize("rules", ["classic", "course"])
def test_a_planted_blunder_is_the_top_finding(rules):
    match = start(rules=rules, solo=True)
    engine = catalog.make_engine(match.rules)
    while engine.rank(match.view(), Budget(nodes=0)).moves[-1].value:
        match.play(engine.choose(match.view(), "best", match.dice(0)))
    match.play(engine.rank(match.view()).moves[-1].move)
    planted = match.moves - 1
    found = appraisals(play_out(match, "best"))
    assert [number for number, appraisal in enumerate(found) if appraisal.cost >= 5] == [planted]
