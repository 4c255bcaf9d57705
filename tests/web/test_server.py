"""What the server refuses, and what it never sends."""

import re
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
from tests.people.push_service import in_a_thread
from tests.players import new_hosting
from tests.support import ROOT, tilenook
from tests.web.support import Server
from tilenook.server import access, pages
from tilenook.session.hosting import hosted_match
from tilenook.session.plan import Plan
from tilenook.store import Store

SEA = {"rules": "classic", "setup": "random"}
OWNERS = "/", "/games", "/game/1", "/game/1/review", "/files/0/browser/main.js"


def code_of(link):
    return urlsplit(link).path


def delete(server, game_id):
    with server.socket("/games") as page:
        page.send("Delete", game_id=game_id)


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
        f"{code}/replay",
        "/game/1/api/export",
        "/seat",
    ):
        assert (path, server.request(path, owner=False)[0]) == (path, 403)
    for path in "/api/upload", f"{code}/api/upload", code:
        assert (path, server.request(path, {}, owner=False)[0]) == (path, 403)
    for path in "/", "/game/1", f"{code}/games", f"{code}/analysis":
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://127.0.0.1:{server.port}{path}", origin=server.origin, proxy=None)
    assert {server.request(path)[0] for path in OWNERS} == {200}
    assert server.request(code, owner=False)[0] == 200
    assert server.request(f"{code}/files/0/../../cli/main.py", owner=False)[0] in (403, 404)
    assert server.request(f"{code}/files/0/games/scrabble/web/data.py", owner=False)[0] == 404


@pytest.mark.parametrize(
    "header", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
)
def test_other_sites_are_refused_even_with_the_token(server, header):
    assert server.request("/", **header)[0] == 403
    assert server.request("/api/upload", {}, **header)[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"ws://127.0.0.1:{server.port}/today?token={server.token}",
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
                page.send("Resign")
        assert server.request("/")[0] == 403
        assert server.request(f"/?token={new}", owner=False)[0] == 200


def test_a_guest_is_sent_no_secret_and_no_path(server, tmp_path):
    files = small_set(tmp_path, "AT TA", "AAAAAAATTTTTTTQZJXKVW")
    path = server.begin("scrabble", "friend", seed="987654321", **files)
    code = code_of(server.links(path)[0])
    with server.socket(code) as guest, server.socket(path) as owner:
        rack = owner.position["rack"]
        for command in "AskHint", "Undo", "Autoplay", "MakeMove", "Rematch", "UseNetwork", "Delete":
            fields = {"text": "-", "moves_a_second": 1, "wanted": True, "game_id": 1}
            assert "error" in guest.send(command, **fields)
        guest.send("Uncover")
        owner.send("MakeMove", text="-")
        guest.until(lambda: guest.state["board"]["is_active"])
        guest.send("Ask", question={"type": "preview", "tiles": [[7, 7, "A"], [7, 8, "T"]]})
        assert guest.state["players"][1]["is_you"] and guest.position["rack"] != rack
    asked = code, f"{code}/api/export", f"{code}/api/review.html"
    heard = guest.heard + "".join(server.request(each, owner=False)[1] for each in asked)
    heard += str([server.state(f"{code}/{part}") for part in ("review", "retry")])
    for secret in f'"{rack}"', "987654321", "/tilenook-", server.token:
        assert secret not in heard
    with server.socket(f"{path}/review") as page:
        assert page.screen == "question" and "error" in page.send("AcceptHelp")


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
    assert "private-list" in server.request("/game/1/api/review.html?list=modern")[1]
    heard = str(server.state(f"{code}/review?list=modern"))
    for part in "review.html?list=modern", "export":
        heard += server.request(f"{code}/api/{part}", owner=False)[1]
    assert "private-list" not in heard and ("no longer has" in heard) == is_list_gone


def test_an_owner_who_gave_away_every_seat_sees_no_position(server):
    with server.socket(server.begin("battleship", "guests", **SEA)) as owner:
        owner.send("Uncover")
        assert (owner.state["board"], len(owner.state["invitations"])) == (None, 2)
        assert "not your turn" in owner.send("MakeMove", text="A1")["error"]


def test_malformed_commands_are_refused_and_a_long_one_drops_the_socket(server):
    with server.socket(server.begin("battleship", rules="classic")) as page:
        for text in "", "[]", '{"id": 1}', "[" * 5000:
            page.connection.send(text)
            assert re.search("malformed|not JSON", page.receive()["error"])
        for value in (
            None,
            {"type": "check", "pieces": [["9", [0, 0], 7]]},
            {"type": "check", "pieces": []},
        ):
            assert "error" in page.send("Ask", question=value)
        page.connection.send("x" * 20_000)
        with pytest.raises(ConnectionClosed):
            page.receive()
    assert "Traceback" not in server.output


def test_guesses_are_limited_and_a_seat_has_few_pages(server):
    code = code_of(server.links(server.begin("battleship", "friend", **SEA))[0])
    with ExitStack() as stack:
        first, *_ = (
            stack.enter_context(server.socket(code)) for _ in range(pages.MAX_PAGES_AT_A_SEAT + 1)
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
        page.send("Uncover")
        (both,) = (tile for tile, face in page.position["faces"].items() if face == "CH")
        tiles = [[7, 7 + at, tile] for at, tile in enumerate(both + "INO")]
        preview = page.send("Ask", question={"type": "preview", "tiles": tiles})["answer"]
        assert (preview["move"], preview["text"]) == ("8H [CH]INO", "CHINO for 16 points.")
        page.send("MakeMove", text=f"-C{both}H")
        assert page.position["news"] == "Player 1 exchanged 3 tiles."


def test_a_guest_alone_cannot_go_on_making_rematches_and_a_deleted_one_is_made_again(server):
    code = code_of(server.links(server.begin("battleship", "friend", **SEA))[0])
    with server.socket(code) as guest:
        assert "cannot be done now" in guest.send("Rematch")["error"]
        guest.send("Resign")
        guest.send("Rematch")
        delete(server, 2)
        with server.socket(guest.send("Rematch")["go"]["address"]) as again:
            again.send("Resign")
            assert "only the host" in again.send("Rematch")["error"]
    assert [game.id for game in Store().games.all()] in ([3, 1], [1, 3])


def test_a_game_that_a_terminal_hosts_is_left_to_it(server, home):
    with Program(home, "host", "scrabble") as host:
        host.invitation()
        assert "Another tilenook is hosting" in server.state("/game/1")["reason"]


def test_a_page_follows_moves_that_a_terminal_makes(server):
    with server.socket(path := server.begin("2048", seed="1")) as page:
        tilenook("2048", "--resume", typed="left\ndown\nright\n")
        with server.socket(path) as other:
            assert other.position["board"] == list(map(list, Store().games.load(1)[0].view().board))
        page.until(lambda: page.position["board"] == other.position["board"])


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
        delete(server, 1)
        terminal.expect("has been deleted")
        guest.until(lambda: "has been deleted" in guest.heard)
    assert (server.request(code, owner=False)[0], Store().games.all()) == (403, [])


def test_the_common_styles_come_first_so_that_each_page_can_override_them(server):
    (address,) = re.findall(r'href="(\S+\.css)"', server.request("/")[1])
    styles, package = server.request(address)[1], ROOT / "src" / "tilenook"
    assert styles.startswith((package / "browser" / "app.css").read_text("utf-8"))
    assert (package / "games" / "scrabble" / "web" / "board.css").read_text("utf-8") in styles


def test_a_server_starts_though_its_store_cannot_be_read(tmp_path):
    (tmp_path / "home" / "tilenook.db").mkdir(parents=True)
    with Server(tmp_path / "home", "--port=0") as server:
        assert server.request("/")[0] == 200


def test_a_second_server_does_not_take_over_peoples_links(home):
    with Server(home) as first, Server(home) as second:
        assert "is taken" in second.output
        assert f"{first.origin}/" in tilenook("people", "add", "Ana").stdout


def test_the_rounds_of_checks_outlast_a_fault(monkeypatch, caplog):
    monkeypatch.setattr("tilenook.server.server._SECONDS_A_ROUND", 0.001)
    monkeypatch.setattr("tilenook.server.notices.Notices.follow_store", lambda notices: 1 / 0)
    with in_a_thread():
        until(lambda: caplog.text.count("ZeroDivisionError") > 1)
