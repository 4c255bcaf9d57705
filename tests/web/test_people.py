"""A household, in real browsers."""

import json
import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect

from tests.net.support import until
from tests.people.push_service import pushing
from tests.people.support import game_between, members
from tests.players import start
from tests.web.support import CHROMIUM, Server, launch
from tilenook.screens.challenges import challenge
from tilenook.store import Store

NASTY = "<img src=x onerror=alert(1)>"
# The browser would ask its real push service, so this answers in its place.
SUBSCRIBING = """
const subscription = {endpoint: %(endpoint)r, toJSON() {
  return {endpoint: this.endpoint, keys: {p256dh: %(public_key)r, auth: %(secret)r}} }};
PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
"""


def add_people(owner, names):
    """Returns their links."""
    owner.sees("Daily puzzles")
    owner.press("Settings", "Add a family or a class")
    owner.page.get_by_label("The people to add").fill(names)
    owner.page.get_by_role("button", name="Add", exact=True).dblclick()
    owner.sees("New links")
    owner.check_page()
    return [
        each.input_value() for each in owner.page.get_by_label(re.compile("^The link for")).all()
    ]


def go_home(ui):
    ui.press(ui.page.locator("a.logo"))


def challenge_to_scrabble(ui, name):
    ui.press(re.compile("^People"), f"Challenge {name} to Scrabble", "Start")
    ui.sees(f"Waiting for {name} to accept a game of Scrabble.")


@pytest.fixture
def browsers(browser, network, tmp_path):
    """One in the server's namespace, and one in the other."""
    found = []
    for number, prefix in enumerate(network):
        command = shlex.join([*prefix, CHROMIUM])
        (program := tmp_path / f"chromium-{number}").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o755)
        found.append(launch(browser.browser_type, program, "192.168.77.1"))
    yield found
    for each in found:
        each.close()


def test_three_phones_play_each_other_across_a_restart_and_each_has_only_their_own_progress(
    home, network, browsers, visit
):
    def serve():
        return Server(home, "--bind", "0.0.0.0", prefix=network[0])

    with serve() as server:
        owner = visit(server.address, "phone", browsers[0])
        links = add_people(owner, "\ufeffAna\r\n\n  Bo\t\nCy\n")
        ana, bo, cy = (visit(link, "phone", browsers[n == 2]) for n, link in enumerate(links))
        challenge_to_scrabble(ana, "Bo")
        challenge_to_scrabble(ana, "Cy")
        for ui in bo, cy:
            expect(ui.page).to_have_title("(1) tilenook")
            ui.check_page()
            ui.control("Accept").dblclick()
            ui.page.get_by_label("A message").fill(NASTY)
            ui.press("Send", "Pass", "Pass")
        expect(ana.page).to_have_title("(2) tilenook")
        ana.sees(f"Cy writes: {NASTY}")
    cy.sees("The server cannot be reached.")
    with serve():
        for ui, name in (bo, "Bo"), (cy, "Cy"):
            expect(ui.page.locator("#offline")).to_be_hidden()
            ana.press(ana.page.locator(".waiting li", has_text=name).get_by_role("link").first)
            ui.page.reload()
            for mover in ana, ui, ana, ui, ana:
                mover.sees("Your turn.")
                mover.press("Pass", "Pass")
                expect(mover.page.get_by_text("Your turn.")).to_have_count(0)
            ana.sees("Rematch")
            go_home(ana)
        for ui, games in (ana, 2), (bo, 1), (cy, 1):
            ui.press(re.compile("^People"))
            expect(ui.page.get_by_text("Scrabble: you won")).to_have_count(games)
            ui.check_page()
            ui.press("Progress")
            ui.sees(f"come from {games} result")
            ui.press("Games")
            expect(ui.page.locator("main .rows li")).to_have_count(games)
        assert cy.page.goto(f"{server.origin}/members").status == 403
        cy.page.goto(f"{server.origin}/game/1/review")
        cy.sees("There is no game 1.")
        cy.page.goto(f"{server.origin}/devices")
        cy.sees("only to a site that uses HTTPS")
        owner.press(
            owner.page.locator("summary", has_text="Ana"), owner.page.locator("details[open] a")
        )
        owner.sees("Ana's progress")
        owner.sees('"you" means Ana. These figures come from 2 results')
        owner.press("Progress")
        expect(owner.page.locator("main h1")).to_have_text("Progress")
        expect(owner.page.get_by_text("come from 2 results")).to_have_count(0)


def test_two_people_share_a_browser_until_one_is_signed_out(server, visit):
    ui = visit(server.address)
    (link,) = add_people(ui, "Ana")
    ui.page.goto(link)
    assert "token" not in ui.page.url
    ui.press("Play 2048", "Start")
    ui.sees("Autoplay")
    ui.press("People. You are Ana")
    ui.sees("can see how you are getting on")
    ui.press("Switch to Owner", "People. You are Owner", "Switch to Ana", "Games")
    ui.sees("Ana: 0")
    Store().people.renew_link(2)
    ui.sees("no longer works")
    ui.page.goto(server.origin)
    ui.press(re.compile("^(Switch to|People. You are) Owner"))
    assert (Store().games.count(), Store().as_person(2).games.count()) == (0, 1)


def test_a_rematch_is_a_challenge_that_two_clicks_agree_on(server, visit):
    game_id = game_between(*(stores := members("Ana", "Bo")))
    ana, bo = (visit(f"{server.origin}/game/{game_id}?token={each.key}") for each in stores)
    ana.press("Resign", "Resign", "Rematch")
    ana.sees("Waiting for Bo to accept")
    bo.sees("A rematch is waiting.")
    bo.press("Rematch")
    bo.sees("Your turn")
    assert [game.players for game in stores[0].games.all()] == [("Bo", "Ana"), ("Ana", "Bo")]


@pytest.fixture
def whole_chromium(browser):
    """The headless shell has no notices, and installs nothing."""
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed: apt-get install chromium")
    yield (whole := launch(browser.browser_type, program))
    whole.close()


def test_the_site_can_be_installed_and_shows_a_notice_that_was_pushed(whole_chromium, visit):
    ana, bo = members("Ana", "Bo")
    with pushing() as (server, service):
        ui = visit(
            f"{server.origin}/?token={bo.key}",
            "phone",
            whole_chromium,
            permissions=["notifications"],
        )
        ui.page.add_init_script(SUBSCRIBING % service.subscription("Bo"))
        tools, workers = ui.page.context.new_cdp_session(ui.page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
        )
        tools.send("ServiceWorker.enable")
        ui.page.goto(f"{server.origin}/devices")
        obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        assert json.loads(tools.send("Page.getAppManifest")["data"])["display"] == "standalone"
        ui.press("Turn notices on")
        ui.sees("Notices are on here.")
        ui.check_page()
        ui.page.goto(f"{server.origin}/worker.js")  # Bo no longer looks.
        challenge(ana, start("scrabble"), ["Bo"])
        ((_, notice),) = until(lambda: service.notices)
        about = {"origin": server.origin, "registrationId": workers[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", about | {"data": json.dumps(notice)})
        shown = "navigator.serviceWorker.ready.then(worker => worker.getNotifications())"
        shown += ".then(all => all.map(notice => notice.body))"
        assert until(lambda: ui.page.evaluate(shown)) == ["Ana challenges you to Scrabble."]


def test_someone_who_plays_alone_sees_nothing_of_people(server, visit):
    ui = visit(server.address)
    for page in (
        "Practice",
        "Games",
        "Progress",
        "Scores",
        ui.page.locator("a.logo"),
        "Play Scrabble",
    ):
        heading = ui.page.locator("main h1").first.inner_text()
        ui.press(page)
        expect(ui.page.locator("main h1").first).not_to_have_text(heading)
        expect(ui.page.get_by_text(re.compile("People|Owner|Challenge someone"))).to_have_count(0)
    expect(ui.page).to_have_title(re.compile("^New game"))
