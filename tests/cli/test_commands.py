import json
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.support import COMMAND, tilenook

BOARD = "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and shell")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2048", "--size", "9"], "from 3 to 6, not 9"),
        (["2048", "--rules", "mine"], "course or classic"),
        (["2048", "--idle", "nan"], "above 0"),
        (["2048", "--daily", "--seed", "1"], "same for everyone"),
        (["2048", "--resume"], "no game of 2048 to resume"),
        (["scrabble", "--vs", "nobody"], 'no bot "nobody"'),
        (["show", "last"], "no saved game yet"),
        (["show", "9" * 19], "no game's id"),
        (["export", "7"], "no game 7"),
        (["analyse", "2048", "2,2"], "rows joined by /"),
    ],
)
def test_bad_usage_exits_2_with_its_cause(arguments, cause):
    done = tilenook(*arguments, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_show_has_the_keys_that_scripts_rely_on():
    tilenook("2048", "--position", BOARD)
    shown = json.loads(tilenook("show", 1, "--json").stdout)
    assert (
        shown.items()
        >= {
            "id": 1,
            "game": "2048",
            "rules": "course",
            "players": ["Player 1"],
            "scores": [0],
            "finished": False,
            "winners": [],
            "moves": 0,
            "position": BOARD,
        }.items()
    )
    assert json.loads(tilenook("games", "--json").stdout) == [shown]


def test_analyse_answers_a_line_for_each_position_and_names_a_bad_one():
    typed = f"\ufeff{BOARD}\r\n\n2,4,8/4,8,2/2,4,8\nnonsense\n"
    done = tilenook("analyse", "2048", "-", "--json", "--top", 3, typed=typed, check=False)
    playable, lost = map(json.loads, done.stdout.splitlines())
    values = [move["value"] for move in playable["moves"]]
    assert values == sorted(values, reverse=True)
    assert len(values) == 3
    assert lost == {"moves": [], "exact": False}
    assert (done.returncode, done.stderr[:7]) == (2, "Line 4:")


def test_without_a_terminal_the_bare_command_lists_the_others():
    assert "battleship" in tilenook().stdout


@posix_only
def test_ctrl_c_exits_130_with_the_game_saved():
    game = subprocess.Popen([*COMMAND, "2048"], stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True)
    while game.stdout.readline() != "Move:\n":
        assert game.poll() is None
    game.send_signal(signal.SIGINT)
    assert game.wait(30) == 130
    assert "Saved as game 1" in game.communicate()[0]


@posix_only
@pytest.mark.parametrize("plumbing", ["<&-", "</dev/null >&-", "</dev/zero", "| true"])
def test_closed_or_endless_streams_end_without_a_traceback(plumbing):
    command = f"yes a | {' '.join(COMMAND)} 2048 {plumbing}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    told = (1, True) if plumbing == "</dev/zero" else (0, False)
    assert (len(done.stderr.splitlines()), "has a line of over" in done.stderr) == told


def test_a_name_is_not_cut_in_silence():
    assert "cut to 40 characters" in tilenook("2048", "--name", "n" * 41).stderr
