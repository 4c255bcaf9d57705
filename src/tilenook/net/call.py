"""A guest's connection, which is made again whenever it drops."""

import socket
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.net import messages
from tilenook.net.inbox import Cut, Inbox, News
from tilenook.net.invitation import Invitation
from tilenook.net.listening import authority
from tilenook.net.messages import Dismissal, Hello, Request
from tilenook.table.plan import LONGEST_NAME

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_A_SEAT = 15
_SECONDS_BETWEEN_TRIES = 0.5


class Call:
    def __init__(self, invitation: Invitation, name: str) -> None:
        self.invitation = invitation
        self.inbox = Inbox()
        self._hello = Hello(messages.VERSION, invitation.code, printable(name)[:LONGEST_NAME])
        self._connection: ClientConnection | None = None
        self._over = threading.Event()
        threading.Thread(target=self._keep_calling, daemon=True).start()

    def first_news(self) -> News:
        """Wait for the first try to succeed or fail."""
        while not (news := self.inbox.take(patience=1)):
            if self._over.is_set():
                return Cut("the call was ended")
        return news

    def send(self, request: Request) -> bool:
        if connection := self._connection:
            with suppress(ConnectionClosed):
                connection.send(messages.write(request))
                return True
        return False

    def close(self) -> None:
        self._over.set()
        if connection := self._connection:
            connection.close()

    def _keep_calling(self) -> None:
        while not self._over.is_set():
            try:
                news: News = self._listen()
            except BadInput as error:
                news = unusable(error)
            except (OSError, ValueError, WebSocketException) as error:
                news = Cut(getattr(error, "strerror", "") or "no game answers there")
            self._connection = None
            if not self._over.is_set():
                self.inbox.put(news)
            if isinstance(news, Dismissal):
                return
            self._over.wait(_SECONDS_BETWEEN_TRIES)

    def _listen(self) -> Dismissal:
        host, port, _ = self.invitation
        options = {"proxy": None, "max_size": messages.LONGEST_REPLY, **messages.SOCKET_OPTIONS}
        # With a socket of our own, no redirect can take the code elsewhere.
        plain = socket.create_connection((host, port), _SECONDS_TO_CONNECT)
        plain.settimeout(None)
        with plain, connect(f"ws://{authority(host, port)}", sock=plain, **options) as connection:
            connection.send(messages.write(self._hello))
            self._connection = connection
            reply = messages.read_reply(connection.recv(_SECONDS_FOR_A_SEAT))
            while not isinstance(reply, Dismissal):
                if self._over.is_set():
                    raise ConnectionAbortedError
                self.inbox.put(reply)
                reply = messages.read_reply(connection.recv())
            return reply


def unusable(error: BadInput) -> Dismissal:
    return Dismissal(f"The host sent something that cannot be used. {printable(str(error))}")
