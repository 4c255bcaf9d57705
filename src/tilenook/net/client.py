"""A terminal's socket, in a thread of its own. It calls again whenever it drops."""

import asyncio
import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from typing import NamedTuple, TypeAlias

from aiohttp import (
    ClientError,
    ClientSession,
    ClientTimeout,
    ClientWebSocketResponse,
    TraceConfig,
    TraceRequestEndParams,
    WSMsgType,
    WSServerHandshakeError,
)

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, language
from tilenook.core.text import printable, sentences
from tilenook.net import protocol
from tilenook.net.invitation import Invitation
from tilenook.net.protocol import VERSION, VERSION_HEADER, Gone, Request, ToTerminal
from tilenook.store.people import MAX_NAME_LENGTH

OTHER_VERSION = N_(
    "The host has another version of tilenook. Open the link in a browser, or upgrade."
)
SECONDS_BETWEEN_PINGS = 10
_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_TRIES = 15, 0.5
_MAX_WAITING = 32


class Disconnected(NamedTuple):
    """The host cannot be reached for now."""

    reason: str


Incoming: TypeAlias = ToTerminal | Disconnected


class _OtherVersion(Exception):
    pass


class Client:
    """Its thread only fills the inbox. The rest may be called from any thread."""

    def __init__(
        self, invitation: Invitation, name: str, path: str = protocol.TERMINAL_PATH
    ) -> None:
        self.invitation, self.name, self._path = invitation, printable(name)[:MAX_NAME_LENGTH], path
        self.wake: Callable[[], None] = lambda: None
        # A snapshot replaces those before it, so in a flood the oldest can go.
        self._inbox, self._arrived = deque[Incoming](maxlen=_MAX_WAITING), threading.Condition()
        self._socket: ClientWebSocketResponse | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_connecting())
        self._thread = threading.Thread(target=copy_context().run, args=[self._run], daemon=True)
        self._thread.start()

    def take(self, seconds: float = 0) -> Incoming | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._inbox, seconds)
            return self._inbox.popleft() if self._inbox else None

    def first_message(self) -> Incoming:
        """Wait for the first try to succeed or fail."""
        while not (message := self.take(seconds=1)):
            if self._task.done():
                return Disconnected(_("the connection was closed"))
        return message

    def send(self, request: Request) -> None:
        async def deliver() -> None:
            with suppress(ConnectionError):
                if self._socket:
                    await self._socket.send_str(protocol.write(request))

        if not self._task.done():
            with suppress(RuntimeError):  # It has just stopped.
                asyncio.run_coroutine_threadsafe(deliver(), self._loop)

    def close(self) -> None:
        # Twice round the loop, so that what was just sent gets out.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._loop.call_soon(self._task.cancel))
        self._thread.join(2)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    def _put(self, message: Incoming) -> None:
        with self._arrived:
            self._inbox.append(message)
            self._arrived.notify()
        self.wake()

    async def _keep_connecting(self) -> None:
        async def refuse(*redirect: object) -> None:
            raise ClientError("A redirect could take the code elsewhere.")

        async def check_version(
            session: object, context: object, end: TraceRequestEndParams
        ) -> None:
            if (
                end.response.status in (101, 403)
                and end.response.headers.get(VERSION_HEADER) != VERSION
            ):
                raise _OtherVersion

        (tracing := TraceConfig()).on_request_redirect.append(refuse)
        tracing.on_request_end.append(check_version)
        timeout = ClientTimeout(_SECONDS_TO_CONNECT)
        async with ClientSession(timeout=timeout, trace_configs=[tracing]) as session:
            while not isinstance(ending := await self._call(session), Gone):
                self._put(ending)
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        self._put(ending)

    async def _call(self, session: ClientSession) -> Gone | Disconnected:
        number = None
        try:
            async with session.ws_connect(
                self.invitation.origin + self._path,
                params={"name": self.name},
                headers={
                    "Authorization": f"Bearer {self.invitation.code}",
                    VERSION_HEADER: VERSION,
                    "Accept-Language": language(),
                },
                heartbeat=SECONDS_BETWEEN_PINGS,
                max_msg_size=protocol.MAX_REPLY_BYTES,
            ) as self._socket:
                while (message := await self._socket.receive()).type is WSMsgType.TEXT:
                    if isinstance(told := protocol.read(message.data, ToTerminal), Gone):
                        return told
                    self._put(told)
        except _OtherVersion:
            return Gone(_(OTHER_VERSION))
        except BadInput as error:
            return unusable(error)
        except WSServerHandshakeError as error:
            if error.status == 403:
                return Gone(_("That code is wrong. Check the end of the invitation."))
        except (OSError, ValueError, ClientError) as error:
            number = getattr(error, "errno", None)
        self._socket = None
        return Disconnected(
            os.strerror(number) if number and number > 1 else _("no game answers there")
        )


def unusable(error: BadInput) -> Gone:
    return Gone(sentences(_("The host sent something that cannot be used."), printable(str(error))))
