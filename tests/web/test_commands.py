"""Commands that come late or again, and games that change under their pages."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

from tests.net.support import until
from tilenook.store import Store


def test_pausing_and_resigning_need_not_answer_the_latest_position(server):
    with server.socket(server.begin("2048")) as page:
        first = page.stamp
        page.send("Autoplay", moves_a_second=200)
        page.until(lambda: page.stamp != first)
        for command in "StopHelp", "Resign":
            page.stamp = first
            assert page.send(command).keys() == {"type", "id"}
    assert Store().games.summary(1).finished


def test_a_choice_that_died_with_its_socket_is_made_again(server):
    for _ in range(2):
        with server.socket("/new/2048?page=one") as form:
            form.send("SetValue", name="size", value="5")
    assert {field["name"]: field["value"] for field in form.state["fields"]}["size"] == "5"


def test_a_seat_that_is_taken_again_gets_the_same_answer(server):
    (link,), answers = server.links(server.begin("battleship", "friend")), []
    for _ in range(2):
        with server.socket(f"{link}?page=one", takes_seat=False) as page:
            answers.append(page.send("TakeSeat", name="Bo"))
    assert answers[0] == answers[1] and "go" in answers[0]


def test_a_guests_pages_push_out_no_draft(server):
    with server.socket(own := server.begin("scrabble")) as page:
        page.send("KeepDraft", board="seat 0", text="laid")
    (link,) = server.links(server.begin("battleship", "friend"))
    for command in ["Resign", *["Rematch"] * 50]:
        with server.socket(link) as page:
            page.send(command)
    assert server.state(own)["board"]["draft"] == "laid"


def test_a_guest_has_no_replay_of_an_unfinished_game(server):
    (link,) = server.links(server.begin("scrabble", "friend"))
    with server.socket(link), server.socket(f"{link}/review?replay=1") as page:
        assert page.screen == "question"


def test_a_timed_game_stays_deleted(server):
    with server.socket(server.begin("scrabble", clock="10", **{"player 2": "human"})) as page:
        page.send("Uncover")
        until(lambda: Store().preferences.draft("game 1, clock"))
        with server.socket("/games") as games:
            games.send("Delete", game_id=1)
        page.until(lambda: "reason" in page.state)
    assert server.state("/games")["rows"] == []


def test_a_game_that_began_while_the_store_was_locked_has_one_referee_after(server):
    with closing(sqlite3.connect(Store().database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        (link,) = server.links(path := server.begin("battleship", "friend"))
    until(lambda: Store().friends.hostings())
    with server.socket(path) as host, server.socket(link):
        host.until(lambda: not host.state["absence"])
        host.send("Resign")
    assert (path, host.state["review_address"]) == ("/game/-1", "/game/1/review")
    assert '"address":"/game/1"' in host.heard


def test_a_game_that_another_program_deletes_in_play_keeps_its_invitation(server):
    (link,) = server.links(path := server.begin("scrabble", "friend"))
    with server.socket(path) as host, server.socket(link):
        host.until(lambda: not host.state["absence"])
        Store().games.delete(1)
        host.send("Resign")
    assert server.request(urlsplit(link).path, owner=False)[0] == 200
