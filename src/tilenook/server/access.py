"""Who may ask the server anything: the owner by a token, and a guest by an invitation's code."""

import asyncio
import hmac
import ipaddress
import secrets
from contextlib import suppress

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.net.invitation import machine_name, read_url
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SERVER

MAX_UNIDENTIFIED = 16
SECONDS_A_WRONG_CODE = 0.5
SOCKET_PROTOCOL = "tilenook"
"""A page's socket offers this and then its key, as a browser lets it send no other header."""
_COOKIE_SECONDS = 365 * 24 * 3600


def kept_secret(store: Store, name: str) -> str:
    """One of the server's secrets. If it cannot be saved, it lasts only as long as the server."""
    if len(secret := store.preferences.get(SERVER).get(name, "")) < 32:
        secret = secrets.token_hex(16)
        with suppress(StoreFailed):
            store.preferences.update(SERVER, {name: secret})
    return secret


def renew_token(store: Store) -> str:
    try:
        store.preferences.update(SERVER, {"token": (token := secrets.token_hex(16))})
    except StoreFailed as error:
        told = _("The old token still works, as no new one was saved.")
        raise TilenookError(sentences(told, str(error))) from None
    return token


def forbidden(text: str = "") -> web.HTTPForbidden:
    return web.HTTPForbidden(
        text=text or _("Open the whole address or link that tilenook gave you.")
    )


class Access:
    """A key is the owner's token or a guest's code. It is in an address only at the first visit.

    The page then keeps it where only this origin can read it, and sends it in a header. Cookies
    go to every port of a host, and addresses into a proxy's log, so those open only an empty page.
    """

    def __init__(self, store: Store, port: int, url: str, *, is_temporary: bool) -> None:
        """A temporary server's token is known only to the terminal that started it."""
        self._store, self._cookie = store, f"tilenook-{port}"
        self._public = read_url(url) if url else None
        self._is_temporary = is_temporary
        self.token = secrets.token_hex(16) if is_temporary else kept_secret(store, "token")
        self._seat_secret = kept_secret(store, "seat secret")
        self._guesses_waiting = 0
        self.doubted_seats = set[str]()
        """The seats' names that have come with a wrong key. Requests for them queue as guesses."""
        self._one_guess_at_a_time = asyncio.Lock()

    def check_site(self, request: web.Request) -> None:
        host = request.headers.get("Host", "")
        if not self._is_own_name(host):
            raise forbidden(_("This server does not go by that name. Start it with --url."))
        origins = f"http://{host}", self._public.origin if self._public else ""
        if request.headers.get("Origin", origins[0]) not in filter(None, origins):
            raise forbidden(_("Other sites may not use this server."))

    def is_owner(self, request: web.Request) -> bool:
        """The token is read afresh, so that renewing it shuts the old one out at once."""
        if not self._is_temporary:
            self.token = self._store.preferences.get(SERVER).get("token", self.token)
        # Version 1.1 put the token itself in the cookie, and its bookmarks have nothing else.
        return shows_key(request, self.token) or _same(self._cookie_in(request), self.token)

    def may_load_pages(self, request: web.Request) -> bool:
        """Whether this browser has been the owner's, and so may load the page and its scripts."""
        return _same(self._cookie_in(request), _signed(self.token, "pages"))

    def let_load_pages(self, request: web.Request, response: web.StreamResponse) -> None:
        response.set_cookie(
            self._cookie,
            _signed(self.token, "pages"),
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=request.headers.get("X-Forwarded-Proto") == "https",
        )

    def seat_name(self, code: str) -> str:
        """What stands for a code in addresses. Who has it need not queue behind guesses."""
        return _signed(self._seat_secret, code)[:16]

    async def take_guess(self, is_right: bool) -> None:
        """The right code queues too. If it did not, a guesser would not need to wait."""
        if self._guesses_waiting >= MAX_UNIDENTIFIED:
            text = _("The server is busy. This page will try again.")
            raise web.HTTPTooManyRequests(text=text, headers={"Refresh": "2"})
        self._guesses_waiting += 1
        try:
            async with self._one_guess_at_a_time:
                await asyncio.sleep(0 if is_right else SECONDS_A_WRONG_CODE)
        finally:
            self._guesses_waiting -= 1

    def _cookie_in(self, request: web.Request) -> str:
        return request.cookies.get(self._cookie, "")

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its name at this machine, but it cannot be an address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ipaddress.ip_address(name) is not None
        return name.lower() in ("localhost", machine_name(), self._public and self._public.host)


def shows_key(request: web.Request, key: str) -> bool:
    given = (
        request.query.get("token", ""),
        request.headers.get("Authorization", "").removeprefix("Bearer "),
        request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip(),
    )
    return any(_same(each, key) for each in given)


def _signed(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
