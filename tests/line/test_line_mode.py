import json
import subprocess
import sys

import pytest

from tests.support import COMMAND, tilenook

NEARLY_WON = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"


def last():
    return json.loads(tilenook("show", "last", "--json").stdout)


def test_a_whole_game_ends_in_the_score_history():
    done = tilenook("2048", "--size", 3, "--seed", 2, typed="a\ns\nd\nw\n" * 200)
    (score,) = last()["scores"]
    assert f"Game over. Final score: {score}." in done.stdout
    assert "\x1b" not in done.stdout
    assert f"Best in 2048, course 3x3: {score} points" in tilenook("scores").stdout


def test_the_end_of_input_saves_and_resume_goes_on_alike():
    tilenook("2048", "--seed", 5, typed="a\ns\nd\nw\n")
    whole = last()
    tilenook("2048", "--seed", 5, typed="\ufeff LEFT \r\n\r\ns\nquit\nd\n")
    tilenook("2048", "--resume", typed="d\nup")
    assert (last()["position"], last()["moves"]) == (whole["position"], whole["moves"])


def test_a_victory_offers_to_keep_going():
    done = tilenook("2048", "--position", NEARLY_WON, typed="a\n")
    assert "Victory" in done.stdout
    assert (last()["finished"], last()["winners"]) == (True, [1])
    tilenook("2048", "--resume", typed="continue\n")
    assert (last()["finished"], last()["winners"]) == (False, [1])


def test_wrong_answers_are_explained_and_asked_again():
    typed = "sideways\x1b[2J\n" + "a" * 5000 + "\nundo\nup\nhelp\nleft\n"
    said = tilenook("2048", "--position", NEARLY_WON, typed=typed).stdout
    for reason in ("is no move", "too long", "no move to undo", "Nothing can move up", "resign"):
        assert reason in said
    assert "\x1b" not in said
    assert last()["moves"] == 1


def test_a_hint_names_a_move_and_marks_the_game():
    position = "2,4,8,16/0,0,0,0/0,0,0,0/0,0,0,0"
    assert "Hint: down" in tilenook("2048", "--position", position, typed="hint\n").stdout
    assert "hint" in last()["help"]


def test_undo_takes_back_the_bots_reply_too():
    arguments = (
        "battleship",
        "--rules",
        "classic",
        "--setup",
        "random",
        "--first",
        1,
        "--vs",
        "random",
    )
    tilenook(*arguments, "--seed", 1, typed="y\nA1\nA2\nundo\n")
    assert last()["moves"] == 2


@pytest.mark.parametrize(
    "arguments", [["--help"], ["tasks"], ["2048"], ["scrabble"], ["battleship"], ["games"]]
)
def test_nothing_heavy_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    done = subprocess.run(command, input="0\n", capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"textual", "numba", "numpy"}
