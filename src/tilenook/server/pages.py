"""The one socket. It carries any screen's State out and its Commands in, each at most once."""

import asyncio
from collections.abc import Container
from contextlib import ExitStack, suppress
from functools import partial
from secrets import token_hex
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import ValidationError

from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.net import protocol
from tilenook.net.client import SECONDS_BETWEEN_PINGS
from tilenook.net.protocol import Ask, Gone, KeepDraft, LookUp, Ping, Reply, Request
from tilenook.screens.addresses import load_game, open_in_background
from tilenook.screens.base import Command, Screen
from tilenook.screens.lookup import look_up
from tilenook.screens.visitor import Visitor
from tilenook.server.access import SOCKET_PROTOCOL
from tilenook.server.boards import BoardEncoder
from tilenook.server.feeds import BrowserFeed, TerminalFeed
from tilenook.server.locale import use_locale
from tilenook.server.replies import LastReply
from tilenook.server.site import Site
from tilenook.store.database import StoreFailed
from tilenook.store.people import checked_name
from tilenook.store.schema import NOBODY

MAX_SOCKETS, MAX_PAGES_AT_A_SEAT, MAX_PAGES_OF_A_MEMBER = 800, 8, 16
SECONDS_TO_COME_BACK = 20
"""After the end, how long a terminal's server waits for a browser that has left."""
_SECONDS_A_ROUND, _SECONDS_A_PAGE = 0.5, 0.02


class Pages:
    """All the open sockets."""

    def __init__(self, site: Site) -> None:
        self._site, self._open = site, list["_Page"]()
        self._replies: dict[object, Reply] = {}

    async def serve(
        self, visitor: Visitor, request: web.Request, address: str
    ) -> web.StreamResponse:
        if len(self._open) >= MAX_SOCKETS:
            raise web.HTTPServiceUnavailable(text=_("Too many pages are open."))
        socket = web.WebSocketResponse(
            heartbeat=SECONDS_BETWEEN_PINGS,
            max_msg_size=protocol.MAX_REQUEST_BYTES,
            compress=False,
            timeout=1,
            protocols=[SOCKET_PROTOCOL],
        )
        await socket.prepare(request)
        page = _Page(self._site, visitor, request, socket, self._replies)
        self._make_room_for(page)
        self._open.append(page)
        try:
            with suppress(ConnectionError):
                await page.run(address)
        finally:
            self._open.remove(page)
        return socket

    async def follow_store(self) -> None:
        """Draw every page again when the store changes, slowly enough to leave time for moves."""
        version = self._site.store.database.version()
        while True:
            await asyncio.sleep(_SECONDS_A_ROUND)
            before, version = version, self._site.store.database.version()
            for page in list(self._open) if before != version else ():
                page.draw_again()
                await asyncio.sleep(_SECONDS_A_PAGE)

    def draw_again_for(self, people: Container[int]) -> None:
        for page in self._open:
            if page.person in people:
                page.draw_again()

    def people_looking(self) -> set[int]:
        return {page.person for page in self._open if not page.is_hidden}

    async def close(self) -> None:
        await asyncio.gather(
            *(page.socket.close(code=WSCloseCode.GOING_AWAY) for page in self._open)
        )

    def _make_room_for(self, new: "_Page") -> None:
        """The newest terminal has the seat, since an old one may be dead without knowing it."""
        guest = new.visitor.guest
        if not (self._site.is_temporary or new.visitor.store.is_owners):
            # A member's guests have as many pages again, between them.
            own = [
                p
                for p in self._open
                if (p.visitor.store, p.person) == (new.visitor.store, new.person)
            ]
            for page in own[: 1 - MAX_PAGES_OF_A_MEMBER]:
                page.dismissal = _("Too many other pages are open. Close some, and reload this.")
                page.changed.set()
        if guest:
            at_seat = (
                p for p in self._open if p.visitor.guest and p.visitor.guest[:2] == guest[:2]
            )
            alike = [page for page in at_seat if page.is_terminal == new.is_terminal]
            for page in alike if new.is_terminal else alike[: 1 - MAX_PAGES_AT_A_SEAT]:
                page.dismissal = _("This game is open on too many other pages.")
                if new.is_terminal:
                    page.dismissal = _(
                        "Another terminal has taken this seat, with the same invitation."
                    )
                page.changed.set()


class _Page:
    screen: Screen[Any]
    _is_new = True
    """Until its first command, which a screen that died with its socket may have carried out."""

    def __init__(
        self,
        site: Site,
        visitor: Visitor,
        request: web.Request,
        socket: web.WebSocketResponse,
        replies: dict[object, Reply],
    ) -> None:
        self._site, self.visitor, self._request, self.socket = site, visitor, request, socket
        self.person = NOBODY if visitor.guest else visitor.store.person
        self.is_terminal = protocol.VERSION_HEADER in request.headers
        self.is_hidden = request.query.get("hidden") == "true"
        self.changed, self._is_out_of_date, self.dismissal = asyncio.Event(), False, ""
        name = f"{visitor.guest and visitor.guest[:2]} {request.query.get('page', token_hex(8))}"
        self._last_reply = LastReply(visitor.store, name[:80], replies)
        self._boards = BoardEncoder()
        self._feed = TerminalFeed() if self.is_terminal else BrowserFeed(self._boards)

    def draw_again(self) -> None:
        self._is_out_of_date = True
        self.changed.set()

    async def run(self, address: str) -> None:
        guest, loop = self.visitor.guest, asyncio.get_running_loop()
        try:
            if guest and self.is_terminal:
                name = checked_name(self._request.query.get("name", ""))
                (await load_game(self.visitor, guest.game_id)).admit(guest.seat, name)
            with ExitStack() as on_failure:
                self.screen = await open_in_background(self.visitor, address)
                on_failure.callback(self.screen.close)
                referee = await load_game(self.visitor, guest.game_id) if guest else None
                on_failure.pop_all()
        except TilenookError as error:
            return await self._dismiss(self.visitor.explain(error))
        self.screen.wake = self.changed.set
        with suppress(StoreFailed):
            self.visitor.store.devices.note_use(self.visitor.device)
        if guest and referee and not self.is_terminal:
            referee.count_browser(guest.seat, 1)
        sending = asyncio.create_task(self._keep_sending())
        try:
            async for message in self.socket:
                await self._answer(message.data if message.type is WSMsgType.TEXT else "")
                await asyncio.sleep(0)  # A flood from one page must not keep the others waiting.
        finally:
            sending.cancel()
            self.screen.close()
            if guest and referee and not self.is_terminal:
                referee.count_browser(guest.seat, -1)
                if referee.match.finished:
                    seconds = SECONDS_TO_COME_BACK if self._site.is_temporary else 0
                    loop.call_later(seconds, self._owe_nothing, guest.game_id, guest.seat)

    def _owe_nothing(self, game_id: int, seat: int) -> None:
        """A browser keeps no record, so once it has seen the end and gone, none is owed to it."""
        with suppress(TilenookError):
            if not (referee := self.visitor.games.referee(game_id)).browsers[seat]:
                referee.note_record_given(seat)

    async def _keep_sending(self) -> None:
        """Only the latest state is sent, so a page that reads slowly holds up nothing."""
        try:
            with suppress(ConnectionError):
                while await self._publish():
                    await self.changed.wait()
        finally:
            if not asyncio.current_task().cancelling():  # type: ignore[union-attr]
                await self.socket.close()

    async def _publish(self) -> bool:
        """Returns whether the page is still there."""
        self.changed.clear()
        try:
            self._check_welcome()
            if self._is_out_of_date:
                self._is_out_of_date = False
                self.screen.refresh()
            await self.screen.prepare()
            update = self._feed.news(self.screen)
        except TilenookError as error:
            await self._dismiss(self.visitor.explain(error))
            return False
        if update:
            await self.socket.send_str(protocol.write(update))
        return True

    def _check_welcome(self) -> None:
        use_locale(self._request, self.visitor)  # Settings may have changed, as a key may.
        if self.dismissal or not self._site.is_still_welcome(self.visitor, self._request):
            raise IllegalMove(
                self.dismissal or _("This link or sign-in no longer works. Ask for a new link.")
            )

    async def _answer(self, data: str) -> None:
        number, own = protocol.id_of(data), self.screen.commands or Ping
        if (last := self._last_reply.get()).id == number and last.go:
            await self._send(last)  # The address may show another screen by now.
            return
        try:
            request: Request = protocol.read(data, Request)
            command: Command = protocol.converted(
                request.command, own | Ask | KeepDraft | LookUp | Ping
            )
        except BadInput as error:
            await self._send(Reply(number, str(error)))
            return
        try:
            if not isinstance(command, Ask | Ping):
                await self.visitor.wait_for_store()
            self._check_welcome()
            if isinstance(command, Ask | KeepDraft | Ping):
                await self._send(Reply(number, answer=self._serve_board(command)))
                return
            if isinstance(command, LookUp):
                found = await look_up(
                    self.screen,
                    self._boards.board,
                    command.word,
                    keep=command.keep,
                    accept=command.accept,
                )
                reply = Reply(number, answer=found)
            else:
                async with self._last_reply.turn:
                    reply = await self._carry_out(request, command)
        except TilenookError as error:
            reply = Reply(number, self.visitor.explain(error))
        except Exception:  # Without an answer, the page would send it again for ever.
            self._site.logger.exception("A command failed.")
            reply = Reply(number, _("Something went wrong, and that could not be done."))
        if await self._publish():
            await self._send(reply)

    def _serve_board(self, command: Ask | KeepDraft | Ping) -> object:
        if isinstance(command, Ping):
            self.is_hidden = command.is_hidden
        if isinstance(command, KeepDraft) and command.board in self._boards.keys:
            self.screen.keep_draft(command.board, command.text)
        try:
            return (
                self._boards.answer(self.screen, command.question)
                if isinstance(command, Ask)
                else None
            )
        except ValidationError:
            raise BadInput(_("The request is malformed.")) from None

    async def _carry_out(self, request: Request, command: Command) -> Reply:
        await self.screen.prepare()
        last, is_first, self._is_new = self._last_reply.get(), self._is_new, False
        if (last.id or 0) > request.id:
            return Reply(request.id, is_stale=True)
        if last.id == request.id and not (is_first and command.is_repeatable):
            return last
        self.screen.refresh()  # Another page may have acted a moment ago.
        if command.begins_game:
            self._last_reply.note_beginning(request.id)
        try:
            if command.needs_stamp and request.stamp != self.screen.stamp:
                reply = Reply(request.id, is_stale=True)
            else:
                work = partial(self.screen.carry_out, command)
                go = await self.visitor.in_thread(work) if command.is_slow else work()
                reply = Reply(request.id, go=go)
        except TilenookError as error:
            reply = Reply(request.id, self.visitor.explain(error))
        self._last_reply.set(reply, must_last=bool(reply.go) or command.begins_game)
        return reply

    async def _send(self, message: object) -> None:
        await self.socket.send_str(protocol.write(message))

    async def _dismiss(self, reason: str) -> None:
        if not self.socket.closed:
            await self._send(Gone(reason, self._site.is_signed_out(self.visitor, self._request)))
            await self.socket.close()
