"""The host's match, and what each seat is told of it. There is no socket here."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import IllegalMove, TilenookError, UnreadableMove
from tilenook.core.text import printable
from tilenook.net.protocol import (
    VERSION,
    Move,
    Receipt,
    Request,
    RequestRefused,
    SeatRefused,
    Snapshot,
)
from tilenook.session.saving import SavedMatch
from tilenook.store.database import StoreFailed
from tilenook.store.friends import Hosting
from tilenook.store.games import ChangedElsewhere


class HostStatus(NamedTuple):
    """What the host's own seat is told: its snapshot, and how saving and the invitations stand."""

    snapshot: Snapshot
    game_id: int | None
    trouble: str | None
    hosting: Hosting
    notice: str


ToHost: TypeAlias = HostStatus | RequestRefused | SeatRefused


class Referee:
    """Every change is saved before any seat hears of it."""

    def __init__(
        self, saved: SavedMatch, hosting: Hosting, tell_host: Callable[[HostStatus], None]
    ) -> None:
        self.host_seat = saved.people[0]
        self._saved, self._hosting, self._tell_host = saved, hosting, tell_host
        self._guests: dict[int, Callable[[Snapshot], None]] = {}
        self._last_saved: tuple[object, ...] = ()
        self._publish()

    def seat_for(self, code: str) -> int | None:
        for seat, right in self._hosting.codes.items():
            if hmac.compare_digest(code.encode(), right.encode()):
                return seat
        return None

    def arrive(self, seat: int, name: str, tell: Callable[[Snapshot], None]) -> None:
        """A guest's name is the one that it first came with."""
        if seat not in self._hosting.joined:
            self._hosting = replace(self._hosting, joined=self._hosting.joined | {seat})
            match, players = self._saved.match, list(self._saved.match.header.players)
            players[seat] = replace(players[seat], name=name.strip() or players[seat].name)
            match.header = replace(match.header, players=tuple(players))
            with suppress(ChangedElsewhere):
                self._saved.save()
        self._guests[seat] = tell
        self._publish()

    def depart(self, seat: int) -> None:
        del self._guests[seat]
        self._publish()

    def handle(self, seat: int, request: Request) -> RequestRefused | None:
        try:
            self._apply(seat, request)
        except Exception as error:  # Whatever went wrong, the seat is waiting for an answer.
            if isinstance(error, ChangedElsewhere):
                self._publish()
            return RequestRefused(self._reason(seat, error), request)
        self._publish()
        return None

    def catch_up(self, *, wait_for_lock: bool = False) -> None:
        """Save again, if the last try failed."""
        if self._saved.trouble:
            self._saved.catch_up(wait_for_lock=wait_for_lock)
            self._publish()

    def _apply(self, seat: int, request: Request) -> None:
        match = self._saved.match
        if isinstance(request, Receipt):
            if not match.finished or seat not in self._hosting.awaiting_record:
                raise IllegalMove("No record is owed.")
            self._hosting = replace(self._hosting, has_record=self._hosting.has_record | {seat})
            return
        if not isinstance(request, Move):
            match.resign(seat)
        elif match.turn != seat:
            raise IllegalMove("The game is over." if match.turn is None else "It is not your turn.")
        elif request.after != match.moves:
            raise IllegalMove("That move was for another position.")
        else:
            match.play(match.rules.read_move(request.text))
        self._saved.save()

    def _reason(self, seat: int, error: Exception) -> str:
        """What the rules say is for anyone. Other failures may name the host's files."""
        is_own = seat == self.host_seat and isinstance(error, TilenookError)
        if is_own or isinstance(error, IllegalMove | UnreadableMove):
            return printable(str(error))
        return "The host could not make that move. Its word list or its saves may have changed."

    def _publish(self) -> None:
        saved, store = self._saved, self._saved.store
        latest = saved.game_id, self._hosting, saved.match.header, store.database.generation
        if saved.game_id and latest != self._last_saved:
            with suppress(StoreFailed):  # The match's own trouble tells of it.
                store.friends.save_hosting(saved.game_id, self._hosting, saved.match.header)
                self._last_saved = latest
        own, notice = self._snapshot(self.host_seat), store.take_notice()
        self._tell_host(HostStatus(own, saved.game_id, saved.trouble, self._hosting, notice))
        for seat, tell in self._guests.items():
            tell(self._snapshot(seat))

    def _snapshot(self, seat: int) -> Snapshot:
        match = self._saved.match
        spec = catalog.spec(match.rules.name)
        options = spec.shared_options(match.header.options)
        header = replace(match.header, options=options)
        return Snapshot(
            version=VERSION,
            game=match.rules.name,
            # A starting position may hold the racks.
            options={k: v for k, v in options.items() if k not in spec.position_settings},
            seat=seat,
            names=tuple(player.name for player in header.players),
            away=tuple(guest for guest in self._hosting.codes if guest not in self._guests),
            moves=match.moves,
            turn=match.turn,
            outcome=match.outcome,
            resigned=match.resigned,
            view=match.view(seat),
            record=replace(match.record(), header=header) if match.finished else None,
        )
