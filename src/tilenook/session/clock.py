"""Measuring the time of a timed game. The match is told of it in events."""

import time

from msgspec import Struct

from tilenook import catalog
from tilenook.core.match import AnyMatch
from tilenook.game_parts import ClockPart

_LEAST_WORTH_SAVING = 1000


class Reading(Struct, frozen=True):
    """The clocks at one moment."""

    seconds: tuple[float, ...]
    running: int | None
    """The seat whose clock is running, if any."""

    def after(self, seconds: float) -> "Reading":
        left = (own - seconds * (seat == self.running) for seat, own in enumerate(self.seconds))
        return Reading(tuple(left), self.running)


class Clock:
    """The time that the player to move has taken, and that the match has not yet been told."""

    def __init__(self, match: AnyMatch, taken: int = 0) -> None:
        self._part = catalog.spec(match.rules.name).clock or ClockPart(lambda view: (), 0)
        self._is_timed = bool(self._part.read(match.view(0)))
        self._started: float | None = None
        self._before = taken

    @property
    def is_running(self) -> bool:
        return self._is_timed and self._started is not None

    @property
    def taken(self) -> int | None:
        """In milliseconds. None in a game that has no clock."""
        since = 0 if self._started is None else time.monotonic() - self._started
        return self._before + round(1000 * since) if self._is_timed else None

    def run(self, runs: bool) -> None:
        self._before, self._started = self.taken or 0, time.monotonic() if runs else None

    def reset(self) -> None:
        self._before = 0
        if self._started is not None:
            self._started = time.monotonic()

    def read(self, match: AnyMatch) -> Reading | None:
        if (taken := self.taken) is None:
            return None
        clocks = enumerate(self._part.read(match.view(0)))
        seconds = tuple((left - taken * (seat == match.turn)) / 1000 for seat, left in clocks)
        return Reading(seconds, None if self._started is None else match.turn)

    def is_due(self, match: AnyMatch) -> bool:
        """Whether the match must be told now: the clock has stopped, or the time has run out."""
        if (taken := self.taken) is None or match.turn is None:
            return False
        left = self._part.read(match.view(0))[match.turn] - taken
        has_stopped = self._started is None and taken >= _LEAST_WORTH_SAVING
        return has_stopped or left <= -self._part.max_overtime
