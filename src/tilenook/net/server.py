"""The host's WebSocket server: who gets a seat, and the carrying of their messages."""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.net import protocol
from tilenook.net.protocol import Hello, Request, RequestRefused, SeatRefused
from tilenook.net.referee import Referee, ToHost
from tilenook.session.saving import SavedMatch
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint

MAX_UNIDENTIFIED = 16
SECONDS_FOR_HELLO = 5
SECONDS_A_WRONG_CODE = 0.5
_SECONDS_TO_CLOSE = 1
_SECONDS_BETWEEN_SAVE_TRIES = 3


class ServerThread:
    """The referee has a thread of its own, so that no guest waits on the host's keyboard.

    Requests go in through `submit`, and all that comes out goes to `tell_host`.
    """

    def __init__(
        self,
        match: AnyMatch,
        point: SavePoint | None,
        hosting: Hosting,
        listener: socket.socket,
        tell_host: Callable[[ToHost], None],
    ) -> None:
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()
        self._wait_for_lock = False

        async def run() -> None:
            # SQLite wants a connection for each thread.
            with listener, closing((store := Store()).database):
                referee = Referee(SavedMatch(store, match, point), hosting, tell_host)
                started.set_result(asyncio.get_running_loop())
                await _Server(referee).serve(listener, self._requests, tell_host)
                referee.catch_up(wait_for_lock=self._wait_for_lock)

        def run_or_tell() -> None:
            try:
                asyncio.run(run())
            except Exception as error:
                if started.done():
                    tell_host(SeatRefused(f"The game's server has stopped: {error!r}."))
                else:
                    started.set_exception(error)

        self._thread = threading.Thread(target=run_or_tell, daemon=True)
        self._thread.start()
        self._loop = started.result()

    def submit(self, request: Request | None) -> None:
        """None stops the server."""
        with suppress(RuntimeError):  # It has stopped already.
            self._loop.call_soon_threadsafe(self._requests.put_nowait, request)

    def close(self, *, wait_for_lock: bool) -> None:
        self._wait_for_lock = wait_for_lock  # The thread reads it only after the None.
        self.submit(None)
        self._thread.join()


class _Server:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._guests: dict[int, ServerConnection] = {}
        self._unidentified = 0
        self._one_guess_at_a_time = asyncio.Lock()

    async def serve(
        self,
        listener: socket.socket,
        own_requests: asyncio.Queue[Request | None],
        refuse_host: Callable[[RequestRefused], None],
    ) -> None:
        server = await serve(
            self._handle_connection,
            sock=listener,
            origins=[None],  # A web page always names its origin, and has no business here.
            server_header=None,
            max_size=protocol.MAX_REQUEST_BYTES,
            **protocol.SOCKET_OPTIONS,
        )
        while True:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_SAVE_TRIES):
                    request = await own_requests.get()
            except TimeoutError:
                self._referee.catch_up()
                continue
            if request is None:
                break
            if refusal := self._referee.handle(self._referee.host_seat, request):
                refuse_host(refusal)
        server.close()
        # Guests get their last messages, but no connection can keep the host from leaving.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _SECONDS_TO_CLOSE)

    async def _handle_connection(self, connection: ServerConnection) -> None:
        if self._unidentified >= MAX_UNIDENTIFIED:
            await connection.close(CloseCode.TRY_AGAIN_LATER)
            return
        with suppress(ConnectionClosed, TimeoutError):
            try:
                seat, hello = await self._identify(connection)
            except BadInput as error:
                await connection.send(protocol.write(SeatRefused(str(error))))
            else:
                await self._serve_guest(connection, seat, hello.name)

    async def _identify(self, connection: ServerConnection) -> tuple[int, Hello]:
        self._unidentified += 1
        try:
            async with asyncio.timeout(SECONDS_FOR_HELLO):
                hello = protocol.read_hello(await connection.recv())
            # The right code queues too. If it did not, a guesser would not need to wait.
            async with self._one_guess_at_a_time:
                if (seat := self._referee.seat_for(hello.code)) is None:
                    await asyncio.sleep(SECONDS_A_WRONG_CODE)
                    raise BadInput("That code is wrong. Check the end of the invitation.")
        finally:
            self._unidentified -= 1
        if hello.version != protocol.VERSION:
            raise BadInput("The host has another version of tilenook. You both need the same one.")
        return seat, hello

    async def _serve_guest(self, connection: ServerConnection, seat: int, name: str) -> None:
        """The newest connection has the seat, since an old one may be dead without knowing it."""
        previous, self._guests[seat] = self._guests.get(seat), connection
        try:
            self._referee.arrive(seat, name, lambda at: broadcast([connection], protocol.write(at)))
            if previous:
                reason = "Another terminal has taken this seat, with the same invitation."
                broadcast([previous], protocol.write(SeatRefused(reason)))
                previous.transport.close()
            async for data in connection:
                if self._guests.get(seat) is not connection:
                    break
                if refusal := self._answer(seat, data):
                    await connection.send(protocol.write(refusal))
        finally:
            if self._guests.get(seat) is connection:
                del self._guests[seat]
                self._referee.depart(seat)

    def _answer(self, seat: int, data: str | bytes) -> RequestRefused | None:
        try:
            request = protocol.read_request(data)
        except BadInput as error:
            return RequestRefused(str(error))
        return self._referee.handle(seat, request)
