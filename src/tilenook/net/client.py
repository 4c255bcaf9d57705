"""A guest's connection, which is made again whenever it drops."""

import socket
import threading
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.net import protocol
from tilenook.net.invitation import Invitation, authority
from tilenook.net.protocol import Hello, Reply, Request, SeatRefused
from tilenook.net.remote import Inbox
from tilenook.session.plan import MAX_NAME_LENGTH

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_A_SEAT = 15
_SECONDS_BETWEEN_TRIES = 0.5


class Disconnected(NamedTuple):
    """The host cannot be reached for now."""

    reason: str


Incoming: TypeAlias = Reply | Disconnected


class Client:
    """A client's thread only fills the inbox. The connection itself may be used from any thread."""

    def __init__(self, invitation: Invitation, name: str) -> None:
        self.invitation = invitation
        self.inbox = Inbox[Incoming]()
        self.name = printable(name)[:MAX_NAME_LENGTH]
        self._hello = Hello(protocol.VERSION, invitation.code, self.name)
        self._connection: ClientConnection | None = None
        self._over = threading.Event()
        threading.Thread(target=self._keep_connecting, daemon=True).start()

    def first_message(self) -> Incoming:
        """Wait for the first try to succeed or fail."""
        while not (message := self.inbox.take(seconds=1)):
            if self._over.is_set():
                return Disconnected("the connection was closed")
        return message

    def send(self, request: Request) -> bool:
        if connection := self._connection:
            with suppress(ConnectionClosed):
                connection.send(protocol.write(request))
                return True
        return False

    def close(self) -> None:
        self._over.set()
        if connection := self._connection:
            connection.close()

    def _keep_connecting(self) -> None:
        while not self._over.is_set():
            try:
                message: Incoming = self._listen()
            except BadInput as error:
                message = unusable(error)
            except (OSError, ValueError, WebSocketException) as error:
                message = Disconnected(getattr(error, "strerror", "") or "no game answers there")
            self._connection = None
            if not self._over.is_set():
                self.inbox.put(message)
            if isinstance(message, SeatRefused):
                return
            self._over.wait(_SECONDS_BETWEEN_TRIES)

    def _listen(self) -> SeatRefused:
        host, port, _, is_secure = self.invitation
        options = {"proxy": None, "max_size": protocol.MAX_REPLY_BYTES, **protocol.SOCKET_OPTIONS}
        # With a socket of our own, no redirect can take the code elsewhere.
        plain = socket.create_connection((host, port), _SECONDS_TO_CONNECT)
        plain.settimeout(None)
        address = f"{'wss' if is_secure else 'ws'}://{authority(host, port)}"
        with plain, connect(address, sock=plain, **options) as connection:
            connection.send(protocol.write(self._hello))
            self._connection = connection
            reply = protocol.read_reply(connection.recv(_SECONDS_FOR_A_SEAT))
            while not isinstance(reply, SeatRefused):
                if self._over.is_set():
                    raise ConnectionAbortedError
                self.inbox.put(reply)
                reply = protocol.read_reply(connection.recv())
            return reply


def unusable(error: BadInput) -> SeatRefused:
    return SeatRefused(f"The host sent something that cannot be used. {printable(str(error))}")
