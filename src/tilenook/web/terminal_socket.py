"""A friend's terminal at a hosted game, in the protocol of `net/protocol.py`."""

import asyncio

from aiohttp import WSCloseCode, WSMsgType, web

from tilenook.core.errors import BadInput, TilenookError
from tilenook.net import protocol
from tilenook.net.protocol import Hello, RequestRefused, SeatRefused
from tilenook.net.referee import Referee
from tilenook.web.open_games import Seat
from tilenook.web.site import Site
from tilenook.web.sockets import Outbox, open_socket

SECONDS_FOR_HELLO = 5
_WRONG_CODE = "That code is wrong. Check the end of the invitation."


class Terminals:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._seated: dict[Seat, Outbox] = {}

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        async with open_socket(self._site, request) as socket:
            if self._site.access.terminals.are_too_many:
                await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
                return socket
            try:
                seat, referee, hello = await self._identify(socket)
            except TimeoutError:
                await socket.close()
            except TilenookError as error:
                reason = (
                    str(error) if type(error) is _Refused else "The host cannot open this game."
                )
                if not socket.closed:
                    await socket.send_str(protocol.write(SeatRefused(reason)))
                await socket.close()
            else:
                await self._serve_guest(socket, seat, referee, hello.name)
        return socket

    def close_all(self, game_id: int, reason: str) -> None:
        for seat in [seat for seat in self._seated if seat.game_id == game_id]:
            outbox = self._seated.pop(seat)
            outbox.send(SeatRefused(reason))
            outbox.close()

    async def _identify(self, socket: web.WebSocketResponse) -> tuple[Seat, Referee, Hello]:
        access, games = self._site.access, self._site.games
        with access.terminals:
            async with asyncio.timeout(SECONDS_FOR_HELLO):
                message = await socket.receive()
            try:
                hello = protocol.read_hello(
                    message.data if isinstance(message.data, str | bytes) else ""
                )
            except BadInput as error:
                raise _Refused(str(error)) from None
            seat = games.find_seat(hello.code)
            await access.take_guess(seat is not None)
        if seat is None or (referee := games.referee(seat.game_id)) is None:
            raise _Refused(_WRONG_CODE)
        if hello.version != protocol.VERSION:
            raise _Refused(
                "The host has another version of tilenook. Open the link in a browser, or upgrade."
            )
        return seat, referee, hello

    async def _serve_guest(
        self, socket: web.WebSocketResponse, seat: Seat, referee: Referee, name: str
    ) -> None:
        """The newest terminal has the seat, since an old one may be dead without knowing it."""
        outbox, previous = Outbox(self._site, socket), self._seated.get(seat)
        self._seated[seat] = outbox
        try:
            if previous:
                previous.send(
                    SeatRefused("Another terminal has taken this seat, with the same invitation.")
                )
                previous.close()
            referee.arrive(seat.number, name, outbox.send)
            async for message in socket:
                if self._seated.get(seat) is not outbox or message.type == WSMsgType.ERROR:
                    break
                if refusal := _answer(referee, seat.number, message.data):
                    outbox.send(refusal)
                await asyncio.sleep(0)
        finally:
            outbox.close()
            referee.depart(outbox.send)
            if self._seated.get(seat) is outbox:
                del self._seated[seat]


class _Refused(TilenookError):
    """A reason that is fit for a stranger."""


def _answer(referee: Referee, seat: int, data: str | bytes) -> RequestRefused | None:
    try:
        request = protocol.read_request(data)
    except BadInput as error:
        return RequestRefused(str(error))
    return referee.handle(seat, request)
