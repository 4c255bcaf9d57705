"""Line mode and the commands show no English in another language, and programs get English."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.languages.pseudo import CODE, english_in, lengthened
from tests.players import start
from tilenook.store import Store

PROGRAM = """
import pathlib, sys
from tilenook import languages
languages.FOLDER = pathlib.Path(sys.argv.pop(1))
from tilenook.cli.main import main
main()
"""
COMMANDS = re.compile(r"tilenook [a-z0-9 -]+|help, board, [a-z, ]+")
ASKING = "help", "nonsense", "nudge", "nudge", "hint", "comments"
DIRECTIONS = [lengthened(word) for word in ("left", "down", "right", "up")]
CELLS = [f"{row}{column}" for row in "ABCDEF" for column in range(1, 7)]
GAMES = {
    "2048": (["--size", "3"], [*ASKING, "a", "s", "undo", "comments", *DIRECTIONS * 150]),
    "scrabble": (
        ["--vs", "hard"],
        [*ASKING, "unseen", "twos", "8h zzz", "-", "moves", "comments", *["-"] * 40],
    ),
    "battleship": (
        ["--rules", "classic", "--size", "6", "--ships", "3,2", "--vs", "easy"],
        [
            *("nonsense", lengthened("manual"), "1", lengthened("yes"), "A1", "zzz", "down"),
            *("random", *ASKING, "A1", "map", "comments", *CELLS),
        ],
    ),
}


@pytest.fixture
def run(pseudo_folder):
    def command(*arguments, typed=(), at_terminal=False, system="C"):
        line = [sys.executable, "-c", PROGRAM, pseudo_folder, *arguments]
        options = {"env": os.environ | {"LANGUAGE": system}, "timeout": 300}
        if not at_terminal:
            text = "".join(f"{each}\n" for each in typed)
            done = subprocess.run(
                line, input=text, capture_output=True, encoding="utf-8", **options
            )
            assert "Traceback" not in done.stderr, done.stderr
            return done.stdout + done.stderr
        ours, theirs = pytest.importorskip("pty").openpty()
        with os.fdopen(ours, "rb", 0) as terminal, os.fdopen(theirs, "wb", 0) as other_end:
            subprocess.run(line, stdin=other_end, stdout=other_end, check=True, **options)
            return terminal.read(4000).decode()

    return command


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_with_its_hints_and_its_review(run, game):
    flags, typed = GAMES[game]
    told = run(game, "--plain", "--seed", "1", "--language", CODE, *flags, typed=typed)
    assert Store().games.summary(1).finished, told
    for command in "review 1", "show 1", "games", "scores", "stats":
        told += run(*command.split(), "--language", CODE)
    english = english_in(COMMANDS.sub("", told)) - {"nonsense", "zzz"}
    assert not english, [line for line in told.split("\n") if english_in(line) & english][:9]


def test_a_terminal_follows_its_system_until_its_person_chooses(run):
    (store := Store()).games.add(start(), [0])
    ours = lengthened("in progress")
    assert ours in run("games", at_terminal=True, system=f"xx:{CODE}_XX.UTF-8")
    store.preferences.update("settings", {"language": "en"})
    assert "in progress" in run("games", at_terminal=True, system=CODE)
    store.preferences.update("settings", {"language": CODE})
    assert ours in run("games", at_terminal=True)


def test_pipes_and_json_stay_english_unless_a_language_is_given(run):
    (store := Store()).games.add(match := start(), [0])
    store.preferences.update("settings", {"language": CODE})
    assert "in progress" in run("games", system=CODE)
    assert lengthened("in progress") in run("games", "--language", CODE)
    analysis = "analyse", "2048", match.position, "--json"
    assert json.loads(told := run(*analysis, at_terminal=True, system=CODE)) and told.isascii()
