import asyncio
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress

import pytest

from tests.players import local_session, play_randomly, start
from tests.tui.driving import in_loop
from tests.warm import server as warm
from tilenook import catalog
from tilenook.coach.review import REVIEWING
from tilenook.core.engine import no_progress
from tilenook.core.errors import TilenookError
from tilenook.core.language import language
from tilenook.languages import use_language
from tilenook.screens.play import PlayScreen
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_client import EngineClient, EngineShare
from tilenook.session.engine_jobs import ChooseMove, CompareMoves, FindHint, ReviewGame, WarmUp
from tilenook.session.open_games import OpenGames
from tilenook.store import Store
from tilenook.store.limits import Allowance

MATCH, RULES = start(size="3"), start().rules
MOVE = ChooseMove(MATCH.view(), "random", 0)


@pytest.fixture(autouse=True)
def real_starts(monkeypatch):
    """Some of these tests act while an engine starts, and a forked one is ready too soon."""
    monkeypatch.setenv(warm.VARIABLE, "nowhere")


class Tally(Allowance):
    def __init__(self):
        super().__init__(3600, str)
        self.spent = 0

    def spend(self, amount):
        self.spent += amount


@asynccontextmanager
async def new_engine():
    engine = EngineClient()
    try:
        yield engine
    finally:
        await engine.close()


def run_here(rules, job):
    return job.run(rules, catalog.make_engine(rules), no_progress)


@in_loop
async def test_a_job_that_comes_while_an_engine_starts_is_told_of_that_at_once():
    engine_client, first, second = EngineClient(), [], []
    job = FindHint(MATCH.view())
    engine_client.submit(MATCH.rules, job, lambda activity, _: first.append(activity))
    while not first:
        await asyncio.sleep(0)
    await engine_client.ask(MATCH.rules, job, lambda activity, _: second.append(activity))
    await engine_client.close()
    assert second[0] == first[0] == "Warming up"


@in_loop
async def test_it_answers_as_the_engine_does_through_cancelling_and_failure():
    engine_client, game, job, told = EngineClient(), MATCH.rules, FindHint(MATCH.view()), []
    dropped = asyncio.create_task(
        engine_client.ask(game, job, lambda activity, _: told.append(activity))
    )
    while not told:
        await asyncio.sleep(0.01)
    dropped.cancel()
    assert told[0] == "Warming up"
    assert await engine_client.ask(game, job) == catalog.make_engine(game).hint(MATCH.view())

    with pytest.raises(TilenookError, match="No move is left"):
        await engine_client.ask(game, FindHint(game.read_position("2,4,8/4,8,2/2,4,8")))
    await engine_client.close()


@in_loop
async def test_a_fault_in_one_job_leaves_the_process_to_the_others():
    async with new_engine() as engine:
        await engine.ask(MATCH.rules, MOVE)
        process = engine._process
        with pytest.raises(TilenookError, match=r"fault in tilenook .* \(ValidationError\)"):
            await engine.ask(MATCH.rules, FindHint("no view"))
        assert await engine.ask(MATCH.rules, MOVE) == run_here(MATCH.rules, MOVE)
        assert engine._process is process


def test_an_analysis_does_not_use_the_words_of_whoever_came_before():
    rules = start("scrabble").rules
    view = rules.read_position("15/15/15/15/15/15/15/4PLAIN6/15/15/15/15/15/15/15 QIEERST/ 0/14 0")
    engine, job = catalog.make_engine(rules), CompareMoves(view, ())
    alone = job.run(rules, engine, no_progress)
    FindHint(view, "everyday", words=("QI", "QIS")).run(rules, engine, no_progress)
    assert job.run(rules, engine, no_progress) == alone


def test_the_process_ends_when_its_parent_does():
    command = [sys.executable, "-m", "tilenook.session.engine_process"]
    assert subprocess.run(command, input=b"", timeout=60).returncode == 0


@in_loop
async def test_a_process_that_sends_what_is_no_answer_is_replaced():
    async with new_engine() as engine:
        await engine._start()
        engine._process.stdout.feed_data(b"not an answer\n")
        assert await engine.ask(MATCH.rules, MOVE) == run_here(MATCH.rules, MOVE)


@in_loop
async def test_the_jobs_of_a_killed_process_are_done_again_but_not_one_that_kills_it_twice():
    jobs = [
        MOVE,
        FindHint(MATCH.view()),
        ReviewGame(MATCH.record()),
        ReviewGame(play_randomly(start()).record()),
    ]

    def kill(activity, share):
        if activity == REVIEWING:
            kills.add(engine._process)
            engine._process.kill()

    async with new_engine() as engine:
        kills = set()
        waiting = [engine.submit(MATCH.rules, job) for job in jobs[:3]]
        while not engine._running:
            await asyncio.sleep(0.001)
        engine._process.kill()
        assert await asyncio.gather(*waiting) == [run_here(MATCH.rules, job) for job in jobs[:3]]

        fatal, behind = engine.submit(RULES, jobs[3], kill), engine.submit(RULES, jobs[3])
        with pytest.raises(TilenookError, match="engine stopped twice"):
            await fatal
        assert len(kills) == 2
        assert await behind == run_here(RULES, jobs[3])


@in_loop
async def test_a_process_that_always_dies_at_once_is_not_started_for_ever(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    async with new_engine() as engine:
        with pytest.raises(TilenookError, match="engine stopped twice"):
            await engine.ask(MATCH.rules, MOVE)


@in_loop
async def test_a_long_review_gives_way_even_to_its_own_member_and_each_pays_for_their_own_time():
    async with new_engine() as engine:
        await engine.ask(RULES, WarmUp())
        ana, bo = (EngineShare(engine, Tally()) for _ in range(2))
        began, shares = time.monotonic(), []
        job = ReviewGame(play_randomly(start("battleship", rules="course")).record())
        rules = catalog.open_match(job.record).rules
        long = [ana.submit(rules, job, lambda *told: shares.append(told)) for _ in range(2)]
        while not any(activity == REVIEWING and share for activity, share in shares):
            await asyncio.sleep(0.01)
        await ana.ask(RULES, ChooseMove(start().view(), "random", 0))
        await bo.ask(RULES, FindHint(start().view()))
        assert len((await bo.ask(RULES, ReviewGame(play_randomly(start(), 3).record()))).moves) == 3
        assert not any(task.done() for task in long)

        for task in long:
            task.cancel()
        while engine._asked:
            await asyncio.sleep(0.01)
        paid = ana._allowance.spent, bo._allowance.spent
        assert min(paid) > 0
        assert sum(paid) <= time.monotonic() - began


@in_loop
async def test_a_review_and_an_analysis_are_finished_though_bots_of_their_game_never_stop():
    match = play_randomly(start("scrabble"), 4)
    rules, move, moves = match.rules, ChooseMove(start("scrabble", 2).view(), "hard", 0), []
    async with new_engine() as engine:
        for job in ReviewGame(match.record(), "expert"), CompareMoves(match.view(), ()):
            begun = asyncio.Event()
            slow = engine.submit(
                rules, job, lambda activity, _, e=begun: "Sim" in activity and e.set()
            )
            await begun.wait()
            moves.clear()
            while not slow.done():
                moves.append(await engine.ask(rules, move))
            assert slow.result() == run_here(rules, job)
            assert len(moves) > 1
            assert set(moves) == {run_here(rules, move)}


@pytest.mark.parametrize("name", ["2048", "scrabble", "battleship"])
def test_a_review_is_the_same_though_it_gives_way_to_another_persons_in_mid_move(name):
    match = play_randomly(start(name), 4)
    job = ReviewGame(match.record(), "everyday", words=("QI", "ZA", "XU", "JO"))
    other, stops = FindHint(match.view(), "everyday"), iter(())

    def progress(activity, share):
        if next(stops, False):
            raise InterruptedError

    engine = catalog.make_engine(match.rules, progress)
    expected = job.run(match.rules, engine, progress)
    go_on = job.begin(match.rules, engine, progress)
    for reports in 1, 2, 12:
        stops = iter([False] * reports + [True])
        with suppress(InterruptedError):
            review = go_on()
            break
        other.run(match.rules, engine, no_progress)
    else:
        review = go_on()
    assert reports > 1
    assert review == expected


@in_loop
async def test_an_idle_process_ends_but_not_while_a_game_is_open(monkeypatch):
    monkeypatch.setattr("tilenook.session.engine_client.IDLE_SECONDS", 0.01)
    async with new_engine() as engine:
        visitor = Visitor(store := Store(), OpenGames(store), engine)
        screen = PlayScreen(visitor, {}, local_session(store, start(size="3")))
        screen.state()
        await engine.ask(MATCH.rules, MOVE)
        process = engine._process
        await asyncio.sleep(0.1)
        assert engine._process is process
        screen.close()
        await asyncio.wait_for(process.wait(), 60)
        assert await engine.ask(MATCH.rules, MOVE) == run_here(MATCH.rules, MOVE)


@in_loop
async def test_two_games_by_turns_start_their_engines_only_once():
    engine_client, told = EngineClient(), []
    for match in [MATCH, start(size="5")] * 2:
        job = ChooseMove(match.view(), "random", 0)
        await engine_client.ask(match.rules, job, lambda activity, _: told.append(activity))
    await engine_client.close()
    assert told.count("Warming up") == 2


@in_loop
async def test_an_engine_that_cannot_start_is_told_in_a_sentence(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with pytest.raises(TilenookError, match="The engine could not be started: "):
        await EngineClient().ask(MATCH.rules, FindHint(MATCH.view()))


@in_loop
async def test_each_job_tells_its_progress_in_the_language_of_whoever_asked():
    match, engine, heard = play_randomly(start(size="3")), EngineClient(), {}

    async def review(code):
        use_language([code])
        job = ReviewGame(match.record(), "")
        await engine.ask(match.rules, job, lambda *_: heard.setdefault(code, set()).add(language()))

    await asyncio.gather(review("pt"), review("ro"))
    await engine.close()
    assert heard == {"pt": {"pt"}, "ro": {"ro"}}
