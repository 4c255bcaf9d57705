from tests.coach.support import engine_for
from tests.players import play_randomly
from tests.support import tilenook
from tilenook import catalog
from tilenook.core.engine import no_progress
from tilenook.session.plan import Plan, daily, new_match
from tilenook.stats.end_card import bots_jobs
from tilenook.store import Store
from tilenook.store.dates import today


def test_bots_shoot_at_the_very_fleet_that_the_player_did_until_it_is_sunk():
    match = play_randomly(daily(Store(), "battleship").match, 6)
    match.resign(0)
    job = bots_jobs(match)[0]
    start = catalog.open_match(job.record)
    assert start.view(1).fleet == match.view(1).fleet and not start.view(0).shots
    outcome = job.run(match.rules, engine_for("battleship"), no_progress)
    assert outcome.scores == (match.rules.options.hit_points,) * 2


def test_a_bots_score_is_that_of_its_own_game_on_the_seed():
    match, engine = new_match(Plan("2048"), 5, "2027-01-01"), engine_for("2048")
    (job,) = (job for job in bots_jobs(match) if job.bot == "medium")
    expected = engine.play_game(5, ["medium"]).outcome.scores
    assert job.run(match.rules, engine, no_progress).scores == expected


def test_line_mode_names_the_daily_game_and_adds_nothing_to_a_piped_ordinary_one():
    told = tilenook("battleship", "--daily", typed="resign\n").stdout
    assert f"Daily game of {today()}." in told and "The bots: Easy " in told
    ordinary = tilenook("scrabble", "--seed", 1, typed="resign\n").stdout.splitlines()
    assert ordinary[-2] == "Player 1 resigned. Medium bot wins!"
