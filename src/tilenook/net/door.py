"""The host's WebSocket server: who gets a seat, and the carrying of their messages."""

import asyncio
import socket
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tilenook.core.errors import BadInput
from tilenook.net import messages
from tilenook.net.messages import Dismissal, Hello, Refusal
from tilenook.net.referee import Referee

MOST_STRANGERS = 16
SECONDS_FOR_HELLO = 5
SECONDS_A_WRONG_CODE = 0.5
_SECONDS_TO_CLOSE = 1


class Door:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._guests: dict[int, ServerConnection] = {}
        self._strangers = 0
        self._one_guess_at_a_time = asyncio.Lock()

    async def serve(self, listener: socket.socket, closing: asyncio.Event) -> None:
        server = await serve(
            self._visit,
            sock=listener,
            origins=[None],  # A web page always names its origin, and has no business here.
            server_header=None,
            max_size=messages.LONGEST_REQUEST,
            **messages.SOCKET_OPTIONS,
        )
        await closing.wait()
        server.close()
        # Guests get their last messages, but a stranger cannot keep the host from leaving.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _SECONDS_TO_CLOSE)

    async def _visit(self, connection: ServerConnection) -> None:
        if self._strangers >= MOST_STRANGERS:
            await connection.close(CloseCode.TRY_AGAIN_LATER)
            return
        with suppress(ConnectionClosed, TimeoutError):
            try:
                seat, hello = await self._identify(connection)
            except BadInput as error:
                await connection.send(messages.write(Dismissal(str(error))))
            else:
                await self._attend(connection, seat, hello.name)

    async def _identify(self, connection: ServerConnection) -> tuple[int, Hello]:
        self._strangers += 1
        try:
            async with asyncio.timeout(SECONDS_FOR_HELLO):
                hello = messages.read_hello(await connection.recv())
            # The right code queues too. If it did not, a guesser would not need to wait.
            async with self._one_guess_at_a_time:
                if (seat := self._referee.seat_for(hello.code)) is None:
                    await asyncio.sleep(SECONDS_A_WRONG_CODE)
                    raise BadInput("That code is wrong. Check the end of the invitation.")
        finally:
            self._strangers -= 1
        if hello.version != messages.VERSION:
            raise BadInput("The host has another version of tilenook. You both need the same one.")
        return seat, hello

    async def _attend(self, connection: ServerConnection, seat: int, name: str) -> None:
        """The newest connection has the seat, since an old one may be dead without knowing it."""
        ousted, self._guests[seat] = self._guests.get(seat), connection
        try:
            self._referee.arrive(seat, name, lambda at: broadcast([connection], messages.write(at)))
            if ousted:
                reason = "Another terminal has taken this seat, with the same invitation."
                broadcast([ousted], messages.write(Dismissal(reason)))
                ousted.transport.close()
            async for data in connection:
                if self._guests.get(seat) is not connection:
                    break
                if refusal := self._answer(seat, data):
                    await connection.send(messages.write(refusal))
        finally:
            if self._guests.get(seat) is connection:
                del self._guests[seat]
                self._referee.depart(seat)

    def _answer(self, seat: int, data: str | bytes) -> Refusal | None:
        try:
            request = messages.read_request(data)
        except BadInput as error:
            return Refusal(str(error))
        return self._referee.handle(seat, request)
