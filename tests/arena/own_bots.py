"""Users' bots, good and bad. They need no engine, so their workers start quickly."""

import os
import random
import sys
import time
from pathlib import Path


def sweeper(view, dice):
    return view.random_placement(dice) if view.phase == "placing" else view.untried[0]


def gambler(view, dice):
    return view.random_placement(dice) if view.phase == "placing" else random.choice(view.untried)


class Counter:
    def __init__(self):
        self.shots = 0

    def move(self, view, dice):
        if view.phase == "placing":
            return view.random_placement(dice)
        self.shots += 1
        return divmod(100 - self.shots, 10)


def noisy(view):
    print("thinking")
    os.write(1, b"harder\n")
    assert sys.stdin.read() == ""
    return view.untried[0]


def signer(view):
    """Leaves its process's id where a test can find it."""
    if not view.shots:
        (Path(os.environ["SIGNATURES"]) / str(os.getpid())).touch()
        time.sleep(0.05)
    return view.untried[0]


def _sometimes(misdeed):
    def bot(view, dice):
        return misdeed() if len(view.shots) == 2 and dice.below(2) else sweeper(view, dice)

    return bot


def _loop():
    while True:
        try:  # noqa: SIM105
            time.sleep(10)
        except BaseException:
            pass


raises = _sometimes(lambda: {}["key"])
exits = _sometimes(sys.exit)
repeats = _sometimes(lambda: (0, 0))
mumbles = _sometimes(lambda: None)
loops = _sometimes(_loop)
holds_the_lock = _sometimes(lambda: sum(range(10**15)))
dies = _sometimes(lambda: os._exit(7))
