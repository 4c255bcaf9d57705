"""The host's match, and what each seat is told of it. There is no socket here."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import IllegalMove, TilenookError, UnreadableMove
from tilenook.core.match import AnyMatch
from tilenook.core.record import Record
from tilenook.core.text import printable
from tilenook.net.protocol import (
    VERSION,
    Move,
    Receipt,
    Request,
    RequestRefused,
    Snapshot,
    network_of,
)
from tilenook.session.saving import SavedMatch
from tilenook.store.database import StoreFailed
from tilenook.store.friends import Hosting
from tilenook.store.games import ChangedElsewhere

Listener: TypeAlias = Callable[[Snapshot], None]


def tell_guest(error: Exception) -> str:
    """What the rules say is for anyone. Other failures may name the host's files."""
    if isinstance(error, IllegalMove | UnreadableMove):
        return printable(str(error))
    return "The host could not do that. Its word list or its saves may have changed."


def shared_record(match: AnyMatch) -> Record:
    """With no path of the host's in it."""
    options = network_of(catalog.spec(match.rules.name)).shared_options(match.header.options)
    return replace(match.record(), header=replace(match.header, options=options))


class Referee:
    """Every change is saved before any seat hears of it."""

    def __init__(self, saved: SavedMatch, hosting: Hosting) -> None:
        self.saved, self.hosting = saved, hosting
        self.host_seat = next(iter(saved.people), None)
        """None if every seat was given away."""
        self._listeners: dict[Listener, int | None] = {}
        self._last_saved: tuple[object, ...] = ()
        self._publish()

    @property
    def is_idle(self) -> bool:
        return not (self._listeners or self.saved.trouble)

    def is_here(self, seat: int) -> bool:
        return seat in self._listeners.values()

    def arrive(self, seat: int | None, name: str, tell: Listener) -> None:
        """A guest's name is the one that it first came with."""
        if seat in self.hosting.codes.keys() - self.hosting.joined and seat is not None:
            self.hosting = replace(self.hosting, joined=self.hosting.joined | {seat})
            match, players = self.saved.match, list(self.saved.match.header.players)
            players[seat] = replace(players[seat], name=name.strip() or players[seat].name)
            match.header = replace(match.header, players=tuple(players))
            with suppress(ChangedElsewhere):
                self.saved.save()
        self._listeners[tell] = seat
        self._publish()

    def depart(self, tell: Listener) -> None:
        self._listeners.pop(tell, None)
        self._publish()

    def note_rematch(self, game_id: int | None) -> None:
        self.hosting = replace(self.hosting, rematch=game_id)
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
        """Save again if the last try failed, and end a game whose time has run out."""
        if self.saved.save_time():
            self._publish()
        if self.saved.trouble:
            self.saved.catch_up(wait_for_lock=wait_for_lock)
            self._publish()

    def _apply(self, seat: int, request: Request) -> None:
        match = self.saved.match
        if isinstance(request, Receipt):
            if not match.finished or seat not in self.hosting.awaiting_record:
                raise IllegalMove("No record is owed.")
            self.hosting = replace(self.hosting, has_record=self.hosting.has_record | {seat})
            return
        if not isinstance(request, Move):
            self.saved.resign(seat)
        elif match.turn != seat:
            raise IllegalMove("The game is over." if match.turn is None else "It is not your turn.")
        elif request.after != match.moves:
            raise IllegalMove("That move was for another position.")
        else:
            self.saved.play(match.rules.read_move(request.text))
        self.saved.save()

    def _reason(self, seat: int, error: Exception) -> str:
        is_own = seat == self.host_seat and isinstance(error, TilenookError)
        return printable(str(error)) if is_own else tell_guest(error)

    def _publish(self) -> None:
        saved, store, turn = self.saved, self.saved.store, self.saved.match.turn
        # A game may last for days, so a clock runs only while its player is at the game.
        has_begun = self.hosting.joined >= self.hosting.codes.keys()
        saved.clock.run(has_begun and turn is not None and self.is_here(turn))
        saved.save_time()
        latest = saved.game_id, self.hosting, saved.match.header, store.database.generation
        if saved.game_id and latest != self._last_saved:
            with suppress(StoreFailed):  # The match's own trouble tells of it.
                store.friends.save_hosting(saved.game_id, self.hosting, saved.match.header)
                self._last_saved = latest
        for tell, seat in list(self._listeners.items()):
            tell(self._snapshot(seat or 0))

    def _snapshot(self, seat: int) -> Snapshot:
        match = self.saved.match
        spec = catalog.spec(match.rules.name)
        options = network_of(spec).shared_options(match.header.options)
        return Snapshot(
            version=VERSION,
            game=match.rules.name,
            # A starting position may hold the racks.
            options={
                k: v for k, v in options.items() if k not in catalog.position_settings(spec.name)
            },
            seat=seat,
            names=tuple(player.name for player in match.header.players),
            away=tuple(guest for guest in self.hosting.codes if not self.is_here(guest)),
            moves=match.moves,
            turn=match.turn,
            outcome=match.outcome,
            resigned=match.resigned,
            view=match.view(seat),
            record=shared_record(match) if match.finished else None,
            clocks=self.saved.clock.read(match),
        )
