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
