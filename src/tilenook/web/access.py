"""Who may ask the server anything: the owner by a token, and a guest by an invitation's code."""

import asyncio
import hmac
import ipaddress
import secrets
from contextlib import suppress

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.net.invitation import machine_name, read_url
from tilenook.store import Store

MAX_UNIDENTIFIED = 16
SECONDS_A_WRONG_CODE = 0.5
OWNER = "web"
"""The name of the preferences that hold the owner's token and port."""
_COOKIE_SECONDS = 365 * 24 * 3600
_FORBIDDEN = "Open the whole address or link that tilenook gave you."


def owner_token(store: Store, *, renew: bool = False) -> str:
    kept = store.preferences.get(OWNER)
    if renew or len(kept.get("token", "")) < 32:
        kept["token"] = secrets.token_hex(16)
        store.preferences.set(OWNER, kept)
        if renew and store.preferences.get(OWNER) != kept:
            raise TilenookError("The new token could not be saved, so the old one still works.")
    return kept["token"]


def forbidden(text: str = _FORBIDDEN) -> web.HTTPForbidden:
    return web.HTTPForbidden(text=text)


class Unidentified:
    """Counts those who have yet to give a right code."""

    def __init__(self) -> None:
        self._count = 0

    @property
    def are_too_many(self) -> bool:
        return self._count >= MAX_UNIDENTIFIED

    def __enter__(self) -> None:
        self._count += 1

    def __exit__(self, *failure: object) -> None:
        self._count -= 1


class Access:
    def __init__(self, store: Store, port: int, url: str, *, has_owner: bool) -> None:
        self._store, self._cookie = store, f"tilenook-{port}"
        self._public = read_url(url) if url else None
        self.token = owner_token(store) if has_owner else ""
        self._secret = (self.token or secrets.token_hex(32)).encode()
        self.terminals, self.browsers = Unidentified(), Unidentified()
        self._one_guess_at_a_time = asyncio.Lock()

    def check_site(self, request: web.Request) -> None:
        host = request.headers.get("Host", "")
        if not self._is_own_name(host):
            raise forbidden("This server does not go by that name. Start it with --url.")
        origins = f"http://{host}", self._public.origin if self._public else ""
        if request.headers.get("Origin", origins[0]) not in filter(None, origins):
            raise forbidden("Other sites may not use this server.")

    def is_owner(self, request: web.Request) -> bool:
        """The token is read afresh, so that renewing it shuts the old one out at once."""
        if not self.token:
            return False
        self.token = self._store.preferences.get(OWNER).get("token", self.token)
        given = request.query.get("token"), request.cookies.get(self._cookie)
        return any(_same(each, self.token) for each in given if each)

    def has_shown(self, request: web.Request, code: str) -> bool:
        """Whether this browser has given the code before, and so need not queue behind guesses."""
        return _same(request.cookies.get(f"{self._cookie}-seat", ""), self._proof(code))

    def remember(self, request: web.Request, response: web.StreamResponse, code: str = "") -> None:
        """Set the owner's cookie or, with a code, a guest's."""
        name, value = (
            (f"{self._cookie}-seat", self._proof(code)) if code else (self._cookie, self.token)
        )
        is_secure = request.headers.get("X-Forwarded-Proto") == "https"
        response.set_cookie(
            name,
            value,
            path=f"/{code}",
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=is_secure,
        )

    async def take_guess(self, is_right: bool) -> None:
        """The right code queues too. If it did not, a guesser would not need to wait."""
        async with self._one_guess_at_a_time:
            if not is_right:
                await asyncio.sleep(SECONDS_A_WRONG_CODE)

    def _proof(self, code: str) -> str:
        return hmac.new(self._secret, code.encode(), "sha256").hexdigest()

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its name at this machine, but it cannot be an address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ipaddress.ip_address(name) is not None
        return name.lower() in ("localhost", machine_name(), self._public and self._public.host)


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
