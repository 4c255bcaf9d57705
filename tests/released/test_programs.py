"""Scripts, programs, trained files and guests from a release go on working with this version."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

from tests.net.support import Program
from tests.players import play_randomly, start
from tests.released.release import COMMITS, FIRST, FOLDERS, SECOND, check_out, copy_store
from tests.released.shapes import commands, shape_of
from tests.support import tilenook
from tilenook.core.engine import no_progress
from tilenook.games.twenty48.engine import packing


def promises(file):
    """Each release's, by name."""
    return [
        pytest.param(release, name, promised, id=f"{release.name}-{name}")
        for release in FOLDERS
        for name, promised in json.loads((release / file).read_text()).items()
    ]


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


@pytest.mark.parametrize(("release", "name", "shape"), promises("json-shapes.json"))
def test_json_keeps_its_keys_and_their_types(release, name, shape, home, tmp_path):
    copy_store(release, home)
    found = shape_of(commands(tmp_path)[name])
    if name.startswith("review"):  # Any game may have a move that is not graded.
        found |= {key: shape[key] for key in UNGRADED if found[key] == "null str"}
    assert {path: found.get(path) for path in shape} == shape


@pytest.mark.parametrize(("release", "part", "printed"), promises("program-output.json"))
def test_a_program_that_uses_every_public_name_prints_what_it_did(release, part, printed, tmp_path):
    command = [sys.executable, release / "program.py", part, tmp_path]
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
@pytest.mark.parametrize(
    ("game", "settings"), [("battleship", {"rules": "classic"}), ("scrabble", {})]
)
def test_a_released_version_and_this_one_play_a_whole_game(
    release, old_side, game, settings, tmp_path, environment_of
):
    old = environment_of(release)

    def run(side, *arguments):
        environment = old if side == old_side else {}
        return Program(tmp_path / side, *arguments, "--name", side, environment=environment)

    settings = settings | ({"setup": "random"} if game == "battleship" else {})
    script = play_randomly(start(game, 5, **settings))
    flags = [f"--{name}={value}" for name, value in settings.items()]
    with (
        run("host", "host", game, "--seed", 5, *flags) as host,
        run("guest", "join", host.invitation()) as guest,
    ):
        host.expect("guest are connected")
        for seat, program in enumerate([host, guest]):
            program.type(*(event.text for event in script.events if event.seat == seat))
            program.end_input()
        assert (host.status(), guest.status()) == (0, 0)
    for side in "host", "guest":
        with Program(tmp_path / side, "show", "last", "--json") as show:
            assert show.status() == 0
        shown = json.loads(show.output)
        assert (shown["finished"], shown["moves"]) == (True, script.moves)
        assert shown["scores"] == list(script.outcome.scores)


def test_a_guest_of_release_1_plays_a_modern_game_as_it_does_a_hosts_own_list(
    tmp_path, environment_of
):
    old = environment_of("1")
    position = "/".join(["15"] * 15) + " DOG/AEILMXZ 0/0 0"
    flags = "--lexicon", "modern", "--position", position, "--name", "host"
    with (
        Program(tmp_path / "host", "host", "scrabble", *flags) as host,
        Program(
            tmp_path / "guest", "join", host.invitation(), "--name", "guest", environment=old
        ) as guest,
    ):
        host.expect("guest are connected")
        host.type("-", "-", "-", "-")
        guest.type("8H EMAIL", "-", "-", "-")
        host.end_input()
        guest.end_input()
        assert (host.status(), guest.status()) == (0, 0)
    with Program(tmp_path / "guest", "show", "last", "--json", environment=old) as show:
        assert show.status() == 0
    shown = json.loads(show.output)
    assert (shown["finished"], shown["moves"]) == (True, 8)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["scrabble", "--challenge", "double", "--clock", "25"], "Challenges and Clock"),
        (["scrabble", "--tiles", "spanish", "--lexicon", "standard"], "Tiles of several letters"),
        (
            ["battleship", "--rules=classic", "--size=8", "--salvo=ships"],
            "Another size of map and A shot for each ship",
        ),
    ],
)
def test_a_guest_of_release_1_is_told_what_it_cannot_play(flags, named, tmp_path, environment_of):
    old = environment_of("1")
    with (
        Program(tmp_path / "host", "host", *flags) as host,
        Program(tmp_path / "guest", "join", host.invitation(), environment=old) as guest,
    ):
        assert guest.status() != 0
    assert f"too old for this game's options: {named}. Upgrade it" in guest.output
