"""The real program under a pseudo-terminal."""

import re
import signal

import psutil
import pytest

from tests.support import locked
from tilenook.store import Store

termios = pytest.importorskip("termios")
from benchmarks.terminal import Terminal  # noqa: E402


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def in_a_game(**environment):
    terminal = Terminal(["-m", "tilenook", "2048", "--seed", "1"], **environment)
    terminal.wait_for("New Game")
    terminal.type("\r\ra")
    terminal.wait_for("+8")
    return terminal


@pytest.mark.parametrize("ending", ["ctrl-c", "sigterm", "closed", "killed"])
def test_however_it_ends_the_game_is_saved_and_no_process_is_left(ending):
    with in_a_game() as terminal:
        terminal.type("\t")
        terminal.wait_for("Warming")
        children = psutil.Process(terminal.process.pid).children()
        assert len(children) == 1
        if ending == "ctrl-c":
            terminal.type("\x03")
        elif ending == "closed":
            terminal.hang_up()
        else:
            terminal.process.send_signal(signal.SIGTERM if ending == "sigterm" else signal.SIGKILL)
        if ending in ("ctrl-c", "sigterm"):
            terminal.wait_for("Score: 8. The game is saved")
            assert terminal.process.wait(60) == (130 if ending == "ctrl-c" else 143)
            assert termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO
            assert "\x1b[?1049l" in terminal.output
        terminal.process.wait(60)
        terminal.wait_until(lambda: all(map(has_ended, children)))
    assert [game.moves for game in Store().games.all()] == [1]


def test_ctrl_c_under_a_lock_says_that_it_waits_and_then_saves():
    with in_a_game() as terminal:
        with locked(Store()):
            terminal.type("s\x03")
            terminal.wait_for("Trying to save the game")
        terminal.wait_for("The game is saved, as")
    assert [game.moves for game in Store().games.all()] == [2]


def test_ten_kilobytes_of_keys_do_not_lock_it_up():
    with in_a_game() as terminal:
        terminal.type("wasd" * 2500 + "qq")
        terminal.wait_until(lambda: terminal.process.poll() == 0)
    assert Store().games.all()[0].finished


def test_no_color_and_a_c_locale_give_plain_ascii():
    with in_a_game(NO_COLOR="1", LC_ALL="C") as terminal:
        assert terminal.output.isascii()
        assert not re.search(r"\x1b\[[0-9;]*[34]8;", terminal.output)


def test_a_dumb_terminal_gets_line_mode():
    with Terminal(["-m", "tilenook", "2048"], TERM="dumb") as terminal:
        terminal.wait_for("Move:")
        assert "\x1b" not in terminal.output
