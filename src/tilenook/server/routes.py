"""Every address, and who may use it. Without the token or a code, each answers 403."""

import asyncio
import dataclasses
import re
from datetime import timedelta, timezone, tzinfo
from urllib.parse import urlencode

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import is_number
from tilenook.net.client import OTHER_VERSION
from tilenook.net.protocol import TERMINAL_PATH, VERSION, VERSION_HEADER
from tilenook.screens.addresses import find_screen
from tilenook.screens.visitor import Guest, Visitor
from tilenook.server import browser_files, files
from tilenook.server.access import forbidden, shows_key
from tilenook.server.pages import Pages
from tilenook.server.site import Site
from tilenook.store.dates import PLAYERS_ZONE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_GUESTS_ROOT = re.compile(r"/(?:(?P<code>[a-z0-9]{12})|seat/(?P<name>[0-9a-f]{16}))(?=/|$)")
_SCRIPT = re.compile(r"/files/(?P<version>\w+)/(?P<name>.+)")
_DOWNLOAD = re.compile(r"(?:/game/(?P<id>-?\d{1,9}))?/api/(?P<kind>export|review\.html)")
_MAX_ZONE_MINUTES = 23 * 60


def make_app(site: Site, pages: Pages) -> web.Application:
    async def answer(request: web.Request) -> web.StreamResponse:
        site.heard_from.add(request.protocol)
        try:
            return await _answer(site, pages, request)
        except web.HTTPForbidden as refusal:
            if "text/html" not in request.headers.get("Accept", ""):
                raise
            return browser_files.refusal_page(refusal.text or "")

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    app.on_response_prepare.append(_add_headers)
    return app


async def _answer(site: Site, pages: Pages, request: web.Request) -> web.StreamResponse:
    is_socket = request.headers.get("Upgrade", "").lower() == "websocket"
    # A web page always names its origin. A terminal does not, and may call by any name.
    is_terminal = is_socket and "Origin" not in request.headers
    if is_terminal and request.path == "/" and not site.access.is_owner(request):
        return await _dismiss_old_terminal(request)
    if request.headers.get(VERSION_HEADER, VERSION) != VERSION:
        raise forbidden(_(OTHER_VERSION))
    if not (is_terminal and VERSION_HEADER in request.headers):
        site.access.check_site(request)
    root = _GUESTS_ROOT.match(request.path)
    rest = request.path[root.end() if root else 0 :]
    script, download = _SCRIPT.fullmatch(rest), _DOWNLOAD.fullmatch(rest)
    holds_data = is_socket or bool(download) or request.method not in ("GET", "HEAD")
    visitor, key = await _identify(site, request, root, holds_data)
    guest, address = visitor.guest, _address_of(request)
    PLAYERS_ZONE.set(_zone_of(request))
    try:
        if request.method == "POST" and rest == "/api/upload" and not guest:
            return await files.upload(site.uploads, request)
        if request.method not in ("GET", "HEAD"):
            raise forbidden()
        if script:
            return browser_files.file(script["name"], script["version"])
        if download:
            make = files.export if download["kind"] == "export" else files.review_page
            return await make(
                visitor, request, guest.game_id if guest else int(download["id"] or 0)
            )
    except TilenookError as error:
        raise web.HTTPBadRequest(text=visitor.explain(error)) from None
    is_known = find_screen(visitor, address) is not None
    if guest and not is_known:
        raise forbidden()
    if is_socket:
        return await pages.serve(visitor, request, address)
    return browser_files.page(site, visitor, request, key, 200 if is_known else 404)


async def _identify(
    site: Site, request: web.Request, root: re.Match[str] | None, holds_data: bool
) -> tuple[Visitor, str]:
    """Who is asking, and their key. The bare page and its scripts need less than the key."""
    access, by_name = site.access, bool(root and root["name"])
    if not root and request.path != TERMINAL_PATH:
        if access.is_owner(request) or (not holds_data and access.may_load_pages(request)):
            return site.owner, access.token
        raise forbidden()
    given = root[root.lastgroup or 0] if root else request.headers.get("Authorization", "")
    found = site.find_seat(given.removeprefix("Bearer "), access.seat_name if by_name else str)
    if by_name and found and holds_data and not shows_key(request, found[0]):
        access.doubted_seats.add(given)
        found = None
    if not (by_name and found) or given in access.doubted_seats:
        await access.take_guess(bool(found))
    if found is None:
        raise forbidden(_("This link is wrong, or its game has been deleted."))
    code, game_id, seat = found
    guest = Guest(game_id, seat, root[0] if root else TERMINAL_PATH)
    return dataclasses.replace(site.owner, guest=guest), code


def _address_of(request: web.Request) -> str:
    """The screen's address, without what the socket itself is told."""
    query = [(k, v) for k, v in request.query.items() if k not in ("token", "zone", "page")]
    return f"{request.rel_url.raw_path}?{urlencode(query)}".removesuffix("?")


def _zone_of(request: web.Request) -> tzinfo | None:
    """A page tells how many minutes its clock is ahead of UTC."""
    minutes = request.query.get("zone", "")
    is_told = is_number(minutes) and abs(int(minutes)) <= _MAX_ZONE_MINUTES
    return timezone(timedelta(minutes=int(minutes))) if is_told else None


async def _dismiss_old_terminal(request: web.Request) -> web.StreamResponse:
    """Version 1.1 calls at this address, and shows a reason only in this shape."""
    socket = web.WebSocketResponse(timeout=1)
    await socket.prepare(request)
    await socket.send_json({"type": "dismissal", "reason": _(OTHER_VERSION)})
    await asyncio.sleep(0.2)
    await socket.close()
    return socket


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    response.headers[VERSION_HEADER] = VERSION
    for name, value in () if isinstance(response, web.WebSocketResponse) else _HEADERS.items():
        response.headers.setdefault(name, value)
