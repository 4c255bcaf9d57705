"""What people wait for at the engines and with a long history. It needs Linux, for PSS."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

from msgspec import json
from msgspec.structs import replace

from benchmarks.measure import played, sample, second_release
from tilenook import catalog
from tilenook.core.match import AnyMatch
from tilenook.folders import DATABASE
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import MakeMove
from tilenook.screens.play import PlayScreen, Resign
from tilenook.screens.reviewing import kept_review, review_job
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_client import EngineClient
from tilenook.session.engine_jobs import ChooseMove, FindHint, Job, ReviewGame, WarmUp
from tilenook.session.local import LocalSession
from tilenook.session.open_games import OpenGames
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.drills import NewDrill
from tilenook.store.reviews import Assessment

GAMES, REPEATS = sample(6, 2), sample(9, 3)
FIRST_SEED = 33_000


def report(name: str, times: Sequence[float]) -> None:
    print(f"{name}: median {median(times):.3f} s, worst {max(times):.3f} s (n={len(times)})")


async def timed(engine: EngineClient, match: AnyMatch, job: Job) -> float:
    began = time.perf_counter()
    await engine.ask(match.rules, job)
    return time.perf_counter() - began


async def wait_at_the_end(visitor: Visitor, whole: AnyMatch) -> tuple[float, float]:
    """From a game's end to the review on its card; and what a second review then takes.

    The engine has judged all that it will, short of the moves that may come between two judgings.
    The player then makes the rest of `whole` at once, and resigns if that does not end it.
    """
    between = catalog.spec(whole.rules.name).coach.moves_between_judgings // whole.rules.seats
    last = [step for step in whole.steps() if step.seat == 0][-max(between, 1) :]
    match = catalog.open_match(whole.record(last[0].number - 1))
    (referee := Referee(visitor.store, match)).save()
    screen, woken = PlayScreen(visitor, {}, LocalSession(referee)), asyncio.Event()
    screen.wake = woken.set
    screen.state()
    await asyncio.sleep(1.2)
    while visitor.engine._asked:
        await asyncio.sleep(0.05)
    for step in list(whole.steps())[last[0].number - 1 : last[-1].number - 1]:
        match.play(step.move)
    screen.session.play(last[-1].move)
    if not whole.finished:
        screen.session.resign(0)
    ended = 0.0
    while not ((ending := screen.state().ending) and ending.review):
        if ending:
            ended = ended or time.perf_counter()
        elif screen.session.awaits_move:
            raise SystemExit("The bot did not play as it had done.")
        await woken.wait()
        woken.clear()
    waited, game_id = time.perf_counter() - ended, screen.session.game_id
    screen.close()
    began = time.perf_counter()
    afterwards = await visitor.engine.ask(match.rules, review_job(visitor, game_id, match))
    took = time.perf_counter() - began
    if json.encode(afterwards) != json.encode(kept_review(visitor, game_id, match)):
        raise SystemExit("The two reviews differ.")
    return waited, took


async def reviews_at_the_end(visitor: Visitor) -> None:
    long = {"bot": "hard", "moves": 3000, "rules": "classic"}
    for name, how in *((name, {}) for name in catalog.GAMES), ("2048", long):
        games = [played(name, FIRST_SEED + n, **how) for n in range(GAMES)]
        await visitor.engine.ask(games[0].rules, WarmUp())
        waits, wholes = zip(*[await wait_at_the_end(visitor, game) for game in games], strict=True)
        moves = median(game.moves for game in games)
        report(f"{name}, of {moves:.0f} moves: from the end to the review", waits)
        report("  Of that, summing up the judged moves", wholes)


async def behind_a_long_review(engine: EngineClient) -> None:
    long, short = played("scrabble", FIRST_SEED - 1), played("2048", FIRST_SEED, "random")
    view = catalog.open_match(short.record(20)).view()
    jobs = {
        f"A review of {short.moves} moves": ReviewGame(short.record()),
        "A hint": FindHint(view),
        "A bot's move": ChooseMove(view, "hard", 0),
    }
    for name, job in jobs.items():
        await engine.ask(short.rules, job)
        report(f"{name}, alone", [await timed(engine, short, job) for _ in range(REPEATS)])
    review = engine.submit(long.rules, ReviewGame(long.record()))
    await asyncio.sleep(1)
    times = {name: [] for name in jobs}
    for _ in range(REPEATS):
        for name, job in jobs.items():
            await asyncio.sleep(0.1)
            if not review.done():
                times[name].append(await timed(engine, short, job))
    review.cancel()
    for name, each in times.items():
        report(f"{name}, behind a review of Scrabble", each)


def with_a_history(folder: str, games: int) -> Visitor:
    """So many reviewed games of 2048, each with five exercises and a hundred imported scores."""
    os.environ["TILENOOK_HOME"] = f"{folder}/{games}"
    store, match = Store(), catalog.open_match(played("2048", 1, "random").record(10))
    match.resign(0)
    drills = []
    with store.database.writing():
        for seed in range(games):
            match.header = replace(match.header, seed=seed)
            game_id = store.games.add(match, [0]).id
            store.reviews.note_assessments(game_id, "", {0: Assessment(80, 10, {})})
            drills += (
                NewDrill(f"{seed} {n}", game_id, "2048", "corner", "", b"{}") for n in range(5)
            )
        store.drills.add(drills)
    store.scores.add_file("2048", match.rules.variant, list(range(100 * games)))
    return Visitor(store, OpenGames(store), EngineClient())


def use_history(visitor: Visitor, seed: int, spent: dict[str, list[float]]) -> None:
    game_id = visitor.store.games.add(
        catalog.new_match(catalog.make_rules("2048", {}), (), seed), [0]
    ).id
    pages = {"Home": "/", "Practice": "/practice", "Saved games": "/games", "Scores": "/scores"}
    for name, path in (pages | {"Progress": "/progress", "A game": f"/game/{game_id}"}).items():
        began = time.process_time()
        (screen := open_screen(visitor, path)).state()
        spent[f"{name} opens"].append(time.process_time() - began)
    move = MakeMove(screen.session.view(0).legal_moves[0].value)
    for name, command in ("A move", move), ("The card at the end", Resign()):
        began = time.process_time()
        screen.carry_out(command)
        screen.state()
        spent[name].append(time.process_time() - began)
    screen.close()


async def long_histories(folder: str) -> None:
    sizes = sample(1_000, 100), sample(10_000, 1_000)
    trials = [(with_a_history(folder, games), defaultdict(list)) for games in sizes]
    for repeat in range(REPEATS):
        for visitor, spent in trials:
            use_history(visitor, FIRST_SEED + repeat, spent)
    for games, (__, spent) in zip(sizes, trials, strict=True):
        told = (f"{name} {1000 * median(each):.1f}" for name, each in spent.items())
        print(f"With {games:,} games, in ms of CPU (medians of {REPEATS}): {'; '.join(told)}")


_LOOKING_AHEAD = """
import sys, time
from tilenook import Game
game, cases = Game.load(sys.argv[1]), []
for move in reversed(game.history):
    game.undo()
    cases.append((game.view(), move))
for seed in range(-1, 30):
    began = time.process_time() if seed < 1 else began
    for view, move in cases:
        Game.from_view(view, seed + 1).play(move)
print(f"{30 * len(cases) / (time.process_time() - began):,.0f} a CPU second (n={30 * len(cases)})")
"""


def beside_second_release(folder: str) -> None:
    """The room that the same games take once they are reviewed, and the speed of looking ahead."""

    def run(*arguments: str) -> str:
        return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)

    def size() -> int:
        with closing(sqlite3.connect(Path(environment["TILENOOK_HOME"], DATABASE))) as db:
            return db.execute("SELECT sum(pgsize - unused) FROM dbstat").fetchone()[0]

    for name in catalog.GAMES:
        settings = {"lexicon": "standard"} if name == "scrabble" else {}
        paths = [f"{folder}/{name}-{n}.json" for n in range(GAMES // 2)]
        for seed, path in enumerate(paths, FIRST_SEED):
            Path(path).write_text(catalog.export(played(name, seed, **settings)), "utf-8")
        for version, own in ("Now", {}), ("Version 1.1", second_release()):
            environment = os.environ | own | {"TILENOOK_HOME": f"{folder}/{name} {version}"}
            run("-m", "tilenook", "games")
            sizes = [size()]
            run("-m", "tilenook", "import", *paths, *([] if own else ["--seat=1"]))
            sizes.append(size())
            for game_id in range(len(paths)):
                run("-m", "tilenook", "review", f"{game_id + 1}")
            game, review = ((b - a) / len(paths) / 1000 for a, b in pairwise([*sizes, size()]))
            print(
                f"{version}, a game of {name} takes {game:.0f} kB, and its review with its "
                f"exercises {review:.0f} kB (n={len(paths)})"
            )
            if name == "scrabble":
                print(f"  from_view and play: {run('-c', _LOOKING_AHEAD, paths[0])}", end="")


async def main() -> None:
    store, engine = Store(), EngineClient()
    await reviews_at_the_end(Visitor(store, OpenGames(store), engine))
    await behind_a_long_review(engine)
    await engine.close()
    match, restarts = played("scrabble", FIRST_SEED), []
    for _ in range(3):
        restarts.append(await timed(engine, match, WarmUp()))
        await engine.close()
    report("Starting Scrabble's engine again", restarts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = folder
        asyncio.run(main())
        asyncio.run(long_histories(folder))
        beside_second_release(folder)
