"""What released versions wrote must open, whole, in this one. Each has a folder here."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import tilenook
from tilenook import catalog
from tilenook.coach import keeping
from tilenook.core.record import read_record
from tilenook.store import Store

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/tilenook.db"))
RECORDS = [release / f"{game}.json" for release in RELEASES for game in catalog.GAMES]


def holds(found, promised):
    """Whether all that was promised is there. Later versions may add keys."""
    if isinstance(promised, dict):
        return all(key in found and holds(found[key], value) for key, value in promised.items())
    if isinstance(promised, list):
        return len(found) == len(promised) and all(map(holds, found, promised))
    return found == promised


def promised(release, name):
    return json.loads((release / "expected.json").read_text())[name]


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, home):
    home.mkdir()
    shutil.copy(request.param / "tilenook.db", home)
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


def test_settings_and_practice_are_kept(release):
    store = Store()
    assert store.preferences.get("settings") == promised(release, "settings")
    assert len(keeping.due_exercises(store, 100)) == promised(release, "exercises") > 0


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_record_opens_and_its_seed_deals_the_same_game(path):
    match = catalog.open_match(read_record(path.read_bytes()))
    assert list(match.outcome.scores) == promised(path.parent, "records")[path.stem]
    again = catalog.new_match(match.game, match.header.players, match.header.seed)
    for step in match.steps():
        again.play(step.move)
    assert again.events == match.events
