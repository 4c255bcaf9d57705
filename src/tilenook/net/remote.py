"""A session for one seat at a referee's game. The host and its guests differ in how they send."""

import threading
import time
from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar

from tilenook.core.chance import Dice, seat_dice
from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.record import Player
from tilenook.core.rules import AnyRules
from tilenook.net.protocol import Move, Request, RequestRefused, Resign, SeatRefused, Snapshot
from tilenook.session.base import Session
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import JobRunner
from tilenook.session.updates import Moved

Message = TypeVar("Message")

_MAX_WAITING = 32
_SECONDS_FOR_AN_ANSWER = 1


class Inbox(Generic[Message]):
    """The one way by which anything passes from the network's thread to the front end's."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None
        # A snapshot replaces those before it, so in a flood the oldest can go.
        self._messages: deque[Message] = deque(maxlen=_MAX_WAITING)
        self._arrived = threading.Condition()

    def put(self, message: Message) -> None:
        with self._arrived:
            self._messages.append(message)
            self._arrived.notify()
        self.wake()

    def take(self, seconds: float | None = 0) -> Message | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._messages, seconds)
            return self._messages.popleft() if self._messages else None


class RemoteSession(Session, Generic[Message]):
    def __init__(self, rules: AnyRules, first: Snapshot, inbox: Inbox[Message], seed: int) -> None:
        super().__init__()
        self.rules, self.here = rules, (first.seat,)
        self._snapshot, self._inbox, self._seed = first, inbox, seed
        self._heard_at = time.monotonic()
        self._request: Move | Resign | None = None
        """What the referee has yet to answer."""
        self._seat_lost = ""
        """Why the referee will answer no more, if so."""

    def attach(self, wake: Callable[[], None], engine: JobRunner) -> None:
        self._inbox.wake = wake

    def view(self, seat: int) -> Any:
        self._own(seat)
        return self._snapshot.view

    def dice(self, seat: int) -> Dice:
        return seat_dice(self._seed, self._own(seat), self._snapshot.moves)

    def clocks(self) -> Reading | None:
        told = self._snapshot.clocks
        return told and told.after(time.monotonic() - self._heard_at)

    def play(self, move: Any) -> None:
        self._check_turn()
        if isinstance(move, str):
            move = self.rules.read_move(move, self._snapshot.view)
        self.rules.check(self._snapshot.view, move)
        self._ask(Move(self._snapshot.moves, self.rules.write_move(move)))

    def resign(self, seat: int) -> None:
        self._check_open()
        self._own(seat)
        self._ask(Resign())

    @abstractmethod
    def _send(self, request: Request) -> bool:
        """Returns whether the request is on its way."""

    @abstractmethod
    def _receive(self, message: Message) -> None: ...

    @abstractmethod
    def _read_presence(self) -> None:
        """Set `absence` and `pending`."""

    def _check_open(self) -> None:
        if self._seat_lost:
            raise TilenookError(self._seat_lost)
        super()._check_open()

    def _advance(self, seconds: float = 0) -> bool:
        try:
            if message := self._inbox.take(seconds):
                self._receive(message)
        finally:
            self._read_presence()
        return bool(message)

    def _ask(self, request: Move | Resign) -> None:
        """A prompt answer is waited for, so that a refusal can leave the move on the screen."""
        deadline = time.monotonic() + _SECONDS_FOR_AN_ANSWER * self._send(request)
        self._request = request
        self._read_presence()
        while self._request and (seconds := deadline - time.monotonic()) > 0:
            self._advance(seconds)

    def _show(self, snapshot: Snapshot) -> None:
        if snapshot.moves > self._snapshot.moves:
            self._updates.append(Moved(snapshot.view))
        self._heard_at = time.monotonic()
        self._snapshot, names = snapshot, enumerate(snapshot.names)
        self.players = tuple(Player(name, remote=seat not in self.here) for seat, name in names)
        self.turn, self.outcome, self.resigned = snapshot.turn, snapshot.outcome, snapshot.resigned
        request = self._request
        if self.outcome.finished or (isinstance(request, Move) and request.after != snapshot.moves):
            self._request = None

    def _refuse(self, refusal: RequestRefused) -> None:
        if self._request and refusal.request == self._request:
            self._request = None
            raise IllegalMove(refusal.reason)

    def _lose_seat(self, refusal: SeatRefused) -> NoReturn:
        self._seat_lost, self._request = refusal.reason, None
        self.close()
        raise TilenookError(refusal.reason)
