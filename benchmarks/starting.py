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

SCRABBLE = ["scrabble", "--seed=1", "--first=2"]
FIRST_ANSWERS = {
    "A move of Scrabble's usual bot": (SCRABBLE, "", " played "),
    "A move of hard": ([*SCRABBLE, "--vs=hard"], "", " played "),
    "A hint in Scrabble": (["scrabble", "--seed=1", "--first=1"], "hint\n", "Hint"),
    "A shot in Battleship": (
        ["battleship", "--seed=1", "--setup=random", "--first=2"],
        "",
        "fired",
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


def compare(name: str, measure: Callable[..., float], runs: int, *, on_new_machines: bool) -> None:
    """The versions take turns. Each run has a cache and a store of its own, or all share them."""
    versions, times = ({}, second_release()), ([], [])
    with tempfile.TemporaryDirectory() as folder:
        for run in range(runs + (not on_new_machines)):
            for number, version in enumerate(versions):
                own = f"{folder}/{number}-{run * on_new_machines}"
                times[number].append(
                    measure(**version | {"XDG_CACHE_HOME": own, "XDG_DATA_HOME": f"{own}/data"})
                )
    now, then = (median(each[-runs:]) for each in times)
    print(f"{name}: {now:.3f} s against {then:.3f}, or {now / then:.2f} times (n={runs})")


if __name__ == "__main__":
    assert sys.platform == "linux", "Elsewhere this would use your own store."
    os.environ.pop("TILENOOK_HOME", None)
    compileall.compile_dir(Path(tilenook.__file__).parent, quiet=1)
    often, seldom = sample(21, 3), sample(3, 1)
    for command in "--help", "tasks", "2048", "battleship", "scrabble":
        compare(command, partial(in_lines, [command], "0\n", ""), often, on_new_machines=False)
    compare("The first frame", partial(in_the_app, [], "Settings"), often, on_new_machines=False)
    for name, case in FIRST_ANSWERS.items():
        compare(f"{name}, first run", partial(in_lines, *case), seldom, on_new_machines=True)
        compare("  Later", partial(in_lines, *case), seldom, on_new_machines=False)
        if case[0][: len(SCRABBLE)] == SCRABBLE:
            in_app = partial(in_the_app, case[0], case[2])
            compare("  First run, in the app", in_app, seldom, on_new_machines=True)
