"""A Python program under a pseudo-terminal, for benchmarks and tests."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from contextlib import suppress

_PATIENCE_SECONDS = 200


class Terminal:
    def __init__(
        self, arguments: list[str], size: tuple[int, int] = (80, 24), **environment: str
    ) -> None:
        self.descriptor, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        usual = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        usual |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=usual | environment,
            start_new_session=True,
        )
        os.close(far_end)
        self._received = b""
        self._open = True

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def output(self) -> str:
        return self._received.decode(errors="replace")

    def type(self, keys: str) -> None:
        data = keys.encode()
        while data:
            data = data[os.write(self.descriptor, data[:256]) :]
            if data:
                self.read(0.01)

    def read(self, seconds: float) -> bool:
        """Wait this long at most for some output."""
        if not self._open:
            time.sleep(seconds)
        elif select.select([self.descriptor], [], [], seconds)[0]:
            with suppress(OSError):
                self._received += os.read(self.descriptor, 1 << 16)
                return True
        return False

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text.encode() in self._received)

    def wait_until(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError(self.output[-2000:])
            self.read(0.02)

    def hang_up(self) -> None:
        if self._open:
            self._open = False
            os.close(self.descriptor)
