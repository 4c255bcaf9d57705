"""A session for one seat at a game that another thread or another machine referees."""

import time
from collections.abc import Callable
from typing import Any

from tilenook import catalog
from tilenook.core.chance import Dice, seat_dice
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.record import Player
from tilenook.core.rules import AnyRules
from tilenook.net.client import Client, Disconnected, Incoming, unusable
from tilenook.net.protocol import Gone, Reply, Request, Snapshot
from tilenook.net.snapshots import checked
from tilenook.screens.base import Command, MakeMove
from tilenook.screens.play import Resign, WriteMessage
from tilenook.session.base import Session
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import JobRunner
from tilenook.session.updates import Absence, Moved
from tilenook.store import Store


class RemoteSession(Session):
    def __init__(self, store: Store, client: Client, rules: AnyRules, first: Snapshot) -> None:
        super().__init__()
        self.store, self.rules, self.here, self.moves = store, rules, (first.seat,), first.moves
        self._client, self._snapshot, self._seed = client, first, catalog.new_seed()
        self._is_connected = self._has_heard = True
        self._request: Request | None = None
        """What the referee has yet to answer. It is sent again after each reconnection."""
        self._seat_lost = ""
        self._show(first)

    @property
    def has_unsent_move(self) -> bool:
        return self._request is not None

    def attach(self, wake: Callable[[], None], engine: JobRunner) -> None:
        self._client.wake = wake

    def view(self, seat: int) -> Any:
        self._own(seat)
        return self._snapshot.view

    def dice(self, seat: int) -> Dice:
        return seat_dice(self._seed, self._own(seat), self.moves)

    def clocks(self) -> Reading | None:
        """They stand still while the host is away, as the host's own do."""
        told = self._snapshot.clocks
        return told and told.after(time.monotonic() - self._heard_at if self._is_connected else 0)

    def play(self, move: Any) -> None:
        self._check_turn()
        if isinstance(move, str):
            move = self.rules.read_move(move, self._snapshot.view)
        self.rules.check(self._snapshot.view, move)
        self._ask(MakeMove(self.rules.write_move(move)))

    def resign(self, seat: int) -> None:
        self._check_open()
        self._own(seat)
        self._ask(Resign())

    def write(self, text: str) -> None:
        self._check_open()
        if self._request:  # It would take the place of the move.
            raise IllegalMove(_("Waiting for the host."))
        self._ask(WriteMessage(text))

    def close(self, *, wait_for_lock: bool = False) -> None:
        self._is_closed = True
        self._client.close()
        while self._client.take():
            pass

    def _check_open(self) -> None:
        if self._seat_lost:
            raise TilenookError(self._seat_lost)
        super()._check_open()

    def _advance(self, seconds: float = 0) -> bool:
        try:
            if message := self._client.take(seconds):
                self._receive(message)
        finally:
            self._read_presence()
        return bool(message)

    def _ask(self, command: Command, seconds: float = 1) -> None:
        """Wait for a prompt answer, so that a refusal can leave the move on the screen."""
        self._request = Request(time.time_ns() // 1000, self._snapshot.stamp, command)
        self._client.send(self._request)
        self._read_presence()
        deadline = time.monotonic() + seconds
        while self._request and self._is_connected and (left := deadline - time.monotonic()) > 0:
            self._advance(left)

    def _receive(self, message: Incoming) -> None:
        if isinstance(message, Snapshot):
            try:
                self._show(message)
            except BadInput as error:
                message = unusable(error)
        match message:
            case Snapshot() if not self._is_connected:
                self._is_connected = self._has_heard = True
                if self._request:
                    self._client.send(self._request)
            case Disconnected():
                self._is_connected = False
            case Reply() if self._request and message.id == self._request.id:
                self._request, self._last_reply = None, message
                if message.error:
                    raise IllegalMove(message.error)
            case Gone(reason) if not self.outcome.finished:
                self._seat_lost, self._request = reason, None
                self.close()
                raise TilenookError(reason)

    def _show(self, told: Snapshot) -> None:
        snapshot = checked(self.rules, told, self._snapshot)
        if snapshot.moves > self.moves:
            self._updates.append(Moved(snapshot.view))
        self._snapshot = snapshot
        self._heard_at = time.monotonic()
        names = enumerate(snapshot.names)
        self.players = tuple(Player(name, remote=seat not in self.here) for seat, name in names)
        self.turn, self.outcome, self.resigned = snapshot.turn, snapshot.outcome, snapshot.resigned
        self.moves = snapshot.moves
        self._take_messages(snapshot.messages)

    def _read_presence(self) -> None:
        is_over = self.outcome.finished
        self.pending = not is_over and (self.has_unsent_move or not self._has_heard)
        self.absence = None if is_over else self._snapshot.absence
        if self._seat_lost:
            self.pending, self.absence = False, Absence("rejected", detail=self._seat_lost)
        elif not (self._is_connected or is_over):
            self.absence = Absence("host with move" if self._request else "host")
