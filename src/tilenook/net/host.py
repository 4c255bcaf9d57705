"""The host's table."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.text import listed
from tilenook.net.inbox import Inbox
from tilenook.net.invitation import Invitation, new_code
from tilenook.net.listening import LOOPBACK, how_to_reach, listen, public_name
from tilenook.net.messages import Position, Request
from tilenook.net.room import Room
from tilenook.net.seat import Seat
from tilenook.net.sharing import check_shareable
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import Bookmark
from tilenook.table.plan import HUMAN, Plan, new_match, seat_players


def host_new(plan: Plan, bind: str | None = None, port: int | None = None) -> "HostTable":
    """The host has the first seat."""
    match = new_match(plan)
    check_shareable(match.game)
    own, *guests = seat_players(replace(plan, opponents=(HUMAN,)), match.game.seats)
    players = own, *(replace(guest, remote=True) for guest in guests)
    match.header = replace(match.header, players=players)
    return HostTable(match, None, _new_hosting(match), bind, port)


def host_again(
    store: Store, game_id: int, bind: str | None = None, port: int | None = None
) -> "HostTable":
    """With the same invitations, unless the address or the port is changed."""
    match, mark = store.games.load(game_id)
    players = match.header.players
    guests = sum(player.remote for player in players)
    if not 0 < guests == len(players) - 1 or any(player.bot for player in players):
        raise BadInput(f"Game {game_id} was not a hosted game.")
    hosting = store.friends.hosting(game_id) or _new_hosting(match)
    return HostTable(match, mark._replace(generation=0), hosting, bind, port)


def _new_hosting(match: AnyMatch) -> Hosting:
    players = enumerate(match.header.players)
    return Hosting(LOOPBACK, 0, {seat: new_code() for seat, player in players if player.remote})


class HostTable(Seat):
    def __init__(
        self,
        match: AnyMatch,
        mark: Bookmark | None,
        hosting: Hosting,
        bind: str | None,
        port: int | None,
    ) -> None:
        listener = listen(bind or hosting.bind, hosting.port if port is None else port)
        address, number = listener.getsockname()[:2]
        hosting = replace(hosting, bind=address, port=number)
        self.invitations = {
            seat: Invitation(public_name(address), number, code)
            for seat, code in hosting.codes.items()
        }
        self.directions = how_to_reach(address, number)
        inbox = Inbox()
        self._room = Room(match, mark, hosting, listener, inbox)
        self._referee = self._room.open()
        first = inbox.take()
        assert isinstance(first, Position)
        super().__init__(match.game, first, inbox, match.header.seed)

    @property
    def game_id(self) -> int | None:
        # An unsaved game is only in the referee's copy of the store.
        return None if self.warning else self._referee.table.game_id

    @property
    def warning(self) -> str | None:
        return self._referee.table.warning

    @property
    def pending(self) -> bool:
        return bool(self._referee.hosting.owed if self.outcome.finished else self._request)

    @property
    def absence(self) -> str:
        hosting, position = self._referee.hosting, self._position
        if position.outcome.finished:
            owed = [position.names[seat] for seat in position.away if seat in hosting.owed]
            return f"Waiting to give {listed(owed, 'and')} the record." if owed else ""
        for seat in position.away:
            if seat not in hosting.joined:
                return f"Invite: {self.invitations[seat].command}"
        away = [position.names[seat] for seat in position.away]
        return f"Waiting for {listed(away, 'and')} to join again." if away else ""

    def close(self) -> None:
        self._room.close()

    def _send(self, request: Request) -> bool:
        self._room.submit(self.here[0], request)
        return True
