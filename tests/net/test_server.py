"""What a host does with guests who break the rules."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.net.support import calling, caught_up, exchange, hear, until
from tilenook.core.errors import BadInput, TilenookError
from tilenook.net.protocol import MAX_REQUEST_BYTES, Request, write
from tilenook.screens.base import MakeMove
from tilenook.screens.play import KeptRecord, Undo
from tilenook.server import access
from tilenook.server.host import host_again, host_new
from tilenook.session.plan import Plan
from tilenook.session.referee import Referee
from tilenook.store import Store


@pytest.fixture
def session(hosting):
    return hosting(rules="classic", setup="random")


@pytest.fixture
def invitation(session):
    return session.invitations[1]


def test_wrong_codes_learn_nothing_are_slowed_and_lock_nobody_out(invitation, monkeypatch):
    monkeypatch.setattr(access, "SECONDS_A_WRONG_CODE", 0.1)

    def guess(code, **options):
        with (
            pytest.raises(InvalidStatus) as refused,
            calling(invitation._replace(code=code), **options),
        ):
            pass
        return refused.value.response.status_code, refused.value.response.body.decode()

    began = time.monotonic()
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(guess, ["-", "?", invitation.code[:-1], "x" * 12, "y" * 500]))
    assert time.monotonic() - began >= 0.5
    assert (
        answers
        == [(403, "This link is wrong, or its game has been deleted. Ask for a new link.")] * 5
    )
    assert "another version" in guess(invitation.code, version="99")[1]
    assert guess(invitation.code, origin="http://127.0.0.1")[0] == 403
    with calling(invitation) as guest:
        assert hear(guest)["names"] == ["Al", "Bo"]


def test_bad_messages_are_refused_and_harm_no_game(session, invitation):
    session.play("A1")
    caught_up(session, lambda: session.turn == 1)
    bad = {
        "": "not JSON",
        b"\xff": "not JSON",
        "[" * 5000: "not JSON",
        "[]": "malformed",
        '{"id": 1, "stamp": "", "command": {"do": "Delete"}}': "malformed",
        '{"id": "1", "stamp": "", "command": {"do": "Resign"}}': "malformed",
        MakeMove("\x1b[2J"): "control character",
        MakeMove("Z99"): "off the map",
        MakeMove("B1, B2"): "takes 1 shot",
        Undo(): "no undo",
        KeptRecord(): "cannot be done",
    }
    with calling(invitation) as guest:
        first = hear(guest)
        for data, complaint in bad.items():
            assert complaint in exchange(guest, data)["error"]
        with pytest.raises(ConnectionClosed, match="too big"):
            exchange(guest, " " * (MAX_REQUEST_BYTES + 1))
    with calling(invitation, name="Another") as guest:
        assert hear(guest) == first
        once, again = (write(Request(n, first["stamp"], MakeMove("B1"))) for n in (1, 2))
        assert exchange(guest, once) == exchange(guest, once) == {"type": "Reply", "id": 1}
        assert exchange(guest, again)["is_stale"]
    assert Store().games.summary(1).moves == 2


def test_the_newest_connection_has_the_seat(session, invitation):
    with calling(invitation) as old:
        hear(old)
        with calling(invitation) as new:
            hear(new)
            assert "Another terminal has taken this seat" in hear(old)["reason"]
            session.play("A1")
            assert hear(new)["absence"] is None


def test_a_lost_word_list_is_not_named_to_the_guest(tmp_path, monkeypatch):
    position = "/".join(["15"] * 15) + " DOG/CAT 0/0 0"
    session = host_new(Store(), Plan("scrabble", {"position": position}))
    with closing(session), calling(session.invitations[1]) as guest:
        hear(guest)
        session.play("-")
        hear(guest)
        monkeypatch.setattr(Referee, "play", Mock(side_effect=BadInput("private.txt is not here")))
        reason = exchange(guest, MakeMove("8H CAT"))["error"]
    assert "word list" in reason and "private" not in reason


def test_a_game_is_hosted_only_once_at_a_time(session):
    with pytest.raises(TilenookError, match="may be open in another window"):
        host_again(Store(), session.game_id)


def test_a_game_for_one_is_not_hosted():
    with pytest.raises(BadInput, match="for one player"):
        host_new(Store(), Plan("battleship", {"solo": "yes"}))
    assert Store().games.all() == []


def test_a_fault_at_the_referee_does_not_leave_the_host_waiting(session, monkeypatch):
    monkeypatch.setattr(Referee, "play", Mock(side_effect=KeyError("oops")))
    with pytest.raises(TilenookError, match="went wrong"):
        session.play("A1")
        caught_up(session, lambda: not session.pending)
    assert not session.pending


def test_a_host_is_told_of_damage_that_its_server_finds(hosting):
    host = hosting()
    with host.store.database.writing() as db:
        db.execute("UPDATE hosted SET hosting = 'damaged'")
    with suppress(HTTPError):
        urlopen(host.invitations[1].link).close()
    until(lambda: (list(host.updates()), "could not be read" in host.store.take_notice())[1])
