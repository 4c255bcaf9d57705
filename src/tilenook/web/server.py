"""The web server. textual-serve's own has no token, no checks and no limits, so this has them."""

import asyncio
import hmac
import ipaddress
import logging
import secrets
import signal
import socket
from contextlib import suppress
from html import escape
from importlib.resources import files
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from tilenook.net.invitation import authority, public_name
from tilenook.web.session import AppProcess

MAX_PAGES = 8
_MAX_MESSAGE_LENGTH = 64_000
_POLICY = (
    "default-src 'self'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Server:
    def __init__(self, listener: socket.socket) -> None:
        address, port = listener.getsockname()[:2]
        self._listener = listener
        self._name = public_name(address)
        self._token = secrets.token_hex(16)
        self._sessions: set[AppProcess] = set()
        self.address = f"http://{authority(self._name, port)}/?token={self._token}"

    def run(self) -> None:
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/", self._page)
        # The page's script adds a query of its own, so here the token is in the path.
        app.router.add_get("/socket/{token}", self._socket)
        app.router.add_static("/static", str(files("textual_serve") / "static"))
        app.on_shutdown.append(self._end_sessions)
        unheard = logging.Logger(__name__, logging.CRITICAL + 1)
        runner = web.AppRunner(app, access_log=None, logger=unheard, shutdown_timeout=1)
        await runner.setup()
        stop = asyncio.Event()
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        try:
            await web.SockSite(runner, self._listener).start()
            await stop.wait()
        finally:
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._is_own_name(host):
            raise web.HTTPForbidden(text="This server does not go by that name.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Other sites may not use this server.")
        return await handler(request)

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its name at this machine, but it cannot be an address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ipaddress.ip_address(name) is not None
        return name.lower() in ("localhost", self._name)

    def _check_token(self, token: str) -> None:
        if not hmac.compare_digest(token.encode(errors="replace"), self._token.encode()):
            raise web.HTTPForbidden(text="Open the whole address that tilenook web printed.")

    async def _page(self, request: web.Request) -> web.Response:
        self._check_token(request.query.get("token", ""))
        page = Template(files("tilenook.web").joinpath("page.html").read_text("utf-8"))
        socket_address = escape(f"ws://{request.host}/socket/{self._token}")
        nonce = secrets.token_hex(16)
        return web.Response(
            text=page.substitute(socket=socket_address, most_pages=MAX_PAGES, nonce=nonce),
            content_type="text/html",
            headers={
                "Content-Security-Policy": _POLICY.format(nonce=nonce),
                "Referrer-Policy": "no-referrer",
                "Cache-Control": "no-store",
            },
        )

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_token(request.match_info["token"])
        if len(self._sessions) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already.")
        browser = web.WebSocketResponse(heartbeat=15, max_msg_size=_MAX_MESSAGE_LENGTH)
        session = AppProcess(browser)
        self._sessions.add(session)
        try:
            await browser.prepare(request)
            await session.attend(request.query.get("width", ""), request.query.get("height", ""))
        finally:
            self._sessions.discard(session)
        return browser

    async def _end_sessions(self, app: web.Application) -> None:
        await asyncio.gather(*(session.end() for session in self._sessions))
