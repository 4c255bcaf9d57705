"""Hosting a game from a terminal, and the host's own session at it."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.net.hosting import hosted_match, new_hosting, rematch_of
from tilenook.net.invitation import how_to_reach, invite, listen, read_url
from tilenook.net.protocol import Request, RequestRefused, SeatRefused
from tilenook.net.remote import Inbox, RemoteSession
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.plan import Plan
from tilenook.session.updates import Absence, StoreNotice
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint
from tilenook.web.server_thread import HostStatus, ServerThread, ToHost


def resume(store: Store, game_id: int) -> Session:
    """Go on with any saved game. A hosted one is hosted again while a guest has reason to come."""
    match, point = store.games.load(game_id)
    if any(player.remote for player in match.header.players):
        hosting = store.friends.hosting(game_id)
        if not match.finished or (hosting and hosting.awaiting_record):
            return host_again(store, game_id)
    return LocalSession(store, match, point)


def host_new(
    plan: Plan, bind: str | None = None, port: int | None = None, url: str | None = None
) -> "HostSession":
    match = hosted_match(plan)
    return HostSession(match, None, _at(new_hosting(match), bind, port, url))


def host_again(
    store: Store,
    game_id: int,
    bind: str | None = None,
    port: int | None = None,
    url: str | None = None,
) -> "HostSession":
    """The invitations stay the same, unless the address or the port is changed."""
    match, point = store.games.load(game_id)
    players = match.header.players
    if all(player.remote for player in players):
        raise BadInput(f"Every seat of game {game_id} was given away. `tilenook web` holds it.")
    guests = sum(player.remote for player in players)
    if not 0 < guests == len(players) - 1 or any(player.bot for player in players):
        raise BadInput(f"Game {game_id} was not a hosted game.")
    hosting = store.friends.hosting(game_id) or new_hosting(match)
    # The server opens the store afresh, and so counts its files from 0.
    return HostSession(match, point._replace(generation=0), _at(hosting, bind, port, url))


def _at(hosting: Hosting, bind: str | None, port: int | None, url: str | None) -> Hosting:
    url = read_url(url).origin if url else hosting.url
    return replace(
        hosting, bind=bind or hosting.bind, port=hosting.port if port is None else port, url=url
    )


class HostSession(RemoteSession[ToHost]):
    """The match and its rules go to the server's thread, and are not touched here again."""

    def __init__(
        self,
        match: AnyMatch,
        point: SavePoint | None,
        hosting: Hosting,
        earlier_game: int | None = None,
    ) -> None:
        listener = listen(hosting.bind, hosting.port)
        address, port = listener.getsockname()[:2]
        self._hosting, self._in_browser = (
            replace(hosting, bind=address, port=port),
            frozenset[int](),
        )
        codes, url = hosting.codes.items(), hosting.url
        self.invitations = {seat: invite(address, port, code, url) for seat, code in codes}
        self.directions = how_to_reach(address, port, url)
        rules = catalog.restore_rules(match.rules.name, match.header.options)
        seed, inbox = match.header.seed, Inbox[ToHost]()
        self._server = ServerThread(match, point, self._hosting, listener, inbox.put, earlier_game)
        first = inbox.take()
        assert isinstance(first, HostStatus)
        super().__init__(rules, first.snapshot, inbox, seed)
        self._receive(first)
        self._read_presence()

    def rematch(self, store: Store) -> "HostSession":
        """End this session, and host the same people again at the same address."""
        if self.game_id is None:
            raise BadInput("This game could not be saved, so it can have no rematch.")
        match, old = rematch_of(store.games.load(self.game_id)[0]), self._hosting
        self.close()
        return HostSession(
            match, None, _at(new_hosting(match), old.bind, old.port, old.url), self.game_id
        )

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
            snapshot, self.game_id, self.trouble, self._hosting, notice, self._in_browser = message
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
        if finished and not names and self._in_browser:
            self.absence = Absence(
                "reviewing", tuple(self.names[s] for s in sorted(self._in_browser))
            )
        for seat in reversed(away):
            if seat not in hosting.joined and not finished:
                self.absence = Absence("invited", detail=self.invitations[seat].command)
        if self._seat_lost:
            self.pending, self.absence = False, Absence("rejected", detail=self._seat_lost)
