"""The games' boards: alone, with a host that the test answers for, and then on small screens."""

import json
import re
from importlib import import_module

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from tests.players import start
from tests.web.support import middle
from tilenook.core.chance import Dice
from tilenook.store import Store

RACK = "/".join(["15"] * 15) + " ?ACEHQT/BDGILOU 0/0 0"
FOLDERS = {"2048": "twenty48"}
MOUNT = """async ([game, position, active]) => {
  const styles = document.querySelector('link[href$="/styles.css"]').href;
  const { loadGame, takeKeys } = await import(new URL("boards.js", styles));
  Object.assign(window, { asked: [], played: [], said: [], kept: [] });
  const pending = (list) => (value) => new Promise((resolve) => list.push({ value, resolve }));
  window.board = (await loadGame(game)).createBoard({
    play: pending(played),
    ask: pending(asked),
    say: (text) => said.push(text),
    keep: (text) => kept.push(text),
    inReview: false,
  });
  document.querySelector("main").replaceChildren(board.element);
  takeKeys(new AbortController().signal, board.press);
  board.show(position, active);
}"""


class Bench:
    """A board whose questions wait for `answer`, and whose moves wait for `accept`."""

    def __init__(self, ui, match, active):
        self.ui, self.match, self.run = ui, match, ui.page.evaluate
        game = match.rules.name
        self.data = import_module(f"tilenook.games.{FOLDERS.get(game, game)}.web.data")
        expect(ui.control("Start")).to_be_visible()
        self.run(MOUNT, [game, self.position(), active])

    def position(self):
        told = self.data.position(self.match.rules, self.match.view(0), ["Ann", "Bob"], None)
        return json.loads(json.dumps(to_builtins(told)))

    def show(self):
        self.run("position => board.show(position, true)", self.position())

    def answer(self):
        while question := self.run("asked[0]?.value"):
            answer = self.data.answer(self.match.rules, self.match.view(0), question, Dice(1))
            self.run("text => asked.shift().resolve(JSON.parse(text))", json.dumps(answer))

    def accept(self):
        self.run("played.at(-1).resolve(true)")

    def restore(self, draft):
        self.run("draft => board.restore(draft)", draft)

    @property
    def played(self):
        return self.run("played.map(({ value }) => value)")

    @property
    def kept(self):
        return self.run("kept.at(-1)")

    def labels(self, selector):
        return self.ui.page.locator(selector).evaluate_all("all => all.map((e) => e.ariaLabel)")


@pytest.fixture
def bench(server, visit):
    def mount(match, device="laptop", *, active=True):
        return Bench(visit(server.own(f"/new/{match.rules.name}"), device), match, active)

    return mount


def test_play_waits_for_the_score_and_is_sent_once(bench):
    board = bench(start("scrabble", position=RACK))
    board.ui.page.keyboard.type("cat")
    board.ui.press("Play", "Play")
    board.show()  # As after a reconnection.
    assert board.played == []
    board.answer()
    board.ui.press("Play for 10")
    assert board.played == ["8H CAT"]


def test_a_waiting_play_lapses_if_the_word_changes(bench):
    board = bench(start("scrabble", position=RACK))
    board.ui.page.keyboard.type("cat\ne")
    board.answer()
    assert (board.played, board.run("board.laidMove()")) == ([], "8H CATE")


def test_a_refused_word_is_marked_and_comes_back_with_the_rack_and_an_exchange(bench):
    match = start("scrabble", position=RACK)
    first, second = bench(match), bench(match)
    first.ui.press("Shuffle")
    first.ui.page.keyboard.type("qh")
    first.ui.press("Exchange", "E, worth 1")
    for malformed in "", "{", "null", "[1]":
        second.restore(malformed)
    assert second.kept is None
    second.restore(first.kept)
    second.answer()
    assert second.labels(".hand .rack button") == first.labels(".hand .rack button")
    expect(second.ui.page.locator(".letter.refused")).to_have_count(2)
    assert second.run("board.laidMove()") is None
    second.ui.press(second.ui.page.locator("dialog .primary"))
    expect(second.ui.page.locator("dialog")).to_have_count(0)
    assert (second.played, json.loads(second.kept)["exchange"]) == (["-E"], None)


def test_a_drag_or_a_correction_leaves_no_cursor(bench):
    ui = bench(start("scrabble", position=RACK), "phone").ui
    laid = ui.page.locator(".letter.laid")
    ui.drag(ui.control("C, worth 3"), ui.cell("The board", "H8"))
    ui.press("A, worth 1")
    expect(ui.control("A, worth 1")).to_have_attribute("aria-pressed", "true")
    ui.press(ui.cell("The board", "I8"))
    expect(laid).to_have_count(2)
    ui.press(ui.cell("The board", "I8"), "T, worth 1")
    expect(ui.control("T, worth 1")).to_have_attribute("aria-pressed", "true")
    expect(laid).to_have_count(1)


def test_a_ready_fleet_outlasts_a_double_click_and_its_tab_and_is_sent_in_its_turn(bench):
    match = start("battleship", rules="classic")
    first, second = bench(match, active=False), bench(match, active=False)
    first.answer()
    first.ui.press("Shuffle")
    first.answer()
    first.ui.press("Shuffle")
    ships = first.labels(".movable")
    first.ui.control("Ready").dblclick()
    first.answer()
    second.restore(first.kept)
    second.answer()
    second.ui.sees("You are ready.")
    assert (second.labels(".movable"), second.played) == (ships, [])
    for _ in range(2):
        second.show()
        second.answer()
    assert len(second.played) == 1
    first.ui.press("Not ready")
    first.show()
    first.answer()
    assert first.played == []


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_two_taps_turn_a_ship_once_and_a_ship_under_it_is_marked(bench, device):
    board = bench(start("battleship", rules="classic"), device)
    places = {"5": [4, 2], "4": [0, 0], "2": [2, 4]}
    pieces = [[kind, places.get(kind, [5 + n, 6]), 0] for n, kind in enumerate("54332")]
    board.restore(json.dumps({"seat": 0, "pieces": pieces}))
    board.ui.press(*[board.ui.cell("Your fleet", "E5")] * 2)
    expect(board.ui.page.locator(".shared")).to_have_count(1)
    board.answer()
    assert [label[:2] for label in board.labels(".chosen")] == ["C5", "D5", "E5", "F5", "G5"]
    assert board.labels(".shared") == ["C5, carrier"]
    expect(board.ui.page.locator(".wrong")).to_have_count(5 + 1)
    expect(board.ui.control("Ready")).to_be_disabled()


def test_a_shot_is_fired_once_and_its_result_stays(bench):
    board = bench(start("battleship", rules="classic", solo="yes"))
    cell = board.ui.cell("Your shots", "B2")
    cell.dblclick()
    board.ui.press(board.ui.cell("Your shots", "C3"), "Fire at B2")
    assert board.played == ["2 2"]
    board.match.play("2 2")
    board.show()
    board.accept()
    cell.click()
    assert (board.played, board.run("said")) == (["2 2"], [])


def test_quick_slides_wait_their_turn_but_not_for_a_server_that_was_away(bench):
    board = bench(start("2048"))
    board.ui.press("Slide left", "Slide up", "Slide down")
    assert board.played == ["left"]
    board.accept()
    assert board.played == ["left", "up"]
    board.run("() => { const later = performance.now() + 60000; performance.now = () => later; }")
    board.accept()
    board.ui.press("Slide right")
    assert board.played == ["left", "up", "right"]


def test_a_second_finger_is_no_swipe(bench):
    board = bench(start("2048"), "phone")
    x, y = middle(board.ui.page.locator(".numbers"))
    board.ui.touch([[(x - 60, y), (x + 60, y)], [(x - 60, y), (x + 62, y + 2)]])
    board.ui.touch([[(x, y)], [(x, y + 60)]])
    assert board.played == ["down"]


def test_the_unseen_tiles_stay_unfolded_after_a_move(bench):
    board = bench(start("scrabble", position=RACK))
    board.run("document.querySelector('main').append(board.aside)")
    board.ui.press(board.ui.page.get_by_text("86 in the bag"))
    board.match.play("8H CAT")
    board.show()
    expect(board.ui.page.locator("details[open]")).to_contain_text("83 in the bag")


@pytest.mark.parametrize("screen", [(390, 844), (844, 390), (1280, 800)], ids=str)
def test_all_that_a_move_needs_is_on_the_screen(server, visit, screen):
    def begin(game):
        ui = visit(server.own(f"/new/{game}"), "phone")
        ui.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
        return ui

    def check(ui, *parts):
        ui.page.evaluate("scrollTo(0, 0)")
        for part in ".surface", ".hand", *parts:
            expect(ui.page.locator(part)).to_be_in_viewport(ratio=0.99)

    ui = begin("scrabble")
    ui.press("Start")
    check(ui)
    ui = begin("battleship")
    ui.press("Classic", "Start", "Ready")
    expect(ui.control(re.compile("Choose"))).to_be_visible()
    check(ui, ".own-sea")


@pytest.mark.parametrize(
    ("theme", "system", "colour"),
    [("auto", "light", 247), ("auto", "dark", 20), ("light", "dark", 247), ("dark", "light", 20)],
)
def test_a_theme_outweighs_the_systems(server, visit, theme, system, colour):
    Store().preferences.update("settings", {"browser theme": theme})
    page = visit(server.own("/new/2048"), color_scheme=system).page
    expect(page.locator("body")).to_have_css("background-color", re.compile(rf"rgb\({colour},"))
