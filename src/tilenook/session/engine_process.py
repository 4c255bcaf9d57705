"""The child process in which engines compile and think. It ends when its input does."""

import gc
import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from functools import lru_cache, partial

from msgspec import Raw, json

from tilenook import catalog
from tilenook.child_streams import take_streams
from tilenook.core.engine import PREPARING, AnyEngine
from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.rules import AnyRules
from tilenook.languages import use_language
from tilenook.session.engine_jobs import (
    Cancel,
    Compile,
    Done,
    LongJob,
    ProgressMessage,
    Report,
    Request,
    Working,
)

_SECONDS_BETWEEN_REPORTS = 0.1
_ENGINES_KEPT = 8
_SHORTEST_TURN = 0.2
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Interrupted(Exception):
    pass


@dataclass(eq=False)
class _Task:
    request: Request
    go_on: Callable[[], object] | None = None
    seconds: float = 0
    """What it has had so far. The long job that has had least is likeliest to be short."""

    @property
    def patience(self) -> int:
        return self.request.job.patience

    @property
    def setting(self) -> tuple[str, bytes]:
        return self.request.game, json.encode(self.request.options)

    def gives_way_to(self, other: "_Task") -> bool:
        """Equals take turns that double, since each change loses the work on a move."""
        if other.patience == self.patience and isinstance(self.request.job, LongJob):
            return self.seconds > 2 * other.seconds + _SHORTEST_TURN
        return other.patience < self.patience


class _Server:
    def __init__(self) -> None:
        self._incoming, self._outgoing = take_streams()
        self._messages: queue.SimpleQueue[Request | Cancel] = queue.SimpleQueue()
        self._tasks: dict[int, _Task] = {}
        self._in_hand: list[_Task] = []
        """The last is being done. Any before it is paused, in the middle of a report."""
        self._is_starting = False
        self._counted_until = 0.0
        self._reported = "", 0.0
        self._engine_for = lru_cache(maxsize=_ENGINES_KEPT)(self._start_engine)

    def listen(self) -> None:
        try:
            for line in self._incoming:
                self._messages.put(json.decode(line, type=Request | Cancel))
        finally:
            # The parent is gone, however it went. A kernel cannot be asked to stop.
            os._exit(0)

    def work(self) -> None:
        while True:
            while not (self._tasks and self._messages.empty()):
                self._take_message()
            self._work_on(min(self._tasks.values(), key=lambda task: (task.patience, task.seconds)))

    def _work_on(self, task: _Task) -> None:
        self._send(Working(task.request.number))
        self._in_hand.append(task)
        if done := copy_context().run(self._take_turn, task):
            self._tasks.pop(done.number, None)
            self._send(done)
        self._in_hand.pop()

    def _take_message(self) -> None:
        if isinstance(message := self._messages.get(), Request):
            self._tasks[message.number] = _Task(message)
        elif (task := self._tasks.pop(message.number, None)) and task not in self._in_hand:
            self._send(Done(message.number))

    def _take_turn(self, task: _Task) -> Done | None:
        """None if the job has given way."""
        request, number = task.request, task.request.number
        use_language([request.language])
        try:
            if task.go_on is None:
                task.go_on = self._begin(task)
            self._counted_until = time.monotonic()
            return Done(number, Raw(json.encode(task.go_on())))
        except _Interrupted:
            return None if number in self._tasks else Done(number)
        except (TilenookError, OSError) as error:
            return Done(number, failure=str(error))
        except MemoryError:
            return Done(number, failure=_(OUT_OF_MEMORY))
        except Exception as error:  # Everyone's jobs share this process.
            self._engine_for.cache_clear()
            told = _("A fault in tilenook stopped the engine at this ({why}).")
            return Done(number, failure=told.format(why=type(error).__name__))

    def _begin(self, task: _Task) -> Callable[[], object]:
        if isinstance(job := task.request.job, Compile):
            rules = catalog.restore_rules(task.request.game, task.request.options)
            return partial(job.fill_cache, rules, self._progress)
        # A paused job has its position set out in its engine.
        is_spare = any(paused.setting == task.setting for paused in self._in_hand[:-1])
        rules, engine = self._engine_for(*task.setting, is_spare)
        self._counted_until = time.monotonic()
        return job.begin(rules, engine, self._progress)

    def _start_engine(
        self, name: str, options: bytes, is_spare: bool
    ) -> tuple[AnyRules, AnyEngine]:
        # The next job will want this engine too, so its start is not cancelled.
        self._is_starting = True
        try:
            self._progress(N_("Warming up"), 0)
            rules = catalog.restore_rules(name, json.decode(options))
            return rules, catalog.make_engine(rules, self._progress)
        finally:
            self._progress("", 1)
            self._is_starting = False

    def _progress(self, activity: str, share: float) -> None:
        number = 0 if self._is_starting else self._in_hand[-1].request.number
        if number:
            # Numba cannot begin one kernel in the middle of another.
            self._give_way(self._in_hand[-1], may_pause=activity != PREPARING)
        last_activity, when = self._reported
        if activity != last_activity or time.monotonic() > when + _SECONDS_BETWEEN_REPORTS:
            self._reported = activity, time.monotonic()
            self._send(ProgressMessage(number, activity, float(share)))

    def _give_way(self, task: _Task, *, may_pause: bool) -> None:
        """It only pauses for bots and hints, which may come too often for a move to be finished."""
        task.seconds += time.monotonic() - self._counted_until
        while True:
            while not self._messages.empty():
                self._take_message()
            urgent = next((each for each in self._tasks.values() if not each.patience), None)
            if not (urgent and task.patience and may_pause):
                break
            self._work_on(urgent)
            self._send(Working(task.request.number))
        self._counted_until = time.monotonic()
        if task.request.number not in self._tasks or any(
            map(task.gives_way_to, self._tasks.values())
        ):
            raise _Interrupted

    def _send(self, message: Report) -> None:
        self._outgoing.write(json.encode(message) + b"\n")
        self._outgoing.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Keys come first.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    server = _Server()
    threading.Thread(target=server.listen, daemon=True).start()
    server.work()
