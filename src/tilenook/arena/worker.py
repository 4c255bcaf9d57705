"""The process in which games are played. It reads a contest and then ranges of games, as lines
of JSON, and answers each game with a line."""

import os
import signal
import sys
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

import msgspec
from msgspec import Struct

from tilenook.arena.contest import Contest, Played
from tilenook.arena.game_runner import GameRunner
from tilenook.arena.watchdog import Watchdog
from tilenook.child_streams import take_streams
from tilenook.core.errors import OUT_OF_MEMORY, BadInput, TilenookError

MARK = "TILENOOK_ARENA_WORKER"
"""Set in a worker's environment."""

_MAX_IDLE_SECONDS = 600
"""Seconds. On a cluster, a client that was killed never dismisses its workers."""


class Ready(Struct, array_like=True, tag=True):
    pass


class WorkerFailed(Struct, array_like=True, tag=True):
    message: str
    bad_input: bool


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = take_streams()
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def answer(reply: Ready | Played | WorkerFailed) -> None:
        outgoing.write(msgspec.json.encode(reply) + b"\n")
        outgoing.flush()

    try:
        contest = msgspec.json.decode(requests.get(), type=Contest)
        runner = GameRunner(contest, Watchdog(Path(sys.argv.pop())))
        answer(Ready())
        while True:
            for number in range(*msgspec.json.decode(requests.get(timeout=_MAX_IDLE_SECONDS))):
                answer(runner.play(number))
    except (Empty, BrokenPipeError):
        pass
    except (TilenookError, OSError) as error:
        answer(WorkerFailed(str(error), isinstance(error, BadInput)))
    except MemoryError:
        answer(WorkerFailed(OUT_OF_MEMORY, bad_input=False))
    os._exit(0)  # A thread that a bot left running would keep the process alive.


def _listen(incoming: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the supervisor dies, however it dies, and the worker goes with it."""
    for line in incoming:
        requests.put(line)
    os._exit(0)
