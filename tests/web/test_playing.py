"""Whole games in a real browser: by touch at a phone's size, and by mouse or keys at a laptop's."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.net.support import until
from tests.players import start
from tests.web.support import middle
from tilenook.games.battleship.notation import write_cell
from tilenook.store import Store

SWIPES = {"left": (-70, 0), "down": (0, 70), "right": (70, 0), "up": (0, -70)}
devices = pytest.mark.parametrize("device", ["phone", "laptop"])


def saved(game_id=1):
    return Store().games.load(game_id)[0]


@devices
def test_2048_from_the_home_page_to_its_review(server, visit, device):
    ui = visit(server.address, device)
    ui.sees("Slide and merge")
    assert "token" not in ui.page.url
    ui.check_page()
    ui.press("Play 2048", "3×3")
    ui.check_page()
    ui.press("Start")
    ui.sees("Autoplay")
    ui.check_page()
    for swipe in cycle(SWIPES.values()):
        if saved().finished:
            break
        ui.drag(ui.page.locator(".numbers"), swipe)
    ui.sees(f"Final score: {saved().outcome.scores[0]:,}.")
    ui.press("Review")
    ui.sees("grades just what is sure")
    ui.check_page()
    ui.page.go_back()
    ui.sees("Final score")


def test_no_key_is_dropped_and_two_tabs_agree(server, visit):
    ui = visit(server.own(server.begin("2048", seed="5")))
    other = ui.page.context.new_page()
    other.goto(ui.page.url)
    ui.sees("Autoplay")
    expected = start(seed=5)
    for move in ["left", "down", "right", "down"] * 15:
        ui.page.keyboard.press(f"Arrow{move.title()}")
        if move in expected.view().legal_moves:
            expected.play(move)
    until(lambda: saved().events == expected.events)
    for page in ui.page, other:
        expect(page.locator(".player strong")).to_have_text(f"{expected.view().score:,}")
    expect(ui.page.locator("#spoken")).to_contain_text("is in row")


@devices
def test_battleship_against_a_bot(server, visit, device):
    path = server.begin("battleship", rules="classic", seed="2", **{"player 2": "random"})
    ui = visit(server.own(path), device)
    carrier = ui.page.locator(".chosen")
    expect(ui.control("Ready")).to_be_enabled()
    ui.check_page()
    ui.drag(carrier.first, ui.cell("Your fleet", "A1"))
    expect(carrier.first).to_have_attribute("aria-label", "A1, carrier")
    end = carrier.last.get_attribute("aria-label")
    ui.press(carrier.first, carrier.first)
    expect(carrier.last).to_have_attribute(
        "aria-label", "E1, carrier" if end[0] == "A" else "A5, carrier"
    )
    ui.press("Shuffle", "Ready")
    ui.sees("To find")
    until(lambda: saved().view(1).fleet)
    for number, cell in enumerate(cell for piece in saved().view(1).fleet for cell in piece.cells):
        ui.sees("Your turn")
        name = write_cell(cell, saved().rules.options)
        ui.press(ui.cell("Your shots", name))
        if ui.is_phone:
            assert len(saved().view(0).shots) == number  # One tap only aims.
            ui.press(f"Fire at {name}")
        expect(ui.cell("Your shots", name)).to_have_class(re.compile("hit"))
    ui.sees("Player 1 wins!")
    ui.check_page()


def test_a_large_map_zooms_and_pans_and_neither_fires(server, visit):
    ui = visit(
        server.own(server.begin("battleship", rules="course", size="40", solo="yes")), "phone"
    )
    window = ui.page.locator(".battleship .sea-window")
    x, y = middle(window)
    ui.touch([[(x - span, y), (x + span, y)] for span in (20, 40, 60, 80)])
    assert ui.cell("Your shots", "row 20 column 20").bounding_box()["width"] > 20
    left = window.evaluate("element => element.scrollLeft")
    ui.drag(window, (-90, 0))
    until(lambda: window.evaluate("element => element.scrollLeft") > left > 100)
    assert (saved().moves, ui.page.locator(".aimed").count()) == (0, 0)


def test_battleship_by_keyboard_alone_between_two_people_at_one_screen(server, visit):
    ui = visit(server.own(server.begin("battleship", rules="classic", **{"player 2": "human"})))

    def use(name):
        ui.control(name).focus()
        ui.page.keyboard.press("Enter")

    for player, other in (1, 2), (2, 1):
        use(f"I am Player {player}")
        expect(ui.control("Ready")).to_be_enabled()
        ui.page.keyboard.press("x")
        use("Ready")
        use(f"Hand over to Player {other}")
    use("I am Player 1")
    ui.sees("To find")
    for key in "ArrowUp", "ArrowLeft", "Enter":
        ui.page.keyboard.press(key)
    ui.sees("Hand over to Player 2")
    assert [shot.cell for shot in saved().view(0).shots] == [(4, 4)]
    ui.page.reload()
    ui.sees("Player 2's turn")
    assert ui.page.locator(".hull").count() == 0


def test_each_scrabble_tile_may_be_tapped_before_its_square(server, visit):
    position = "/".join(["15"] * 15) + " ?ACEHST/BDGILOU 0/0 0"
    ui = visit(server.own(server.begin("scrabble", position=position)), "phone")
    ui.press(ui.cell("The board", "A1"), "S, worth 1", "Recall")
    for tile, square in ("C, worth 3", "H8"), ("A, worth 1", "H9"), ("T, worth 1", "H10"):
        ui.press(tile, ui.cell("The board", square))
    ui.press("Play for 10")
    until(lambda: saved().moves)
    assert next(saved().steps()).move == "H8 CAT"


@devices
def test_scrabble_tiles_are_dragged_tapped_and_typed_and_scored_as_they_go(server, visit, device):
    position = "/".join(["15"] * 15) + " ?ACEHST/BDGILOU 0/0 0"
    ui = visit(
        server.own(server.begin("scrabble", position=position, **{"player 2": "easy"})), device
    )
    rack = ui.page.locator(".rack button")
    ui.drag(ui.control("T, worth 1"), rack.first)
    expect(rack.first).to_have_attribute("aria-label", "T, worth 1")
    ui.drag(ui.control("C, worth 3"), ui.cell("The board", "H8"))
    ui.sees("A word needs at least two letters.")
    ui.press(ui.cell("The board", "I8"), "A, worth 1", "blank", "R")
    ui.sees("CAR for 8 points.")
    ui.page.keyboard.type("h")
    ui.sees("CARH is not in the word list.")
    ui.page.keyboard.press("Backspace")
    ui.page.keyboard.type("ts")
    ui.check_page()
    ui.press("Play for 14")
    ui.sees("Easy bot played")
    assert next(saved().steps()).move == "8H CArTS"
    ui.page.keyboard.press("?")
    ui.sees("How to play Scrabble")
    assert "hint" not in saved().record().help
    ui.press("Close", "Undo")
    expect(ui.page.locator(".player strong").first).to_have_text("0")
    ui.page.keyboard.press("*")
    ui.sees("Hint 1 of 3")
    ui.press("Show where")
    expect(ui.page.locator(".pointed")).to_have_count(7)
    ui.press("Show the move")
    ui.sees("Hint: Play")
    expect(ui.page.locator(".letter.legal")).to_have_count(7)


def test_a_lesson_is_played_on_a_phone_and_outlives_a_reload(server, visit):
    ui = visit(server.own("/learn"), "phone")
    ui.press("Use the premium squares", "Hint", "Show where")
    ui.sees("Hint 2 of 3")
    ui.page.reload()
    expect(ui.page.locator(".pointed")).to_have_count(3)
    ui.check_page()
    ui.press("Show the move", "Play for 24")
    expect(ui.page.locator(".above").get_by_text("Well done")).to_be_in_viewport()
    ui.control("Next").dblclick()
    ui.sees("2 of 3")
    ui.sees("Which one can you reach?")


def test_only_a_game_of_battleship_tells_how_to_place_a_fleet(server, visit):
    ui = visit(server.own("/learn"))
    ui.press("Finish a ship that you have hit")
    expect(ui.page.locator("body")).to_contain_text("To shoot, click a cell")
    expect(ui.page.locator("body")).not_to_contain_text(re.compile("Drag a ship|place your fleet"))
