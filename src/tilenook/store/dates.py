"""The time, and the player's own day."""

from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo

PLAYERS_ZONE: ContextVar[tzinfo | None] = ContextVar("zone", default=None)
"""The person's own, or else that of the browser being served. With none, it is this machine's."""


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def today() -> date:
    return now().astimezone(PLAYERS_ZONE.get()).date()


def local_time(moment: datetime | None) -> str:
    with suppress(OSError, OverflowError, ValueError):  # The year may be damaged.
        return moment.astimezone(PLAYERS_ZONE.get()).strftime("%Y-%m-%d %H:%M") if moment else ""
    return ""


def zone_named(name: str) -> tzinfo | None:
    """A zone such as Europe/Lisbon, if there is one of this name."""
    if not name:
        return None
    from zoneinfo import ZoneInfo

    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    return None
