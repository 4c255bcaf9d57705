"""A guest's session. It keeps the last position, and in the end the game."""

from contextlib import suppress
from functools import partial

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.net import protocol
from tilenook.net.client import Client, Incoming, unusable
from tilenook.net.invitation import authority
from tilenook.net.protocol import Gone, Request, Snapshot
from tilenook.net.remote import RemoteSession
from tilenook.net.snapshots import checked, finished_match, guest_rules
from tilenook.screens.play import KeptRecord
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.unsaved import UNSAVED, Unsaved

LAST_JOINED = "join"


def join_game(store: Store, client: Client, first: Incoming) -> "GuestSession":
    """If the host is away, a guest who has been here before waits at the last position."""
    try:
        if isinstance(first, Gone):
            raise BadInput(first.reason)
        snapshot = first if isinstance(first, Snapshot) else _last_snapshot(store, client, first)
        session = GuestSession(store, client, snapshot, is_connected=snapshot is first)
    except TilenookError:
        client.close()
        raise
    named = {"name": client.name} if client.name else {}
    store.preferences.remember(LAST_JOINED, {"invitation": str(client.invitation)} | named)
    return session


def _last_snapshot(store: Store, client: Client, failure: Incoming) -> Snapshot:
    host, port, code, __ = client.invitation
    with suppress(BadInput):
        if joined := store.friends.joined(code):
            snapshot: Snapshot = protocol.read(joined.snapshot, Snapshot)
            return snapshot
    told = _("Cannot join at {host}: {why}. Check the invitation, and that the host is running.")
    why = getattr(failure, "reason", _("no game answers there"))
    raise TilenookError(told.format(host=authority(host, port), why=why))


class GuestSession(RemoteSession):
    def __init__(
        self, store: Store, client: Client, first: Snapshot, *, is_connected: bool
    ) -> None:
        self._finished: AnyMatch | None = None
        try:
            super().__init__(store, client, guest_rules(first), first)
        except BadInput as error:
            raise TilenookError(unusable(error).reason) from None
        self._is_connected = self._has_heard = is_connected
        self._read_presence()

    @property
    def identity(self) -> str:
        return f"invitation {self._client.invitation.code}"

    def try_again(self) -> None:
        if self.save_error:
            self._save()

    def close(self, *, wait_for_lock: bool = False) -> None:
        if self.save_error:
            self._save(wait_for_lock=wait_for_lock)
        super().close()

    def _show(self, told: Snapshot) -> None:
        if self._finished is None:
            checked(self.rules, told, self._snapshot)
            self._finished, self._last_told = finished_match(told), told
            super()._show(told)
            self._save()

    def _save(self, *, wait_for_lock: bool = False) -> None:
        """Until the game is over the host keeps it, so only then does a failure matter."""
        store, code, finished = self.store, self._client.invitation.code, self._finished
        attempt = store.database.write_when_unlocked if wait_for_lock else store.database.retrying
        write = partial(
            store.friends.save_joined, code, protocol.write(self._last_told).encode(), finished
        )
        try:
            self.game_id, self.save_error = attempt(write), None
        except StoreFailed as error:
            self.save_error = str(error) if finished else None
        UNSAVED.pop(self, None)
        if finished and self.save_error:
            UNSAVED[self] = Unsaved(finished, None, self.here, self.save_error, self.store.command)
        elif finished:
            self._request = None
            self._client.send(Request(2**62, self._snapshot.stamp, KeptRecord()))
