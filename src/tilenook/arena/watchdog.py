"""A few bytes of shared memory, where a worker says whose code is running before it runs it.

They cost a move next to nothing, and can still be read when the worker is stuck or dead.
"""

import mmap
import os
import struct
from pathlib import Path
from typing import NamedTuple

_LAYOUT = struct.Struct("qqqd")
BLANK = bytes(_LAYOUT.size)


class BotCall(NamedTuple):
    serial: int
    who: int
    """A seat or, while bots are loading, an entrant."""
    move: int
    seconds: float
    """How long it may last."""


class Watchdog:
    def __init__(self, path: Path) -> None:
        # Windows shares a temporary file only with those who open it as one.
        with os.fdopen(os.open(path, os.O_RDWR | getattr(os, "O_TEMPORARY", 0)), "r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _LAYOUT.size)
        self._serial = 0

    def start(self, who: int, move: int, seconds: float) -> None:
        self._serial += 1
        self._memory[:] = _LAYOUT.pack(self._serial, who, move, seconds)

    def stop(self) -> None:
        self._memory[:] = BLANK

    def read(self) -> BotCall | None:
        bot_call = BotCall(*_LAYOUT.unpack(self._memory[:]))
        return bot_call if bot_call.seconds else None


def overtime(seconds: float) -> str:
    return f"ran out of time ({seconds:g} s)"
