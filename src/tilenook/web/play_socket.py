"""A page at a game: its commands go to a session, and it is sent the state after every change."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from aiohttp import web
from msgspec import convert

from tilenook import catalog
from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.text import printable
from tilenook.net.protocol import Receipt
from tilenook.session.base import Session
from tilenook.session.plan import MAX_NAME_LENGTH
from tilenook.session.updates import Failed, Hinted, StoreNotice
from tilenook.web.open_games import DELETED
from tilenook.web.play_state import play_state
from tilenook.web.seat import SeatSession
from tilenook.web.site import Site, Visitor
from tilenook.web.sockets import GONE, Command, Outbox, open_socket, serve_commands

MAX_PAGES_AT_A_SEAT = 8
SECONDS_TO_COME_BACK = 20
"""After the end, how long a terminal's server waits for a browser that has left."""
_MAX_MOVES_A_SECOND = 60


class PlayPages:
    """All the pages that are at games. Those at one session share its updates."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._pages = WeakKeyDictionary[Session, list["_Page"]]()
        site.games.is_in_use = lambda session: bool(self._pages.get(session))

    async def serve(self, visitor: Visitor, request: web.Request) -> web.WebSocketResponse:
        async with open_socket(self._site, request) as socket:
            outbox = Outbox(self._site, socket)
            try:
                page = self._open(
                    visitor, outbox, printable(request.query.get("name", ""))[:MAX_NAME_LENGTH]
                )
            except TilenookError as error:
                outbox.send({"gone": visitor.tell(error)})
                await socket.receive()
                outbox.close(GONE)
                return socket

            async def carry_out(command: Command) -> object:
                try:
                    return page.carry_out(command)
                finally:
                    self._publish(page.session)

            try:
                await serve_commands(visitor, socket, outbox, carry_out)
            finally:
                self._close(page)
        return socket

    def close_all(self, game_id: int, reason: str) -> None:
        for page in self._at(game_id):
            page.send_away(reason)

    def refresh(self) -> None:
        for session in list(self._pages):
            self._publish(session)

    def is_in_browser(self, game_id: int, seat: int) -> bool:
        return any(page.visitor.seat == seat for page in self._at(game_id))

    def _at(self, game_id: int) -> list["_Page"]:
        return [p for pages in self._pages.values() for p in pages if p.visitor.game_id == game_id]

    def _open(self, visitor: Visitor, outbox: Outbox, name: str) -> "_Page":
        games, loop = self._site.games, asyncio.get_running_loop()
        session: Session
        if referee := games.referee(visitor.game_id):
            session = SeatSession(
                referee, referee.host_seat if visitor.is_owner else visitor.seat, name
            )
        elif visitor.is_owner:
            session = games.session(visitor.game_id)
        else:
            raise IllegalMove(DELETED)
        session.try_again()
        page = _Page(visitor, session, outbox)
        alike = [each for each in self._at(visitor.game_id) if each.visitor.seat == visitor.seat]
        for old in alike[: 1 - MAX_PAGES_AT_A_SEAT]:
            old.send_away("This game is open on too many other pages.")
        if not self._pages.setdefault(session, []):
            session.attach(lambda: _soon(loop, lambda: self._publish(session)), self._site.engine)
        self._pages[session].append(page)
        self._publish(session)
        return page

    def _close(self, page: "_Page") -> None:
        page.outbox.close()
        pages, session, (_, game_id, seat, _) = (
            self._pages[page.session],
            page.session,
            page.visitor,
        )
        pages.remove(page)
        if not pages:
            session.close() if isinstance(session, SeatSession) else session.pause()
        if seat is not None and session.outcome.finished:
            seconds = 0 if self._site.has_owner else SECONDS_TO_COME_BACK
            asyncio.get_running_loop().call_later(seconds, self._give_up_waiting, game_id, seat)

    def _give_up_waiting(self, game_id: int, seat: int) -> None:
        """A browser keeps no record, so once it has seen the end, none is owed to it."""
        if (referee := self._site.games.referee(game_id)) and not referee.is_here(seat):
            referee.handle(seat, Receipt())

    def _publish(self, session: Session) -> None:
        if not (pages := self._pages.get(session)):
            return
        updates = list(session.updates())
        session.run_clock(any(not page.awaits_hand_over for page in pages))
        for page in pages:
            page.show_state()
            for update in updates:
                page.show_update(update)


class _Page:
    def __init__(self, visitor: Visitor, session: Session, outbox: Outbox) -> None:
        self.visitor, self.session, self.outbox = visitor, session, outbox
        self._board = catalog.browser_board(session.rules.name)
        # Where people share a screen, a page that is opened or reloaded shows nobody's secrets.
        is_covered = len(session.here) > 1 and session.turn is not None
        self._seat = None if is_covered else next(iter(session.here), None)
        self._state: object = None
        self._shown: tuple[Any, object] = None, None

    @property
    def awaits_hand_over(self) -> bool:
        return self.session.turn in self.session.here and self.session.turn != self._seat

    def carry_out(self, command: Command) -> object:
        session, seat = self.session, self._seat
        match command.do:
            case "cover":
                self._seat = None if len(session.here) > 1 else seat
            case "uncover" if session.here:
                self._seat = session.turn if session.turn in session.here else session.here[0]
            case "rematch" if self.visitor.site.has_owner:
                self.visitor.site.games.rematch(
                    self.visitor.game_id, by_guest=not self.visitor.is_owner
                )
            case "retry":
                session.try_again()
            case _ if seat is None:
                raise IllegalMove("Take your seat first.")
            case _:
                return self._carry_out_at(seat, command)
        return None

    def show_state(self) -> None:
        session, seat = self.session, self._seat
        view = None if seat is None else session.view(seat)
        if view != self._shown[0]:
            drawn = view and self._board.position(
                session.rules, view, session.names, self._shown[0]
            )
            self._shown = view, drawn
        if (state := play_state(self.visitor, session, seat, self._shown[1])) != self._state:
            self._state = state
            self.outbox.send({"state": state})

    def show_update(self, update: object) -> None:
        match update:
            case Hinted(hint) if self._seat == self.session.turn:
                mark = self._board.hint(self.session.rules, self._shown[0], hint)
                self.outbox.send({"hint": {"advice": hint.advice, "mark": mark}})
            case Failed(error):
                self.outbox.send({"notice": self.visitor.tell(error)})
            case StoreNotice(notice) if self.visitor.is_owner:
                self.outbox.send({"notice": notice})

    def send_away(self, reason: str) -> None:
        self.outbox.send({"gone": reason})
        self.outbox.close(GONE)

    def _carry_out_at(self, seat: int, command: Command) -> object:
        session = self.session
        if command.do in ("play", "hint", "autoplay") and session.turn not in (seat, None):
            raise IllegalMove("It is not your turn.")
        match command.do:
            case "ask":
                view = session.view(seat)
                return self._board.answer(session.rules, view, command.value, session.dice(seat))
            case "play":
                session.play(command.text)
            case "resign":
                session.resign(seat)
            case "hint":
                session.ask_hint()
            case "undo":
                session.undo()
            case "redo":
                session.redo()
            case "autoplay" if session.rules.seats == 1:
                session.set_autoplay(min(max(convert(command.value, int), 1), _MAX_MOVES_A_SECOND))
            case "stop":
                session.stop_help()
            case _:
                raise IllegalMove("That cannot be done here.")
        return None


def _soon(loop: asyncio.AbstractEventLoop, action: Callable[[], None]) -> None:
    if not loop.is_closed():
        loop.call_soon(action)
