"""A game that is typed in on a phone."""

import pytest
from playwright.sync_api import expect

from tests.net.support import until
from tests.screens.paper import OWN_GAME, lines_of, on_paper
from tests.support import outside_data
from tests.web.support import Server
from tilenook.store import Store


def field(ui, label):
    return ui.page.get_by_label(label, exact=True)


def lines(ui):
    return ui.page.locator(".lines tbody")


@pytest.mark.parametrize("name", ["", "gcg/macondo_vs_frentz.gcg"], ids=["own", "real"])
def test_a_game_that_is_typed_in_exports_with_the_same_moves_and_totals(server, visit, name):
    data = (outside_data(name) if name else OWN_GAME).read_bytes()
    (names, entries), ui = on_paper(data), visit(server.own("/games"), "phone")
    ui.press("Enter a Scrabble scoresheet")
    for number, player in enumerate(names, 1):
        field(ui, f"Player {number}").fill(player)
    ui.press("Go to the moves")
    for number, entry in enumerate(entries, 1):
        # The totals are left for the sheet to add up.
        for label, text in ("Rack", entry.rack), ("Move", entry.move), ("Score", entry.score):
            field(ui, label).fill(text)
        ui.page.keyboard.press("Enter")
        expect(lines(ui)).to_have_count(number)
    ui.check_page()
    ui.press("Save", names[0])
    with ui.page.expect_download() as download:
        ui.press("Download GCG")
    assert lines_of(download.value.path().read_bytes()) == lines_of(data)
    (score,) = Store().scores.history()
    assert (score.player, score.help) == (names[0], ())
    if not name:
        ui.press("Review")
        ui.sees("Luck is what chance gave")


def test_a_half_entered_game_outlasts_a_reload_a_lost_connection_and_a_restart(home, visit):
    with Server(home) as server:
        ui = visit(server.own("/sheet/scrabble"), "phone")
        ui.press("Go to the moves", ui.cell("The board", "H4"), ui.cell("The board", "H4"))
        ui.page.keyboard.type("windy")
        ui.sees("played H4 WINDY for 32 points")
        ui.control("Add").dblclick()
        field(ui, "Note").fill("<b>Brave</b>")
        field(ui, "Move").fill("8H YOK")
        ui.sees("played 8H YOK")
        ui.page.reload()
        expect(field(ui, "Move")).to_have_value("8H YOK")
        expect(lines(ui)).to_have_count(1)
    ui.sees("The server cannot be reached")
    field(ui, "Move").fill("8H YOKE")
    ui.page.keyboard.press("Enter")
    ui.page.keyboard.type("aeq")
    with Server(home, "--port", server.port) as server:
        expect(lines(ui)).to_have_count(2)
        until(lambda: server.state("/sheet/scrabble")["draft"] == {"rack": "aeq"})
        expect(lines(ui).first).to_contain_text("<b>Brave</b>")
        ui.press("H4 WINDY")
        expect(field(ui, "Move")).to_have_value("H4 windy")
        field(ui, "Move").fill("H4 WINDS")
        ui.press("Update")
        ui.sees("Line 2 no longer fits. H8 already holds S.")
        field(ui, "Move").fill("8H SOAK")
        ui.page.keyboard.press("Enter")  # So soon, another tap would be half of a double tap.
        expect(field(ui, "Rack")).to_have_value("aeq")
        ui.press("Challenged off", "Add")
        expect(lines(ui).first).to_contain_text("challenged off")
