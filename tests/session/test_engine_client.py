import asyncio
import subprocess
import sys

import pytest

from tests.players import start
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.session.engine_client import EngineClient
from tilenook.session.engine_jobs import ChooseMove, FindHint

MATCH = start(size="3")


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
async def test_it_answers_as_the_engine_does_through_cancelling_failure_and_a_crash():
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

    legal = {move.value for move in MATCH.view().legal_moves}
    engine_client._process.kill()
    with pytest.raises(TilenookError, match="engine stopped"):
        await engine_client.ask(game, job)
    assert await engine_client.ask(game, ChooseMove(MATCH.view(), "random", 0)) in legal
    await engine_client.close()


def test_the_process_ends_when_its_parent_does():
    command = [sys.executable, "-m", "tilenook.session.engine_process"]
    assert subprocess.run(command, input=b"", timeout=60).returncode == 0


@in_loop
async def test_a_line_that_is_no_answer_fails_the_jobs_that_wait():
    engine_client = EngineClient()
    await engine_client._start()
    engine_client._process.stdout.feed_data(b"not an answer\n")
    with pytest.raises(TilenookError, match="engine stopped"):
        await engine_client.ask(MATCH.rules, FindHint(MATCH.view()))
    await engine_client._reader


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
