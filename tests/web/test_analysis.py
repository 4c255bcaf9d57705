"""The analysis board in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.coach.support import played
from tests.coach.test_analysis import CAT
from tests.net.support import until
from tilenook.store import Store


def test_a_pasted_position_is_tried_by_touch_and_outlasts_a_reload(server, visit):
    ui = visit(server.own("/games"), "phone", color_scheme="dark")
    ui.press("Scrabble analysis board", "Copy or paste")
    ui.page.locator("textarea").fill("nonsense")
    ui.press("Open")
    ui.sees("A position is a board")
    ui.page.locator("textarea").fill(CAT)
    ui.press("Open")
    ui.sees("is the best of")
    ui.press("Racks and scores")
    ui.page.get_by_label("Player 1, to move").fill("hs")
    ui.press("Set")
    expect(ui.page.get_by_role("group", name="Your rack").get_by_role("button")).to_have_count(2)
    ui.press(ui.cell("The board", "J8"), "S, worth 1", "Try for 6")
    expect(ui.page.locator("tr[aria-current]")).to_contain_text("8G CATS tried")
    ui.check_page()
    ui.press("Play on ›")
    ui.sees("1 move of your own")
    ui.page.reload()
    expect(ui.cell("The board", "J8")).to_have_attribute("aria-label", "J8, S, worth 1")
    ui.press("‹ Back", "‹ Back")
    ui.sees("is the best of")
    ui.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ui.press("Copy or paste", "Copy")
    ui.sees("The position is copied.")
    assert ui.page.evaluate("navigator.clipboard.readText()") == CAT


@pytest.mark.parametrize("square_first", [True, False])
def test_a_late_ranking_leaves_a_move_that_is_begun(server, visit, square_first):
    ui, late = visit(server.own("/games"), "phone"), []

    def hold_rankings(socket):
        def relay(text):
            if json.loads(text).get("changes", {}).get("candidates"):
                late.append(lambda: socket.send(text))
            else:
                socket.send(text)

        socket.connect_to_server().on_message(relay)

    ui.page.route_web_socket("**/analysis/**", hold_rankings)
    ui.page.reload()
    ui.press("Scrabble analysis board", "Copy or paste")
    ui.page.locator("textarea").fill(CAT)
    ui.press("Open")
    expect(ui.cell("The board", "I8")).to_have_attribute("aria-label", "I8, T, worth 1")
    taps = [ui.cell("The board", "J8"), "S, worth 1"][:: 1 if square_first else -1]
    ui.press(taps[0])

    def is_ranked():
        if late:
            late.pop()()
        return ui.page.locator(".ranking table").count()

    until(is_ranked)
    expect(ui.page.locator(".ranking table")).to_be_visible()
    ui.press(taps[1])
    expect(ui.control("Try for 6")).to_be_visible()


def test_a_saved_game_asks_first_and_is_stepped_through_by_keyboard(server, visit):
    Store().games.add(played("scrabble", "greedy", 3), [0])
    ui = visit(server.own("/games"))
    ui.press("Analyse")
    ui.sees("Going on would mark it as helped")
    assert not Store().games.load(1)[0].help
    ui.press("Go on anyway")
    ui.sees("The last position")
    ui.page.keyboard.press("PageUp")
    ui.sees("Move 3 of 3")
    ui.sees(", the game's move,")
    ui.check_page()
    assert Store().games.load(1)[0].help == {"hint"}
    ui.page.goto(server.own("/game/1/review") + "#3")
    ui.sees("Move 3 of 3:")
    ui.sees("Luck is what chance gave")
    ui.press("Analyse")
    ui.sees("Move 3 of 3")


def test_a_game_with_a_friend_cannot_be_analysed_before_it_ends(server, visit):
    ui = visit(server.own(server.begin("scrabble", "friend") + "/analysis"))
    ui.sees("stays secret until it ends")
    expect(ui.control("Go on anyway")).to_have_count(0)


def test_tiles_are_placed_by_touch_and_a_move_is_explained_and_thought_about(server, visit):
    ui = visit(server.own("/analysis/scrabble"), "phone")
    ui.press("Place tiles")
    expect(ui.page.get_by_label("Tiles", exact=True)).to_be_focused()
    ui.press(ui.cell("The board", "G8"))
    ui.page.keyboard.type("cat\n")
    expect(ui.cell("The board", "I8")).to_have_attribute("aria-label", "I8, T, worth 1")
    ui.press("Done", "Racks and scores")
    ui.page.get_by_label("Player 1, to move").fill("aeglouw")
    ui.page.get_by_label("Score of Player 2").fill("120")
    ui.press("Set", "Why?")
    ui.sees("In 1,000 deals")
    ui.press(ui.page.locator(".why tr button").nth(1))
    expect(ui.page.locator(".why tr").nth(2)).to_have_attribute("aria-current", "true")
    ui.check_page()
    ui.press("Think longer")
    ui.sees("In 5,000 deals")
    ui.press("Why?", "Play on ›")
    ui.sees("1 move of your own")
    ui.press("‹ Back", "‹ Back")
    ui.page.reload()
    ui.press("Your lines", ui.page.locator("button.line"))
    ui.sees("1 move of your own")
    expect(ui.page.locator(".player").last).to_contain_text("120")
