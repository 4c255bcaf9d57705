import asyncio
import subprocess
import sys

import pytest

from tests.players import start
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.coach.jobs import ChooseMove, FindHint
from tilenook.coach.thinker import Thinker
from tilenook.core.errors import TilenookError

MATCH = start(size="3")


@in_loop
async def test_it_answers_as_the_engine_does_through_cancelling_failure_and_a_crash():
    thinker, game, job, told = Thinker(), MATCH.game, FindHint(MATCH.view()), []
    dropped = asyncio.create_task(thinker.ask(game, job, lambda activity, _: told.append(activity)))
    while not told:
        await asyncio.sleep(0.01)
    dropped.cancel()
    assert told[0] == "Warming up"
    assert await thinker.ask(game, job) == catalog.make_engine(game).hint(MATCH.view())

    with pytest.raises(TilenookError, match="No move is left"):
        await thinker.ask(game, FindHint(game.read_position("2,4,8/4,8,2/2,4,8")))

    legal = {move.value for move in MATCH.view().legal_moves}
    thinker._process.kill()
    with pytest.raises(TilenookError, match="engine stopped"):
        await thinker.ask(game, job)
    assert await thinker.ask(game, ChooseMove(MATCH.view(), "random", 0)) in legal
    await thinker.close()


def test_the_process_ends_when_its_parent_does():
    command = [sys.executable, "-m", "tilenook.coach.thinking_process"]
    assert subprocess.run(command, input=b"", timeout=60).returncode == 0
