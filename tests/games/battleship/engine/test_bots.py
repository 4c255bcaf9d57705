from collections import Counter
from statistics import fmean

import pytest

from tests.games.battleship.support import COURSE_FLEET, cells_of, play_out, solo, start
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.games.battleship.pieces import Piece, distinct_rotations, shape
from tilenook.games.battleship.spec import BattleshipSpec

LEVELS = BattleshipSpec.bots


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "classic", "no_touch": True},
        {"pieces": "0,0,0,1,0", "salvo": 100},
        {"pieces": "0,16,0,0,0"},
        {"size": 40, "pieces": "13,13,13,13,12", "salvo": 9, "solo": True},
        {"size": 40, "pieces": "0,0,0,64,0", "no_touch": True, "solo": True},
    ],
)
def test_every_bot_finishes_at_the_smallest_and_largest(bot, settings):
    match = play_out(start(**settings), bot, bot)
    assert max(match.outcome.scores) == match.rules.options.hit_points


def test_each_level_beats_the_one_before_up_to_hard():
    def mean_shots(bot):
        games = (play_out(start(seed, solo=True), bot) for seed in range(8))
        return fmean(match.outcome.metric[0] for match in games)

    random, easy, medium, hard, best = map(mean_shots, LEVELS)
    assert random > easy > medium > max(hard, best)


LEVELS = BattleshipSpec.bots


@pytest.mark.parametrize("bot", LEVELS)
def test_moving_the_hidden_fleet_changes_no_shot_and_no_hint(bot):
    answers = []
    for fleet in (COURSE_FLEET, "I 1 3 0, P 14 4 90, T 18 8 0, X 2 12 0, Z 6 16 0"):
        match = solo(fleet)
        for shot in ("1 1", "20 20", "10 3"):
            match.play(shot)
        engine = catalog.make_engine(match.rules)
        answers.append((engine.choose(match.view(), bot, Dice(5)), engine.hint(match.view())))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("bot", ["medium", "hard", "best"])
@pytest.mark.parametrize("settings", [{"rules": "classic"}, {"pieces": "2,2,2,2,2"}])
def test_no_shot_goes_where_no_piece_can_lie(bot, settings):
    match = play_out(start(solo=True, **settings), bot)
    for step in match.steps():
        view, ((row, column), _) = step.before, step.after.shots[-1]
        rows = view.attack_map
        places = (
            Piece(kind, (row - r, column - c), rotation)
            for kind, left in view.enemy_left.items()
            for rotation in distinct_rotations(kind)
            for r, c in shape(kind, rotation)
            if left
        )
        assert any(
            all(
                0 <= r < view.size and 0 <= c < view.size and rows[r][c] in f".H{piece.kind}"
                for r, c in piece.cells
            )
            for piece in places
        )


def test_an_engine_answers_alike_whatever_it_was_asked_before():
    match = play_out(start(solo=True, salvo=3, no_touch=True), "best")
    used = catalog.make_engine(match.rules)
    for step in reversed(list(match.steps())):
        fresh = catalog.make_engine(match.rules)
        assert used.choose(step.before, "best", Dice(1)) == fresh.choose(
            step.before, "best", Dice(1)
        )


def test_a_salvo_of_long_shots_is_spread_out():
    match = start(solo=True, salvo=5, pieces="0,1,0,0,0")
    cells = catalog.make_engine(match.rules).choose(match.view(), "hard", Dice(1)).cells
    places = [
        {
            Piece("P", (row - r, column - c), turn)
            for turn in (0, 90, 180, 270)
            for r, c in shape("P", turn)
        }
        for row, column in cells
    ]
    assert len(set.union(*places)) == 5 * 20


def test_best_hides_near_the_edges_but_uses_every_cell():
    match = start(rules="classic")
    engine, used = catalog.make_engine(match.rules), {}
    for bot in ("hard", "best"):
        fleets = [engine.choose(match.view(), bot, Dice(seed)).pieces for seed in range(300)]
        assert len(set(fleets)) == 300
        used[bot] = Counter(cell for fleet in fleets for cell in cells_of(fleet))
    on_edge = {bot: sum(n for cell, n in used[bot].items() if {0, 9} & set(cell)) for bot in used}
    assert on_edge["best"] > 1.4 * on_edge["hard"]
    assert len(used["best"]) == 100
    assert max(used["best"].values()) < 0.4 * 300


def test_an_unknown_bot_is_refused():
    match = start(solo=True)
    with pytest.raises(BadInput, match="random, easy, medium, hard or best"):
        catalog.make_engine(match.rules).choose(match.view(), "greedy", Dice(1))


@pytest.mark.parametrize("rules", ["classic", "course"])
def test_a_higher_rating_takes_fewer_shots(rules):
    def shots(bot):
        games = (play_out(start(seed, solo=True, rules=rules), bot) for seed in range(6))
        return fmean(match.outcome.metric[0] for match in games)

    assert shots("700") > shots("1200") > shots("1650")
    assert shots("1500") == shots("medium")
