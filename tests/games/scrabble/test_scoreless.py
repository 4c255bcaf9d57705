"""A play that scores 0 is not a scoreless turn."""

import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import rules_and_engine
from tests.games.scrabble.support import EMPTY, board_with, start, write
from tilenook import catalog
from tilenook.core.record import Event
from tilenook.core.rules import GOING_ON


@pytest.mark.parametrize("settings", [{}, {"challenge": "double"}, {"clock": "1"}])
@pytest.mark.parametrize("before", [0, 5])
def test_a_play_of_no_points_restarts_the_count(settings, before):
    match = start(position=f"{EMPTY} ??/ 0/0 {before}", **settings)
    match.play("8G at", 70_000 if "clock" in settings else None)
    view = match.view()
    assert (view.scoreless, view.scores, view.must_answer, view.turn) == (0, (0, 0), False, 1)
    for _ in range(6):
        assert not match.finished
        match.play("-")
    assert catalog.open_match(match.record()).finished


def test_it_is_scoreless_if_it_is_withdrawn():
    match = start(position=f"{EMPTY} ??/ 0/0 5", challenge="double")
    match.play("8G zq")
    match.play("challenge")
    assert (match.view().scoreless, match.finished) == (6, True)


@pytest.mark.parametrize("passes_after", [0, 5])
def test_a_stored_game_that_counted_it_keeps_its_ending(passes_after):
    match = start(position=f"{EMPTY} ??AEIOU/DDGGHHX 0/0 {5 - passes_after}")
    passes = (Event(1 - n % 2, "-") for n in range(passes_after))
    events = Event(0, "8G at"), Event(None, "1 draws QZ"), *passes
    stored = catalog.open_match(replace(match.record(), events=events))
    stored.roll()
    assert (stored.outcome.scores, stored.finished) == ((-25, -24), True)


def test_kernels_count_as_the_rules_do(tmp_path):
    tiles = write(tmp_path, "free.txt", "A:9:0 E:9:0 S:6:0 T:6:0 R:5:0 N:5:0 Q:1:10")
    rules, engine = rules_and_engine(tiles=tiles)
    match = catalog.new_match(rules, seed=2)
    while not match.finished:
        match.play(engine.choose(match.view(), "greedy", match.dice(0)))
    assert sum(event.text == GOING_ON for event in match.events) > 1
    playout = engine.play_game(2, ["greedy", "greedy"])
    assert (playout.outcome, sum(playout.moves)) == (match.outcome, match.moves)


def test_the_solver_knows_that_it_does_not_end_the_game(tmp_path):
    tiles = write(tmp_path, "few.txt", "A:1:0 B:1:0 Q:7:1 V:7:1")
    rules, engine = rules_and_engine(tiles=tiles, lexicon=write(tmp_path, "w.txt", "AB\nVAB"))
    board = board_with("7A7").replace("15", "QQQQQQ1VVVVV3", 1)
    ranking = engine.rank(rules.read_position(f"{board} BQV/V 0/0 5"))
    values = {each.move: each.value for each in ranking.moves}
    # After AB the other player goes out with VAB, for 1 and twice the Q and the V.
    assert ranking.exact and values["8H .B"] == -5
