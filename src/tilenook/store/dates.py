"""The time, and the player's own day."""

from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo

from tilenook.core.language import CATALOGUE, ENGLISH, language

PLAYERS_ZONE: ContextVar[tzinfo | None] = ContextVar("zone", default=None)
"""The person's own, or else that of the browser being served. With none, it is this machine's."""


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def today() -> date:
    return now().astimezone(PLAYERS_ZONE.get()).date()


def local_time(moment: datetime | None, *, with_hour: bool = True) -> str:
    with suppress(OSError, OverflowError, ValueError):  # The year may be damaged.
        if local := moment and moment.astimezone(PLAYERS_ZONE.get()):
            day = short_day(local)
            return f"{day} {local:%H:%M}" if with_hour else day
    return ""


def short_day(day: date) -> str:
    """English has ISO's order, which no reader mistakes for another country's."""
    return f"{day:%Y-%m-%d}" if language() == ENGLISH else format_day(day, "yMd")


def format_day(day: date, fields: str) -> str:
    """With the reader's names and order. The fields are CLDR's, as in "yMMMM" for a month."""
    from babel.dates import format_date, format_skeleton

    locale = CATALOGUE.get().locale
    if fields in ("full", "cccccc"):  # A whole date, and a weekday in two or three letters.
        return format_date(day, fields, locale)
    return format_skeleton(fields, date(day.year, day.month, day.day), locale=locale)


def zone_named(name: str) -> tzinfo | None:
    """A zone such as Europe/Lisbon, if there is one of this name."""
    if not name:
        return None
    from zoneinfo import ZoneInfo

    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    return None
