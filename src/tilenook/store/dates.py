"""The time, and the player's own day."""

from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo

PLAYERS_ZONE: ContextVar[tzinfo | None] = ContextVar("zone", default=None)
"""That of the browser being served. With none, it is this machine's."""


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def today() -> date:
    return now().astimezone(PLAYERS_ZONE.get()).date()


def local_time(moment: datetime | None) -> str:
    with suppress(OSError, OverflowError, ValueError):  # The year may be damaged.
        return moment.astimezone(PLAYERS_ZONE.get()).strftime("%Y-%m-%d %H:%M") if moment else ""
    return ""
