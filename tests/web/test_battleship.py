"""Battleship's form, and the placing of fleets, in a real browser."""

from playwright.sync_api import expect

from tests.net.support import until
from tilenook.store import Store


def saved():
    return Store().games.load(1)[0]


def layout(ui):
    expect(ui.control("Ready").or_(ui.control("Not ready"))).to_be_enabled()
    return ui.page.locator(".movable").evaluate_all("all => all.map((cell) => cell.ariaLabel)")


def test_the_form_draws_the_fleet_and_keeps_no_size_from_other_rules(server, visit):
    ui = visit(server.own("/new/battleship"), "phone")
    expect(ui.page.locator(".shape i")).to_have_count(5 + 4 + 3 + 2)
    ui.press("Five shapes")
    expect(ui.page.locator(".shape i")).to_have_count(25)
    expect(ui.control("20×20")).to_be_checked()
    ui.check_page()
    ui.press("Classic", "Three ships", "One for each ship", ui.page.get_by_text("How to play"))
    ui.sees("one shot for each of your own ships")
    ui.press("Start")
    ui.sees("Drag your ships")
    assert saved().rules.variant == "classic 10x10 4,3,2 salvo ships"


def test_a_guest_is_ready_first_reloads_and_sees_the_fleet_after_a_resignation(server, visit):
    path = server.begin("battleship", "friend", rules="classic")
    guest = visit(server.links(path)[0], "phone")
    guest.page.get_by_role("textbox").fill("Bob")
    guest.page.keyboard.press("Enter")
    ships = layout(guest)
    guest.press("Ready")
    guest.sees("Your fleet is sent once the other player has placed theirs")
    guest.page.reload()
    guest.sees("You are ready.")
    assert (layout(guest), saved().moves) == (ships, 0)
    host = visit(server.own(path))
    host.press("Ready")
    until(lambda: saved().moves == 2)
    guest.press(guest.cell("Your shots", "B2"))
    expect(guest.page.locator(".aimed")).to_have_count(1)
    host.press("Resign", "Resign")
    expect(guest.page.locator(".battleship .hull")).to_have_count(17)
    expect(guest.page.locator(".aimed, .cursor")).to_have_count(0)
    own = guest.page.locator(".own-sea .hull").evaluate_all("all => all.map((c) => c.ariaLabel)")
    assert own == ships


def test_a_long_hint_is_brought_into_sight_on_a_phone(server, visit):
    ui = visit(server.own(server.begin("battleship", rules="classic", setup="random")), "phone")
    ui.press("Hint")
    expect(ui.page.locator(".told").get_by_text("Hint 1 of 3")).to_be_in_viewport(ratio=1)
