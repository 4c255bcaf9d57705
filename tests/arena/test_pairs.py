"""Each pair's figures, each game's result, and the test that stops when it knows."""

import json
import random

import pytest
from msgspec.structs import replace

from tests.arena.test_contest import plan
from tests.arena.test_running import BOTS, CLASSIC, duel
from tests.support import tilenook
from tilenook import BadInput, Game, run_arena
from tilenook.arena.contest import Fault, Played
from tilenook.arena.tally import Tally


def results_of(contest, games):
    tally = Tally(contest)
    tally.add(contest, games)
    return tally.results(contest, 1.0, games[: tally.games])


def won_by_first(chance, count, seed=1):
    """Games of two bots that swap seats."""
    luck = random.Random(seed)
    seats = ((number + (luck.random() >= chance)) % 2 for number in range(count))
    return [Played(n, (1 - seat, seat), (seat,)) for n, seat in enumerate(seats)]


def test_a_pairs_difference_is_free_of_the_luck_that_both_share():
    scores = [100, 110, 5000, 5012, 900, 914]
    games = [Played(number, (score,)) for number, score in enumerate(scores)]
    found = results_of(plan("2048", "easy", "hard", games=3), games)
    (pair,) = found.pairs
    assert (pair.bots, pair.games, pair.difference) == (("easy", "hard"), 3, -12)
    assert pair.difference_ci95 == pytest.approx(4.303 * 2 / 3**0.5, rel=0.01)
    assert found.bots[0].ci95 > 1000
    assert (pair.win_rate, pair.elo, pair.elo_ci95[0]) == (0, None, None)


def test_three_wins_in_four_are_191_elo():
    games = [Played(n, (300, 200), (0,)) for n in range(400)]
    games[1::4] = [Played(n, (200, 300), (1,)) for n in range(1, 400, 4)]
    (pair,) = results_of(plan("scrabble", "easy", "hard", games=400), games).pairs
    assert (pair.win_rate, pair.difference, round(pair.elo)) == (0.75, 50, 191)
    assert 150 < pair.elo_ci95[0] < 191 < pair.elo_ci95[1] < 230


def test_forfeits_count_in_the_difference_as_in_the_means():
    games = [Played(0, (400, 300), (0,)), Played(1, fault=Fault(1, 3, "raised"))]
    found = results_of(plan("scrabble", "easy", "hard"), games)
    assert [bot.mean for bot in found.bots] == [200, 300] and found.pairs[0].difference == -100


def test_a_forfeit_does_not_narrow_the_difference():
    games = [Played(n, (400 + 9 * n, 400 - 9 * n)[:: 1 - 2 * (n % 2)], (n % 2,)) for n in range(40)]
    contest = plan("scrabble", "easy", "hard", games=40)
    (whole,) = results_of(contest, games).pairs
    games[20] = Played(20, fault=Fault(0, 3, "raised"))
    assert results_of(contest, games).pairs[0].difference_ci95 >= whole.difference_ci95


def test_a_forfeit_is_a_loss_with_no_difference():
    found = results_of(plan("scrabble", "easy", "hard"), [Played(1, fault=Fault(0, 3, "raised"))])
    (pair,), (game,) = found.pairs, found.results
    assert (pair.win_rate, pair.difference) == (1, None)
    assert (game.bots, game.scores, game.winners, game.forfeit) == (
        ("hard", "easy"),
        (0, None),
        (2,),
        1,
    )


@pytest.mark.parametrize(
    ("chance", "verdict", "most"),
    [(0.76, "first", 200), (0.24, "second", 200), (0.5, "level", 9999)],
)
def test_the_test_stops_when_it_knows(chance, verdict, most):
    contest = replace(plan("scrabble", "easy", "hard", games=10_000), sprt=True)
    found = results_of(contest, won_by_first(chance, 10_000))
    assert found.sprt == verdict
    assert 10 < found.games < most


def test_the_test_seldom_finds_a_winner_between_equals():
    contest = replace(plan("scrabble", "easy", "hard", games=200), sprt=True)
    verdicts = [results_of(contest, won_by_first(0.5, 200, seed)).sprt for seed in range(60)]
    assert verdicts.count("open") >= 57


def test_alone_fewer_shots_are_better():
    contest = replace(plan("battleship", "easy", "hard", games=50, solo="yes"), sprt=True)
    found = results_of(contest, [Played(n, (200 - 90 * (n % 2) + n % 7,)) for n in range(100)])
    assert (found.sprt, str(found).splitlines()[-1]) == ("second", "hard is better than easy.")


def test_it_stops_at_the_same_game_on_any_number_of_jobs(tmp_path):
    one = duel("sweeper", "raises", sprt=True, records=tmp_path / "kept")
    two = duel("sweeper", "raises", sprt=True, jobs=2)
    assert (one.sprt, one.results) == ("first", two.results)
    assert one.games == len(one.results) == len(list((tmp_path / "kept").iterdir())) < 500


def test_the_test_needs_two_bots():
    with pytest.raises(BadInput, match="Name two, not 1"):
        run_arena("2048", ["easy"], sprt=True)


def test_the_json_has_each_game_as_its_record_does(tmp_path):
    bots, kept = [f"{BOTS}:sweeper", f"{BOTS}:gambler"], tmp_path / "kept"
    done = tilenook("arena", "battleship", *bots, "--games", 4, "--records", kept, *CLASSIC)
    report, games = json.loads(done.stdout), map(Game.load, sorted(kept.iterdir()))
    assert [each["bots"] for each in report["results"]] == [bots, bots[::-1]] * 2
    for told, game in zip(report["results"], games, strict=True):
        assert (told["seed"], told["winners"]) == (game.seed, [game.winners[0] + 1])
    assert report["pairs"][0]["bots"] == bots
