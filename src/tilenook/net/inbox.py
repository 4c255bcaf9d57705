"""News on its way from the network's thread to the front end's."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tilenook.net.messages import Reply

_MOST_KEPT = 32


class Cut(NamedTuple):
    """The host cannot be reached for now."""

    reason: str


News: TypeAlias = Reply | Cut


class Inbox:
    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None
        # A position replaces those before it, so in a flood the oldest can go.
        self._news: deque[News] = deque(maxlen=_MOST_KEPT)
        self._arrived = threading.Condition()

    def put(self, news: News) -> None:
        with self._arrived:
            self._news.append(news)
            self._arrived.notify()
        self.wake()

    def take(self, patience: float = 0) -> News | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._news, patience)
            return self._news.popleft() if self._news else None
