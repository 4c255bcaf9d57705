"""A guest's session, and how it makes sure of what the host tells it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.match import AnyMatch
from tilenook.core.record import CHOSEN_SEED_TAG, Header, Player
from tilenook.core.rules import AnyRules
from tilenook.net import protocol
from tilenook.net.client import Client, Disconnected, Incoming, unusable
from tilenook.net.invitation import authority
from tilenook.net.protocol import Receipt, Request, RequestRefused, SeatRefused, Snapshot
from tilenook.net.remote import RemoteSession
from tilenook.session.clock import Reading
from tilenook.session.updates import Absence
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.unsaved import UNSAVED, Unsaved

LAST_JOINED = "join"


def join_game(store: Store, client: Client, first: Incoming) -> "GuestSession":
    """If the host is away, a guest who has been here before waits at the last position."""
    try:
        if isinstance(first, SeatRefused):
            raise BadInput(first.reason)
        snapshot = first if isinstance(first, Snapshot) else _last_snapshot(store, client, first)
        session = GuestSession(store, client, snapshot, connected=snapshot is first)
    except TilenookError:
        client.close()
        raise
    named = {"name": client.name} if client.name else {}
    store.preferences.remember(LAST_JOINED, {"invitation": str(client.invitation)} | named)
    return session


def _last_snapshot(
    store: Store, client: Client, failure: RequestRefused | Disconnected
) -> Snapshot:
    host, port, code, _ = client.invitation
    joined = store.friends.joined(code)
    if joined and isinstance(snapshot := protocol.read_reply(joined.snapshot), Snapshot):
        return snapshot
    raise TilenookError(
        f"Cannot join at {authority(host, port)}: {failure.reason}. "
        "Check the invitation, and that the host is running."
    )


class GuestSession(RemoteSession[Incoming]):
    way_back = "To go on, join again with the same invitation."

    def __init__(self, store: Store, client: Client, first: Snapshot, *, connected: bool) -> None:
        self._store, self._client = store, client
        self._connected = self._has_heard = connected
        self._finished: AnyMatch | None = None
        self._last_message = b""
        try:
            super().__init__(guest_rules(first), first, client.inbox, catalog.new_seed())
            self._show(self._checked_and_saved(first))
        except BadInput as error:
            raise TilenookError(unusable(error).reason) from None
        self._read_presence()

    @property
    def identity(self) -> str:
        return f"invitation {self._client.invitation.code}"

    @property
    def has_unsent_move(self) -> bool:
        return self._request is not None

    def try_again(self) -> None:
        if self.trouble:
            self._save()

    def close(self, *, wait_for_lock: bool = False) -> None:
        self._is_closed = True
        if self.trouble:
            self._save(wait_for_lock=wait_for_lock)
        self._client.close()
        while self._inbox.take():
            pass

    def _send(self, request: Request) -> bool:
        return self._connected and self._client.send(request)

    def _receive(self, message: Incoming) -> None:
        if self.outcome.finished:
            return
        if isinstance(message, Snapshot):
            try:
                self._show(self._checked_and_saved(message))
            except BadInput as error:
                message = unusable(error)
        match message:
            case SeatRefused():
                self._lose_seat(message)
            case RequestRefused():
                self._refuse(message)
            case Disconnected():
                self._connected = False
            case Snapshot() if not self._connected:
                self._connected = self._has_heard = True
                if self._request:
                    self._send(self._request)

    def _read_presence(self) -> None:
        away = tuple(self.names[seat] for seat in self._snapshot.away)
        self.pending = not self.outcome.finished and (self.has_unsent_move or not self._has_heard)
        self.absence = Absence("not joined", away) if away else None
        if self.outcome.finished:
            self.absence = None
        elif self._seat_lost:
            self.absence = Absence("rejected", detail=self._seat_lost)
        elif not self._connected:
            self.absence = Absence("host with move" if self._request else "host")

    def _checked_and_saved(self, snapshot: Snapshot) -> Snapshot:
        """Returns the snapshot with its view ready to show."""
        before = self._snapshot
        if any(getattr(snapshot, f) != getattr(before, f) for f in ("game", "options", "seat")):
            raise BadInput("Its position is from another game.")
        view, finished = checked_view(self.rules, snapshot), finished_match(snapshot)
        self._last_message, self._finished = protocol.write(snapshot).encode(), finished
        self._save()
        return replace(snapshot, view=view, outcome=(finished or snapshot).outcome)

    def _save(self, *, wait_for_lock: bool = False) -> None:
        """Until the game is over the host keeps it, so only then does a failure matter."""
        store, code, finished = self._store, self._client.invitation.code, self._finished
        attempt = store.database.write_when_unlocked if wait_for_lock else store.database.retrying
        write = partial(store.friends.save_joined, code, self._last_message, finished)
        try:
            self.game_id, self.trouble = attempt(write), None
        except StoreFailed as error:
            self.trouble = str(error) if finished else None
        UNSAVED.pop(self, None)
        if finished and self.trouble:
            UNSAVED[self] = Unsaved(finished, None, self.here, self.trouble)
        elif finished:
            self._client.send(Receipt())


def guest_rules(snapshot: Snapshot) -> AnyRules:
    """The host's rules, built without opening any file that the host names."""
    spec = catalog.spec(snapshot.game)
    rules = catalog.restore_rules(spec.name, catalog.without_paths(spec.name, snapshot.options))
    protocol.check_networked(spec, rules.seats)
    own: AnyRules = protocol.network_of(spec).guest_rules(rules)
    return own


def checked_view(rules: AnyRules, snapshot: Snapshot) -> Any:
    """The snapshot's view, once it is clear that a front end can show both."""
    seats, outcome = range(rules.seats), snapshot.outcome
    named = {snapshot.seat, snapshot.turn, snapshot.resigned, *snapshot.away, *outcome.winners}
    view = protocol.converted(snapshot.view, rules.view_type)
    if not (
        named <= {None, *seats}
        and len(snapshot.names) == len(outcome.scores) == len(outcome.metric) == rules.seats
        and outcome.finished == (snapshot.turn is None) == (snapshot.record is not None)
        and view.seat == snapshot.seat
        and (not snapshot.clocks or _are_possible(snapshot.clocks, rules.seats))
        and (outcome.finished or view.turn == snapshot.turn)
        and protocol.network_of(catalog.spec(rules.name)).is_possible(rules, view, snapshot.moves)
    ):
        raise BadInput("Its position is impossible.")
    return view


def _are_possible(clocks: Reading, seats: int) -> bool:
    return len(clocks.seconds) == seats and all(abs(each) < 10**7 for each in clocks.seconds)


def finished_match(snapshot: Snapshot) -> AnyMatch | None:
    """The finished game as a guest keeps it, if it replays to what the host says."""
    if snapshot.record is None:
        return None
    told = snapshot.record.header
    players = (Player(name, remote=s != snapshot.seat) for s, name in enumerate(snapshot.names))
    options = catalog.without_paths(snapshot.game, told.options)
    tags = {CHOSEN_SEED_TAG: "yes"} if CHOSEN_SEED_TAG in told.tags else {}
    header = Header(snapshot.game, options, told.seed, tuple(players), tags=tags)
    match = catalog.open_match(replace(snapshot.record, header=header))
    if match.outcome != snapshot.outcome:
        raise BadInput("Its record is not of this game.")
    return match
