"""The client of the engine process. No thread would do: Numba holds the GIL as it compiles."""

import asyncio
import itertools
import os
import sys
import time
from abc import ABC, abstractmethod
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from msgspec import json

from tilenook.core.engine import Progress, no_progress
from tilenook.core.errors import TilenookError
from tilenook.core.language import _, in_this_language, language
from tilenook.core.rules import AnyRules
from tilenook.session.engine_jobs import AnyJob, Cancel, Done, Job, Report, Request, Result, Working
from tilenook.store.limits import Allowance

_MAX_ANSWER_BYTES = 100_000_000
_PLACES_IN_THE_QUEUE = 2
_TRIES = 2
_THRIFT = {"NUMPY_MADVISE_HUGEPAGE": "0", "MALLOC_MMAP_THRESHOLD_": "1000000"}
"""On Linux, an array then takes only the pages that it uses, and gives them back when it goes."""
IDLE_SECONDS = 300
"""Longer than most people take over a position in Practice, since a restart takes a second."""


class BackgroundEngine(ABC):
    runs_in_background = True

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    @abstractmethod
    async def ask(
        self, rules: AnyRules, job: Job[Result], progress: Progress = no_progress
    ) -> Result:
        """Cancel the task that awaits this, and the engine drops the job."""

    @abstractmethod
    def kept(self) -> AbstractContextManager[None]:
        """Meanwhile the process, if there is one, does not end for being idle."""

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


@dataclass
class _Asked:
    """A job that the process has."""

    answer: asyncio.Future[Done | None]
    """None if the process ended first."""
    progress: Progress
    allowance: Allowance | None
    may_have_killed: bool = False


class EngineClient(BackgroundEngine):
    """Runs jobs in a child process, which starts when it is needed and ends when it is idle."""

    def __init__(self) -> None:
        super().__init__()
        self._process: Process | None = None
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._numbers = itertools.count(1)
        self._asked: dict[int, _Asked] = {}
        self._running: _Asked | None = None
        self._charged_until = 0.0
        self._engine_start = "", 0.0
        """How far the start of an engine has come, if one is under way."""
        self._keepers = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    async def ask(
        self,
        rules: AnyRules,
        job: Job[Result],
        progress: Progress = no_progress,
        allowance: Allowance | None = None,
    ) -> Result:
        """The `allowance` pays for the seconds that the job took, but not for those it waited.

        The job is stopped when that runs out.
        """
        number, tries = next(self._numbers), 0
        request = Request(number, rules.name, rules.options, cast(AnyJob, job), language())
        with self.kept():
            while tries < _TRIES:
                await self._start()
                in_own_language = in_this_language(progress)
                asked = _Asked(
                    asyncio.get_running_loop().create_future(), in_own_language, allowance
                )
                if done := await self._answer_to(request, asked):
                    if done.failure is not None:
                        raise TilenookError(done.failure)
                    read = partial(job.read_result, done.result)
                    return await asyncio.to_thread(read) if job.patience else read()
                tries += asked.may_have_killed
        raise TilenookError(
            _("The engine stopped twice at this, perhaps for lack of memory. A key restarts it.")
        )

    @contextmanager
    def kept(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        self._keepers += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            yield
        finally:
            self._keepers -= 1
            if self._process and not self._keepers:
                self._idle_timer = loop.call_later(IDLE_SECONDS, self._kill)

    async def close(self) -> None:
        for waiting in *self._tasks, *(asked.answer for asked in self._asked.values()):
            waiting.cancel()
        async with self._starting:
            self._kill()
            if self._reader:
                await self._reader

    async def _answer_to(self, request: Request, asked: _Asked) -> Done | None:
        self._asked[request.number] = asked
        self._send(request)
        try:
            if self._engine_start[0]:  # Its next report may be a long way off.
                asked.progress(*self._engine_start)
            return await asked.answer
        except BaseException:
            self._send(Cancel(request.number))
            raise

    async def _start(self) -> None:
        async with self._starting:
            if self._process:
                return
            if self._reader:
                await asyncio.wait([self._reader])
            # -P keeps a stray module in the working folder from being imported.
            command = sys.executable, "-P", "-m", "tilenook.session.engine_process"
            try:
                self._process = await asyncio.create_subprocess_exec(
                    *command,
                    env={**_THRIFT, **os.environ},
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=DEVNULL,
                    limit=_MAX_ANSWER_BYTES,
                )
            except OSError as error:
                told = _("The engine could not be started: {why}.")
                raise TilenookError(told.format(why=error.strerror)) from None
            self._reader = asyncio.create_task(self._read(self._process))

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()

    def _send(self, message: Request | Cancel) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(json.encode(message) + b"\n")

    async def _read(self, process: Process) -> None:
        assert process.stdout
        try:
            async for line in process.stdout:
                if line.endswith(b"\n"):
                    self._deliver(json.decode(line, type=Report))
        except Exception:  # Such as a line that is no answer. No job may be left waiting.
            self._kill()
        self._charge()
        for asked in self._asked.values():
            # A process that cannot even begin a job must not be started for ever.
            asked.may_have_killed = self._running is asked or self._running is None
            if not asked.answer.done():
                asked.answer.set_result(None)
        self._process, self._running, self._asked, self._engine_start = None, None, {}, ("", 0)
        await process.communicate()

    def _deliver(self, message: Report) -> None:
        self._charge()
        if isinstance(message, Working):
            self._running = self._asked[message.number]
        elif isinstance(message, Done):
            if (asked := self._asked.pop(message.number)) is self._running:
                self._running = None
            if not asked.answer.done():
                asked.answer.set_result(message)
        elif message.number:
            self._report(self._asked[message.number], message.activity, message.share)
        else:  # Number 0 is an engine's start, which every job is waiting for.
            self._engine_start = message.activity, message.share
            for asked in self._asked.values():
                self._report(asked, *self._engine_start)

    def _report(self, asked: _Asked, activity: str, share: float) -> None:
        if not asked.answer.done():
            asked.progress(activity, share)
        if asked.allowance and asked.allowance.is_spent and not asked.answer.done():
            asked.answer.set_exception(asked.allowance.refusal())

    def _charge(self) -> None:
        since, self._charged_until = self._charged_until, time.monotonic()
        if self._running and self._running.allowance:
            self._running.allowance.spend(self._charged_until - since)


class EngineShare(BackgroundEngine):
    """A member's use of an engine. However many pages they open, the others get their turns."""

    def __init__(self, engine: EngineClient, allowance: Allowance) -> None:
        super().__init__()
        self._engine, self._allowance = engine, allowance
        self._places = defaultdict[int, asyncio.Semaphore](
            lambda: asyncio.Semaphore(_PLACES_IN_THE_QUEUE)
        )
        """By patience, or a member's hint would wait for their own reviews."""

    async def ask(
        self, rules: AnyRules, job: Job[Result], progress: Progress = no_progress
    ) -> Result:
        async with self._places[job.patience]:
            self._allowance.check()
            return await self._engine.ask(rules, job, progress, self._allowance)

    def kept(self) -> AbstractContextManager[None]:
        return self._engine.kept()
