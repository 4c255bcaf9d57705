"""Timed games, on a clock that the tests turn."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.players import local_session, new_hosting, resumed, start
from tilenook.session.local import LocalSession
from tilenook.session.referee import Referee
from tilenook.session.wording import format_result
from tilenook.store import Store


@pytest.fixture
def now(monkeypatch):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr("tilenook.session.clock.time", clock)
    return clock


def opened(session):
    session.attach(lambda: None, SimpleNamespace(runs_in_background=False))
    return session


def test_a_clock_runs_for_the_mover_and_stands_still_while_the_game_is_closed(now):
    session = opened(local_session(Store(), start("scrabble", clock="2+5")))
    now.seconds += 20
    session.play("-")
    now.seconds += 30
    assert (session.clocks().seconds, session.clocks().running) == ((105, 90), 1)
    session.close()
    now.seconds += 1000
    again = opened(resumed(Store(), session.game_id))
    now.seconds += 1
    assert again.clocks().seconds == (105, 89)


@pytest.mark.parametrize("moves_too_late", [False, True])
def test_the_game_ends_when_the_time_has_run_out(now, moves_too_late):
    session = opened(local_session(Store(), start("scrabble", clock="1")))
    now.seconds += 11 * 60
    if moves_too_late:
        session.play("-")
    assert list(session.updates()) == []
    assert format_result(session) == "Player 1 ran out of time. Player 2 wins!"
    assert Store().games.summary(session.game_id).winners == (2,)


def test_a_hosted_clock_runs_once_all_have_joined_and_while_its_player_is_there(now):
    match = start("scrabble", clock="1")
    host, guest = match.header.players
    match.header = replace(match.header, players=(host, replace(guest, remote=True)))
    own = opened(LocalSession(referee := Referee(Store(), match, None, new_hosting(match))))

    def later(action):
        now.seconds += 10
        action()
        return own.clocks().seconds

    def arrive():
        referee.admit(1, "Bo")
        opened(LocalSession(referee, 1))

    assert later(arrive) == (60, 60)
    assert later(lambda: own.play("-")) == (50, 60)
    assert later(referee.sessions[1].close) == (50, 50)
    assert later(arrive) == (50, 50)
    now.seconds += 700
    referee.catch_up()
    assert own.outcome.winners == (0,)


def test_a_rematchs_clock_waits_until_the_host_has_come(now):
    match = start("scrabble", clock="1")
    guest, host = match.header.players
    match.header = replace(match.header, players=(replace(guest, remote=True), host))
    (referee := Referee(Store(), match, None, new_hosting(match))).admit(0, "Bo")
    session = opened(LocalSession(referee, 0))
    now.seconds += 10
    assert (session.clocks().seconds, session.absence.names) == ((60, 60), ("Player 2",))


def test_a_kill_gives_no_time_back(now):
    session = opened(local_session(Store(), start("scrabble", clock="1")))
    now.seconds += 20
    session.referee.catch_up()
    assert resumed(Store(), session.game_id).clocks().seconds == (40, 60)
