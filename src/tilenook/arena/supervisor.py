"""One worker process, seen from outside: started, listened to, and killed if a bot hangs in it."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

import msgspec

from tilenook.arena.bots import format_ending
from tilenook.arena.contest import Contest, Fault, Played, Turn
from tilenook.arena.watchdog import BLANK, BotCall, Watchdog, overtime
from tilenook.arena.worker import MARK, Answered, Ready, WorkerFailed, kill_children
from tilenook.core.errors import BadInput, TilenookError

_GLANCE = 0.05
"""Seconds between looks at the watch."""
_REPLIES = msgspec.json.Decoder(Ready | Played | Answered | WorkerFailed)
_SERVE = "from tilenook.arena.worker import serve; serve()"


class Stopped(Exception):
    """The worker is gone. If a user's code was running, `bot_call` says whose."""

    def __init__(self, bot_call: BotCall | None, reason: str) -> None:
        super().__init__(reason)
        self.bot_call = bot_call


class Supervisor:
    """Runs a worker by `subprocess`: multiprocessing would run a user's script again in the child,
    and refuses to start one at all inside a Dask worker."""

    def __init__(self, *, is_quiet: bool = False) -> None:
        self._file = file = tempfile.NamedTemporaryFile(buffering=0, prefix="tilenook-")  # noqa: SIM115
        file.write(BLANK)
        self._watchdog = Watchdog(Path(file.name))
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # A fixed hash seed gives a bot's sets the same order in every worker.
        added = {MARK: "1", "PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _SERVE, file.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet else None,
            env=os.environ | added,
            start_new_session=True,
        )
        Thread(target=self._listen, daemon=True).start()

    def prepare(self, contest: Contest) -> None:
        try:
            self._send(contest)
            self._receive()
        except Stopped as stopped:
            if stopped.bot_call is None:
                raise TilenookError(f"A worker {stopped} as it started.") from None
            name = contest.entrants[stopped.bot_call.who].name
            raise BadInput(f"Cannot load the bot {name}: it {stopped}.") from None
        finally:
            self._file.close()

    def assign(self, games: range) -> None:
        self._send([games.start, games.stop])

    def next_game(self) -> Played:
        reply = self._receive()
        assert isinstance(reply, Played)
        return reply

    def ask(self, turn: Turn) -> str | Fault:
        self._send(turn)
        reply = self._receive()
        assert isinstance(reply, Answered)
        return reply.move

    def kill(self) -> None:
        if self._process.returncode is None and hasattr(os, "killpg"):
            with suppress(OSError):  # Whatever a bot started goes too.
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self._process.returncode is None:
            kill_children(self._process.pid)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._file.close()

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it is dead, the wait for its reply finds out.
            self._process.stdin.write(msgspec.json.encode(request) + b"\n")
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._replies.put(line)
        self._replies.put(b"")

    def _receive(self) -> Ready | Played | Answered:
        line = self._wait_for_line()
        if not line.endswith(b"\n"):
            self.kill()
            raise Stopped(self._watchdog.read(), format_ending(self._process.returncode))
        reply: Ready | Played | Answered | WorkerFailed = _REPLIES.decode(line)
        if isinstance(reply, WorkerFailed):
            raise (BadInput if reply.bad_input else TilenookError)(reply.message)
        return reply

    def _wait_for_line(self) -> bytes:
        seen, since = None, 0.0
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=_GLANCE)
            # The clock is read first, so that a pause of this process is not charged to a bot.
            now, bot_call = monotonic(), self._watchdog.read()
            if bot_call != seen:
                seen, since = bot_call, monotonic()
            elif bot_call and now - since > bot_call.seconds and self._replies.empty():
                self.kill()
                raise Stopped(bot_call, overtime(bot_call.seconds))
