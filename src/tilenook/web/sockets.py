"""A page's WebSocket: commands come in, each gets a reply, and news goes out in order."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Meta, Struct, json

from tilenook.core.errors import TilenookError
from tilenook.net.protocol import MAX_REQUEST_BYTES
from tilenook.web.access import SOCKET_PROTOCOL
from tilenook.web.site import Site, Visitor

MAX_SOCKETS = 500
GONE = 4000
"""The code that closes a socket for good, so that its page does not call again."""
_MAX_WAITING = 200
_SECONDS_BETWEEN_PINGS = 10


class Command(Struct, frozen=True):
    id: int
    do: str
    text: Annotated[str, Meta(max_length=10_000)] = ""
    value: Any = None


@asynccontextmanager
async def open_socket(site: Site, request: web.Request) -> AsyncIterator[web.WebSocketResponse]:
    if len(site.sockets) >= MAX_SOCKETS:
        raise web.HTTPServiceUnavailable(text="Too many pages are open.")
    socket = web.WebSocketResponse(
        heartbeat=_SECONDS_BETWEEN_PINGS,
        max_msg_size=MAX_REQUEST_BYTES,
        compress=False,
        timeout=1,
        protocols=[SOCKET_PROTOCOL],
    )
    await socket.prepare(request)
    site.sockets[socket] = request
    try:
        yield socket
    finally:
        del site.sockets[socket]


class Outbox:
    """Sending never waits. One who stops reading is cut off, and catches up on calling again."""

    def __init__(self, site: Site, socket: web.WebSocketResponse) -> None:
        self._socket, self._queue = socket, asyncio.Queue[str | int]()
        site.in_background(self._deliver())

    def send(self, message: object) -> None:
        if self._queue.qsize() <= _MAX_WAITING:
            is_full = self._queue.qsize() == _MAX_WAITING
            self._queue.put_nowait(
                WSCloseCode.TRY_AGAIN_LATER if is_full else json.encode(message).decode()
            )

    def close(self, code: int = WSCloseCode.OK) -> None:
        self._queue.put_nowait(code)

    async def _deliver(self) -> None:
        with suppress(ConnectionError):
            while isinstance(message := await self._queue.get(), str):
                await self._socket.send_str(message)
            await self._socket.close(code=message)


@asynccontextmanager
async def open_page(
    visitor: Visitor, request: web.Request
) -> AsyncIterator[tuple[web.WebSocketResponse, Outbox]]:
    """A page's socket. A failure is told to the page, which then leaves for good."""
    async with open_socket(visitor.site, request) as socket:
        outbox = Outbox(visitor.site, socket)
        try:
            yield socket, outbox
        except TilenookError as error:
            outbox.send({"gone": visitor.tell(error)})
            await socket.receive()
        finally:
            outbox.close()


async def serve_commands(
    visitor: Visitor,
    socket: web.WebSocketResponse,
    outbox: Outbox,
    carry_out: Callable[[Command], Awaitable[object]],
) -> None:
    async for message in socket:
        number = None
        if not visitor.site.is_still_welcome(visitor.site.sockets[socket]):
            break
        try:
            command = json.decode(
                message.data if message.type == WSMsgType.TEXT else "", type=Command
            )
            number = command.id
            outbox.send(
                {
                    "reply": number,
                    "result": None if command.do == "ping" else await carry_out(command),
                }
            )
        except TilenookError as error:
            outbox.send({"reply": number, "error": visitor.tell(error)})
        except (ValueError, RecursionError):
            outbox.send({"reply": number, "error": "The request is malformed."})
        await asyncio.sleep(0)  # A flood from one page must not keep the others waiting.
