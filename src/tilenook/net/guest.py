"""A guest's table."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.text import listed
from tilenook.net import messages
from tilenook.net.call import Call, unusable
from tilenook.net.inbox import Cut, News
from tilenook.net.listening import authority
from tilenook.net.messages import Dismissal, Position, Receipt, Request
from tilenook.net.seat import Seat
from tilenook.net.sharing import checked_view, guest_game, guest_match
from tilenook.store import Store
from tilenook.store.database import StoreFailed

LAST_JOINED = "join"


def take_seat(store: Store, call: Call, first: News) -> "GuestTable":
    """If the host is away, a guest who has sat here before waits at the last position."""
    try:
        if isinstance(first, Dismissal):
            raise BadInput(first.reason)
        position = first if isinstance(first, Position) else _last_position(store, call, first)
        table = GuestTable(store, call, position, connected=position is first)
    except TilenookError:
        call.close()
        raise
    store.preferences.set(LAST_JOINED, {"invitation": str(call.invitation)})
    return table


def _last_position(store: Store, call: Call, news: News) -> Position:
    host, port, code = call.invitation
    visit = store.friends.visit(code)
    if visit and isinstance(position := messages.read_reply(visit.position), Position):
        return position
    raise TilenookError(
        f"Cannot join at {authority(host, port)}: {getattr(news, 'reason', '')}. "
        "Check the invitation, and that the host is running."
    )


class GuestTable(Seat):
    def __init__(self, store: Store, call: Call, position: Position, *, connected: bool) -> None:
        self.game_id: int | None = None
        self.warning: str | None = None
        self._store, self._call = store, call
        self._connected = self._heard = connected
        self._dismissal = ""
        try:
            super().__init__(guest_game(position), position, call.inbox, catalog.new_seed())
            self._position = self._kept(position)
        except BadInput as error:
            raise TilenookError(unusable(error).reason) from None

    @property
    def unsent(self) -> bool:
        """Whether the last move may not have reached the host."""
        return self._request is not None

    @property
    def pending(self) -> bool:
        return not self.outcome.finished and (self.unsent or not self._heard)

    @property
    def absence(self) -> str:
        if self.outcome.finished:
            return ""
        if self._dismissal:
            return self._dismissal
        if not self._connected:
            held = ", with your move" if self._request else ""
            return f"The host is away. Still trying{held}..."
        away = [self._position.names[seat] for seat in self._position.away]
        return f"Waiting for {listed(away, 'and')} to join." if away else ""

    def close(self) -> None:
        self._call.close()

    def _send(self, request: Request) -> bool:
        if self._dismissal:
            self._request = None
            raise TilenookError(self._dismissal)
        return self._connected and self._call.send(request)

    def _take_in(self, news: News) -> None:
        if self.outcome.finished:
            return
        if isinstance(news, Position):
            try:
                news = self._kept(news)
            except BadInput as error:
                news = unusable(error)
        if isinstance(news, Dismissal):
            self._dismissal = news.reason
            self.close()
            raise TilenookError(news.reason)
        super()._take_in(news)
        if isinstance(news, Cut):
            self._connected = False
        elif isinstance(news, Position) and not self._connected:
            self._connected = self._heard = True
            if self._request:
                self._send(self._request)

    def _kept(self, position: Position) -> Position:
        """Check a position and save it. Returns it with its view ready to show."""
        before = self._position
        if any(getattr(position, f) != getattr(before, f) for f in ("game", "options", "seat")):
            raise BadInput("Its position is from another game.")
        view, finished = checked_view(self.game, position), guest_match(position)
        code, data = self._call.invitation.code, messages.write(position).encode()
        try:
            self.game_id = self._store.friends.keep_visit(code, data, finished)
            trouble = ""
        except StoreFailed as error:
            trouble = str(error)
        if finished and trouble:
            self.warning = f"This game is not being saved. {trouble}"
        elif finished:
            self._call.send(Receipt())
        return replace(position, view=view)
