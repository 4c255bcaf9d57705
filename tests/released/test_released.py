"""What released versions wrote must open, whole, in this one. Each has a folder here."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from itertools import product

import msgspec
import pytest

from tests.net.support import Program
from tests.players import daily_session
from tests.released.release import FIRST, FOLDERS, THIRD, copy_store
from tests.support import tilenook
from tests.tui.driving import in_loop, running
from tests.web.support import Server
from tilenook import catalog
from tilenook.coach.drills import due_drills
from tilenook.core.record import RESIGN, read_record, read_time_taken
from tilenook.session import plan as plans
from tilenook.store import Store
from tilenook.store.drills import Topic

RECORDS = [
    r / f"{game}.json"
    for r in FOLDERS
    for game in json.loads((r / "expected.json").read_text())["records"]
]


def holds(found, promised):
    """Whether all that was promised is there. Later versions may add keys."""
    if isinstance(promised, dict):
        return all(key in found and holds(found[key], value) for key, value in promised.items())
    if isinstance(promised, list):
        return len(found) == len(promised) and all(map(holds, found, promised))
    return found == promised


def promised(release, name):
    return json.loads((release / "expected.json").read_text())[name]


def only(fixture, releases):
    return pytest.mark.parametrize(fixture, releases, indirect=True, ids=lambda each: each.name)


@pytest.fixture(params=FOLDERS, ids=lambda release: release.name)
def release(request, home):
    copy_store(request.param, home)
    return request.param


@pytest.mark.parametrize("command", ["games", "scores"])
def test_the_database_lists_what_it_did(release, command):
    assert holds(json.loads(tilenook(command, "--json").stdout), promised(release, command))


def test_every_saved_game_replays_to_where_it_stood(release):
    store = Store()
    for saved in promised(release, "games"):
        match, _ = store.games.load(saved["id"])
        assert (match.position, match.moves) == (saved["position"], saved["moves"])
        assert (list(match.outcome.scores), match.finished) == (saved["scores"], saved["finished"])


def test_settings_are_kept(release):
    assert Store().preferences.get("settings") == promised(release, "settings")


@only("release", FOLDERS[1:])
def test_records_word_lists_practice_and_puzzles_are_kept(release):
    store = Store()
    for name, command in {"stats": ["stats"], "lists": ["words", "lists"]}.items():
        assert holds(json.loads(tilenook(*command, "--json").stdout), promised(release, name))
    assert due_drills(store, "everyday", Topic(), 1000)  # Any that cannot be read is dropped.
    query = "SELECT key, streak, due FROM drills ORDER BY key"
    assert store.database.select(lambda *r: list(r), query) == promised(release, "drills")
    for day, works in promised(release, "puzzles").items():
        assert holds(msgspec.to_builtins(store.puzzles.on(date.fromisoformat(day))), works)
        puzzles = json.loads(tilenook("daily", "--date", day, "--json").stdout)["puzzles"]
        assert holds(puzzles, promised(release, "daily")["puzzles"])


@only("release", [THIRD])
def test_people_keep_their_games_links_messages_and_unfinished_work(release, home):
    members, shared = promised(release, "members"), f"/game/{promised(release, 'shared')}"
    for name, command in product(members, ("games", "scores")):
        found = json.loads(tilenook(command, "--json", "--as", name).stdout)
        assert holds(found, members[name][command])
    with Server(home, "--port", 0) as server:
        for key, path, text in (
            (members["Bo"]["link"], shared, "Bună!"),
            (promised(release, "device"), "/", "Bo challenges you"),
            (None, "/sheet/scrabble", "8G WORD"),
            (None, "/analysis/scrabble", "AEIQRUZ/CATSDOG"),
            (None, "/learn", "Begun"),
        ):
            with server.socket(path, key=key) as page:
                assert text in page.heard, path


@only("release", [FIRST])
def test_the_games_of_exercises_wait_for_a_new_review(release, home):
    with closing(sqlite3.connect(home / "tilenook.db")) as db:
        drilled = [game_id for (game_id,) in db.execute("SELECT game_id FROM exercises")]
    assert len(drilled) == promised(release, "exercises")
    store = Store()
    assert due_drills(store, "everyday", Topic(), 100) == []
    assert set(drilled) <= set(store.reviews.unassessed("everyday"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_record_opens_and_its_seed_deals_the_same_game(path):
    match = catalog.open_match(read_record(path.read_text()))
    assert list(match.outcome.scores) == promised(path.parent, "records")[path.stem]
    again = catalog.new_match(match.rules, match.header.players, match.header.seed)
    for step in match.steps():
        again.play(step.move)
    played = [each for each in match.events if each.text != RESIGN]
    assert again.events == [each for each in played if not read_time_taken(each.text)]


def test_the_days_game_goes_on_and_its_date_deals_the_same_game(release, monkeypatch, tmp_path):
    dailies = [saved for saved in promised(release, "games") if saved["daily"]]
    monkeypatch.setattr(plans, "today", lambda: dailies[0]["daily"])
    resumed = [daily_session(Store(), saved["game"]) for saved in dailies]
    assert [session.game_id for session in resumed] == [saved["id"] for saved in dailies]
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "new"))
    for old in resumed:
        new = daily_session(Store(), old.rules.name)
        assert new.match.header.seed == old.match.header.seed
        assert new.match.events == old.match.events[: len(new.match.events)]
        assert new.rules.variant == old.rules.variant.replace("standard", "modern")


@pytest.fixture(params=FOLDERS, ids=lambda release: release.name)
def friends(request, home, tmp_path):
    """A host's store and its guest's. In release 1, the host's has a review of each game too."""
    for side, folder in ("host", home), ("guest", tmp_path / "guest"):
        folder.mkdir()
        shutil.copy(request.param / "friends" / f"{side}.db", folder / "tilenook.db")
    return json.loads((request.param / "friends" / "expected.json").read_text())


@only("friends", [FIRST])
def test_accuracies_on_the_old_scale_give_way_to_new_reviews(friends, tmp_path):
    def accuracies():
        variants = [(each.game, each.variant) for each in store.scores.totals()]
        return [len(store.reviews.accuracies(*v, "everyday", helped=True)) for v in variants]

    store = Store()
    assert accuracies() == [0, 0, 0]
    for game_id in range(1, len(friends["accuracy"]) + 1):
        done = tilenook("review", game_id, "--json", "--html", tmp_path / "review.html")
        assert (bool(json.loads(done.stdout)["lessons"][0]), done.stderr) == (True, "")
    assert accuracies() == [1, 0, 1]  # The game of Scrabble is too short to have one.


@only("friends", [FIRST])
@in_loop
async def test_the_games_of_stored_exercises_fill_practice_again(friends):
    store = Store()
    async with running(store=store) as ui:
        await ui.click("Practice")
        for title in "2048", "Scrabble", "Battleship":
            await ui.click(title)
            await ui.until("Find a better move.")
            await ui.press("tab", "tab")
            drill = ui.page.controller.round.drill
            assert f"The best is {drill.graded.best_name}" in ui.text
            await ui.press("escape")


def test_a_hosted_game_goes_on_with_the_same_code(friends, home, tmp_path):
    with Program(home, "host", "battleship", "--resume", "--port", 0) as host:
        invitation = host.invitation()
        assert invitation.code == friends["invitation"].rpartition("/")[2]
        with Program(tmp_path / "guest", "join", invitation) as guest:
            host.expect("Ana and Bo are connected")
            host.type("A2")
            guest.expect("Ana shoots at A2")
            guest.type("resign")
            assert (host.status(), guest.status()) == (0, 0)
    match, _ = Store().games.load(friends["hosted"])
    assert [step.move for step in match.steps()] == ["A1", "B1", "A2"]
