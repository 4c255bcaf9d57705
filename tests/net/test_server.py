"""What a host does with guests who break the rules."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.net.support import calling, caught_up, exchange, hear, hello
from tilenook.core.errors import BadInput, TilenookError
from tilenook.games.scrabble import wordlists
from tilenook.net.protocol import MAX_REQUEST_BYTES, Move, Receipt, write
from tilenook.net.referee import Referee
from tilenook.session.plan import Plan
from tilenook.store import Store
from tilenook.web import access
from tilenook.web.host import host_again, host_new


@pytest.fixture
def session(hosting):
    return hosting(rules="classic", setup="random")


@pytest.fixture
def invitation(session):
    return session.invitations[1]


def test_wrong_codes_learn_nothing_are_slowed_and_lock_nobody_out(invitation, monkeypatch):
    monkeypatch.setattr(access, "SECONDS_A_WRONG_CODE", 0.1)

    def guess(code):
        with calling(invitation) as stranger:
            return hello(stranger, code, version=99)

    began = time.monotonic()
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(guess, ["", "é", invitation.code[:-1], "x" * 12, "y" * 500]))
    assert time.monotonic() - began >= 0.5
    wrong = {"type": "dismissal", "reason": "That code is wrong. Check the end of the invitation."}
    assert answers == [wrong] * 5
    assert "another version" in guess(invitation.code)["reason"]
    with calling(invitation) as guest:
        assert hello(guest, invitation.code)["names"] == ["Al", "Bo"]


def test_strangers_are_few_and_web_pages_are_not_let_in(invitation):
    with pytest.raises(InvalidStatus), calling(invitation, origin="http://127.0.0.1"):
        pass
    with calling(invitation) as guest, ExitStack() as crowd:
        hello(guest, invitation.code)
        for _ in range(access.MAX_UNIDENTIFIED + 1):
            last = crowd.enter_context(calling(invitation))
        with pytest.raises(ConnectionClosed, match="try again later"):
            last.recv()
        assert exchange(guest, write(Move(0, "A1")))["reason"] == "It is not your turn."


def test_bad_messages_are_refused_and_harm_no_game(session, invitation):
    session.play("A1")
    caught_up(session, lambda: session.turn == 1)
    bad = {
        "": "not JSON",
        b"\xff": "not JSON",
        "[" * 5000: "not JSON",
        "[]": "malformed",
        '{"type": "undo"}': "malformed",
        '{"type": "move", "after": "1", "text": "B1"}': "malformed",
        write(Move(1, "\x1b[2J")): "control character",
        write(Move(0, "B1")): "another position",
        write(Move(1, "Z99")): "off the map",
        write(Move(1, "B1, B2")): "takes 1 shot",
        write(Receipt()): "No record is owed",
    }
    with calling(invitation) as guest:
        first = hello(guest, invitation.code)
        for data, complaint in bad.items():
            assert complaint in exchange(guest, data)["reason"]
        with pytest.raises(ConnectionClosed, match="too big"):
            exchange(guest, " " * (MAX_REQUEST_BYTES + 1))
    with calling(invitation) as guest:
        assert hello(guest, invitation.code, name="Another") == first
        assert exchange(guest, write(Move(1, "B1")))["moves"] == 2
        assert exchange(guest, write(Move(1, "B1")))["type"] == "refusal"
    assert Store().games.summary(1).moves == 2


def test_the_newest_connection_has_the_seat(session, invitation):
    with calling(invitation) as old, calling(invitation) as new:
        hello(old, invitation.code)
        hello(new, invitation.code)
        assert "Another terminal has taken this seat" in hear(old)["reason"]
        session.play("A1")
        assert hear(new)["away"] == []


def test_a_lost_word_list_is_not_named_to_the_guest(tmp_path):
    words = tmp_path / "private.txt"
    words.write_text("cat\n")
    position = "/".join(["15"] * 15) + " DOG/CAT 0/0 0"
    host_new(Plan("scrabble", {"lexicon": str(words), "position": position})).close()
    words.unlink()
    shutil.rmtree(Store().database.path.with_name("words"))
    wordlists._own_words.cache_clear()
    session = host_again(Store(), 1)
    with calling(session.invitations[1]) as guest:
        hello(guest, session.invitations[1].code)
        session.play("-")
        hear(guest)
        reason = exchange(guest, write(Move(1, "8H CAT")))["reason"]
    session.close()
    assert "word list" in reason and "private" not in reason


def test_a_game_is_hosted_only_once_at_a_time(session):
    with pytest.raises(TilenookError, match="may be open in another window"):
        host_again(Store(), session.game_id)


def test_a_game_for_one_is_not_hosted():
    with pytest.raises(BadInput, match="for one player"):
        host_new(Plan("battleship", {"solo": "yes"}))
    assert Store().games.all() == []


@pytest.mark.parametrize(
    ("broken", "told"), [("_apply", "could not do that"), ("_publish", "has stopped")]
)
def test_a_fault_at_the_referee_does_not_leave_the_host_waiting(session, monkeypatch, broken, told):
    monkeypatch.setattr(Referee, broken, Mock(side_effect=KeyError("oops")))
    with pytest.raises(TilenookError, match=told):
        session.play("A1")
        caught_up(session, lambda: not session.pending)
    assert not session.pending
