"""One page's slow request does not hold up the others."""

import asyncio
import json
import threading

from tests.players import play_randomly, start
from tests.screens.test_controllers import Engine
from tests.support import locked
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.screens.addresses import open_in_background
from tilenook.screens.visitor import Visitor
from tilenook.session.open_games import OpenGames
from tilenook.store import Store


def test_pages_are_served_while_an_import_waits_for_another_programs_lock(server):
    name = server.upload("import", "file", catalog.export(play_randomly(start(), 3)).encode())
    with server.socket("/games") as page:
        with locked(Store()):
            page.send("Import", name=name)
            assert server.state("/games")["count"] == 0
            assert not page.messages
        page.until(lambda: page.messages)
        assert "added as game 1" in page.messages[0]["text"]


def test_a_slow_command_that_comes_again_while_it_is_under_way_is_carried_out_once(server):
    (match := play_randomly(start(size="6"), 500)).resign(0)
    Store().games.add(match, [0])
    request = json.dumps({"id": 1, "stamp": "", "command": {"do": "PlayOn", "at": 500}})
    address = "/game/1/replay?page=same"
    with server.socket(address) as first, server.socket(address) as second:
        for page in first, second:
            page.connection.send(request)
        for page in first, second:
            page.until(lambda page=page: "Reply" in page.heard)
            assert '"address":"/game/2"' in page.heard
    assert Store().games.count() == 2


@in_loop
async def test_no_screen_replays_its_game_on_the_event_loop(monkeypatch):
    store, threads, open_match = Store(), set(), catalog.open_match
    store.games.add(play_randomly(start(size="3")), [0])
    monkeypatch.setattr(
        catalog,
        "open_match",
        lambda record: threads.add(threading.get_ident()) or open_match(record),
    )
    visitor = Visitor(store, OpenGames(store), Engine())
    for page in "", "/replay", "/review", "/retry":
        (screen := await open_in_background(visitor, f"/game/1{page}")).state()
        await asyncio.gather(*screen._tasks.values())
        assert page != "/review" or screen.state().summary
        screen.close()
    assert threads and threading.get_ident() not in threads
