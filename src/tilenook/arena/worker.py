"""The process in which games are played. It reads a contest and then ranges of games, or single
turns, as lines of JSON, and answers each game or turn with a line."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO, NoReturn

import msgspec
import psutil
from msgspec import Struct

from tilenook.arena.contest import Contest, Fault, Played, Turn
from tilenook.arena.game_runner import GameRunner
from tilenook.arena.watchdog import Watchdog
from tilenook.child_streams import take_streams
from tilenook.core.errors import OUT_OF_MEMORY, BadInput, TilenookError

MARK = "TILENOOK_ARENA_WORKER"
"""Set in a worker's environment."""

_MAX_IDLE_SECONDS = 600
"""On a cluster, a client that was killed never dismisses its workers."""


class Ready(Struct, array_like=True, tag=True):
    pass


class Answered(Struct, array_like=True, tag=True):
    move: str | Fault


class WorkerFailed(Struct, array_like=True, tag=True):
    message: str
    bad_input: bool


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = take_streams()
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def answer(reply: Ready | Played | Answered | WorkerFailed) -> None:
        outgoing.write(msgspec.json.encode(reply) + b"\n")
        outgoing.flush()

    try:
        contest = msgspec.json.decode(requests.get(), type=Contest)
        runner = GameRunner(contest, Watchdog(Path(sys.argv.pop())))
        answer(Ready())
        while True:
            line = requests.get(timeout=_MAX_IDLE_SECONDS if contest.games else None)
            request = msgspec.json.decode(line, type=tuple[int, int] | Turn)
            if isinstance(request, Turn):
                answer(Answered(runner.answer(request)))
            else:
                for number in range(*request):
                    answer(runner.play(number))
    except (Empty, BrokenPipeError):
        pass
    except (TilenookError, OSError) as error:
        answer(WorkerFailed(str(error), isinstance(error, BadInput)))
    except MemoryError:
        answer(WorkerFailed(OUT_OF_MEMORY, bad_input=False))
    _leave()


def _listen(incoming: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the supervisor dies, however it dies, and the worker goes with it."""
    for line in incoming:
        requests.put(line)
    _leave()


def _leave() -> NoReturn:
    kill_children(os.getpid())
    os._exit(0)  # A thread that a bot left running would keep the process alive.


def kill_children(pid: int) -> None:
    """A bot's program may be stuck, and never see its input end."""
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
