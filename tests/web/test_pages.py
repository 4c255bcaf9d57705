"""The owner's other pages, and the review as a saved page."""

import pytest
from playwright.sync_api import expect

from tests.coach.support import GCG, played, reviewed
from tests.players import start
from tilenook.coach.html_page import html_page
from tilenook.coach.review_cache import save_review
from tilenook.core.record import read_record
from tilenook.store import Store


def keep(name, moves=999):
    match, store = played(name, "random", moves), Store()
    review = reviewed(match)
    save_review(store, store.games.add(match, [0]).id, match, review)
    return review


@pytest.mark.parametrize(("device", "theme"), [("phone", "dark"), ("laptop", "light")])
def test_a_review_leads_to_its_examples_to_retries_and_to_practice(server, visit, device, theme):
    review = keep("2048")
    ui = visit(server.own("/game/1/review"), device, color_scheme=theme)
    ui.sees(f"Move {review.players[0].lessons[0].moves[0]} of")
    ui.check_page()
    assert ui.control("Next mistake").bounding_box()["y"] < ui.page.viewport_size["height"] - 44
    ui.press("Show me")
    ui.page.wait_for_url("**?move=*")
    ui.page.reload()
    ui.sees(f"Move {review.players[0].lessons[-1].moves[0]} of")
    ui.press("Try your worst moves again")
    ui.sees("Your move here")
    ui.check_page()
    first = min(review.worst(10), key=lambda graded: (-graded.cost, graded.number))
    ui.press(f"Slide {first.best}")
    ui.sees("Solved")
    pages = {"Practice": "9 due", "Progress": "Habits", "Scores": "History", "Settings": "Theme"}
    for section, text in pages.items():
        ui.press(section)
        ui.sees(text)
        ui.check_page()
    ui.press("Practice", ui.page.get_by_text("The two-letter words"), "Yes")
    ui.sees("Next")
    ui.check_page()
    ui.press("Next")
    ui.sees("2 of 10")
    ui.page.reload()
    ui.sees("The two-letter words 2 of 10")


def test_a_game_with_nothing_to_grade_says_so_and_leaves_nothing_to_practise(server, visit):
    (match := start()).resign(0)
    Store().games.add(match, [0])
    ui = visit(server.own("/practice"), "phone")
    ui.press(ui.page.get_by_text("1 game to review").first)
    ui.sees("There is nothing to practise here.")
    expect(ui.control("Another round")).to_have_count(0)
    ui.page.goto(server.own("/game/1/review"))
    ui.sees("There is nothing to grade, as no move was made.")
    assert "accuracy" not in ui.page.inner_text("main")
    ui.page.goto(server.own("/game/9/review"))
    expect(ui.page.locator("main p")).to_have_text("There is no game 9.")


def test_records_go_in_and_out_as_files_and_a_game_can_be_deleted(server, visit, tmp_path):
    ui = visit(server.own("/games"), "phone")
    ui.sees("There is no saved game yet.")
    files = [
        {"name": n, "mimeType": "text/plain", "buffer": t.encode()}
        for n, t in (("a.gcg", GCG), ("b.txt", "?"))
    ]
    ui.page.locator("input[multiple]").set_input_files(files)
    ui.sees("a.gcg: added as game 1")
    ui.sees("b.txt, line 1: This is not")
    ui.sees("Ana")
    ui.check_page()
    with ui.page.expect_download() as download:
        ui.press("Download")
    assert download.value.suggested_filename == "scrabble-1-ana-bo.json"
    assert read_record(download.value.path().read_text()) == Store().games.load(1)[0].record()
    ui.press("Review")
    ui.sees("Going on would mark it as helped")
    ui.press("Games", "Delete")
    ui.press(ui.page.locator("dialog .primary"))
    ui.sees("There is no saved game yet.")


def test_a_setting_is_kept_and_shared_with_the_terminal(server, visit):
    ui = visit(server.own("/settings"))
    ui.press("Dark", "All words")
    ui.sees("Saved.")
    ui.page.reload()
    expect(ui.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(ui.control("All words")).to_be_checked()
    assert Store().preferences.get("settings")["level"] == "expert"


@pytest.mark.parametrize(("name", "moves"), [("2048", 999), ("scrabble", 3), ("battleship", 60)])
def test_a_saved_review_is_readable_on_a_phone(visit, tmp_path, name, moves):
    match = played(name, "random", moves)
    (tmp_path / "review.html").write_text(html_page(match, reviewed(match)), encoding="utf-8")
    ui = visit((tmp_path / "review.html").as_uri(), "phone")
    ui.check_page()
    assert ui.page.locator(".graph .scale").first.bounding_box()["height"] >= 12
