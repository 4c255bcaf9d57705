"""One seat at a referee's game. The host and its guests sit alike, and differ in how they send."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NoReturn

from tilenook.core.chance import Dice, seat_dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.game import AnyGame, Outcome
from tilenook.core.record import Help, Player
from tilenook.net.inbox import Inbox, News
from tilenook.net.messages import Move, Position, Refusal, Request, Resign
from tilenook.table.local import NO_UNDO

_SECONDS_FOR_A_VERDICT = 1


class Seat(ABC):
    """A Table that shows the last position that it has taken in."""

    offers_help = False

    def __init__(self, game: AnyGame, position: Position, inbox: Inbox, seed: int) -> None:
        self.game = game
        self.here = (position.seat,)
        self._position = position
        self._inbox = inbox
        self._seed = seed
        self._request: Move | Resign | None = None
        """What the referee has yet to answer."""

    @property
    def players(self) -> tuple[Player, ...]:
        names = enumerate(self._position.names)
        return tuple(Player(name, remote=seat not in self.here) for seat, name in names)

    @property
    def turn(self) -> int | None:
        return self._position.turn

    @property
    def outcome(self) -> Outcome:
        return self._position.outcome

    @property
    def resigned(self) -> int | None:
        return self._position.resigned

    def view(self, seat: int) -> Any:
        return self._position.view

    def dice(self, seat: int) -> Dice:
        return seat_dice(self._seed, seat, self._position.moves)

    def play(self, move: Any) -> None:
        if self.turn not in self.here or self._request:
            raise IllegalMove("The game is over." if self.turn is None else "It is not your turn.")
        if isinstance(move, str):
            move = self.game.read_move(move, self._position.view)
        self.game.check(self._position.view, move)
        self._ask(Move(self._position.moves, self.game.write_move(move)))

    def resign(self, seat: int) -> None:
        self._ask(Resign())

    def undo(self) -> NoReturn:
        raise BadInput(NO_UNDO)

    redo = undo

    def note_help(self, kind: Help) -> NoReturn:
        raise BadInput("There are no hints in a game over the network.")

    def watch(self, wake: Callable[[], None]) -> None:
        self._inbox.wake = wake

    def catch_up(self) -> bool:
        before = self._position.moves
        while self._position.moves <= before and (news := self._inbox.take()):
            self._take_in(news)
        return self._position.moves > before

    @abstractmethod
    def _send(self, request: Request) -> bool:
        """Whether it is on its way."""

    def _ask(self, request: Move | Resign) -> None:
        """A prompt verdict is waited for. A slow one is left for `catch_up`."""
        self._request = request
        deadline = time.monotonic() + _SECONDS_FOR_A_VERDICT * self._send(request)
        while self._request and (patience := deadline - time.monotonic()) > 0:
            if news := self._inbox.take(patience):
                self._take_in(news)

    def _take_in(self, news: News) -> None:
        request = self._request
        if isinstance(news, Position):
            self._position = news
            if news.outcome.finished or (isinstance(request, Move) and request.after != news.moves):
                self._request = None
        elif isinstance(news, Refusal) and request and news.request == request:
            self._request = None
            raise IllegalMove(news.reason)
