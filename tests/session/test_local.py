import asyncio
import threading
from concurrent.futures import Future
from datetime import timedelta
from types import SimpleNamespace
from typing import Annotated

import pytest
from msgspec import Struct

from tests.players import daily_session, local_session, random_move, resumed, start
from tests.support import locked
from tilenook import catalog
from tilenook.coach.wording import result_line
from tilenook.core.errors import BadInput
from tilenook.core.settings import Setting
from tilenook.session import plan as plans
from tilenook.session.plan import Plan
from tilenook.session.wording import format_parting
from tilenook.store import Store
from tilenook.store.games import ChangedElsewhere

NEARLY_WON = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"


def play(session, moves=10**6):
    for _ in range(moves):
        if session.outcome.finished:
            break
        session.play(random_move(session.match))
    return session


def saved(session):
    return Store().games.load(session.game_id)[0].record()


def test_moves_undo_and_help_are_all_saved_as_they_happen():
    session = play(local_session(Store(), start()), 5)
    assert saved(session) == session.match.record()
    session.undo()
    session.undo()
    session.redo()
    session.ask_hint()
    assert saved(play(session, 1)) == session.match.record()
    assert (session.match.moves, saved(session).help) == (5, ("hint", "undo"))


def test_a_save_writes_as_few_rows_late_as_early():
    store = Store()
    session = local_session(store, start(size="6"))

    def rows_changed():
        with store.database.reading() as db:
            before = db.total_changes
        play(session, 1)
        return db.total_changes - before

    early = rows_changed()
    play(session, 300)
    assert rows_changed() == early


def test_the_second_terminal_to_move_is_told_and_shown_the_truth():
    first = local_session(Store(), start())
    second = resumed(Store(), first.game_id)
    second.ask_hint()
    play(first, 2)
    with pytest.raises(ChangedElsewhere, match="another terminal"):
        play(second, 1)
    assert second.match.record() == first.match.record() == saved(first)
    assert saved(play(second, 1)).help == ("hint",)


def test_a_game_deleted_under_its_player_is_saved_again():
    session = play(local_session(Store(), start()), 2)
    Store().games.delete(session.game_id)
    assert saved(play(session, 1)) == session.match.record()


def test_keeping_going_updates_the_same_score():
    store = Store()
    session = local_session(store, start(position=NEARLY_WON))
    session.play("left")
    assert [(score.score, score.won) for score in store.scores.history()] == [(2048, True)]
    session.play("continue")
    final = play(session).outcome.scores[0]
    assert [score.score for score in store.scores.history()] == [final] != [2048]


def test_undo_after_the_end_leaves_the_score_as_it_was():
    store = Store()
    session = play(local_session(store, start()))
    (final,) = session.outcome.scores
    session.undo()
    session.undo()
    assert [(score.score, score.help) for score in store.scores.history()] == [(final, ())]
    play(session)
    assert [score.help for score in store.scores.history()] == [()]
    assert store.scores.best("2048", "course 4x4").score == final


def test_bests_are_kept_apart_by_rules_and_size_and_leave_out_helped_games():
    store = Store()
    plain = play(local_session(store, start()))
    small = play(local_session(store, start(seed=2, size="3")))
    local_session(store, start(position=NEARLY_WON.replace("1024", "65536"))).resign(0)
    helped = local_session(store, start(position=NEARLY_WON))
    helped.play("left")
    store.games.delete(plain.game_id)
    assert len(store.scores.history()) == 4
    variants = {(score.game, score.variant) for score in store.scores.history()}
    assert {each: store.scores.best(*each).score for each in variants} == {
        ("2048", "course 4x4"): plain.outcome.scores[0],
        ("2048", "course 3x3"): small.outcome.scores[0],
    }


def test_a_battleship_best_is_the_fewest_shots_that_sank_a_fleet():
    store = Store()
    sunk = play(local_session(store, start("battleship", rules="classic")))
    play(local_session(store, start("battleship", rules="classic")), 4).resign(1)
    (winner,) = sunk.outcome.winners
    assert store.scores.best("battleship", sunk.rules.variant).score == sunk.outcome.metric[winner]


def test_looking_at_a_finished_game_leaves_its_date_and_its_place(monkeypatch):
    store = Store()
    for _ in range(2):
        play(local_session(store, start(size="3"))).close()
    before = store.games.all()
    monkeypatch.setattr("tilenook.store.summary.now", lambda: before[0].played + timedelta(1))
    resumed(store, 1).close()
    assert store.games.all() == before


def test_battleship_scores_are_told_as_hits():
    sunk = play(local_session(Store(), start("battleship", rules="classic")))
    assert f"Player {sunk.outcome.winners[0] + 1} 17 hits" in format_parting(sunk)
    hits, shots = min(sunk.outcome.scores), sunk.outcome.metric[sunk.outcome.winners[0]]
    assert f"won by 17 hits to {hits}, after {shots} shots." in result_line(sunk.match)


def test_the_daily_game_is_shared_and_only_its_first_attempt_counts(tmp_path, monkeypatch):
    store = Store()
    first = play(daily_session(store, "2048"), 3)
    same = daily_session(store, "2048")
    assert (same.game_id, same.match.moves) == (first.game_id, 3)
    play(same)
    store.games.delete(same.game_id)
    play(daily_session(store, "2048"))
    assert [score.help for score in store.scores.history()] == [(), ("repeat",)]
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "someone else"))
    assert daily_session(Store(), "2048").match.header == first.match.header
    monkeypatch.setattr(plans, "today", lambda: "2000-01-01")
    assert daily_session(Store(), "2048").match.header.seed != first.match.header.seed


def test_seats_are_filled_from_the_plan():
    plan = Plan("scrabble", {"players": "4"}, ("human", "hard"), ("Ana\x1b",))
    assert [(p.name, p.bot) for p in plans.new_match(plan).header.players] == [
        ("Ana\ufffd", None),
        ("Player 2", None),
        ("Hard bot 3", "hard"),
        ("Hard bot 4", "hard"),
    ]
    with pytest.raises(BadInput, match="room for 1 opponent"):
        plans.new_match(Plan("battleship", {}, ("easy", "easy")))


@pytest.mark.parametrize("next_step", ["try_again", "close", "move"])
def test_moves_made_under_a_lock_become_a_new_game_if_the_old_one_moved_on(next_step):
    here = daily_session(store := Store(), "2048")
    play(elsewhere := resumed(Store(), here.game_id), 1)
    with locked(store):
        play(here, 10)
    play(here, 1) if next_step == "move" else getattr(here, next_step)()
    assert (here.game_id, here.save_error, here.match.moves) == (
        2,
        None,
        10 + (next_step == "move"),
    )
    assert (saved(here), saved(elsewhere)) == (here.match.record(), elsewhere.match.record())
    assert saved(here).help == ("repeat",)
    assert format_parting(here).startswith("Game 1 has moved on in another terminal, so what was")


def test_closing_waits_for_a_lock_only_if_it_is_asked_to():
    session = local_session(store := Store(), start())
    with locked(store) as other:
        play(session, 2).close()
        assert "locked" in session.save_error
        (timer := threading.Timer(0.2, other.rollback)).start()
        session.close(wait_for_lock=True)
        timer.join()
    assert (session.save_error, saved(session)) == (None, session.match.record())


@pytest.fixture
def bots_turn():
    session = local_session(Store(), plans.new_match(Plan("scrabble", opponents=("easy",))))
    session.play("-")
    return session


@pytest.mark.parametrize(
    ("command", "arguments", "reason"),
    [
        ("play", ["-"], "not your turn"),
        ("ask_hint", [], "not your turn"),
        ("set_autoplay", [1], "not your turn"),
        ("view", [1], "not yours"),
        ("dice", [1], "not yours"),
        ("resign", [1], "not yours"),
    ],
)
def test_a_bots_seat_is_neither_seen_nor_played(bots_turn, command, arguments, reason):
    before = saved(bots_turn)
    with pytest.raises(BadInput, match=reason):
        getattr(bots_turn, command)(*arguments)
    assert bots_turn.match.record() == before


@pytest.mark.parametrize("command", [["play", "down"], ["resign", 0], ["undo"], ["ask_hint"]])
def test_a_closed_session_takes_no_command(command):
    session = play(local_session(Store(), start()), 1)
    before = saved(session)
    session.close()
    with pytest.raises(BadInput, match="has been closed"):
        getattr(session, command[0])(*command[1:])
    assert session.match.record() == before


@pytest.mark.parametrize(
    ("error", "reason"),
    [(OSError("No memory"), "No memory"), (asyncio.CancelledError(), "CancelledError")],
)
def test_any_failure_of_an_engine_is_an_update(bots_turn, error, reason):
    (answer := Future()).set_exception(error)
    bots_turn.attach(list, SimpleNamespace(runs_in_background=False, submit=lambda *_: answer))
    assert [str(update.error) for update in list(bots_turn.updates())[1:]] == [
        f"The engine gave no answer: {reason}."
    ]


def test_a_starting_position_is_help_whatever_its_option_is_called(monkeypatch):
    class Options(Struct):
        size: Annotated[int, Setting("Size", "", is_position=True)] = 4

    monkeypatch.setattr(type(catalog.spec("2048")), "options_type", Options)
    assert catalog.position_settings("2048") == {"size"}
    monkeypatch.undo()
    monkeypatch.setattr(catalog, "position_settings", lambda game: {"size"})
    assert start(size="3").help == {"position"}


def test_a_damaged_best_gives_way_to_the_next():
    (store := Store()).scores.add_file("2048", "course 4x4", [100, 900, 500])
    with store.database.writing() as db:
        db.execute("UPDATE scores SET entry = x'00' WHERE id = 2")
    assert store.scores.best("2048", "course 4x4").score == 500
