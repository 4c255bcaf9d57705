"""What the server refuses, and what it never sends."""

import json
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.games.scrabble.engine.support import small_set
from tests.net.support import PATIENCE, Program, until
from tests.support import tilenook
from tests.web.support import Server
from tilenook.net.hosting import hosted_match, new_hosting
from tilenook.session.plan import Plan
from tilenook.store import Store
from tilenook.web import access, play_socket

SEA = {"rules": "classic", "setup": "random"}
OWNERS = "/", "/games", "/game/1", "/api/home", "/game/1/api/review", "/files/0/web/client/main.js"


def code_of(link):
    return urlsplit(link).path


def test_without_the_token_or_a_link_every_address_answers_403(server):
    code = code_of(server.links(server.begin("battleship", "friend", **SEA))[0])
    for path in (
        *OWNERS,
        "/nothing",
        "/?token=wrong",
        "/?token=%ff",
        "/aaaaaaaaaaaa",
        f"{code}/games",
        f"{code}/analysis",
        f"{code}/api/analysis",
        "/game/1/api/analysis",
        "/api/analysis/scrabble",
    ):
        assert (path, server.request(path, owner=False)[0]) == (path, 403)
    for path in (
        "/api/settings",
        "/game/1/api/delete",
        f"{code}/api/delete",
        f"{code}/api/play-on/0",
    ):
        assert (path, server.request(path, {}, owner=False)[0]) == (path, 403)
    assert {server.request(path)[0] for path in OWNERS} == {200}
    assert server.request(code, owner=False)[0] == 200
    assert server.request(f"{code}/files/0/../../cli/main.py", owner=False)[0] in (403, 404)
    assert server.request(f"{code}/files/0/games/scrabble/web/data.py", owner=False)[0] == 404


@pytest.mark.parametrize(
    "header", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
)
def test_other_sites_are_refused_even_with_the_token(server, header):
    assert server.request("/", **header)[0] == 403
    assert server.request("/api/daily/2048", {}, **header)[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"ws://127.0.0.1:{server.port}/api/round?token={server.token}",
            origin="http://evil.example",
            proxy=None,
        )


def test_the_port_and_token_are_remembered_and_a_command_renews_the_token(home):
    with Server(home) as first:
        first.process.send_signal(signal.SIGTERM)
        assert first.status() == 0
    with Server(home) as server:
        assert server.address == first.address
        with server.socket(server.begin("2048")) as page:
            new = tilenook("web", "--new-token").stdout.split("=")[-1].strip()
            with pytest.raises(ConnectionClosed):
                page.send("resign")
        assert server.request("/")[0] == 403
        assert server.request(f"/?token={new}", owner=False)[0] == 200


def test_a_guest_is_sent_no_secret_and_no_path(server, tmp_path):
    files = small_set(tmp_path, "AT TA", "AAAAAAATTTTTTTQZJXKVW")
    path = server.begin("scrabble", "friend", seed="987654321", **files)
    code = code_of(server.links(path)[0])
    with server.socket(code) as guest, server.socket(path) as owner:
        rack = owner.state["position"]["rack"]
        for command in "hint", "undo", "autoplay", "play", "rematch":
            assert "error" in guest.send(command, text="-")
        guest.send("uncover")
        owner.send("play", text="-")
        guest.until(lambda: guest.state["active"])
        guest.send("ask", value={"type": "preview", "tiles": [[7, 7, "A"], [7, 8, "T"]]})
        assert (guest.state["seat"], guest.state["position"]["rack"] != rack) == (1, True)
    asked = (
        f"{code}/api/{part}" for part in ("seat", "review", "position/0", "export", "review.html")
    )
    heard = guest.heard + "".join(server.request(each, owner=False)[1] for each in (code, *asked))
    for secret in f'"{rack}"', "987654321", "/tilenook-", server.token:
        assert secret not in heard
    assert json.loads(server.request(f"{path}/api/review")[1]) == {"notOver": True, "canAsk": False}
    assert server.request(f"{path}/api/help", {})[0] == 400


@pytest.mark.parametrize("is_list_gone", [False, True])
def test_a_guests_review_names_no_file_of_the_hosts(server, home, tmp_path, is_list_gone):
    (words := tmp_path / "private-list.txt").write_text("AT\nTA")
    store, match = Store(), hosted_match(Plan("scrabble", {"lexicon": str(words)}))
    match.resign(0)
    store.friends.save_hosting(store.games.add(match, [0]).id, new_hosting(match), match.header)
    code = f"/{store.friends.hosting(1).codes[1]}"
    if is_list_gone:
        words.unlink()
        shutil.rmtree(home / "words")
        assert json.loads(server.request(f"{code}/api/review", owner=False)[1])["lists"] == []
        server.request("/game/1/api/word-list", "modern")
    until(lambda: "players" in json.loads(server.request("/game/1/api/review")[1]))
    assert "private-list" in server.request("/game/1/api/review.html")[1]
    for part in "review", "position/0", "review.html", "export":
        status, text = server.request(f"{code}/api/{part}", owner=False)
        assert (part, status, "private-list" in text) == (part, 200, False)


def test_an_owner_who_gave_away_every_seat_sees_no_position(server):
    with server.socket(server.begin("battleship", "guests", **SEA)) as owner:
        owner.send("uncover")
        assert (owner.state["position"], len(owner.state["hosted"]["invitations"])) == (None, 2)
        assert "error" in owner.send("play", text="A1")


def test_malformed_commands_are_refused_and_a_long_one_drops_the_socket(server):
    with server.socket(server.begin("battleship", rules="classic")) as page:
        for text in "", "[]", '{"id": 1}', "[" * 5000:
            page.connection.send(text)
            assert "malformed" in page.receive()["error"]
        for value in (
            None,
            {"type": "check", "pieces": [["9", [0, 0], 7]]},
            {"type": "check", "pieces": []},
        ):
            assert "error" in page.send("ask", value=value)
        page.connection.send("x" * 20_000)
        with pytest.raises(ConnectionClosed):
            page.receive()
    assert server.request("/api/begin/2048", b"{")[0] == 400
    assert server.request("/api/begin/2048", b" " * 100_000)[0] == 413
    assert "Traceback" not in server.output


def test_guesses_are_limited_and_a_seat_has_few_pages(server):
    code = code_of(server.links(server.begin("battleship", "friend", **SEA))[0])
    with ExitStack() as stack:
        first, *_ = (
            stack.enter_context(server.socket(code))
            for _ in range(play_socket.MAX_PAGES_AT_A_SEAT + 1)
        )
        first.until(lambda: "too many other pages" in first.heard)
    with ThreadPoolExecutor(access.MAX_UNIDENTIFIED + 8) as pool:
        guesses = [
            pool.submit(server.request, f"/{n:012}", owner=False)
            for n in range(access.MAX_UNIDENTIFIED + 8)
        ]
        until(lambda: any(each.done() and each.result()[0] == 429 for each in guesses))
        server.kill()


def test_tiles_of_several_letters_are_spelled_for_the_page(server, tmp_path):
    (tmp_path / "words.txt").write_text("chino\nhoy\n")
    position = "/".join(["15"] * 15) + " [CH]INOCHA/AEIOULS 0/0 0"
    path = server.begin(
        "scrabble",
        lexicon=tmp_path / "words.txt",
        tiles="spanish",
        position=position,
        **{"player 2": "human"},
    )
    with server.socket(path) as page:
        page.send("uncover")
        (both,) = (tile for tile, face in page.state["position"]["faces"].items() if face == "CH")
        tiles = [[7, 7 + at, tile] for at, tile in enumerate(both + "INO")]
        preview = page.send("ask", value={"type": "preview", "tiles": tiles})["result"]
        assert (preview["move"], preview["text"]) == ("8H [CH]INO", "CHINO for 16 points.")
        page.send("play", text=f"-C{both}H")
        assert page.state["position"]["news"] == "Player 1 exchanged 3 tiles."


def test_a_guest_alone_cannot_go_on_making_rematches_and_a_deleted_one_is_made_again(server):
    code = code_of(server.links(server.begin("battleship", "friend", **SEA))[0])
    with server.socket(code) as guest:
        assert "not over" in guest.send("rematch")["error"]
        guest.send("resign")
        guest.send("rematch")
        server.request("/game/2/api/delete", {})
        guest.send("rematch")
        with server.socket(guest.state["hosted"]["rematch"]) as again:
            again.send("resign")
            assert "only the host" in again.send("rematch")["error"]
    assert [game.id for game in Store().games.all()] in ([3, 1], [1, 3])


def test_a_game_that_a_terminal_hosts_is_left_to_it(server, home):
    with Program(home, "host", "scrabble") as host:
        host.invitation()
        with connect(
            f"ws://127.0.0.1:{server.port}/game/1/api/play?token={server.token}", proxy=None
        ) as page:
            assert "Another tilenook is hosting" in page.recv()


def test_a_page_follows_moves_that_a_terminal_makes(server):
    with server.socket(path := server.begin("2048", seed="1")) as page:
        tilenook("2048", "--resume", typed="left\ndown\nright\n")
        with server.socket(path) as other:
            assert other.state["position"]["board"] == list(
                map(list, Store().games.load(1)[0].view().board)
            )
        page.until(lambda: page.state["position"]["board"] == other.state["position"]["board"])


def test_a_connection_that_asks_nothing_is_closed(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as silent:
        assert silent.recv(1) == b""


def test_deleting_a_game_ends_its_link(server, tmp_path):
    path = server.begin("battleship", "friend", **SEA)
    code = code_of(server.links(path)[0])
    with (
        server.socket(code) as guest,
        Program(tmp_path / "guest", "join", server.origin + code) as terminal,
    ):
        terminal.expect("Waiting for")
        server.request(f"{path}/api/delete", {})
        terminal.expect("has been deleted")
        guest.until(lambda: "has been deleted" in guest.heard)
    assert (server.request(code, owner=False)[0], Store().games.all()) == (403, [])
