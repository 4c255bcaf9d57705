"""A page and its server, through lost messages, restarts, reloads and double clicks."""

import json
import re
from contextlib import ExitStack
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.net.support import until
from tests.players import play_randomly, start
from tests.web.support import Server
from tests.web.test_friends import take_seat
from tilenook.store import Store

RACKS = "/".join(["15"] * 15) + " ACEHSTX/BDGILOU 0/0 0"
# A socket loses a message only by dying, so one that is dropped takes its socket with it.
BAD_NETWORK = """(seed => {
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  window.faults = { dropped: 0, repeated: 0, delayed: 0 };
  window.WebSocket = class extends WebSocket {
    constructor(...about) {
      super(...about);
      this.addEventListener("message", (event) => {
        if (!this.isDead && chance() > 0.06) return;
        event.stopImmediatePropagation();
        this.die();
      });
    }
    die() { faults.dropped += !this.isDead; this.isDead = true; this.close(); }
    send(text) {
      const later = () => setTimeout(() => this.readyState < 2 && super.send(text), 60*chance());
      const roll = chance();
      if (roll < 0.1) this.die();
      else if (roll < 0.4) { faults.repeated++; super.send(text); later(); }
      else if (roll < 0.6) { faults.delayed++; later(); }
      else super.send(text);
    }
  };
})"""


def saved(game_id=1):
    return Store().games.load(game_id)[0]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_whatever_the_network_does_each_command_is_carried_out_once(home, visit, seed):
    dice, expected = Random(seed), start(seed=seed)
    with ExitStack() as servers:
        server = servers.enter_context(Server(home))
        ui = visit(server.own(f"/new/2048?seed={seed}"))
        ui.page.add_init_script(f"{BAD_NETWORK}({1000 + seed})")
        ui.page.reload()
        ui.press("Start")
        restarts = {0, *dice.sample(range(1, 30), 2)}
        for step in range(30):
            if step in restarts:
                server.kill()
                server = servers.enter_context(Server(home))
            tiles = [str(tile or "empty") for row in expected.view().board for tile in row]
            expect(ui.page.locator('[aria-label="The tiles"] td')).to_have_text(tiles)
            ui.page.wait_for_timeout(10)
            if expected.moves and dice.random() < 0.3:
                ui.page.keyboard.press("Control+z")
                expected.undo([0])
            else:
                expected.play(move := dice.choice(expected.view().legal_moves))
                ui.page.keyboard.press(f"Arrow{move.title()}")
        expect(ui.page.locator(".player strong")).to_have_text(f"{expected.view().score:,}")
        until(lambda: saved().events == expected.events)
        assert len(Store().games.all()) == 1 and all(ui.page.evaluate("faults").values())


@pytest.mark.parametrize("dies_before_keeping_it", [False, True])
def test_a_start_whose_answer_was_lost_begins_one_game_even_after_a_restart(
    home, dies_before_keeping_it
):
    if dies_before_keeping_it:
        with Store().database.writing() as db:
            db.execute(
                "CREATE TRIGGER dying BEFORE INSERT ON preferences "
                "WHEN instr(CAST(NEW.value AS TEXT), '/game/') BEGIN SELECT RAISE(IGNORE); END"
            )
    start_it, answers = json.dumps({"id": 1, "stamp": "", "command": {"do": "Start"}}), []
    for _ in range(2):
        with Server(home) as server, server.socket("/new/2048?page=one") as form:
            form.connection.send(start_it)
            answers.append(form.receive()["go"]["address"])
    assert answers == ["/game/1"] * 2 and len(Store().games.all()) == 1


def test_a_word_that_is_laid_and_played_while_the_server_is_away_is_played(home, visit):
    with Server(home) as server:
        ui = visit(server.own(server.begin("scrabble", position=RACKS, clock="5")))
        ui.sees("Your turn")
    ui.sees("The server cannot be reached")
    expect(ui.page.locator(".clock.running")).to_have_count(0)
    ui.page.keyboard.type("cat\n")
    with Server(home):
        ui.sees("Medium bot played")
        expect(ui.page.locator("#offline")).to_be_hidden()
    assert next(saved().steps()).move == "8H CAT"


def test_a_page_that_is_opened_while_the_server_is_away_comes_with_it(home, visit):
    with Server(home) as server:
        ui = visit(server.address)
        ui.sees("Slide and merge")
    ui.press("Settings")
    ui.sees("The server cannot be reached")
    with Server(home):
        ui.sees("Theme")


def test_laid_tiles_and_the_racks_order_outlast_a_reload_and_a_restart(home, visit):
    with Server(home) as server:
        ui = visit(server.own(server.begin("scrabble", position=RACKS)))
        rack = ui.page.locator(".rack button")
        ui.drag(ui.control("X, worth 8"), rack.first)
        ui.press(ui.cell("The board", "H8"))
        ui.page.keyboard.type("cat")
        ui.sees("CAT for 10 points.")
        until(lambda: '"T"' in Store().preferences.draft("game 1, seat 0, in a browser"))
    with Server(home):
        ui.page.reload()
        expect(ui.control("Play for 10")).to_be_enabled()
        expect(rack.first).to_have_attribute("aria-label", "X, worth 8")


def test_a_guests_fleet_is_kept_for_another_tab(server, visit):
    (link,) = server.links(server.begin("battleship", "friend", rules="classic"))
    take_seat(first := visit(link), "Bo")
    hulls = "hulls => hulls.map(hull => hull.getAttribute('style'))"
    first.press("Shuffle")
    until(lambda: Store().preferences.draft("game 1, seat 1, in a browser"))
    first.page.wait_for_timeout(200)
    fleet, second = first.page.locator(".hull").evaluate_all(hulls), visit(link)
    until(lambda: second.page.locator(".hull").evaluate_all(hulls) == fleet)
    assert fleet


def test_a_slow_double_tap_on_start_presses_nothing_in_the_game(server, visit):
    ui = visit(server.own("/new/2048"), "phone")
    ui.press("Start")
    ui.control("Autoplay").dispatch_event("click", {"detail": 2})
    ui.press("Slide left", "Slide right")
    until(lambda: saved().moves)
    assert not saved().help


def test_a_double_click_does_a_thing_once(server, visit):
    ui = visit(server.own("/new/2048"))
    ui.control("Start").dblclick()
    ui.press("Practice", ui.page.get_by_text("The two-letter words"), "Yes")
    ui.control("Next").dblclick(delay=80)
    ui.sees("2 of 10")
    expect(ui.control("Skip")).to_be_visible()
    Store().games.add(play_randomly(start(size="3")), [0])
    ui.page.goto(f"{server.origin}/game/2/review#3")
    ui.control("Play on from here").dblclick()
    ui.sees("Autoplay")
    assert len(Store().games.all()) == 3


def test_the_first_page_and_a_review_follow_what_happens_elsewhere(server, visit):
    path = server.begin("battleship", "friend", rules="classic", setup="random")
    (link,), ui = server.links(path), visit(server.address)
    ui.sees("0 moves")
    with server.socket(path) as owner, server.socket(link) as guest:
        owner.send("MakeMove", text="A1")
        ui.sees("1 move")
        guest.until(lambda: "MakeMove" in guest.state["actions"])
        guest.send("Resign")
        ui.page.goto(f"{server.origin}{path}/review")
        again = guest.send("Rematch")["go"]["address"]
    ui.sees("A rematch is waiting.")
    with server.socket(again) as guest:
        guest.send("Resign")
    expect(ui.page.get_by_text("A rematch is waiting.")).to_have_count(0)
    Store().games.delete(1)
    ui.sees("This game has been deleted.")


def test_play_on_plays_the_word_that_is_on_the_board(server, visit):
    ui = visit(server.own("/analysis/scrabble"))
    ui.press("Copy or paste")
    ui.page.locator("textarea").fill(RACKS)
    ui.press("Open")
    ui.sees("is the best of")
    ui.press(ui.cell("The board", "H8"))
    ui.page.keyboard.type("cat\n")
    ui.sees("8H CAT is number")
    ui.press(ui.cell("The board", "H8"))
    ui.page.keyboard.type("hex")
    ui.press("Play on ›")
    ui.sees("1 move of your own")
    expect(ui.cell("The board", "J8")).to_have_attribute("aria-label", "J8, X, worth 8")


def test_an_invitation_suits_chat_apps_and_a_wrong_address_gets_a_page(server, visit):
    (link,) = server.links(server.begin("scrabble", "friend", name="Ada"))
    code = urlsplit(link).path
    assert (
        'og:title" content="Ada invites you to Scrabble'
        in server.request(f"{code}/", owner=False)[1]
    )
    guest = visit(f"{link}/")
    assert guest.page.request.head(link).status == 200
    take_seat(guest, "ada")
    guest.sees("ada 2 (you)")
    guest.press("Change name")
    guest.page.get_by_label("Your name").fill("Bo")
    guest.press("Change")
    guest.sees("Bo (you)")
    for address, text in (
        (server.own("/nothing"), "no such page"),
        (link[:-12] + "a" * 12, "deleted"),
    ):
        (ui := visit(address)).sees(text)
        ui.check_page()


def test_a_move_made_while_the_server_is_away_is_delivered_after_the_page_is_left(home, visit):
    with Server(home) as server:
        path = server.begin("battleship", rules="classic", setup="random")
        first, second = visit(server.own(path)), visit(server.own(path))
        first.sees("Your turn"), second.sees("Your turn")
    for ui in first, second:
        ui.sees("The server cannot be reached")
    second.page.context.set_offline(True)
    for ui in first, second:
        ui.press(ui.cell("Your shots", "H2"))
    first.press("Games")
    with Server(home):
        until(lambda: saved().view(0).shots)
        second.page.context.set_offline(False)
        second.sees(re.compile("The game had moved on.* Medium bot"))
    assert [step.move for step in saved().steps() if step.seat == 0][-1:] == ["H2"]


def test_quick_undos_all_count(server, visit):
    match = start(seed=1)
    for _ in range(12):
        match.play(match.view().legal_moves[0])
    Store().games.add(match, [0])
    ui = visit(server.own("/game/1"))
    ui.sees("Autoplay")
    ui.control("Undo").evaluate("button => { for (let n = 0; n < 10; n++) button.click() }")
    until(lambda: saved().moves == 2)


@pytest.mark.parametrize("name", ["Ann\tB", "A" * 20_000])
def test_a_command_that_is_refused_unread_holds_up_no_other(server, visit, name):
    ui = visit(server.own("/settings"))
    ui.page.get_by_label("Your name").evaluate(
        """(field, name) => {
            field.value = name;
            for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind));
        }""",
        name,
    )
    ui.press("Dark")
    until(lambda: Store().preferences.get("settings").get("browser theme") == "dark")


def test_a_page_whose_game_was_deleted_gives_up_its_unsent_move(home, visit):
    with Server(home) as server:
        (link,) = server.links(server.begin("battleship", "friend", rules="classic"))
        take_seat(ui := visit(link), "Bo")
        ui.press("Shuffle")
    ui.sees("The server cannot be reached")
    ui.press("Ready")
    Store().games.delete(1)
    with Server(home):
        ui.sees("its game has been deleted")
        ui.page.wait_for_timeout(300)
        sockets = []
        ui.page.on("websocket", lambda socket: sockets.append(socket))
        ui.page.wait_for_timeout(3500)
    assert not sockets


def test_a_page_whose_script_was_lost_with_the_server_comes_back_with_it(home, visit):
    with Server(home) as server:
        ui = visit(server.address)
        ui.page.route("**/pages/settings.js", lambda route: route.abort(), times=1)
        ui.press("Settings")
        ui.sees("could not be loaded")
    with Server(home):
        ui.sees("Theme")
