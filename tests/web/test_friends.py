"""A friend's link, in real browsers."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.games.scrabble.engine.support import small_set
from tests.net.support import Program, caught_up, until
from tests.web.support import Server
from tilenook.games.scrabble.board import fit, square_name
from tilenook.games.scrabble.plays import legal_plays
from tilenook.server.host import host_again, host_new
from tilenook.session.plan import Plan
from tilenook.store import Store

NASTY = "<img src=x onerror=alert(1)>"


def take_seat(ui, name):
    ui.page.get_by_label("Your name").fill(name)
    ui.press("Take your seat")


def take_turn(ui, match):
    ui.sees("Your turn")
    view = match.view()
    plays = legal_plays(view.board, view.rack, match.rules.lexicon)
    if not plays:
        ui.press("Pass", "Pass")
        return
    for square, tile in fit(view.board, max(plays, key=lambda p: len(p.tiles))).placement.items():
        held = ui.page.locator(f'.rack [aria-label="{tile}, worth 1"]').first
        ui.drag(held, ui.cell("The board", square_name(square)))
    ui.press(re.compile("^Play for"))


def test_a_phone_and_a_laptop_play_scrabble_through_a_restart_to_a_review_and_a_rematch(
    home, visit, tmp_path
):
    files = small_set(tmp_path, "AT TA TAT EAT TEA ATE TEAT", "AAAAAAEEEETTTTTTTT")
    with Server(home) as server:
        path = server.begin("scrabble", "friend", name="Ada", seed="1", **files)
        owner = visit(server.own(path))
        owner.sees("Waiting for Player 2 to join.")
        owner.check_page()
        guest = visit(
            owner.page.get_by_label("The link for Player 2", exact=True).input_value(), "phone"
        )
        guest.sees("invites you to Scrabble")
        guest.check_page()
        take_seat(guest, NASTY)
        guest.sees("Waiting for Ada.")
        take_turn(owner, Store().games.load(1)[0])
        guest.sees("Ada played")
    guest.sees("The server cannot be reached.")
    with Server(home) as again:
        assert again.address == server.address
        expect(guest.page.locator("#offline")).to_be_hidden()
        owner.page.reload()
        while not (match := Store().games.load(1)[0]).finished:
            take_turn((owner, guest)[match.turn], match)
            until(lambda moves=match.moves: Store().games.summary(1).moves > moves)
        owner.sees(NASTY)
        guest.press("Review")
        guest.sees("Lessons")
        guest.check_page()
        assert guest.page.locator("nav").count() == 0
        owner.press("Rematch")
        owner.sees("Send this link to")
        guest.sees("A rematch is waiting.")
        guest.press("Rematch")
        guest.sees("Your turn")
        owner.sees(f"Waiting for {NASTY}.")
        assert Store().games.summary(2).players == (NASTY, "Ada")


def test_a_browser_plays_a_host_at_a_terminal_and_gets_the_review(home, visit):
    flags = "--rules", "classic", "--setup", "random", "--name", "Ada"
    with Program(home, "host", "battleship", *flags) as host:
        guest = visit(host.expect(r"http://\S+")[0], "phone")
        take_seat(guest, "Bo")
        host.expect("Ada and Bo are connected")
        host.type("A1")
        guest.sees("Your turn")
        guest.press(guest.cell("Your shots", "B2"), "Fire at B2")
        host.expect("Bo .*B2")
        host.type("resign", "y")
        guest.sees("Ada resigned. Bo wins!")
        host.expect("Bo can review the game while this stays open.")
        guest.press("Review")
        guest.sees("Lessons")


def test_a_browser_is_offered_the_rematch_of_a_host_at_a_terminal(visit):
    with closing(host_new(Store(), Plan("scrabble", names=("Ada",)))) as first:
        guest = visit(first.invitations[1].link, "phone")
        take_seat(guest, "Bo")
        guest.press("Resign", "Resign")
        caught_up(first, lambda: first.outcome.finished)
        with closing(host_again(Store(), first.rematch())):
            guest.sees("A rematch is waiting.")
            guest.press("Review")
            guest.sees("Back to the game")
            guest.press("Rematch")
            guest.sees("Your turn")
    assert Store().games.summary(2).players == ("Bo", "Ada")


@pytest.mark.parametrize("company", ["friend", "guests"])
def test_a_terminal_takes_a_seat_by_its_link(server, tmp_path, company):
    path = server.begin("battleship", company, rules="classic", setup="random")
    *first, last = server.links(path)
    with (
        Program(tmp_path / "guest", "join", last, "--name", "Bo") as guest,
        server.socket(first[0] if first else path) as page,
    ):
        page.until(lambda: page.state["players"][1]["name"] == "Bo")
        assert "error" not in page.send("MakeMove", text="A1")
        guest.type("B2")
        page.until(lambda: page.position["incoming"])
        page.send("Resign")
        guest.expect("Bo wins!")
        assert guest.status() == 0


def test_saved_games_offers_no_advice_on_a_game_that_a_friend_is_still_playing(server, visit):
    server.begin("scrabble", "friend")
    ui = visit(server.own(server.begin("scrabble")))
    ui.press("Games")
    expect(ui.page.get_by_role("button", name="Delete")).to_have_count(2)
    for name in "Review", "Analyse":
        expect(ui.page.get_by_role("link", name=name, exact=True)).to_have_count(1)


def test_friends_challenge_each_other_under_a_clock(server, visit):
    position = "/".join(["15"] * 15) + " ACEEQST/DGIOORU 0/0 0"
    club = {"challenge": "five", "clock": "25", "position": position}
    path = server.begin("scrabble", "friend", name="Ada", **club)
    owner, guest = visit(server.own(path)), visit(server.links(path)[0], "phone")
    guest.sees("A wrong challenge gives away 5 points.")
    take_seat(guest, "Bo")
    expect(guest.page.get_by_role("timer").first).to_have_text(re.compile("24:"))
    owner.page.keyboard.type("cat\n")
    guest.sees("Ada played 8H CAT")
    guest.check_page()
    guest.press("Challenge", "Challenge")
    owner.sees("Bo challenged CAT, but the play is good. Ada gains 5.")
    guest.drag(guest.page.locator('.rack [aria-label^="G,"]'), guest.cell("The board", "K8"))
    guest.press(re.compile("^Play for"))
    owner.sees("Bo played 8H CATG")
    owner.page.keyboard.type("!")
    owner.press("Challenge")
    guest.sees("Ada challenged CATG, and was right.")
    assert Store().games.load(1)[0].outcome.scores == (15, 0)


def test_a_challenger_chooses_the_words(server, visit):
    position = "/".join(["15"] * 7 + ["6CAT6"] + ["15"] * 7) + " DGIOORU/AEEQSTU 0/0 0"
    path = server.begin(
        "scrabble", "friend", name="Ada", challenge="five-per-word", position=position
    )
    guest = visit(server.links(path)[0], "phone")
    take_seat(guest, "Bo")
    with server.socket(path) as owner:
        owner.send("MakeMove", text="9H DO")
    guest.sees("Ada played 9H DO")
    guest.press("Challenge")
    expect(guest.control("Challenge")).to_be_disabled()
    guest.press("AD", "TO")
    guest.check_page()
    guest.press("Challenge")
    guest.sees("Bo challenged AD and TO, and was wrong. Ada gains 10.")
