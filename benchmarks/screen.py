"""The full-screen app under a pseudo-terminal: its first frame, its keys, and its rest."""

import os
import tempfile
import time
from itertools import cycle, islice
from statistics import median, quantiles

import psutil

from benchmarks.terminal import Terminal

BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Settings")

Bare().run()
"""
LEFT, DOWN, RIGHT, UP = "\x1b[D", "\x1b[B", "\x1b[C", "\x1b[A"
KEYS = 60
BOARDS = {
    "2048": (["2048", "--size=4"], ""),
    "Scrabble": (["scrabble", "--vs=human"], "\r"),
    "Battleship 40x40": (["battleship", "--size=40", "--setup=random", "--vs=human"], "\r"),
}


def first_frame(arguments: list[str]) -> float:
    started = time.perf_counter()
    with Terminal(arguments) as terminal:
        terminal.wait_for("Settings")
        return time.perf_counter() - started


def start(arguments: list[str], typed: str, size: tuple[int, int], **environment: str) -> Terminal:
    terminal = Terminal(["-m", "tilenook", *arguments, "--seed=1"], size, **environment)
    terminal.wait_for("New Game")
    terminal.type("\r\r" + typed)
    while (
        terminal.read(0.4) and terminal.process.poll() is None and "Warming" not in terminal.output
    ):
        pass
    return terminal


def key_times(terminal: Terminal) -> str:
    """From a key to the end of the frame that answers it. A key that changes nothing has none."""
    times = []
    for key in islice(cycle((LEFT, DOWN, RIGHT, UP)), KEYS):
        while terminal.read(0.06):
            pass
        started = time.perf_counter()
        terminal.type(key)
        if terminal.read(0.25):
            ended = time.perf_counter()
            while terminal.read(0.002):
                ended = time.perf_counter()
            times.append(1000 * (ended - started))
    worst = quantiles(times, n=20)[-1]
    return f"median {median(times):.1f} ms, 95% within {worst:.1f} ms (n={len(times)})"


def idle_share(terminal: Terminal, seconds: float = 10) -> float:
    process = psutil.Process(terminal.process.pid)
    before, end = sum(process.cpu_times()[:2]), time.monotonic() + seconds
    terminal.wait_until(lambda: time.monotonic() > end)
    return (sum(process.cpu_times()[:2]) - before) / seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = folder
        pairs = [(first_frame(["-m", "tilenook"]), first_frame(["-c", BARE])) for _ in range(11)]
        ours, bare = map(median, zip(*pairs, strict=True))
        print(f"First frame: {ours:.2f} s, {ours / bare:.2f} times a bare Textual app's (n=11)")
        for name, (arguments, typed) in BOARDS.items():
            for size in ((80, 24), (160, 48)):
                with start(arguments, typed, size) as terminal:
                    print(f"{name} at {size[0]}x{size[1]}: {key_times(terminal)}")
        # With an empty cache, the bot compiles for longer than the keys take.
        with start(["scrabble", "--vs=best"], "", (160, 48), XDG_CACHE_HOME=folder) as terminal:
            print(f"Scrabble while its bot compiles: {key_times(terminal)}")
        with start(["2048"], "", (160, 48)) as terminal:
            print(f"Idle in 2048, its clock ticking: {idle_share(terminal):.1%} of a core")
