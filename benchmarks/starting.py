"""The CPU time of a start, and of a first answer on a new machine, beside version 1.1's.

It moves the cache and the store as Linux does.
"""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import psutil

import tilenook
from benchmarks.measure import sample, second_release
from benchmarks.terminal import Terminal

KINDS, PLAYED = ("CACHE", "DATA"), "bot played "
SCRABBLE = ["scrabble", "--seed=1", "--first=2"]
FIRST_ANSWERS = {
    "A move of Scrabble's usual bot": (SCRABBLE, "", PLAYED),
    "A move of hard": ([*SCRABBLE, "--vs=hard"], "", PLAYED),
    "A hint in Scrabble": (["scrabble", "--seed=1", "--first=1"], "hint\n", "Hint"),
    "A shot in Battleship": (
        ["battleship", "--rules=classic", "--seed=1", "--setup=random", "--first=2", "--vs=hard"],
        "",
        "your shot",
    ),
    "A hint in 2048": (["2048", "--seed=1", "--rules=classic"], "hint\n", "Hint"),
}


def ended_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def in_lines(arguments: list[str], typed: str, expected: str, **environment: str) -> float:
    command, before = [sys.executable, "-m", "tilenook", *arguments], ended_children()
    output = subprocess.check_output(command, input=typed, text=True, env=os.environ | environment)
    assert expected in output, output
    return ended_children() - before


def in_the_app(arguments: list[str], expected: str, **environment: str) -> float:
    """Of all its processes. The player takes the form's choices at once."""
    with Terminal(["-m", "tilenook", *arguments], **environment) as terminal:
        if arguments:
            terminal.wait_for("New Game")
            terminal.type("\r\r")
        terminal.wait_for(expected)
        children = psutil.Process(terminal.process.pid).children(recursive=True)
        theirs, before = sum(sum(child.cpu_times()[:2]) for child in children), ended_children()
    return theirs + ended_children() - before


def compare(name: str, measure: Callable[..., float], machines: int, later: int) -> None:
    """The versions take turns, on so many new machines, with so many `later` runs on each."""
    firsts, laters = ([], []), ([], [])
    for _ in range(machines):
        with tempfile.TemporaryDirectory() as folder:
            for times in [firsts] + [laters] * later:
                for number, version in enumerate(({}, second_release())):
                    own = {f"XDG_{kind}_HOME": f"{folder}/{number}/{kind}" for kind in KINDS}
                    times[number].append(measure(**version | own))
    for when, times in ("first run", firsts), ("later", laters):
        if runs := len(times[0]):
            now, then = map(median, times)
            print(f"{name}, {when}: {now:.3f} s against {then:.3f}, {now / then:.2f} (n={runs})")


def starts() -> None:
    for command in "--help", "tasks", "2048", "battleship", "scrabble":
        compare(command, partial(in_lines, [command], "0\n", ""), 1, sample(15, 3))
    compare("The first frame", partial(in_the_app, [], "Settings"), 1, sample(15, 3))


def first_answers() -> None:
    for name, (arguments, typed, expected) in FIRST_ANSWERS.items():
        is_scrabbles_bot = expected == PLAYED
        machines = sample(3, 1) if is_scrabbles_bot else 1
        compare(name, partial(in_lines, arguments, typed, expected), machines, 3 // machines)
        if is_scrabbles_bot:
            compare(f"{name} in the app", partial(in_the_app, arguments, expected), 1, 0)


if __name__ == "__main__":
    assert sys.platform == "linux", "Elsewhere this would use your own store."
    os.environ.pop("TILENOOK_HOME", None)
    compileall.compile_dir(Path(tilenook.__file__).parent, quiet=1)
    starts()
    first_answers()
