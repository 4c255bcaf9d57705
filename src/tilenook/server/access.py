"""Who may ask the server anything: the owner, a member or a guest, each by a key."""

import asyncio
import hmac
import ipaddress
import re
import secrets
from contextlib import suppress

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.net.invitation import machine_name, read_url
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.devices import SignIn, sign_out_all
from tilenook.store.preferences import SERVER
from tilenook.store.schema import OWNER

MAX_UNIDENTIFIED = 16
SECONDS_A_WRONG_CODE = 0.5
SOCKET_PROTOCOL = "tilenook"
"""A page's socket offers this and then its key, as a browser lets it send no other header."""
_COOKIE_SECONDS = 365 * 24 * 3600
_SYSTEMS = "iPhone", "iPad", "Android", "Windows", "CrOS", "Mac", "Linux"
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
"""With the systems, in the order to try them: a browser's User-Agent names others too."""


def kept_secret(store: Store, name: str) -> str:
    """One of the server's secrets. If it cannot be saved, it lasts only as long as the server."""
    if len(secret := store.preferences.get(SERVER).get(name, "")) < 32:
        secret = secrets.token_hex(16)
        with suppress(StoreFailed):
            store.preferences.update(SERVER, {name: secret})
    return secret


def renew_token(store: Store) -> str:
    try:
        with store.database.writing() as db:
            store.preferences.update(SERVER, {"token": (token := secrets.token_hex(16))})
            sign_out_all(db, OWNER)
    except StoreFailed as error:
        told = _("The old token still works, as no new one was saved.")
        raise TilenookError(sentences(told, str(error))) from None
    return token


def forbidden(text: str = "") -> web.HTTPForbidden:
    return web.HTTPForbidden(
        text=text or _("Open the whole address or link that tilenook gave you.")
    )


class Access:
    """A key is the owner's token, a member's device's or a guest's code. A secret is in an address
    only at the first visit.

    The page then keeps it where only this origin can read it, and sends it in a header. Cookies
    go to every port of a host, and addresses into a proxy's log, so those open only an empty page.
    """

    def __init__(self, store: Store, port: int, url: str, *, is_temporary: bool) -> None:
        """A temporary server's token is known only to the terminal that started it."""
        self._store, self._cookie = store, f"tilenook-{port}"
        self._members_cookie = f"{self._cookie}-browser"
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

    def sign_in_of(self, request: web.Request) -> tuple[SignIn, str] | None:
        """Whose key the request shows, and the key. Each is read afresh, as it may be revoked."""
        if not self._is_temporary:
            self.token = self._store.preferences.get(SERVER).get("token", self.token)
        if not shows_key(request, self.token):
            for key in () if self._is_temporary else keys_in(request):
                if member := self._store.devices.sign_in_of(key):
                    return member, key
            # Version 1.1 put the token itself in the cookie, and its bookmarks have nothing else.
            if not is_same_secret(request.cookies.get(self._cookie, ""), self.token):
                return None
        return SignIn(self._store.person), self.token

    def last_person(self, request: web.Request) -> int | None:
        """Someone who is signed in at this browser, which may so load the page and its scripts."""
        if is_same_secret(request.cookies.get(self._cookie, ""), _signed(self.token, "pages")):
            return self._store.person
        cookie = not self._is_temporary and request.cookies.get(self._members_cookie)
        return self._store.devices.last_in_browser(cookie) if cookie else None

    def admit(
        self, request: web.Request, response: web.StreamResponse, person: int, key: str
    ) -> str:
        """Let a browser load pages. Returns what its page is to keep, in place of the key shown."""
        name, cookie = self._cookie, _signed(self.token, "pages")
        if person != self._store.person:
            name = self._members_cookie
            cookie = request.cookies.get(name, "")
            cookie = cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)
            if key and "token" in request.query:
                key = self._store.devices.add(person, key, cookie, _kind_of_device(request))
        is_secure = request.headers.get("X-Forwarded-Proto") == "https"
        response.set_cookie(
            name, cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=is_secure
        )
        return key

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

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its name at this machine, but it cannot be an address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ipaddress.ip_address(name) is not None
        return name.lower() in ("localhost", machine_name(), self._public and self._public.host)


def keys_in(request: web.Request) -> list[str]:
    given = (
        # The page that refuses a browser lets a whole link be pasted.
        request.query.get("token", "").rpartition("token=")[2],
        request.headers.get("Authorization", "").removeprefix("Bearer"),
        request.headers.get("Sec-WebSocket-Protocol", "").partition(",")[2],
    )
    return [key for key in map(str.strip, given) if key]


def shows_key(request: web.Request, key: str) -> bool:
    return any(is_same_secret(each, key) for each in keys_in(request))


def _kind_of_device(request: web.Request) -> str:
    agent = request.headers.get("User-Agent", "")
    browsers = [name for mark, name in _BROWSERS.items() if mark in agent]
    systems = [name.replace("CrOS", "Chromebook") for name in _SYSTEMS if name in agent]
    return ", ".join(systems[:1] + browsers[:1])


def _signed(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def is_same_secret(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
