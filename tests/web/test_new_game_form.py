"""The form before a new game, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.web.support import middle


def test_the_number_of_players_stays_under_the_pointer(server, visit):
    ui = visit(server.own("/new/scrabble"))
    before = middle(three := ui.page.locator("#field-players-3"))
    ui.page.mouse.click(*before)
    ui.sees("Player 3")
    assert middle(three) == before


@pytest.mark.parametrize(("name", "wrong"), [("clock", "abc"), ("first", "7"), ("seed", "x")])
def test_a_refusal_leads_to_its_field_and_goes_when_that_is_edited(server, visit, name, wrong):
    ui = visit(server.own(f"/new/scrabble?{name}={wrong}&players=4&bingo=30"))
    ui.press("Start")
    expect(field := ui.page.locator(f"#field-{name}")).to_be_focused()
    box, bar = field.bounding_box(), ui.page.locator(".start").bounding_box()
    assert 0 < box["y"] < bar["y"] - box["height"]
    expect(error := ui.page.locator(".start .message")).to_be_visible()
    field.fill("")
    expect(error).to_be_hidden()
    ui.press("Start")
    ui.control("Resign").wait_for()


def test_an_upload_that_is_gone_is_asked_for_again(server):
    with server.socket("/new/scrabble?lexicon=my.txt") as form:
        assert "upload it again" in form.send("Start")["error"]


def test_a_file_that_will_not_do_is_told_of_before_start(server):
    assert server.upload("lexicon", "my.txt", b"\n") == "my.txt is empty."
    with server.socket("/new/scrabble") as form:
        form.send("SetValue", name="lexicon", value=server.upload("lexicon", "a.zip", b"PK\0\1\2"))
        form.until(lambda: form.messages)
        assert "not text" in form.messages[0]["text"]


def test_a_strength_is_chosen_or_typed(server, visit):
    ui = visit(server.own("/new/battleship"), "phone")
    ui.press("Your match")
    ui.sees("It is now rated 1,200.")
    (typed := ui.page.get_by_label("Other opponent")).fill("cmd:true")
    ui.press("Start")
    ui.sees("There is no bot")
    typed.fill("1234")
    typed.press("Enter")
    ui.sees("1234 bot")
