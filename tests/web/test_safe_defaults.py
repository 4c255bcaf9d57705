"""What the server and its pages keep safe, and tell truly, with no setting changed."""

import os
import signal
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest

from tests.games.scrabble.gcg.test_gcg import CAT
from tests.players import play_randomly, start
from tests.stats.support import duel, keep
from tests.support import locked, tilenook
from tests.web.support import Server
from tilenook import catalog
from tilenook.core.record import write_record
from tilenook.server.access import SECONDS_A_WRONG_CODE
from tilenook.store import Store

SEA = {"rules": "classic", "setup": "random"}


@pytest.fixture
def other_port():
    """A server of someone else's on this machine, and the cookies that it is sent."""
    cookies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers.get("Cookie", ""))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}", cookies
        mock.shutdown()


@pytest.mark.parametrize("is_owner", [True, False])
def test_no_log_and_no_other_port_learns_enough_to_act(server, browser, other_port, is_owner):
    path = server.begin("battleship", "friend", **SEA)
    (link,), (other, cookies), logged = server.links(path), other_port, []
    address, key = (server.own(path), server.token) if is_owner else (link, link[-12:])
    page = browser.new_context().new_page()
    page.on("request", lambda r: logged.append(f"{r.url} {r.all_headers().get('referer')}"))
    page.on("websocket", lambda socket: logged.append(socket.url))
    page.goto(address)
    if not is_owner:
        page.get_by_role("button", name="Take your seat").click()
    for _ in range(2):
        page.get_by_role("button", name="Resign").wait_for()
        page.reload()
    page.get_by_role("button", name="Resign").wait_for()
    own = urlsplit(page.url).path
    page.goto(other)
    page.context.close()
    assert key in logged[0] and key not in " ".join([*logged[1:], *cookies])
    assert server.output.count(key) == is_owner  # It is printed once, in the address.
    for part, body in ("export", None), ("review.html", None), ("upload", {}):
        assert server.request(f"{own}/api/{part}", body, owner=False, Cookie=cookies[0])[0] == 403
    upgrade = {"Upgrade": "websocket", "Origin": server.origin, "Cookie": cookies[0]}
    assert server.request(own, owner=False, **upgrade)[0] == 403
    assert key not in server.request(own, owner=False, Cookie=cookies[0])[1]


def test_a_bookmark_whose_cookie_is_the_token_goes_on_working(server, browser):
    context = browser.new_context()
    cookie = {"name": f"tilenook-{server.port}", "value": server.token, "url": server.origin}
    context.add_cookies([cookie])
    page = context.new_page()
    for _ in range(2):
        page.goto(f"{server.origin}/games")
        page.get_by_text("There is no saved game yet.").wait_for()
    assert server.token not in str(context.cookies())
    context.close()


def test_a_guest_whose_browser_blocks_storage_plays_at_the_link(server, visit):
    (link,) = server.links(server.begin("battleship", "friend", **SEA))
    ui = visit("about:blank")
    ui.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked') }")
    ui.page.goto(link)
    ui.press("Take your seat")
    ui.page.reload()
    ui.control("Resign").wait_for()
    assert ui.page.url == link
    ui.faults[:] = [fault for fault in ui.faults if not fault.startswith(server.origin)]


@pytest.mark.parametrize("setting", ["lexicon", "tiles", "board"])
def test_a_page_names_no_file_of_the_servers(server, tmp_path, setting):
    (diary := tmp_path / "diary.txt").write_text("dear my secret")
    with server.socket(f"/new/scrabble?{setting}={diary}") as form:
        assert "upload it" in form.send("Start")["error"] and "secret" not in form.heard.replace(
            str(diary), ""
        )
    assert "upload it" in server.bring(CAT, f"{setting}={diary}")


def test_a_word_list_is_uploaded_and_its_game_outlasts_the_server(home, visit):
    with Server(home) as server:
        ui = visit(server.own("/new/scrabble"), "phone")
        file = {"name": "ours.txt", "mimeType": "text/plain", "buffer": b"zzz\nzz"}
        ui.page.locator("#field-lexicon-file").set_input_files(file)
        assert ui.control("ours.txt").is_checked()
        ui.check_page()
        ui.press("Start")
        ui.control("Resign").wait_for()
        server.process.send_signal(signal.SIGTERM)
        assert server.status() == 0
    assert Store().games.load(1)[0].rules.lexicon.words == {"ZZ", "ZZZ"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a FIFO")
def test_a_record_that_names_a_pipe_holds_nothing_up(server, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    match = play_randomly(start("scrabble"))
    match.header.options["lexicon"] = str(pipe)
    match.header.options["lexicon_hash"] = "0" * 64
    assert "added" in server.bring(write_record(match.record()))
    assert '"pipe"' in server.state("/game/1/review")["text"]


def test_an_import_is_claimed_and_judged_by_a_list_that_is_chosen(server, visit):
    text = f"#lexicon CSW24\n{CAT}#note tilenook: player 2 resigned.\n"
    assert "added" in server.bring(text)
    ui = visit(server.own("/game/1"))
    ui.sees("resigned")
    assert Store().scores.history() == []
    ui.press("Games", "I played this")
    ui.check_page()
    ui.press(ui.page.locator("dialog button").last)
    ui.sees("The game now counts as yours.")
    assert [score.won for score in Store().scores.history()] == [False]
    ui.press("Review")
    ui.sees('This game used the word list "CSW24", which is not here.')
    ui.check_page()
    ui.press("Use enable")
    ui.sees('is judged with another, "enable"')
    ui.page.goto(f"{server.origin}/scores")
    ui.press("Remove", ui.page.locator("dialog .primary"))
    ui.sees("Finish a game, and its score will be here.")


def test_the_scores_that_are_shown_are_those_that_are_saved(server, visit):
    small = play_randomly(start(seed=2, size="3"))
    for match in play_randomly(start()), small:
        keep(Store(), match)
    ui = visit(server.own("/scores"))
    with ui.page.expect_download() as download:
        ui.press("Save as punctaj.txt")
    assert download.value.path().read_text() == f"{small.outcome.scores[0]}\n"


def test_nothing_shows_the_host_a_friends_secrets_before_the_end(server):
    path = server.begin("battleship", "friend", **SEA)
    assert server.request(f"{path}/api/export")[0] == 400
    for command in ["export", 1], ["review", 1], ["analyse", "battleship", 1, "--turn", 1]:
        done = tilenook(*command, check=False)
        assert (done.returncode, done.stdout, "stays secret" in done.stderr) == (2, "", True)
    with server.socket(path) as owner:
        owner.send("Resign")
    assert server.request(f"{path}/api/export")[0] == 200


def test_settings_tell_the_truth(server):
    with server.socket("/settings") as page:
        with locked(Store()):
            assert "not saved" in page.send("SetValue", name="name", value="Ana")["error"]
        assert "at most 40" in page.send("SetValue", name="name", value="A" * 60)["error"]
        assert "up to 40 characters" in page.heard
    assert Store().preferences.get("settings") == {}


@pytest.mark.parametrize("players", ["2", "3"])
def test_the_question_before_resigning_says_whom_it_ends_the_game_for(server, visit, players):
    ui = visit(server.own(server.begin("scrabble", players=players)))
    ui.press("Resign")
    assert ("for everyone" in ui.page.locator("dialog").inner_text()) == (players == "3")


@pytest.mark.parametrize(
    ("zone", "hours"), [("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11)]
)
def test_the_day_is_the_browsers(server, visit, zone, hours):
    ui = visit(server.own("/daily"), timezone_id=zone)
    day = datetime.now(UTC) + timedelta(hours=hours)
    ui.sees(f"{day:%A}, {day.day} {day:%B}")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_game_that_could_not_be_saved_is_written_out_at_the_end(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    home.write_text("a file is in the way")
    with Server(home) as server:
        with server.socket(server.begin("2048", seed="1")) as page:
            page.send("MakeMove", text="left")
        server.process.send_signal(signal.SIGINT)
        assert server.status() == 1
    (record,) = tmp_path.glob("tilenook-2048-*.json")
    assert str(record) in server.output and '"left"' in record.read_text()


def test_ones_own_game_is_not_added_again(server):
    keep(store := Store(), match := duel(won=False))
    assert "here already" in server.bring(catalog.export(match))
    server.state("/game/1")
    assert (len(store.games.all()), len(store.scores.history())) == (1, 1)


def test_a_seats_name_is_no_shortcut_to_guessing_its_code(server, browser):
    (link,), page = server.links(server.begin("battleship", "friend", **SEA)), browser.new_page()
    page.goto(link)
    page.wait_for_url("**/seat/**")
    began, path = time.monotonic(), f"{urlsplit(page.url).path}/api/export"
    assert server.request(path, owner=False, Authorization="Bearer wrong")[0] == 403
    assert time.monotonic() - began >= SECONDS_A_WRONG_CODE
    assert server.request(path, owner=False, Authorization=f"Bearer {link[-12:]}")[0] == 400
