"""Engines at arm's length. Numba holds the GIL while it compiles, so a thread would not do."""

import asyncio
import itertools
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import cast

from msgspec import json

from tilenook.coach.jobs import AnyJob, Cancel, Done, Job, Progress, Request, Result
from tilenook.core.engine import Report, unreported
from tilenook.core.errors import TilenookError
from tilenook.core.game import AnyGame

_LONGEST_ANSWER = 100_000_000


class Thinker:
    """Runs jobs, one at a time, in a child process that starts when it is first needed."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._numbers = itertools.count(1)
        self._waiting: dict[int, tuple[asyncio.Future[Done], Report]] = {}

    async def ask(self, game: AnyGame, job: Job[Result], report: Report = unreported) -> Result:
        """Cancel the task that awaits this, and the engine drops the job."""
        await self._start()
        number = next(self._numbers)
        answer = asyncio.get_running_loop().create_future()
        self._waiting[number] = answer, report
        self._send(Request(number, game.name, game.options, cast(AnyJob, job)))
        try:
            done: Done = await answer
        except asyncio.CancelledError:
            self._send(Cancel(number))
            raise
        finally:
            del self._waiting[number]
        if done.failure is not None:
            raise TilenookError(done.failure)
        return job.read_result(done.result)

    async def close(self) -> None:
        if self._process and self._reader:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._reader

    async def _start(self) -> None:
        async with self._starting:
            if self._process is None:
                # -P keeps a stray module in the working folder from being imported.
                command = sys.executable, "-P", "-m", "tilenook.coach.thinking_process"
                self._process = await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=_LONGEST_ANSWER
                )
                self._reader = asyncio.create_task(self._read(self._process))

    def _send(self, message: Request | Cancel) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(json.encode(message) + b"\n")

    async def _read(self, process: Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            if line.endswith(b"\n"):
                self._deliver(json.decode(line, type=Progress | Done))
        self._process = None
        for number in list(self._waiting):
            self._deliver(
                Done(
                    number,
                    failure="The engine stopped. A key restarts it.",
                )
            )
        await process.wait()

    def _deliver(self, message: Progress | Done) -> None:
        # Number 0 is an engine's start, which every job is waiting for.
        for number, (answer, report) in list(self._waiting.items()):
            if isinstance(message, Progress) and message.number in (0, number):
                report(message.activity, message.share)
            elif isinstance(message, Done) and message.number == number and not answer.done():
                answer.set_result(message)
