"""The child process in which engines compile and think. It ends when its input does."""

import os
import queue
import signal
import threading
import time
from functools import lru_cache

from msgspec import json

from tilenook import catalog
from tilenook.child_streams import take_streams
from tilenook.core.engine import AnyEngine
from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.rules import AnyRules
from tilenook.languages import use_language
from tilenook.session.engine_jobs import Cancel, Done, ProgressMessage, Request

_SECONDS_BETWEEN_REPORTS = 0.1
_ENGINES_KEPT = 4


class _Cancelled(Exception):
    pass


class _Server:
    def __init__(self) -> None:
        self._incoming, self._outgoing = take_streams()
        self._requests: queue.Queue[Request] = queue.Queue()
        self._wanted: set[int] = set()
        self._number = 0
        self._reported = "", 0.0
        self._engine_for = lru_cache(maxsize=_ENGINES_KEPT)(self._start_engine)

    def listen(self) -> None:
        try:
            for line in self._incoming:
                message = json.decode(line, type=Request | Cancel)
                if isinstance(message, Cancel):
                    self._wanted.discard(message.number)
                else:
                    self._wanted.add(message.number)
                    self._requests.put(message)
        finally:
            # The parent is gone, however it went. A kernel cannot be asked to stop.
            os._exit(0)

    def work(self) -> None:
        while True:
            request = self._requests.get()
            self._number = request.number
            use_language([request.language])
            try:
                if request.number in self._wanted:
                    rules, engine = self._engine_for(request.game, json.encode(request.options))
                    self._send(Done(request.number, request.job.run(rules, engine, self._progress)))
            except _Cancelled:
                pass
            except (TilenookError, OSError) as error:
                self._send(Done(request.number, failure=str(error)))
            except MemoryError:
                self._send(Done(request.number, failure=_(OUT_OF_MEMORY)))
            self._wanted.discard(request.number)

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
        if self._number and self._number not in self._wanted:
            raise _Cancelled
        last_activity, when = self._reported
        if activity != last_activity or time.monotonic() > when + _SECONDS_BETWEEN_REPORTS:
            self._reported = activity, time.monotonic()
            self._send(ProgressMessage(self._number, activity, float(share)))

    def _send(self, message: ProgressMessage | Done) -> None:
        self._outgoing.write(json.encode(message) + b"\n")
        self._outgoing.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Keys come first.
    server = _Server()
    threading.Thread(target=server.listen, daemon=True).start()
    server.work()
