"""What every request's handler shares."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.net.invitation import Invitation, invite, listen, network_address, personal_link
from tilenook.screens.uploads import Uploads
from tilenook.screens.visitor import Visitor
from tilenook.server.access import Access, is_same_secret
from tilenook.server.push import Push
from tilenook.session.engine_client import EngineClient, EngineShare
from tilenook.session.open_games import OpenGames
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.friends import Hosting
from tilenook.store.limits import engine_allowance, server_allowance, upload_allowance
from tilenook.store.preferences import SERVER


class Site:
    runner: web.AppRunner

    def __init__(
        self, store: Store, listener: socket.socket, url: str, *, is_temporary: bool
    ) -> None:
        self.store, self.url, self.is_temporary = store, url, is_temporary
        self.address, self.port = listener.getsockname()[:2]
        self.games = OpenGames(store, Hosting(self.address, self.port, {}, url=url))
        self.access = Access(store, self.port, url, is_temporary=is_temporary)
        self.push, silent = Push(store, url), logging.Logger(__name__, logging.CRITICAL + 1)
        self.logger = silent if is_temporary else logging.getLogger(__name__)
        """A terminal's server logs no failure, since that would print over a board."""
        self.engine = EngineClient()
        self._visitors = {
            store.person: Visitor(store, self.games, self.engine, self, uploads=Uploads())
        }
        self.only_game: Referee | None = None
        """A terminal's server honours the links of this game, and of the one that led to it."""
        self.heard_from = set[object]()
        """The connections that have made a request."""
        self.network: str | None = None
        """The address on the local network at which the owner has chosen to listen too."""
        self._listening: asyncio.Task[None] | None = None

    def visitor(self, person: int) -> Visitor:
        """What all of one person's pages share. A member's has limits."""
        if person not in self._visitors:
            store, allowance = self.store.as_person(person), engine_allowance()
            engine = EngineShare(self.engine, allowance)
            games, uploads = self.games.as_person(store), Uploads(upload_allowance())
            self._visitors[person] = Visitor(
                store,
                games,
                engine,
                self,
                uploads=uploads,
                server_time=server_allowance(),
            )
        return self._visitors[person]

    @property
    def origin(self) -> str:
        return self.invitation("").origin

    def keep_origin(self) -> None:
        """`tilenook people` gives links to it, so a port that only stands in is not kept."""
        if self.url or self.store.preferences.get(SERVER).get("port") == str(self.port):
            self.store.preferences.update(SERVER, {"origin": self.origin})

    def personal_link(self, secret: str) -> str:
        return personal_link(self.origin, secret)

    @property
    def network_choice(self) -> bool | None:
        is_settled = self.url or self.is_temporary or not ip_address(self.address).is_loopback
        return None if is_settled else bool(self.network)

    def use_network(self, wanted: bool) -> None:
        if self.network_choice is None:
            raise BadInput(_("This server is reached as --bind or --url told it."))
        if wanted and not self.network:
            if (address := network_address()) is None:
                raise BadInput(_("This machine does not seem to be on a network."))
            self._listening = asyncio.create_task(self._listen_too(listen(address, self.port)))
            self.network = address
        elif self._listening and not wanted:
            self._listening.cancel()
            self.network = None
        try:
            self.store.preferences.update(SERVER, {"network": "yes" if wanted else "no"})
            self.keep_origin()
        except StoreFailed as error:
            told = _("That holds only until the server stops.")
            raise StoreFailed(sentences(told, str(error))) from None

    def invitation(self, code: str) -> Invitation:
        return invite(self.network or self.address, self.port, code, self.url)

    def find_seat(
        self, given: str, name_of: Callable[[str], str] = str
    ) -> tuple[str, int, int] | None:
        """The code, the game and the seat of the invitation that has this name, if any has."""
        only = self.only_game and self.games.add(self.only_game)
        for game_id, hosting in self.games.hostings().items():
            if only is None or only in (game_id, hosting.rematch):
                for seat, code in hosting.codes.items():
                    if is_same_secret(given, name_of(code)):
                        return code, game_id, seat
        return None

    def is_still_welcome(self, visitor: Visitor, request: web.Request) -> bool:
        """A socket outlasts the check at its start, and a key or the network may be taken away."""
        called, *__ = request.get_extra_info("sockname") or [""]
        is_open = self.network_choice is None or called in (self.address, self.network)
        return is_open and not self.is_signed_out(visitor, request)

    def is_signed_out(self, visitor: Visitor, request: web.Request) -> bool:
        with suppress(StoreFailed):  # A game goes on while its store is out of reach.
            if visitor.guest:
                return not visitor.store.people.name_of(visitor.store.person)
            return not self.access.sign_in_of(request)
        return False

    async def _listen_too(self, listener: socket.socket) -> None:
        assert self.runner.server
        server = await asyncio.get_running_loop().create_server(self.runner.server, sock=listener)
        try:
            await asyncio.Event().wait()
        finally:
            server.close()
