"""The language and the time zone in which a request is answered."""

from datetime import timedelta, timezone

from aiohttp import web

from tilenook.core.text import is_number
from tilenook.languages import use_language
from tilenook.net.protocol import VERSION_HEADER
from tilenook.screens.visitor import Visitor
from tilenook.store.dates import PLAYERS_ZONE

_MAX_ZONE_MINUTES = 23 * 60


def use_locale(request: web.Request, visitor: Visitor | None = None) -> None:
    """The browser's, unless its person has chosen. A terminal has made that choice itself."""
    languages = request.headers.get("Accept-Language", "").split(",")
    minutes = request.query.get("zone", "")  # By which the page's clock is ahead of UTC.
    is_told = is_number(minutes) and abs(int(minutes)) <= _MAX_ZONE_MINUTES
    zone = timezone(timedelta(minutes=int(minutes))) if is_told else None
    if visitor and not (visitor.guest or VERSION_HEADER in request.headers):
        visitor.store.use_own_locale(languages, zone)
    else:
        use_language(languages)
        PLAYERS_ZONE.set(zone)
