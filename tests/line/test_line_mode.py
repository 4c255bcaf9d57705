import json
import signal
import subprocess
import sys

import pytest

from tests.net.support import Program
from tests.players import start
from tests.support import COMMAND, locked, tilenook
from tilenook.store import Store

NEARLY_WON = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"


def last():
    return json.loads(tilenook("show", "last", "--json").stdout)


def test_a_whole_game_ends_in_the_score_history():
    done = tilenook("2048", "--size", 3, typed="a\ns\nd\nw\n" * 500)
    (score,) = last()["scores"]
    assert f"Game over. Final score: {score}." in done.stdout
    assert "\x1b" not in done.stdout
    assert f"Best in 2048, course 3x3: {int(score):,} points" in tilenook("scores").stdout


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
    assert "Hint: Move down" in tilenook("2048", "--position", position, typed="hint\n").stdout
    assert "hint" in last()["help"]


def test_scrabble_has_nudges_comments_and_the_two_letter_words():
    typed = "nudge\nnudge\nnudge\ntwos\ncomments\n8h rats\n"
    said = tilenook("scrabble", "--seed", 1, "--vs", "easy", typed=typed).stdout
    told = "Hint 1 of 3", "Hint 2 of 3", "Hint: Play", " QI ", "Type undo to take it back."
    assert sorted(told, key=said.index) == list(told)


def test_comments_that_begin_at_a_victory_mark_the_game_as_helped():
    Store().games.add(start(position="1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,2"), [0])
    tilenook("2048", "--resume", typed="left\ncomments\ncontinue\ndown\n")
    assert "hint" in json.loads(tilenook("show", "last", "--json").stdout)["help"]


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


def test_a_bots_illegal_move_ends_the_game_with_the_reason():
    script = (
        "from tilenook import catalog; catalog.make_engine = lambda *_: 1\n"
        "from tilenook.session.engine_jobs import ChooseMove; ChooseMove.run = lambda *_: 'A1 AT'\n"
        "from tilenook.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "scrabble", "--vs", "easy", "--seed", "1"]
    done = subprocess.run(command, input="-\n", capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.partition(". ")[0]) == (2, "The bot could not move")
    assert last()["moves"] == 1


@pytest.mark.parametrize("gives_up", [False, True])
def test_leaving_under_a_lock_says_that_it_waits(home, gives_up):
    with Program(home, "2048", "--seed", 1) as program:
        program.expect("Move:")
        with locked(Store()):
            program.type("a", "quit")
            program.expect("for up to 30 seconds. Ctrl-C gives up.")
            if gives_up:
                program.process.send_signal(signal.SIGINT)
                program.process.wait(10)
        assert (program.status(), last()["moves"]) == ((1, 0) if gives_up else (0, 1))
        assert ("Game 1 (2048, 1 move) could not be saved" in program.output) == gives_up
