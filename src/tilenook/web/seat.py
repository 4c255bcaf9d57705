"""A browser's session at a game that this same program referees."""

from tilenook import catalog
from tilenook.core.errors import IllegalMove
from tilenook.net.protocol import Request, Snapshot
from tilenook.net.referee import Referee
from tilenook.net.remote import Inbox, RemoteSession
from tilenook.session.updates import Absence


class SeatSession(RemoteSession[Snapshot]):
    def __init__(self, referee: Referee, seat: int | None, name: str) -> None:
        """With no seat it is the host's, who can see the scores and no position."""
        self.referee, inbox = referee, Inbox[Snapshot]()
        referee.arrive(seat, name, inbox.put)
        first = inbox.take()
        assert isinstance(first, Snapshot)
        super().__init__(referee.saved.match.rules, first, inbox, catalog.new_seed())
        self.here = () if seat is None else (seat,)
        self._receive(first)
        self._read_presence()

    def try_again(self) -> None:
        self.referee.catch_up()

    def close(self, *, wait_for_lock: bool = False) -> None:
        self._is_closed = True
        self.referee.depart(self._inbox.put)

    def _send(self, request: Request) -> bool:
        if refusal := self.referee.handle(self.here[0], request):
            raise IllegalMove(refusal.reason)
        return True

    def _receive(self, message: Snapshot) -> None:
        self._show(message)
        self.game_id, self.trouble = self.referee.saved.game_id, self.referee.saved.trouble

    def _read_presence(self) -> None:
        away, joined = (
            () if self.outcome.finished else self._snapshot.away,
            self.referee.hosting.joined,
        )
        new = tuple(self.names[seat] for seat in away if seat not in joined)
        gone = tuple(self.names[seat] for seat in away if seat == self.turn)
        self.absence = (
            Absence("not joined", new) if new else Absence("left", gone) if gone else None
        )
