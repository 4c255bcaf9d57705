"""At 360 px, no page shows English in a language that is 40% longer, or cuts anything off."""

from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.coach.support import engine_for
from tests.languages.pseudo import CODE, english_in, lengthened
from tests.languages.screens import furnished, lessons, short_game
from tilenook import catalog
from tilenook.store import Store

CUT_TEXT = Path(__file__).with_name("cut_text.js").read_text("utf-8").rstrip(";\n")
ALL_TEXT = """() => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  const names = ["aria-label", "title", "placeholder", "alt"];
  const told = [...document.querySelectorAll("body *")].flatMap((each) =>
    names.map((name) => each.getAttribute(name) ?? ""));
  return [document.title, document.body.innerText, ...told].join("\\n");
}"""
PRESS = """(name) => {
  const buttons = [...document.querySelectorAll("button:enabled")];
  const found = buttons.find((each) => each.innerText === name && each.checkVisibility());
  return found && new Promise((done) => {
    const changes = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => done(true)).observe(document.body, changes);
    setTimeout(() => done(true), 1000);
    found.click();
  });
}"""
CONTROLS = (
    *("Menu", "Help", "Resign", "Delete", "Remove", "I played this", "Racks and scores"),
    *("Copy or paste", "Why?", "Exchange", "Pass", "Give up", "Start", "Nudge", "Show the answer"),
    *("Go to the moves", "Add", "Place tiles"),
)
"""Each is pressed where a page has it, for its dialog or what else it shows."""


class Reader:
    def __init__(self, ui):
        self.ui, self.page, self.faults, self.pressed = ui, ui.page, {}, set()

    def open(self, address):
        """As a link does, since loading the scripts again would take most of the time."""
        self.page.evaluate(
            """(href) => {
              document.querySelector("main").replaceChildren();
              const link = Object.assign(document.createElement("a"), { href });
              document.body.appendChild(link).click();
              link.remove();
            }""",
            address,
        )
        self.read()

    def read(self):
        self.page.wait_for_function(
            "() => document.querySelector('main h1') && !document.querySelector('main progress')"
        )
        found = [*english_in(self.page.evaluate(ALL_TEXT)), *self.page.evaluate(CUT_TEXT)]
        for fault in found:
            self.faults.setdefault(fault, self.page.url)

    def press(self, *names):
        for name in names:
            if self.page.evaluate(PRESS, lengthened(name)):
                self.pressed.add(name)
                self.read()
                self.page.keyboard.press("Escape")

    def take_hint(self):
        button, said = self.page.locator("[data-hint]"), self.page.locator("main .message").first
        for __ in range(3):
            before = said.inner_text() if said.count() else ""
            button.tap()
            expect(said).not_to_have_text(before)
            self.read()
            if button.inner_text() == lengthened("Hint"):
                return


@pytest.fixture
def reader(server, visit):
    readers = []

    def sign_in(key=server.token, link=""):
        address = link or f"{server.origin}/?token={key}"
        readers.append(Reader(visit(address, "phone", locale=CODE)))
        readers[-1].read()
        return readers[-1]

    yield sign_in
    if faults := [f"{url}: {fault}" for each in readers for fault, url in each.faults.items()]:
        pytest.fail("\n".join(faults), False)


def test_every_page(reader):
    ana, addresses = furnished()
    member, owner = reader(ana.key), reader()
    for address in (*addresses, "/devices", "/game/99"):
        member.open(address)
        member.press(*CONTROLS)
        if address.endswith("/review"):
            member.open(f"{address}?move=3")
    for address in "/members", "/settings", "/games", "/scores", "/practice", "/new/scrabble":
        owner.open(address)
    assert member.pressed == set(CONTROLS)


def test_an_invitation_and_its_guest(server, reader):
    (owner := reader()).open(address := server.begin("battleship", "friend"))
    guest = reader(link=server.links(address)[0])
    guest.ui.press(guest.page.locator("main .primary"))
    guest.page.wait_for_selector(".board")
    guest.read()
    guest.press("Change name", *CONTROLS)
    assert "Change name" in guest.pressed
    owner.read()


def test_each_games_first_lesson(reader):
    owner = reader()
    for address in {each.split("/")[2]: each for each in reversed(lessons())}.values():
        owner.open(address)
        owner.press("Hint")
        assert owner.pressed.pop() == "Hint"


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_whole_game_with_a_hint_and_its_end(server, reader, game):
    """The moves come from another page of the same person's."""
    game_id, owner = Store().games.add(short_game(game), [0]).id, reader()
    owner.open(address := f"/game/{game_id}")
    owner.press("Comments", *CONTROLS)
    assert "Comments" in owner.pressed
    with server.socket(address) as other:
        for turn in count():
            other.until(lambda: other.state["ending"] or other.state["board"]["is_active"])
            if other.state["ending"]:
                break
            owner.take_hint() if turn == 1 else owner.read()
            view, before = Store().games.load(game_id)[0].view(0), other.position
            other.send("MakeMove", text=engine_for(game).hint(view).move)
            other.until(lambda before=before: other.position != before)
    owner.ui.sees(lengthened("Top lesson"))
    owner.read()
    owner.open(f"{address}/review")
