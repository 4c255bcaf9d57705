"""Standard input, a line at a time, with a way to look ahead without waiting."""

import sys
import threading
from concurrent.futures import Future

MAX_READ_LENGTH = 10_000_000


class InputLines:
    def __init__(self) -> None:
        self.woken = threading.Event()
        """Set when a line comes. Whatever else is worth waking for may set it too."""
        self._ahead: Future[str] | None = None

    def peek(self) -> str | None:
        """The next line if it has come, which is "" at the end of the input."""
        if self._ahead is None:
            self._ahead = Future()
            threading.Thread(target=self._read_ahead, args=[self._ahead], daemon=True).start()
        return self._ahead.result() if self._ahead.done() else None

    def take(self) -> str:
        ahead, self._ahead = self._ahead, None
        return ahead.result() if ahead else _read_line()

    def sleep(self) -> None:
        # Without a timeout, Windows would not let Ctrl-C in.
        self.woken.wait(timeout=0.5)
        self.woken.clear()

    def _read_ahead(self, line: Future[str]) -> None:
        line.set_result(_read_line())
        self.woken.set()


def _read_line() -> str:
    try:
        return sys.stdin.readline(MAX_READ_LENGTH)
    except OSError:
        return ""
