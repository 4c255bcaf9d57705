"""Every feature through every interface, beside version 1.1: by the clock, and in CPU time.

Each trial has a new program and a new copy of the store, so it includes starting any engine.
Words on the command line choose features: `python -m benchmarks.features hint backup`.
"""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser

from benchmarks.measure import played, sample, second_release
from benchmarks.terminal import Terminal
from tests.support import ROOT
from tests.web.support import Server, chromium
from tilenook import Game
from tilenook.core.record import write_record

REPEATS, SEED = sample(3, 1), 33_100
GAMES, SCORES, MOVES = 100, 1_000, 300
"""The usual history, and the usual length of a game of 2048."""
Steps = list[tuple[str, str]]
"""What is done, and a pattern that then comes. The first step opens, and the last is timed."""
UP, DOWN, END = "\x1b[A", "\x1b[B", "\x1b[F"
MENU = {"progress": END + UP * 2, "saved": END + UP * 3, "practice": END + UP * 6}
OLD_MENU = {item: keys + UP for item, keys in MENU.items()} | {"daily": "\x1b[H"}
MENU["daily"] = END + UP * 9
"""The keys that lead to each item of the home menu."""


class Feature(NamedTuple):
    """Games 1 and 2 are 2048, over and under way. 3 and 4 are Scrabble, and 5 is Battleship."""

    name: str
    command: str = ""
    """After `<` comes its input."""
    app: Steps = []
    browser: Steps = []
    python: str = ""
    grows: bool = True
    """Whether it is tried with ten times the games, scores and moves."""
    is_new: tuple[str, ...] = ()
    """The interfaces in which version 1.1 lacks it."""


def menu(item: str, *steps: tuple[str, str]) -> Steps:
    """Choose an item of the home menu. The first step's keys follow the Enter."""
    (keys, pattern), *rest = steps
    return [("", "Settings"), (f"{{{item}}}", "."), ("\r" + keys, pattern), *rest]


def review(name: str, game_id: int, **more: bool) -> Feature:
    keys = DOWN * (5 - game_id) + "r"
    app = menu("saved", ("", "Ana"), (keys, "[Aa]ccuracy"))
    page = [(f"/game/{game_id}/review", "[Aa]ccuracy")]
    return Feature(f"Review {name}", f"review {game_id}", app, page, **more)


RESUMED, OPENED = ("2048 --resume 2", "{before}"), ("/game/2", "{before}")
FEATURES = [
    Feature("Start", "--help", [("", "Settings")], [("/", "Battleship")], "pass"),
    Feature("Open a game", "2048 --resume 2 <", [RESUMED], [OPENED], "Game.load('2.json')"),
    Feature(
        "A move",
        "2048 --resume 2 <{key}",
        [RESUMED, ("{key}", "{after}")],
        [OPENED, ("{key}", "{after}")],
        "Game.load('2.json').play('{move}')",
    ),
    Feature(
        "A bot's first move",
        "scrabble --resume 4 <",
        [("scrabble --resume 4", "{word}")],
        [("/game/4", "{word}")],
        "game = Game.load('4.json'); game.engine.choose(game.view(), 'greedy')",
        grows=False,
    ),
    Feature(
        "A first hint",
        "2048 --resume 2 <hint",
        [RESUMED, ("\t", "Hint:|Hint 1")],
        [OPENED, ("button Hint", "Hint:|Hint 1")],
        "game = Game.load('2.json'); game.engine.rank(game.view())",
    ),
    review("2048", 1),
    review("Scrabble", 3, grows=False),
    review("Battleship", 5, grows=False),
    Feature(
        "Analyse Scrabble",
        "analyse scrabble 3.json --turn 1",
        menu("saved", ("", "Ana"), (2 * DOWN + "a", "is number|is the best")),
        [("/game/3/analysis", "is number|is the best")],
        "game = Game.load('4.json'); game.engine.rank(game.view())",
        grows=False,
    ),
    Feature(
        "Daily puzzle",
        "daily <",
        menu("daily", ("", "Battleship"), ("\r", "Try|try")),
        [("/daily/2027-01-01/2048", "Try|try")],
        grows=False,
    ),
    Feature("Practice", "", menu("practice", ("", "Everything")), [("/practice", "Everything")]),
    Feature(
        "Word search",
        "words make AEINRST",
        menu(
            "practice",
            ("", "Everything"),
            (END + UP + "\r", "quiz"),
            ("s", "Anagram"),
            (DOWN + "AEINRST\r", "RETAINS"),
        ),
        [("/practice/words?anagram=AEINRST", "RETAINS")],
        grows=False,
        is_new=("app", "browser"),
    ),
    Feature("Saved games", "games", menu("saved", ("", "Ana")), [("/games", "Ana")]),
    Feature(
        "Scores",
        "scores",
        menu("progress", ("", "Records"), ("s", "[Mm]ean")),
        [("/scores", "[Mm]ean")],
        is_new=("app",),
    ),
    Feature("Progress", "stats", menu("progress", ("", "Records")), [("/progress", "Records")]),
    Feature("Import", "import new.json", [], [("/games", "Ana"), ("file new.json", "added as")]),
    Feature(
        "Export",
        "export 1",
        browser=[("/", "Battleship"), ("download /game/1/api/export", "")],
        python="Game.load('1.json').save(__import__('os').environ['TILENOOK_HOME'] + '/1.json')",
    ),
    Feature("Backup", "backup {home}/copy.db"),
]


class Trial:
    """One release, on one size of input."""

    def __init__(self, folder: Path, environment: dict[str, str], facts: dict[str, str]) -> None:
        self._store, self.home = Path(tempfile.mkdtemp(dir=folder)), folder / "home"
        self.folder, self.facts = folder, facts | {"home": f"{self.home}"}
        self.is_old = bool(environment)
        self.facts |= OLD_MENU if self.is_old else MENU
        self.environment = environment | {"TILENOOK_HOME": f"{self.home}"}
        past = " ".join(path.name for path in folder.glob("past-*"))
        seat, own = "" if self.is_old else "--seat=1", "1.json 2.json 3.json 4.json 5.json"
        self.command(f"import {seat} {own} {past}")
        self.command(f"import scores.txt {own}")  # They come to the top of the list again.
        self.home.replace(self._store)

    def measure(self, attempt: Callable[["Trial"], object]) -> tuple[float, float]:
        shutil.copytree(self._store, self.home)
        try:
            attempt(self)
            return self._spent
        finally:
            shutil.rmtree(self.home)

    def command(self, text: str) -> None:
        words, __, typed = text.format_map(self.facts).partition("<")
        self._run(["-m", "tilenook", *words.split()], typed and f"{typed}\n")

    def python(self, code: str) -> None:
        self._run(["-c", f"from tilenook import Game; {code.format_map(self.facts)}"], "")

    def app(self, steps: Steps) -> None:
        steps = self._filled(steps)
        began, arguments = clocks(), ["-m", "tilenook", *steps[0][0].split()]
        with Terminal(arguments, (120, 40), **self.environment) as terminal:
            for number, (keys, pattern) in enumerate(steps):
                while number and terminal.read(0.3):
                    pass
                seen = len(terminal.output)
                if number:
                    began = clocks()
                    terminal.type(keys)
                search = re.compile(pattern).search
                terminal.wait_until(lambda: search(terminal.output, seen))  # noqa: B023
            self._stop(began)

    def browser(self, steps: Steps, chrome: Browser) -> None:
        with (
            Server(self.home, "--port=0", environment=self.environment) as server,
            chrome.new_page() as page,
        ):
            page.goto(server.own("/settings"))  # As for one who has been here before.
            page.wait_for_timeout(1500)
            for action, pattern in self._filled(steps):
                began, (verb, __, target) = clocks(), action.partition(" ")
                if action.startswith("/"):
                    page.goto(server.own(action), wait_until="commit")
                elif verb == "button":
                    page.get_by_role("button", name=target).first.dispatch_event("click")
                elif verb == "file":
                    page.locator("input[type=file]").first.set_input_files(self.folder / target)
                elif verb == "download":
                    assert page.request.get(server.own(target)).ok
                else:
                    page.keyboard.press(action)
                shows = "pattern => new RegExp(pattern).test(document.body?.innerText)"
                page.wait_for_function(shows, arg=pattern, polling=10, timeout=120_000)
            self._stop(began)

    def _run(self, arguments: list[str], typed: str) -> None:
        began = clocks()
        subprocess.run(
            [sys.executable, *arguments],
            input=typed.encode(),
            stdout=subprocess.DEVNULL,
            cwd=self.folder,
            env=os.environ | self.environment,
            check=True,
        )
        self._stop(began)

    def _filled(self, steps: Steps) -> Steps:
        return [(do.format_map(self.facts), see.format_map(self.facts)) for do, see in steps]

    def _stop(self, began: tuple[float, float]) -> None:
        wall, cpu = clocks()
        self._spent = wall - began[0], cpu - began[1]


def clocks() -> tuple[float, float]:
    """The time, and the CPU time of every process that this has started, the browser's too."""
    now, cpu = time.perf_counter(), sum(os.times()[2:4])
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            cpu += sum(child.cpu_times()[:4])
    return now, cpu


def make_inputs(folder: Path, times: int) -> dict[str, str]:
    """Write the games' files, and return what the steps need of them."""
    long = partial(played, "2048", bot="hard", moves=times * MOVES, rules="classic")
    (over := long(SEED)).resign(0)
    to_bot = played("scrabble", SEED + 1, "greedy", 1, lexicon="standard")
    games = {"1": over, "2": (going := long(SEED + 1)), "4": to_bot, "new": long(SEED + 2)}
    games["3"] = played("scrabble", SEED, lexicon="standard")
    games["5"] = played("battleship", SEED)
    games |= {f"past-{n}": played("2048", SEED + 3 + n, "random") for n in range(times * GAMES)}
    folder.mkdir()
    for name, match in games.items():
        (folder / f"{name}.json").write_text(write_record(match.record()), "utf-8")
    (folder / "scores.txt").write_text("".join(f"{4 * n}\n" for n in range(times * SCORES)))
    view, reply = going.view(), Game.load(folder / "4.json")
    reply.play(reply.engine.choose(reply.view(), "greedy"))
    move = max(view.legal_moves, key=lambda move: view.slide(move)[1])
    gain = view.slide(move)[1]
    assert gain, "The move would not show in the score."
    return {
        "before": f"{view.score:,}".replace(",", ",?"),
        "after": f"{view.score + gain:,}".replace(",", ",?"),
        "move": move.value,
        "key": {"up": "w", "left": "a", "down": "s", "right": "d"}[move.value],
        "word": reply.view().history[-1].words[0],
    }


def warm_up(trial: Trial) -> None:
    """Fill the cache, since `ONLY=starting` has the first run ever."""
    with Server(trial.home, "--port=0", environment=trial.environment):
        before = -1.0
        while (now := clocks()[1]) > before + 0.1:  # It compiles the engines as it starts.
            before = now
            time.sleep(3)
    shutil.rmtree(trial.home, ignore_errors=True)
    for game in "2048 --resume 2", "scrabble", "battleship --solo":
        trial.measure(partial(Trial.command, text=f"{game} <hint"))
    trial.measure(partial(Trial.command, text="words make AEINRST"))


def cell(attempt: Callable[[Trial], object], trials: list[Trial]) -> str:
    """The releases take turns, so that they share the machine's moods."""
    rounds = [[trial.measure(attempt) for trial in trials] for __ in range(REPEATS)]
    medians = (map(median, zip(*each, strict=True)) for each in zip(*rounds, strict=True))
    now, *before = ("{:.2f}/{:.2f}".format(*each) for each in medians)
    return f"{now} ({before[0]})" if before else now


def main(folder: Path, chrome: Browser, wanted: list[str]) -> None:
    compileall.compile_dir(ROOT / "src", quiet=1)  # As an installed copy is, and version 1.1.
    sizes = {}
    for times in 1, 10:
        facts = make_inputs(folder / f"{times}", times)
        sizes[times] = [Trial(folder / f"{times}", env, facts) for env in ({}, second_release())]
    for trial in sizes[1]:
        warm_up(trial)
    print(f"Seconds by the clock/of CPU, with version 1.1's in brackets (medians of {REPEATS}).\n")
    print("| | Command line | App | Browser | Python |\n|---|---|---|---|---|")
    for feature in FEATURES:
        if wanted and not any(word in feature.name.lower() for word in wanted):
            continue
        ways = {
            "command": partial(Trial.command, text=feature.command),
            "app": partial(Trial.app, steps=feature.app),
            "browser": partial(Trial.browser, steps=feature.browser, chrome=chrome),
            "python": partial(Trial.python, code=feature.python),
        }
        for times in (1, 10)[: 1 + feature.grows]:
            cells = [
                cell(attempt, sizes[times][: 1 if way in feature.is_new else 2])
                if getattr(feature, way)
                else ""
                for way, attempt in ways.items()
            ]
            print(f"| {feature.name if times == 1 else 'ten times'} | {' | '.join(cells)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        os.environ["TILENOOK_HOME"] = scratch
        main(Path(scratch), browser, sys.argv[1:])
