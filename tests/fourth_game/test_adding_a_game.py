"""The recipe in docs/architecture.md, followed on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tilenook
from tilenook import catalog

PACKAGE = Path(tilenook.__file__).parent


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source") / "tilenook"
    shutil.copytree(PACKAGE, copy)
    shutil.copytree(Path(__file__).with_name("nim"), copy / "games" / "nim")
    entry = "from tilenook.games.nim.spec import NimSpec\n_SPECS.append(NimSpec())\nGAMES ="
    (copy / "catalog.py").write_text((copy / "catalog.py").read_text().replace("GAMES =", entry))

    def run(module, *arguments, typed=""):
        done = subprocess.run(
            [sys.executable, "-m", module, *arguments],
            input=typed,
            capture_output=True,
            text=True,
            env=os.environ | {"PYTHONPATH": str(copy.parent)},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_it_passes_the_conformance_suite(python):
    suite = Path(__file__).parent.parent / "games" / "test_conformance.py"
    passed = python("pytest", "-q", "-p", "no:cacheprovider", "-k", "nim", str(suite))
    assert int(re.search(r"(\d+) passed", passed)[1]) >= 13


def test_it_is_played_saved_resumed_and_reviewed(python):
    assert "Take the last stick." in python("tilenook", "--help")
    assert "Hint: Take 1." in python("tilenook", "nim", "--heap", "9", typed="hint\n1\nquit\n")
    assert "Best bot wins" in python("tilenook", "nim", "--resume", typed="1\n1\n1\n")
    (saved,) = json.loads(python("tilenook", "games", "--json"))
    assert (saved["game"], saved["variant"], saved["finished"]) == ("nim", "heap 9", True)
    review = json.loads(python("tilenook", "review", "1", "--json"))
    assert review["worst"] == [3]


def test_an_option_is_a_flag_and_sets_scores_apart(python):
    for flags in [], ["--most=4"]:
        python("tilenook", "nim", *flags, typed="1\n")
    variants = {game["variant"] for game in json.loads(python("tilenook", "games", "--json"))}
    assert variants == {"heap 21", "heap 21 take 4"}


def test_its_daily_game_is_against_a_bot_that_it_has(python):
    python("tilenook", "nim", "--daily", typed="1\n")
    (saved,) = json.loads(python("tilenook", "games", "--json"))
    assert (saved["players"], saved["moves"]) == (["Player 1", "Best bot"], 2)


def test_it_breaks_no_page_of_either_app(python):
    python("tilenook", "nim", "--heap", "9", typed="1\n" * 9)
    python("tilenook", "review", "1")
    python("tilenook", "nim", typed="1\n")
    told = python("tests.fourth_game.every_page").splitlines()
    assert len(told) == 26 and {line for line in told if "opens" not in line} == {
        *(f"{path}: Nim cannot be played in a browser." for path in ("/game/2", "/game/1/review")),
        *(
            f"{path}: Nim is played only in line mode: tilenook nim --plain"
            for path in ("/new/nim", "/game/2")
        ),
    }


def test_it_is_in_the_arena(python):
    told = json.loads(python("tilenook", "arena", "nim", "best", "random", "--games=20", "--json"))
    best, random = told["bots"]
    assert best["win_rate"] > random["win_rate"]


@pytest.mark.parametrize(
    "layer", ["net", "store", "arena", "coach", "session", "tui", "line", "server", "screens"]
)
def test_shared_code_spells_no_games_name(layer):
    names = re.compile(rf"\b({'|'.join(catalog.GAMES)}|twenty48)\b", re.IGNORECASE)
    files = [path for path in (PACKAGE / layer).rglob("*.*") if path.suffix != ".pyc"]
    assert files
    assert [f"{path.name}: {n}" for path in files for n in names.findall(path.read_text())] == []
