"""What people wait for at the engines and with a long history. It needs Linux, for PSS."""

import asyncio
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from msgspec import json
from msgspec.structs import replace

from benchmarks.measure import sample
from tilenook import catalog
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import MakeMove
from tilenook.screens.play import PlayScreen
from tilenook.screens.reviewing import kept_review, review_job
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_client import EngineClient
from tilenook.session.engine_jobs import ChooseMove, FindHint, Job, ReviewGame, WarmUp
from tilenook.session.local import LocalSession
from tilenook.session.open_games import OpenGames
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.reviews import Assessment

GAMES, REPEATS = sample(6, 2), sample(9, 3)
FIRST_SEED = 33_000


def report(name: str, times: Sequence[float]) -> None:
    print(f"{name}: median {median(times):.3f} s, worst {max(times):.3f} s (n={len(times)})")


def played(name: str, seed: int, bot: str = "medium", **settings: str) -> AnyMatch:
    rules = catalog.make_rules(name, settings)
    players = [Player("Ana"), Player("Bot", bot)][: rules.seats]
    match, engine = catalog.new_match(rules, players, seed), catalog.make_engine(rules)
    while not match.finished:
        match.play(engine.choose(match.view(), bot, match.dice(match.turn), avoid_slurs=True))
    return match


async def timed(engine: EngineClient, match: AnyMatch, job: Job) -> float:
    began = time.perf_counter()
    await engine.ask(match.rules, job)
    return time.perf_counter() - began


async def wait_at_the_end(visitor: Visitor, whole: AnyMatch) -> tuple[float, float]:
    """From a game's end to the review on its card; and what the whole review takes afterwards.

    The player makes `whole`'s last move, once the engine has judged all that it will.
    """
    own = [step for step in whole.steps() if step.seat == 0]
    match = catalog.open_match(whole.record(own[-1].number - 1))
    (referee := Referee(visitor.store, match)).save()
    screen, woken = PlayScreen(visitor, {}, LocalSession(referee)), asyncio.Event()
    screen.wake = woken.set
    screen.state()
    await asyncio.sleep(1.2)
    while visitor.engine._asked:
        await asyncio.sleep(0.05)
    screen.session.play(own[-1].move)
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
    for name in catalog.GAMES:
        games = [played(name, FIRST_SEED + n) for n in range(GAMES)]
        await visitor.engine.ask(games[0].rules, WarmUp())
        waits, wholes = zip(*[await wait_at_the_end(visitor, game) for game in games], strict=True)
        moves = median(game.moves for game in games)
        report(f"{name}, of {moves:.0f} moves: from the end to the review", waits)
        report("  The whole review", wholes)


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
    """So many reviewed games of 2048, and a hundred imported scores for each."""
    os.environ["TILENOOK_HOME"] = f"{folder}/{games}"
    store, match = Store(), catalog.open_match(played("2048", 1, "random").record(10))
    match.resign(0)
    with store.database.writing():
        for seed in range(games):
            match.header = replace(match.header, seed=seed)
            game_id = store.games.add(match, [0]).id
            store.reviews.note_assessments(game_id, "", {0: Assessment(80, 10, {})})
    store.scores.add_file("2048", match.rules.variant, list(range(100 * games)))
    return Visitor(store, OpenGames(store), EngineClient())


def use_history(visitor: Visitor, seed: int, spent: dict[str, list[float]]) -> None:
    game_id = visitor.store.games.add(
        catalog.new_match(catalog.make_rules("2048", {}), (), seed), [0]
    ).id
    for name, path in ("Home", "/"), ("Practice", "/practice"), ("A game", f"/game/{game_id}"):
        began = time.process_time()
        (screen := open_screen(visitor, path)).state()
        spent[f"{name} opens"].append(time.process_time() - began)
    began = time.process_time()
    screen.carry_out(MakeMove(screen.session.view(0).legal_moves[0].value))
    screen.state()
    spent["A move"].append(time.process_time() - began)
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
