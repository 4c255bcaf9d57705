"""The pipes between a child process and its parent."""

import os
from typing import BinaryIO


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams: input is then empty, and prints go to stderr.

    That keeps other code from disturbing them. On Windows it also matters that no thread waits on
    standard input, because loading NumPy would then wait too (numpy#24290).
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes
