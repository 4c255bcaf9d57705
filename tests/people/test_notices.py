"""Web Push, to a mock on loopback. Nothing is ever sent to a real service."""

import pytest

from tests.net.support import until
from tests.people.push_service import pushing
from tests.people.support import game_between, members, rows_of
from tests.players import start
from tilenook.screens.challenges import challenge
from tilenook.server.push import SERVICES


def subscribe(server, service, store):
    with server.socket("/devices", key=store.key) as page:
        assert "error" not in page.send("Subscribe", **service.subscription(store.name))
        return page.state["push_key"]


def make_pass(server, store, game_id):
    with server.socket(f"/game/{game_id}", key=store.key) as page:
        page.send("WriteMessage", text="A private word")
        assert "error" not in page.send("MakeMove", text="-")


def test_there_is_one_notice_a_turn_and_none_for_someone_who_is_looking():
    ana, bo = members("Ana", "Bo")
    with pushing() as (server, service):
        game_id = game_between(ana, bo)
        with server.socket("/", key=bo.key) as looking:
            key = subscribe(server, service, bo)
            make_pass(server, ana, game_id)
            looking.until(lambda: looking.state["bar"]["waiting"] == 1)
            until(lambda: rows_of(bo)["turns"][0][1])
            make_pass(server, bo, game_id)
            looking.send("Ping", is_hidden=True)
            make_pass(server, ana, game_id)
            until(lambda: service.notices)
        challenge(ana, start("battleship"), ["Bo"])
        until(lambda: service.notices[1:])
    turn = {"text": "It is your turn in Scrabble with Ana.", "address": f"/game/1?as={bo.person}"}
    offer = {"text": "Ana challenges you to Battleship.", "address": f"/?as={bo.person}"}
    assert service.notices == [("Bo", turn | {"waiting": 1}), ("Bo", offer | {"waiting": 2})]
    assert service.senders == {key}
    with pushing() as (server, service):  # A restart tells nothing again, and keeps the key.
        assert subscribe(server, service, bo) == key
        challenge(ana, start("scrabble"), ["Bo"])
        until(lambda: service.notices)
    assert [notice["text"] for _, notice in service.notices] == ["Ana challenges you to Scrabble."]


def test_a_redirect_is_not_followed_and_a_subscription_that_is_gone_is_forgotten():
    ana, bo = members("Ana", "Bo")
    with pushing() as (server, service):
        subscribe(server, service, bo)
        for count, (service.status, game) in enumerate([(307, "scrabble"), (410, "battleship")]):
            challenge(ana, start(game), ["Bo"])
            until(lambda: service.notices[count:])  # noqa: B023
        until(lambda: not bo.devices.subscribers())
    assert [path for path, _ in service.notices] == ["Bo", "Bo"]


def test_an_address_that_a_page_merely_names_is_refused():
    (ana,) = members("Ana")
    with pushing() as (server, service), server.socket("/devices", key=ana.key) as page:
        own = service.subscription("Ana")
        assert (
            "does not know" in page.send("Subscribe", **own | {"endpoint": server.origin})["error"]
        )
        assert "keys" in page.send("Subscribe", **own | {"public_key": "AAAA"})["error"]
    assert ana.devices.subscribers() == set()


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:444/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://web.push.apple.com/a\r\nHost: example.org", False),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, is_known):
    assert bool(SERVICES.fullmatch(endpoint)) == is_known
