"""Timed games, on a clock that the tests turn."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.players import start
from tilenook.net.hosting import new_hosting
from tilenook.net.protocol import Move
from tilenook.net.referee import Referee
from tilenook.session import plan as plans
from tilenook.session.local import LocalSession
from tilenook.session.saving import SavedMatch
from tilenook.session.wording import tell_result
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
    session = opened(LocalSession(Store(), start("scrabble", clock="2+5")))
    now.seconds += 20
    session.play("-")
    now.seconds += 30
    assert (session.clocks().seconds, session.clocks().running) == ((105, 90), 1)
    session.close()
    now.seconds += 1000
    again = opened(plans.resume(Store(), session.game_id))
    now.seconds += 1
    assert again.clocks().seconds == (105, 89)


@pytest.mark.parametrize("moves_too_late", [False, True])
def test_the_game_ends_when_the_time_has_run_out(now, moves_too_late):
    session = opened(LocalSession(Store(), start("scrabble", clock="1")))
    now.seconds += 11 * 60
    if moves_too_late:
        session.play("-")
    assert list(session.updates()) == []
    assert tell_result(session) == "Player 1 ran out of time. Player 2 wins!"
    assert Store().games.summary(session.game_id).winners == (2,)


def test_a_hosted_clock_runs_once_all_have_joined_and_while_its_player_is_there(now):
    match = start("scrabble", clock="1")
    host, guest = match.header.players
    match.header = replace(match.header, players=(host, replace(guest, remote=True)))
    referee, heard = Referee(SavedMatch(Store(), match), new_hosting(match)), []

    def later(action):
        now.seconds += 10
        action()
        return heard[-1].clocks.seconds

    def to_guest(snapshot):
        pass

    referee.arrive(0, "", heard.append)
    assert later(lambda: referee.arrive(1, "Bo", to_guest)) == (60, 60)
    assert later(lambda: referee.handle(0, Move(0, "-"))) == (50, 60)
    assert later(lambda: referee.depart(to_guest)) == (50, 50)
    assert later(lambda: referee.arrive(1, "Bo", to_guest)) == (50, 50)
    now.seconds += 700
    referee.catch_up()
    assert heard[-1].outcome.winners == (0,)
