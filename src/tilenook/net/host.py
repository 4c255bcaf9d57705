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
from tilenook.net.protocol import Request, RequestRefused, SeatRefused, check_networked
from tilenook.net.referee import HostStatus, ToHost
from tilenook.net.remote import Inbox, RemoteSession
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.plan import HUMAN, Plan, new_match, seat_players
from tilenook.session.updates import Absence, StoreNotice
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint


def resume(store: Store, game_id: int) -> Session:
    """Go on with any saved game. A hosted one is hosted again while a guest has reason to come."""
    match, point = store.games.load(game_id)
    if any(player.remote for player in match.header.players):
        hosting = store.friends.hosting(game_id)
        if not match.finished or (hosting and hosting.awaiting_record):
            return host_again(store, game_id)
    return LocalSession(store, match, point)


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


class HostSession(RemoteSession[ToHost]):
    """The match and its rules go to the server's thread, and are not touched here again."""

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
        rules = catalog.restore_rules(match.rules.name, match.header.options)
        seed, inbox = match.header.seed, Inbox[ToHost]()
        self._server = ServerThread(match, point, self._hosting, listener, inbox.put)
        first = inbox.take()
        assert isinstance(first, HostStatus)
        super().__init__(rules, first.snapshot, inbox, seed)
        self._receive(first)
        self._read_presence()

    def close(self, *, wait_for_lock: bool = False) -> None:
        self._is_closed = True
        self._server.close(wait_for_lock=wait_for_lock)
        while message := self._inbox.take():  # The last try at saving is told in these.
            if isinstance(message, HostStatus):
                self._receive(message)

    def _send(self, request: Request) -> bool:
        self._server.submit(request)
        return True

    def _receive(self, message: ToHost) -> None:
        if isinstance(message, SeatRefused):
            self._lose_seat(message)
        elif isinstance(message, RequestRefused):
            self._refuse(message)
        else:
            snapshot, self.game_id, self.trouble, self._hosting, notice = message
            self._show(snapshot)
            if notice:
                self._updates.append(StoreNotice(notice))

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
        if self._seat_lost:
            self.pending, self.absence = False, Absence("rejected", detail=self._seat_lost)
