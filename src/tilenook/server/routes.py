"""Every address, and who may use it. Without a key, each answers 403."""

import dataclasses
import re
from urllib.parse import urlencode

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.net.client import OTHER_VERSION
from tilenook.net.protocol import TERMINAL_PATH, VERSION, VERSION_HEADER
from tilenook.screens.addresses import find_screen
from tilenook.screens.visitor import Guest, Visitor
from tilenook.server import browser_files, files
from tilenook.server.access import forbidden, keys_in, shows_key
from tilenook.server.locale import use_locale
from tilenook.server.pages import Pages
from tilenook.server.site import Site
from tilenook.store.database import StoreFailed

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


def make_app(site: Site, pages: Pages) -> web.Application:
    async def answer(request: web.Request) -> web.StreamResponse:
        site.heard_from.add(request.protocol)
        use_locale(request)
        try:
            return await _answer(site, pages, request)
        except StoreFailed:  # A refusal would make a page forget its key.
            text = _("The server cannot use its saved games just now. Try again soon.")
            raise web.HTTPServiceUnavailable(text=text) from None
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
    if request.headers.get(VERSION_HEADER, VERSION) != VERSION:
        raise forbidden(_(OTHER_VERSION))
    if not (is_terminal and VERSION_HEADER in request.headers):
        site.access.check_site(request)
    root = _GUESTS_ROOT.match(request.path)
    rest = request.path[root.end() if root else 0 :]
    script, download = _SCRIPT.fullmatch(rest), _DOWNLOAD.fullmatch(rest)
    holds_data = is_socket or bool(download) or request.method not in ("GET", "HEAD")
    visitor = await _identify(site, request, root, holds_data)
    guest, address = visitor.guest, _address_of(request)
    use_locale(request, visitor)
    try:
        if request.method == "POST" and rest == "/api/upload" and visitor.uploads:
            return await files.upload(visitor.uploads, request)
        if request.method not in ("GET", "HEAD"):
            raise forbidden()
        if script:
            return browser_files.file(script["name"], script["version"])
        if rest == "/worker.js":  # A service worker serves only the paths below its own.
            return browser_files.file("browser/worker.js", "")
        if download:
            make = files.export if download["kind"] == "export" else files.review_page
            return await make(
                visitor, request, guest.game_id if guest else int(download["id"] or 0)
            )
    except TilenookError as error:
        raise web.HTTPBadRequest(text=visitor.explain(error)) from None
    is_known = find_screen(visitor, address) is not None
    if not is_known and guest:
        raise forbidden()
    if rest.startswith("/members") and not visitor.is_trusted:
        raise forbidden(_("Only the person who runs this server can open that page."))
    if is_socket:
        return await pages.serve(visitor, request, address)
    return browser_files.page(site, visitor, request, 200 if is_known else 404)


async def _identify(
    site: Site, request: web.Request, root: re.Match[str] | None, holds_data: bool
) -> Visitor:
    """Who is asking. The bare page and its scripts need less than the key."""
    access, by_name = site.access, bool(root and root["name"])
    if not root and request.path != TERMINAL_PATH:
        if signed_in := access.sign_in_of(request):
            (person, device), key = signed_in
            return dataclasses.replace(site.visitor(person), key=key, device=device)
        if keys_in(request):
            refusal = forbidden(_("This link or sign-in no longer works. Ask for a new link."))
            refusal.headers["Tilenook-Signed-Out"] = "yes"  # The page then forgets its key.
            raise refusal
        if not holds_data and (last := access.last_person(request)):
            return site.visitor(last)
        raise forbidden()
    given = root[root.lastgroup or 0] if root else request.headers.get("Authorization", "")
    found = site.find_seat(given.removeprefix("Bearer "), access.seat_name if by_name else str)
    if by_name and found and holds_data and not shows_key(request, found[0]):
        access.doubted_seats.add(given)
        found = None
    if not (by_name and found) or given in access.doubted_seats:
        await access.take_guess(bool(found))
    if found is None:
        raise forbidden(_("This link is wrong, or its game has been deleted. Ask for a new link."))
    code, game_id, seat = found
    guest = Guest(game_id, seat, root[0] if root else TERMINAL_PATH)
    host = site.visitor(site.games.host_of(game_id) or site.store.person)
    return dataclasses.replace(host, guest=guest, key=code, uploads=None)


def _address_of(request: web.Request) -> str:
    """The screen's address, without what the socket itself is told."""
    query = [
        (k, v)
        for k, v in request.query.items()
        if k not in ("token", "zone", "page", "as", "hidden")
    ]
    return f"{request.rel_url.raw_path}?{urlencode(query)}".removesuffix("?")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    response.headers[VERSION_HEADER] = VERSION
    for name, value in () if isinstance(response, web.WebSocketResponse) else _HEADERS.items():
        response.headers.setdefault(name, value)
