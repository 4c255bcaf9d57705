"""A push service on loopback that decrypts what it is sent, and a server that may send to it."""

import asyncio
import base64
import json
import os
import re
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.web.support import Server
from tilenook.net.invitation import LOOPBACK, listen
from tilenook.server.server import serving
from tilenook.server.site import Site
from tilenook.store import Store


def _encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class PushService(HTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.origin, self.status = f"http://{LOOPBACK}:{self.server_port}", 201
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.notices, self.senders = [], set()

    def subscription(self, name):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"public_key": _encoded(point), "secret": _encoded(self.secret)}
        return {"endpoint": f"{self.origin}/{name}", **keys}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        """As RFC 8292 and 8291 have it."""
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        signed, signature, sender = re.fullmatch(
            r"vapid t=(.+)\.(.+),\s*k=(.+)", self.headers["Authorization"]
        ).groups()
        r, s = (int.from_bytes(_decoded(signature)[at : at + 32]) for at in (0, 32))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(sender))
        key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        assert json.loads(_decoded(signed.split(".")[1]))["aud"] == service.origin
        assert self.headers["Content-Encoding"] == "aes128gcm" and int(self.headers["TTL"])
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
        service.senders.add(sender)
        service.notices.append((self.path[1:], json.loads(text)))
        self.send_response(service.status)
        self.send_header("Location", f"{service.origin}/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


class ServerInThread(Server):
    def __init__(self, site):
        self.port, self.token, self.origin = site.port, site.access.token, site.origin


@contextmanager
def in_a_thread():
    """A server that a test's patches reach."""
    ready = Future()

    async def serve():
        site = Site(Store(), listener := listen(LOOPBACK, 0), "", is_temporary=False)
        async with serving(site, listener):
            ready.set_result((site, asyncio.get_running_loop(), stop := asyncio.Event()))
            await stop.wait()

    (thread := threading.Thread(target=asyncio.run, args=[serve()], daemon=True)).start()
    site, loop, stop = ready.result(30)
    try:
        yield ServerInThread(site)
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


@contextmanager
def pushing():
    """A server for which the mock is the only push service, and the mock."""
    with (
        PushService() as service,
        patch("tilenook.server.push.SERVICES", re.compile(re.escape(service.origin) + r"/\w+")),
        patch("tilenook.server.notices.SECONDS_OF_GRACE", 0),
        patch("tilenook.server.server._SECONDS_A_ROUND", 0.02),
    ):
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            with in_a_thread() as server:
                yield server, service
        finally:
            service.shutdown()
