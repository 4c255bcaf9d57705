"""What a front end needs of a game, whether it is in this program or across a network."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.names import shown_name
from tilenook.core.record import Player
from tilenook.core.rules import AnyRules, Outcome
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import JobRunner
from tilenook.session.updates import Absence, AbsenceChanged, Failed, Said, SavingChanged, Update
from tilenook.store import Store
from tilenook.store.messages import ChatMessage

NO_UNDO = N_("There is no undo in a game over the network.")
NO_HINTS = N_("There are no hints in a game over the network.")


class Session(ABC):
    """A front end gives commands, and then takes the `updates` and draws the attributes.

    Use it from one thread. A command that is refused raises a TilenookError and changes nothing.
    Only the seats that are `here` can be seen or played, so a front end need check nothing.
    """

    store: Store
    rules: AnyRules
    players: tuple[Player, ...]
    here: tuple[int, ...]
    """The seats of the people at this front end. The rest are bots, or people elsewhere."""
    moves: int
    turn: int | None
    outcome: Outcome
    resigned: int | None
    game_id: int | None = None
    """The game's number in this user's store, once it is there."""
    daily: str | None = None
    """The date, if this is that day's game."""
    is_repeat = False
    """Whether it is a later attempt at that day's game."""
    offers_rematch = False
    offers_help = False
    """Whether undo and hints are to be had."""
    save_error: str | None = None
    """Why moves are not being saved, if they are not."""
    absence: Absence | None = None
    pending = False
    """Whether another program has yet to answer, as the host must to a move."""
    activity = "", 0.0
    """What slow work the engine is doing, and the share that is done."""
    messages: tuple[ChatMessage, ...] = ()
    hinting = False
    is_commenting = False
    """Whether the coach comments on each move that is made here."""
    autoplay = 0.0
    """The moves a second that the engine makes for the player, if any."""

    def __init__(self) -> None:
        self._is_closed = False
        self._updates: deque[Update] = deque()
        self._told: tuple[str | None, Absence | None] = None, None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(shown_name(player.name) for player in self.players)

    @property
    def identity(self) -> str:
        """What tells this game from others when it is opened again. Empty if nothing does."""
        return f"game {self.game_id}" if self.game_id else ""

    @property
    def stamp(self) -> str:
        """What tells this position from the game's others, without telling a secret."""
        return f"{self.moves} {self.outcome.finished}"

    @property
    def awaits_move(self) -> bool:
        """Whether a person here is to move."""
        turn = self.turn
        return turn in self.here and not self.pending and not self.players[turn].bot

    def updates(self) -> Iterator[Update]:
        """Let bots move and take in the network's messages, and tell all that has happened."""
        advanced = True
        while advanced:
            while self._updates:
                yield self._updates.popleft()
            (save_error, absence), self._told = self._told, (self.save_error, self.absence)
            if self.absence != absence:
                yield AbsenceChanged(self.absence)
            if self.save_error != save_error:
                yield SavingChanged(self.save_error)
            try:
                advanced = self._advance()
            except TilenookError as error:
                yield Failed(error)

    @abstractmethod
    def attach(self, wake: Callable[[], None], engine: JobRunner) -> None:
        """`wake` is called, from any thread, when there are `updates` to take."""

    @abstractmethod
    def view(self, seat: int) -> Any: ...

    @abstractmethod
    def dice(self, seat: int) -> Dice: ...

    @abstractmethod
    def play(self, move: Any) -> None:
        """Make the move, or its text. While the session is `pending`, a refusal may yet come."""

    @abstractmethod
    def resign(self, seat: int) -> None: ...

    @abstractmethod
    def write(self, text: str) -> None:
        """Send a message to the other players."""

    @abstractmethod
    def close(self, *, wait_for_lock: bool = False) -> None:
        """Take no more commands, and try once more to save. `save_error` tells if that failed."""

    @abstractmethod
    def clocks(self) -> Reading | None:
        """In a timed game, how they stand now. Take the `updates` now and then, too."""

    def run_clock(self, runs: bool) -> None:  # noqa: B027
        """People who share a screen are not charged for handing it over."""

    def catch_up(self) -> None:  # noqa: B027
        """Take up what a member has done in another program, where nothing else does that."""

    def rematch(self) -> int:
        """Begin the rematch of a game that another thread referees, and return its id."""
        raise IllegalMove(_("Only the host can begin a rematch."))

    def undo(self) -> None:
        raise IllegalMove(_(NO_UNDO))

    def redo(self) -> None:
        raise IllegalMove(_(NO_UNDO))

    def ask_hint(self, *, whole: bool = True) -> None:
        """Ask for the move or, if not `whole`, for the next step towards it."""
        raise IllegalMove(_(NO_HINTS))

    def set_comments(self, wanted: bool) -> None:
        raise IllegalMove(_(NO_HINTS))

    def try_again(self) -> None:  # noqa: B027
        """Give a save or a bot's move that failed another chance."""

    def _take_messages(self, messages: tuple[ChatMessage, ...]) -> None:
        """At first, those that were written since the last move here count as new."""
        new = messages[len(self.messages) :]
        recent = (m for m in new if m.moves > self.moves - self.rules.seats or self.messages)
        self._updates.extend(Said(m.seat, m.text) for m in recent if m.seat not in self.here)
        self.messages = messages

    def _check_open(self) -> None:
        if self._is_closed:
            raise BadInput(_("This game has been closed."))

    def _check_turn(self) -> None:
        self._check_open()
        if not self.awaits_move:
            is_over = self.turn is None
            raise IllegalMove(_("The game is over.") if is_over else _("It is not your turn."))

    def _own(self, seat: int) -> int:
        if seat not in self.here:
            raise BadInput(_("That seat is not yours."))
        return seat

    @abstractmethod
    def _advance(self) -> bool:
        """Do one thing that is due. False if there was none."""
