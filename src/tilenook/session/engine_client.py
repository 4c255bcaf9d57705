"""The client of the engine process. No thread would do: Numba holds the GIL as it compiles."""

import asyncio
import itertools
import sys
import time
from abc import ABC, abstractmethod
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import Any, cast

from msgspec import json

from tilenook.core.engine import Progress, no_progress
from tilenook.core.errors import TilenookError
from tilenook.core.language import _, language
from tilenook.core.rules import AnyRules
from tilenook.session.engine_jobs import AnyJob, Cancel, Done, Job, ProgressMessage, Request, Result
from tilenook.store.limits import Allowance

_MAX_ANSWER_BYTES = 100_000_000
_PLACES_IN_THE_QUEUE = 2
"""A game's first job warms the engine up, and the next shows how far that has come."""


class BackgroundEngine(ABC):
    runs_in_background = True

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    @abstractmethod
    async def ask(
        self, rules: AnyRules, job: Job[Result], progress: Progress = no_progress
    ) -> Result:
        """Cancel the task that awaits this, and the engine drops the job."""

    def submit(
        self, rules: AnyRules, job: Job[Any], progress: Progress = no_progress, seconds: float = 0
    ) -> asyncio.Task[Any]:
        async def paced() -> Any:
            due = time.monotonic() + seconds
            result = await self.ask(rules, job, progress)
            await asyncio.sleep(due - time.monotonic())
            return result

        self._tasks.add(task := asyncio.create_task(paced()))
        task.add_done_callback(self._tasks.discard)
        return task


class EngineClient(BackgroundEngine):
    """Runs jobs, one at a time, in a child process that starts when it is first needed."""

    def __init__(self) -> None:
        super().__init__()
        self._process: Process | None = None
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._busy_since = 0.0
        """When the job that is first in the queue began."""
        self._numbers = itertools.count(1)
        self._waiting: dict[int, tuple[asyncio.Future[Done], Progress]] = {}
        self._engine_start = "", 0.0
        """How far the start of an engine has come, if one is under way."""

    async def ask(
        self,
        rules: AnyRules,
        job: Job[Result],
        progress: Progress = no_progress,
        allowance: Allowance | None = None,
    ) -> Result:
        """The `allowance` pays for the seconds that the job took, but not for those it queued.

        The job is stopped when that runs out.
        """
        try:
            await self._start()
        except OSError as error:
            told = _("The engine could not be started: {why}.")
            raise TilenookError(told.format(why=error.strerror)) from None
        number = next(self._numbers)
        answer = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._busy_since = time.monotonic()

        def charge() -> None:
            if number == next(iter(self._waiting)):
                began, self._busy_since = self._busy_since, time.monotonic()
                if allowance:
                    allowance.spend(self._busy_since - began)

        def report(activity: str, share: float) -> None:
            progress(activity, share)
            charge()
            if allowance and allowance.is_spent and not answer.done():
                self._send(Cancel(number))
                answer.set_exception(allowance.refusal())

        self._waiting[number] = answer, report
        if self._engine_start[0]:  # Its next report may be a long way off.
            progress(*self._engine_start)
        self._send(Request(number, rules.name, rules.options, cast(AnyJob, job), language()))
        try:
            done: Done = await answer
        except asyncio.CancelledError:
            self._send(Cancel(number))
            raise
        finally:
            charge()
            del self._waiting[number]
        if done.failure is not None:
            raise TilenookError(done.failure)
        return job.read_result(done.result)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._process and self._reader:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._reader

    async def _start(self) -> None:
        async with self._starting:
            if self._process is None:
                # -P keeps a stray module in the working folder from being imported.
                command = sys.executable, "-P", "-m", "tilenook.session.engine_process"
                self._process = await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=_MAX_ANSWER_BYTES
                )
                self._reader = asyncio.create_task(self._read(self._process))

    def _send(self, message: Request | Cancel) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(json.encode(message) + b"\n")

    async def _read(self, process: Process) -> None:
        assert process.stdout
        try:
            async for line in process.stdout:
                if line.endswith(b"\n"):
                    self._deliver(json.decode(line, type=ProgressMessage | Done))
        except Exception:  # Such as a line that is no answer. No job may be left waiting.
            with suppress(ProcessLookupError):
                process.kill()
        self._process, self._engine_start = None, ("", 0)
        for number in list(self._waiting):
            self._deliver(Done(number, failure=_("The engine stopped. A key restarts it.")))
        await process.communicate()

    def _deliver(self, message: ProgressMessage | Done) -> None:
        # Number 0 is an engine's start, which every job is waiting for.
        if isinstance(message, ProgressMessage) and not message.number:
            self._engine_start = message.activity, message.share
        for number, (answer, progress) in list(self._waiting.items()):
            if isinstance(message, ProgressMessage) and message.number in (0, number):
                progress(message.activity, message.share)
            elif isinstance(message, Done) and message.number == number and not answer.done():
                answer.set_result(message)


class EngineShare(BackgroundEngine):
    """A member's use of an engine. However many pages they open, the others get their turns."""

    def __init__(self, engine: EngineClient, allowance: Allowance) -> None:
        super().__init__()
        self._engine, self._allowance = engine, allowance
        self._places = asyncio.Semaphore(_PLACES_IN_THE_QUEUE)

    async def ask(
        self, rules: AnyRules, job: Job[Result], progress: Progress = no_progress
    ) -> Result:
        async with self._places:
            self._allowance.check()
            return await self._engine.ask(rules, job, progress, self._allowance)
