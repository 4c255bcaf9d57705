"""Scripts, programs, trained files and guests from a release go on working with this version."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

from tests.net.support import Program
from tests.released.release import COMMITS, FIRST, FOLDERS, SECOND, THIRD, check_out, copy_store
from tests.released.shapes import commands, shape_of
from tests.support import tilenook
from tests.warm import server as warm
from tilenook.core.engine import no_progress
from tilenook.games.twenty48.engine import packing


def promises(file):
    """Each release's, by name."""
    return [
        pytest.param(release, name, promised, id=f"{release.name}-{name}")
        for release in FOLDERS
        for name, promised in json.loads((release / file).read_text()).items()
    ]


SHAPES = {release: json.loads((release / "json-shapes.json").read_text()) for release in FOLDERS}
_NEEDS_NO_STORE = "analyse", "arena", "review scrabble", "show FILE"
UNGRADED = ".moves[].grade", ".moves[].best"
TRAINED = json.loads((FIRST / "trained" / "expected.json").read_text())


@pytest.fixture(scope="module")
def environment_of(tmp_path_factory):
    """The variables under which a program is that release."""

    @cache
    def find(release):
        source = str(check_out(release, tmp_path_factory.mktemp("release")))
        environment = {"PYTHONPATH": source}
        where = [sys.executable, "-c", "import tilenook; print(tilenook.__file__)"]
        assert source in subprocess.check_output(where, env=os.environ | environment, text=True)
        return environment

    return find


@pytest.mark.parametrize("name", sorted(set().union(*SHAPES.values())))
def test_json_keeps_its_keys_and_their_types(name, tmp_path, monkeypatch):
    found = None
    for release in (each for each in FOLDERS if name in SHAPES[each]):
        if not (found and name.startswith(_NEEDS_NO_STORE)):
            monkeypatch.setenv("TILENOOK_HOME", str(home := tmp_path / release.name))
            copy_store(release, home)
            found = shape_of(commands(tmp_path)[name])
        check_shape(release, name, dict(found))


def check_shape(release, name, found):
    shape = SHAPES[release][name]
    if name.startswith("review"):  # Any game may have a move that is not graded.
        found |= {key: shape[key] for key in UNGRADED if found[key] == "null str"}
    if name == "review scrabble" and release != THIRD:
        # One graded move is too few, and an accuracy could be null.
        assert shape[".accuracy[]"] == "float null"
        shape = shape | {".accuracy[]": "null"}
    if name == "review 2048" and release == SECOND:
        # A game could always have no best moment, and no move of this one is hard to find.
        shape = shape | {".best_moments[]": "null"}
    assert {path: found.get(path) for path in shape} == shape, release.name


@pytest.mark.parametrize(("release", "part", "printed"), promises("program-output.json"))
def test_a_program_that_uses_every_public_name_prints_what_it_did(release, part, printed, tmp_path):
    # The latest uses the most names, and a real start shows that each imports what it needs.
    python = [sys.executable] if release == FOLDERS[-1] else warm.python()
    command = [*python, release / "program.py", part, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == printed


@pytest.mark.parametrize("case", TRAINED, ids=lambda case: " ".join(case["arguments"][1::2]))
def test_trained_weights_and_leaves_give_the_values_that_they_did(case, monkeypatch):
    monkeypatch.setenv(case["variable"], str(FIRST / "trained"))
    moves = json.loads(tilenook(*case["arguments"], "--all", "--top", 4, "--json").stdout)["moves"]
    assert [[move["move"], move["value"]] for move in moves] == case["values"]


def test_a_trained_survival_network_has_the_weights_that_it_did(monkeypatch):
    monkeypatch.setenv(packing.WEIGHTS_VARIABLE, str(SECOND / "trained"))
    weights = packing.load_survival(no_progress)
    found = {str(at): weights[at] for at in weights.nonzero()[0]}
    assert found == json.loads((SECOND / "trained" / "survival.json").read_text())


@pytest.mark.parametrize("release", COMMITS)
@pytest.mark.parametrize("old_side", ["guest", "host"])
def test_another_protocols_guest_is_turned_away(release, old_side, tmp_path, environment_of):
    def run(side, *arguments):
        environment = environment_of(release) if side == old_side else {}
        return Program(tmp_path / side, *arguments, environment=environment)

    with (
        run("host", "host", "battleship") as host,
        run("guest", "join", host.invitation()) as guest,
    ):
        assert guest.status() != 0
    assert ("another version of tilenook" if old_side == "host" else "Cannot join") in guest.output
