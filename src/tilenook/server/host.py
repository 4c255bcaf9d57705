"""Hosting from a terminal: the same server, in a thread, and the host's own seat at it."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import NamedTuple

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.net.client import Client
from tilenook.net.invitation import LOOPBACK, Invitation, how_to_reach, invite, listen, read_url
from tilenook.net.protocol import Snapshot
from tilenook.net.remote import RemoteSession
from tilenook.screens.rematch import Rematch
from tilenook.server.server import serving
from tilenook.server.site import Site
from tilenook.session.hosting import hosted_match, with_codes_for
from tilenook.session.plan import Plan
from tilenook.session.referee import Referee
from tilenook.session.updates import Absence
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint


class Listening(NamedTuple):
    """Where a host has asked to listen. What is None stays as it was."""

    bind: str | None = None
    port: int | None = None
    url: str | None = None

    def applied_to(self, hosting: Hosting) -> Hosting:
        url = read_url(self.url).origin if self.url else hosting.url
        port = hosting.port if self.port is None else self.port
        return replace(hosting, bind=self.bind or hosting.bind, port=port, url=url)


_ANYWHERE, _AS_IT_WAS = Hosting(LOOPBACK, 0, {}), Listening()


def host_new(store: Store, plan: Plan, place: Listening = _AS_IT_WAS) -> "HostSession":
    match = hosted_match(plan)
    return HostSession(store, match, None, place.applied_to(with_codes_for(match, _ANYWHERE)))


def host_again(store: Store, game_id: int, place: Listening = _AS_IT_WAS) -> "HostSession":
    """The invitations stay the same, unless the address or the port is changed."""
    match, point = store.games.load(game_id)
    players = match.header.players
    if all(player.remote for player in players):
        told = _("Every seat of game {id} was given away. `tilenook web` holds it.")
        raise BadInput(told.format(id=game_id))
    guests = sum(player.remote for player in players)
    if not 0 < guests == len(players) - 1 or any(player.bot for player in players):
        raise BadInput(_("Game {id} was not a hosted game.").format(id=game_id))
    hosting = store.friends.hosting(game_id) or with_codes_for(match, _ANYWHERE)
    # The server opens the store afresh, and so counts its files from 0.
    return HostSession(store, match, point._replace(generation=0), place.applied_to(hosting))


class HostSession(RemoteSession):
    """The match goes to the server's thread, so that no guest waits on the host's keyboard."""

    offers_rematch = True

    def __init__(
        self, store: Store, match: AnyMatch, point: SavePoint | None, hosting: Hosting
    ) -> None:
        listener = listen(hosting.bind, hosting.port)
        address, port = listener.getsockname()[:2]
        codes, url = hosting.codes.items(), hosting.url
        self.invitations = {seat: invite(address, port, code, url) for seat, code in codes}
        self.directions = how_to_reach(address, port, url)
        rules = catalog.restore_rules(match.rules.name, match.header.options)
        hosting, started = replace(hosting, bind=address, port=port), Future[tuple[str, int]]()

        async def serve(own: Store) -> None:
            self._stopping: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            site = Site(own, listener, url, is_temporary=True)
            site.only_game = self._referee = Referee(own, match, point, hosting)
            game_id = site.games.add(self._referee)
            async with serving(site, listener):
                started.set_result((site.access.token, game_id))
                wait_for_lock = await self._stopping
            site.games.catch_up(wait_for_lock=wait_for_lock)

        def run() -> None:
            try:  # SQLite wants a connection for each thread.
                with listener, closing((own := Store()).database):
                    asyncio.run(serve(own.as_person(store.person)))
            except Exception as error:
                if not started.done():
                    started.set_exception(error)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        token, game_id = started.result()
        if ip_address(address).is_unspecified:
            address = "::1" if ":" in address else LOOPBACK
        client = Client(Invitation(address, port, token), "", f"/game/{game_id}")
        if not isinstance(first := client.first_message(), Snapshot):
            self._stop(False)
            raise TilenookError(_("The game's server has stopped."))
        super().__init__(store, client, rules, first)
        self._seed = match.header.seed
        self._read_presence()

    def rematch(self) -> int:
        """The port is given up, so that the rematch can be hosted on it."""
        self._ask(Rematch(), seconds=30)
        if self._request or not (go := self._last_reply.go):
            raise TilenookError(_("The game's server has stopped."))
        self.close()
        return int(go.address.rpartition("/")[2])

    def close(self, *, wait_for_lock: bool = False) -> None:
        super().close()
        self._stop(wait_for_lock)
        self.game_id, self.save_error = self._referee.game_id, self._referee.save_error

    def _stop(self, wait_for_lock: bool) -> None:
        with suppress(RuntimeError):  # It has stopped already.
            if self._thread.is_alive():
                loop = self._stopping.get_loop()
                loop.call_soon_threadsafe(self._stopping.set_result, wait_for_lock)
        self._thread.join()

    def _show(self, told: Snapshot) -> None:
        super()._show(told)
        if told.host and told.host.notice:
            self.store.database.report(told.host.notice)

    def _read_presence(self) -> None:
        super()._read_presence()
        status, is_over = self._snapshot.host, self.outcome.finished
        if status is None or self._seat_lost:
            return
        self.game_id, self.save_error = status.game_id, status.save_error
        if is_over:
            self.pending, self.absence = status.owes_record, self._snapshot.absence
        elif status.unjoined:
            self.absence = Absence("invited", detail=self.invitations[status.unjoined[0]].command)
