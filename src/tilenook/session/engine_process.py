"""The child process in which engines compile and think. It ends when its input does."""

import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from msgspec import json

from tilenook import catalog
from tilenook.child_streams import take_streams
from tilenook.core.engine import AnyEngine
from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.rules import AnyRules
from tilenook.languages import use_language
from tilenook.session.engine_jobs import Cancel, Done, ProgressMessage, Report, Request, Working

_SECONDS_BETWEEN_REPORTS = 0.1
_ENGINES_KEPT = 4
_SHORTEST_TURN = 0.2


class _Interrupted(Exception):
    pass


@dataclass
class _Task:
    request: Request
    go_on: Callable[[], object] | None = None
    seconds: float = 0
    """What it has had so far. The long job that has had least is likeliest to be short."""

    @property
    def patience(self) -> int:
        return self.request.job.patience

    def gives_way_to(self, other: "_Task") -> bool:
        """Equals take turns that double, since each change loses the work on a move."""
        if other.patience == self.patience > 0:
            return self.seconds > 2 * other.seconds + _SHORTEST_TURN
        return other.patience < self.patience


class _Server:
    def __init__(self) -> None:
        self._incoming, self._outgoing = take_streams()
        self._messages: queue.SimpleQueue[Request | Cancel] = queue.SimpleQueue()
        self._tasks: dict[int, _Task] = {}
        self._number = 0
        """That of the job in hand."""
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
            task = min(self._tasks.values(), key=lambda task: (task.patience, task.seconds))
            self._number = task.request.number
            self._send(Working(self._number))
            if done := self._take_turn(task):
                self._tasks.pop(done.number, None)
                self._send(done)
            self._number = 0

    def _take_message(self) -> None:
        if isinstance(message := self._messages.get(), Request):
            self._tasks[message.number] = _Task(message)
        elif self._tasks.pop(message.number, None) and message.number != self._number:
            self._send(Done(message.number))

    def _take_turn(self, task: _Task) -> Done | None:
        """None if the job has given way."""
        request, number = task.request, task.request.number
        use_language([request.language])
        try:
            if task.go_on is None:
                rules, engine = self._engine_for(request.game, json.encode(request.options))
                self._counted_until = time.monotonic()
                task.go_on = request.job.begin(rules, engine, self._progress)
            self._counted_until = time.monotonic()
            return Done(number, task.go_on())
        except _Interrupted:
            return None if number in self._tasks else Done(number)
        except (TilenookError, OSError) as error:
            return Done(number, failure=str(error))
        except MemoryError:
            return Done(number, failure=_(OUT_OF_MEMORY))

    def _must_stop(self) -> bool:
        while not self._messages.empty():
            self._take_message()
        if (task := self._tasks.get(self._number)) is None:
            return True
        since, self._counted_until = self._counted_until, time.monotonic()
        task.seconds += self._counted_until - since
        return any(map(task.gives_way_to, self._tasks.values()))

    def _start_engine(self, name: str, options: bytes) -> tuple[AnyRules, AnyEngine]:
        # The next job will want this engine too, so its start is not cancelled.
        number, self._number = self._number, 0
        try:
            self._progress(N_("Warming up"), 0)
            rules = catalog.restore_rules(name, json.decode(options))
            engine = catalog.make_engine(rules, self._progress)
            engine.warm_up()
        finally:
            self._progress("", 1)
            self._number = number
        return rules, engine

    def _progress(self, activity: str, share: float) -> None:
        if self._number and self._must_stop():
            raise _Interrupted
        last_activity, when = self._reported
        if activity != last_activity or time.monotonic() > when + _SECONDS_BETWEEN_REPORTS:
            self._reported = activity, time.monotonic()
            self._send(ProgressMessage(self._number, activity, float(share)))

    def _send(self, message: Report) -> None:
        self._outgoing.write(json.encode(message) + b"\n")
        self._outgoing.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Keys come first.
    server = _Server()
    threading.Thread(target=server.listen, daemon=True).start()
    server.work()
