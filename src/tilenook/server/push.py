"""Web Push (RFC 8030, 8291 and 8292), to the browsers' own services and nowhere else."""

import base64
import hashlib
import re
import time
from contextlib import suppress
from functools import cached_property
from typing import Any

import aiohttp
from yarl import URL

from tilenook.core.errors import BadInput, MissingExtra
from tilenook.core.language import _
from tilenook.server.access import kept_secret
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.devices import Subscription

SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]*"
)
"""The endpoints of Chrome, Firefox, Safari and Edge."""
_SECONDS_TO_ANSWER, _SECONDS_TO_LIVE = 15, 3 * 24 * 3600
_GONE = 404, 410


class Push:
    def __init__(self, store: Store, url: str) -> None:
        # A service wants to be told who sends, and Apple's will not take "localhost".
        is_public = url.startswith("https://") and "." in url
        self._store = store
        self._sender = f"mailto:tilenook@{URL(url).host if is_public else 'example.org'}"

    def public_key(self) -> str:
        point = self._vapid.public_key.public_numbers()
        return _base64(b"\4" + point.x.to_bytes(32) + point.y.to_bytes(32))

    def check(self, subscription: Subscription) -> None:
        if not SERVICES.fullmatch(subscription.endpoint):
            raise BadInput(_("This browser uses a notice service that tilenook does not know."))
        try:
            _encrypted(subscription, b"test")
        except Exception:  # Three libraries may each refuse a key in their own way.
            raise BadInput(_("This browser's keys for notices cannot be used.")) from None

    async def send(self, person: int, subscription: Subscription, message: bytes) -> None:
        """A failure is not tried again, since a notice that comes late or twice is a nuisance."""
        with suppress(aiohttp.ClientError, TimeoutError, BadInput, MissingExtra):
            self.check(subscription)
            endpoint = URL(subscription.endpoint, encoded=True)
            headers = self._vapid.sign(
                {"sub": self._sender, "aud": f"{endpoint.origin()}", "exp": int(time.time()) + 3600}
            )
            headers |= {"Content-Encoding": "aes128gcm", "TTL": f"{_SECONDS_TO_LIVE}"}
            async with aiohttp.request(
                "POST",
                endpoint,
                data=_encrypted(subscription, message),
                headers=headers,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(_SECONDS_TO_ANSWER),
            ) as response:
                if response.status in _GONE:
                    with suppress(StoreFailed):
                        self._store.devices.unsubscribe(person, subscription.endpoint)

    @cached_property
    def _vapid(self) -> Any:
        """The key that the services know this server by."""
        try:
            from pywebpush import Vapid
        except ImportError:
            raise MissingExtra("Web Push", "push") from None
        secret = hashlib.sha256(kept_secret(self._store, "push secret").encode()).digest()
        return Vapid.from_raw(_base64(secret).encode())


def _encrypted(subscription: Subscription, message: bytes) -> bytes:
    from pywebpush import WebPusher

    keys = {"p256dh": subscription.public_key, "auth": subscription.secret}
    return bytes(
        WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(message)["body"]
    )


def _base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
