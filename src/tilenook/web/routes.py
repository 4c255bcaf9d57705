"""Every address, and who may use it. Without the token or a code, each answers 403."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler as RawHandler
from msgspec import json

from tilenook import catalog
from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.record import write_record
from tilenook.core.text import is_number
from tilenook.net.referee import shared_record
from tilenook.store.dates import PLAYERS_ZONE
from tilenook.web import client_files, daily, new_games, owner_data, progress_data
from tilenook.web.access import forbidden, shows_key
from tilenook.web.analysis_socket import serve_analysis
from tilenook.web.open_games import DELETED
from tilenook.web.play_socket import PlayPages
from tilenook.web.practice_socket import PracticePages
from tilenook.web.reviews import NotOver, Reviews
from tilenook.web.site import Handler, Site, Visitor, download, read_body
from tilenook.web.terminal_socket import Terminals

_MAX_BODY_BYTES = 64_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_GAME, _CODE, _AT = r"/game/{id:-?\d{1,9}}", "/{code:[a-z0-9]{12}}", r"{at:\d{1,9}}"
_SEAT = "/seat/{seat_name:[0-9a-f]{16}}"
_MAX_ZONE_MINUTES = 23 * 60
_FILES = "/files/{version}/{name:.+}"


def make_app(site: Site, pages: PlayPages) -> web.Application:
    reviews, terminals = Reviews(site), Terminals(site)
    practice = PracticePages(reviews)

    @web.middleware
    async def admit(request: web.Request, handler: RawHandler) -> web.StreamResponse:
        site.heard_from.add(request.protocol)
        # A web page always names its origin. A terminal does not, and may call by any name.
        is_socket = request.headers.get("Upgrade", "").lower() == "websocket"
        if request.path == "/" and "Origin" not in request.headers and is_socket:
            return await terminals.serve(request)
        site.access.check_site(request)
        if request.match_info.http_exception and not site.access.is_owner(request):
            raise forbidden()
        return await handler(request)

    async def delete(visitor: Visitor, request: web.Request) -> object:
        site.store.games.delete(visitor.game_id)
        for seated in pages, terminals:
            seated.close_all(visitor.game_id, DELETED)
        site.games.forget(visitor.game_id)
        return None

    async def choose_network(visitor: Visitor, request: web.Request) -> object:
        await site.use_network(await read_body(request, bool))
        pages.refresh()
        return None

    at_a_game: dict[str, Handler] = {
        "GET ": client_files.page,
        "GET /{page:review|retry}": client_files.page,
        "GET /api/play": pages.serve,
        "GET /api/card": progress_data.EndCards(reviews).card,
        "GET /api/retry": practice.serve,
        "GET /api/review": reviews.summary,
        "GET /api/review.html": reviews.page,
        f"GET /api/position/{_AT}": reviews.position,
        f"POST /api/ask/{_AT}": reviews.ask,
    }
    guests: dict[str, Handler] = {
        f"GET {_FILES}": client_files.file,
        "GET /api/seat": _describe_seat,
        "GET /api/export": _export_for_guest,
    }
    owners_at_a_game: dict[str, Handler] = {
        "GET /api/export": owner_data.export,
        "POST /api/rematch": new_games.begin_rematch,
        "GET /analysis": client_files.page,
        "GET /api/analysis": partial(serve_analysis, reviews),
        "POST /api/delete": delete,
        "POST /api/claim": owner_data.claim,
        "POST /api/word-list": reviews.choose_list,
        "POST /api/help": reviews.accept_help,
        f"POST /api/play-on/{_AT}": partial(new_games.play_on_from, reviews),
    }
    owners: dict[str, Handler] = {
        "GET /": client_files.page,
        "GET /{page:games|scores|settings|practice|practice/round|new/[^/]+}": client_files.page,
        f"GET {_FILES}": client_files.file,
        r"GET /daily{rest:(/[\w-]+)?(/\w+)?}": client_files.page,
        "GET /api/puzzles": daily.describe_day,
        "GET /api/puzzle": daily.serve_puzzle,
        "GET /api/home": owner_data.home,
        "GET /api/games": owner_data.saved_games,
        "GET /progress": client_files.page,
        "GET /api/progress": progress_data.progress,
        "GET /api/scores": owner_data.scores,
        "GET /api/export": owner_data.export,
        "GET /api/practice": owner_data.practice,
        "GET /api/round": practice.serve,
        "GET /analysis/{game}": client_files.page,
        "GET /api/analysis/{game}": partial(serve_analysis, reviews),
        "GET /api/settings": owner_data.settings,
        "POST /api/settings": owner_data.settings,
        "POST /api/import": owner_data.import_file,
        "POST /api/upload": new_games.upload,
        r"POST /api/scores/{score:\d{1,18}}/remove": owner_data.remove_score,
        "POST /api/network": choose_network,
        "POST /api/form/{game}": new_games.form,
        "POST /api/begin/{game}": new_games.begin,
        "POST /api/daily/{game}": new_games.begin_daily,
    }
    app = web.Application(middlewares=[admit], client_max_size=_MAX_BODY_BYTES)
    for prefix, routes in (
        ("", owners),
        (_GAME, at_a_game | owners_at_a_game),
        (_CODE, at_a_game | guests),
        (_SEAT, at_a_game | guests),
    ):
        for route, handler in routes.items():
            method, path = route.split(" ")
            app.router.add_route(method, prefix + path, partial(_answer, site, handler))
    app.on_response_prepare.append(_add_headers)
    return app


async def _answer(site: Site, handler: Handler, request: web.Request) -> web.StreamResponse:
    place, holds_no_data = request.match_info, handler in (client_files.page, client_files.file)
    visitor = Visitor(
        site, int(place.get("id", 0)), None, place.get("code") or place.get("seat_name", "")
    )
    try:
        if not visitor.is_owner:
            visitor = await _seated(visitor, request, needs_key=not holds_no_data)
        elif not (
            site.access.is_owner(request) or (holds_no_data and site.access.may_load_pages(request))
        ):
            raise forbidden()
        PLAYERS_ZONE.set(_zone_of(request))
        result, status = await handler(visitor, request), 200
    except TilenookError as error:
        result, status = {"error": visitor.tell(error)}, 400
    if isinstance(result, web.StreamResponse):
        return result
    return web.Response(body=json.encode(result), status=status, content_type="application/json")


async def _seated(guest: Visitor, request: web.Request, *, needs_key: bool) -> Visitor:
    """The guest has come with a code, or with a seat's name in its place."""
    access, games, by_name = guest.site.access, guest.site.games, "code" not in request.match_info
    code = games.find_code(guest.code, access.seat_name if by_name else str)
    if by_name and code and needs_key and not shows_key(request, code):
        access.doubted_seats.add(guest.code)
        code = ""
    if not (by_name and code) or guest.code in access.doubted_seats:
        if access.browsers.are_too_many:
            raise web.HTTPTooManyRequests(
                text="The server is busy. This page will try again.", headers={"Refresh": "2"}
            )
        with access.browsers:
            await access.take_guess(bool(code))
    if (seat := games.find_seat(code)) is None:
        raise forbidden("This link is wrong, or its game has been deleted.")
    return guest._replace(game_id=seat.game_id, seat=seat.number, code=code)


def _zone_of(request: web.Request) -> tzinfo | None:
    """A page tells how many minutes its clock is ahead of UTC."""
    minutes = request.query.get("zone", "")
    is_told = is_number(minutes) and abs(int(minutes)) <= _MAX_ZONE_MINUTES
    return timezone(timedelta(minutes=int(minutes))) if is_told else None


async def _describe_seat(visitor: Visitor, request: web.Request) -> object:
    if (referee := visitor.site.games.referee(visitor.game_id)) is None:
        raise IllegalMove(DELETED)
    match = referee.saved.match
    spec, seat = catalog.spec(match.rules.name), referee.host_seat
    host = "" if seat is None else match.header.players[seat].name
    return {
        "game": spec.name,
        "title": spec.title,
        "guide": spec.guide(match.rules),
        "host": None if re.fullmatch(r"(Player \d)?", host) else host,
        "joined": visitor.seat in referee.hosting.joined,
    }


async def _export_for_guest(visitor: Visitor, request: web.Request) -> object:
    if not (match := visitor.site.games.match(visitor.game_id)).finished:
        raise NotOver
    return download(write_record(shared_record(match)), visitor.file_name(match.header, ".json"))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    for name, value in () if isinstance(response, web.WebSocketResponse) else _HEADERS.items():
        response.headers.setdefault(name, value)
