"""Hosting a game, and the host's own session at it."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.net.invitation import (
    LOOPBACK,
    Invitation,
    how_to_reach,
    listen,
    new_code,
    public_name,
)
from tilenook.net.protocol import Request, RequestRefused, check_networked
from tilenook.net.referee import HostStatus
from tilenook.net.remote import Inbox, RemoteSession
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.plan import HUMAN, Plan, new_match, seat_players
from tilenook.session.updates import Absence, DamageFound
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint


def resume(store: Store, game_id: int) -> Session:
    """Go on with any saved game. A hosted one is hosted again while a guest has reason to come."""
    session = LocalSession(store, *store.games.load(game_id))
    hosting = None if session.offers_help else store.friends.hosting(game_id)
    if session.offers_help or (
        session.outcome.finished and not (hosting and hosting.awaiting_record)
    ):
        return session
    return host_again(store, game_id)


def host_new(plan: Plan, bind: str | None = None, port: int | None = None) -> "HostSession":
    """The host has the first seat."""
    match = new_match(plan)
    check_networked(catalog.spec(plan.game), match.rules.seats)
    own, *guests = seat_players(replace(plan, opponents=(HUMAN,)), match.rules.seats)
    players = own, *(replace(guest, remote=True) for guest in guests)
    match.header = replace(match.header, players=players)
    return HostSession(match, None, _new_hosting(match), bind, port)


def host_again(
    store: Store, game_id: int, bind: str | None = None, port: int | None = None
) -> "HostSession":
    """The invitations stay the same, unless the address or the port is changed."""
    match, point = store.games.load(game_id)
    players = match.header.players
    guests = sum(player.remote for player in players)
    if not 0 < guests == len(players) - 1 or any(player.bot for player in players):
        raise BadInput(f"Game {game_id} was not a hosted game.")
    hosting = store.friends.hosting(game_id) or _new_hosting(match)
    # The server opens the store afresh, and so counts its files from 0.
    return HostSession(match, point._replace(generation=0), hosting, bind, port)


def _new_hosting(match: AnyMatch) -> Hosting:
    players = enumerate(match.header.players)
    return Hosting(LOOPBACK, 0, {seat: new_code() for seat, player in players if player.remote})


class HostSession(RemoteSession[HostStatus | RequestRefused]):
    """The match goes to the server's thread, and is not touched here again."""

    def __init__(
        self,
        match: AnyMatch,
        point: SavePoint | None,
        hosting: Hosting,
        bind: str | None,
        port: int | None,
    ) -> None:
        from tilenook.net.server import ServerThread  # asyncio and websockets are slow to load.

        listener = listen(bind or hosting.bind, hosting.port if port is None else port)
        address, number = listener.getsockname()[:2]
        self._hosting = replace(hosting, bind=address, port=number)
        name, codes = public_name(address), hosting.codes.items()
        self.invitations = {seat: Invitation(name, number, code) for seat, code in codes}
        self.directions = how_to_reach(address, number)
        rules, seed, inbox = match.rules, match.header.seed, Inbox[HostStatus | RequestRefused]()
        self._server = ServerThread(match, point, self._hosting, listener, inbox.put)
        first = inbox.take()
        assert isinstance(first, HostStatus)
        super().__init__(rules, first.snapshot, inbox, seed)
        self._receive(first)
        self._read_presence()

    def close(self) -> None:
        self._server.close()
        while message := self._inbox.take():  # The last try at saving is told in these.
            if isinstance(message, HostStatus):
                self.game_id, self.trouble = message.game_id, message.trouble

    def _send(self, request: Request) -> bool:
        self._server.submit(request)
        return True

    def _receive(self, message: HostStatus | RequestRefused) -> None:
        if isinstance(message, RequestRefused):
            self._refuse(message)
            return
        self.game_id, self.trouble, self._hosting = (
            message.game_id,
            message.trouble,
            message.hosting,
        )
        self._show(message.snapshot)
        if message.damage:
            self._updates.append(DamageFound(message.damage))

    def _read_presence(self) -> None:
        hosting, away, finished = self._hosting, self._snapshot.away, self.outcome.finished
        self.pending = bool(hosting.awaiting_record if finished else self._request)
        names = tuple(
            self.names[seat] for seat in away if seat in hosting.awaiting_record or not finished
        )
        self.absence = Absence("awaiting record" if finished else "left", names) if names else None
        for seat in reversed(away):
            if seat not in hosting.joined and not finished:
                self.absence = Absence("invited", detail=self.invitations[seat].command)
