"""The host's match, and what each seat is told of it. There is no socket here."""

import hmac
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tilenook.core.errors import IllegalMove, TilenookError, UnreadableMove
from tilenook.core.text import printable
from tilenook.net.messages import VERSION, Move, Position, Receipt, Refusal, Request
from tilenook.net.sharing import shared_options, shared_record
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.friends import Hosting
from tilenook.store.games import MovedOn
from tilenook.table.local import LocalTable


class Referee:
    """Every change is saved before any seat hears of it."""

    def __init__(self, store: Store, table: LocalTable, hosting: Hosting) -> None:
        self.table = table
        self.hosting = hosting
        self._store = store
        self._kept: tuple[object, ...] = ()
        self._listeners: dict[int, Callable[[Position], None]] = {}
        self._keep()

    def seat_for(self, code: str) -> int | None:
        for seat, right in self.hosting.codes.items():
            if hmac.compare_digest(code.encode(), right.encode()):
                return seat
        return None

    def arrive(self, seat: int, name: str, listener: Callable[[Position], None]) -> None:
        """A guest's name is the one that it first came with."""
        if seat in self.hosting.codes and seat not in self.hosting.joined:
            self.hosting = replace(self.hosting, joined=self.hosting.joined | {seat})
            if name.strip():
                with suppress(MovedOn):
                    self.table.rename(seat, name.strip())
            self._keep()
        self._listeners[seat] = listener
        self._tell_all()

    def depart(self, seat: int) -> None:
        del self._listeners[seat]
        self._tell_all()

    def handle(self, seat: int, request: Request) -> Refusal | None:
        try:
            self._obey(seat, request)
        except TilenookError as error:
            if isinstance(error, MovedOn):
                self._tell_all()
            return Refusal(self._reason(seat, error), request)
        self._keep()
        self._tell_all()
        return None

    def _obey(self, seat: int, request: Request) -> None:
        table = self.table
        if isinstance(request, Receipt):
            if not table.outcome.finished or seat not in self.hosting.owed:
                raise IllegalMove("No record is owed.")
            self.hosting = replace(self.hosting, served=self.hosting.served | {seat})
            self._keep()
        elif not isinstance(request, Move):
            table.resign(seat)
        elif table.turn != seat:
            raise IllegalMove("The game is over." if table.turn is None else "It is not your turn.")
        elif request.after != table.match.moves:
            raise IllegalMove("That move was for another position.")
        else:
            table.play(table.game.read_move(request.text))

    def _reason(self, seat: int, error: TilenookError) -> str:
        """What the rules say is for anyone. Other failures may name the host's files."""
        if isinstance(error, IllegalMove | UnreadableMove) or seat in self.table.here:
            return printable(str(error))
        return "The host could not make that move. Its word list or its saves may have changed."

    def _keep(self) -> None:
        game_id, header = self.table.game_id, self.table.match.header
        latest = game_id, self.hosting, header, self._store.database.generation
        if game_id is not None and latest != self._kept:
            with suppress(StoreFailed):  # The table warns of it.
                self._store.friends.keep_hosting(game_id, self.hosting, header)
                self._kept = latest

    def _tell_all(self) -> None:
        for seat, listener in self._listeners.items():
            listener(self._position(seat))

    def _position(self, seat: int) -> Position:
        match = self.table.match
        return Position(
            version=VERSION,
            game=match.game.name,
            options=shared_options(match.header.options, finished=False),
            seat=seat,
            names=tuple(player.name for player in match.header.players),
            away=tuple(guest for guest in self.hosting.codes if guest not in self._listeners),
            moves=match.moves,
            turn=match.turn,
            outcome=match.outcome,
            resigned=match.resigned,
            view=match.view(seat),
            record=shared_record(match) if match.finished else None,
        )
