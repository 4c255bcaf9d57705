"""A match that is saved at every change, and goes on where it cannot be."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from tilenook import catalog
from tilenook.core.errors import BadInput, WordListNeeded
from tilenook.core.match import AnyMatch
from tilenook.session.clock import Clock
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.games import ChangedElsewhere, SavePoint
from tilenook.store.unsaved import UNSAVED, Unsaved


class SavedMatch:
    def __init__(self, store: Store, match: AnyMatch, point: SavePoint | None = None) -> None:
        if point and not match.finished:
            _check_word_list(match)
        self.store, self.match, self._point = store, match, point
        self.trouble: str | None = None
        """Why the last save failed."""
        players = enumerate(match.header.players)
        self.people = tuple(seat for seat, who in players if not (who.bot or who.remote))
        """The seats that can be played here."""
        self._own_seats = tuple(point.own_seats) if point else self.people
        self.clock = Clock(match)
        match.roll()  # An imported game may stop where a draw is due.
        with suppress(ChangedElsewhere):
            self.save()

    @property
    def game_id(self) -> int | None:
        return self._point.id if self._point else None

    def play(self, move: Any) -> None:
        self.match.play(move, self.clock.taken)
        self.clock.reset()

    def resign(self, seat: int) -> None:
        if (taken := self.clock.taken) is not None and self.match.turn is not None:
            self.match.take_time(taken)
            self.clock.reset()
            if self.match.finished:
                return
        self.match.resign(seat)

    def save_time(self) -> bool:
        """Returns whether the clock had anything to tell."""
        if is_due := self.clock.is_due(self.match):
            self.match.take_time(self.clock.taken or 0)
            self.clock.reset()
            with suppress(ChangedElsewhere):
                self.save()
        return is_due

    def undo(self, seats: Collection[int]) -> None:
        self.match.undo(seats)
        self.clock.reset()
        if point := self._point:
            self._point = point._replace(events=min(point.events, len(self.match.events)))

    def save(self, *, wait_for_lock: bool = False) -> None:
        """If another program has changed the game, `match` becomes its version, and this raises.

        But what was played while saving failed has been shown, so that becomes a new game.
        """
        games, database, point = self.store.games, self.store.database, self._point

        def write() -> SavePoint:
            return (
                games.save(self.match, point) if point else games.add(self.match, self._own_seats)
            )

        attempt = database.write_when_unlocked if wait_for_lock else database.retrying
        try:
            self._point, self.trouble = attempt(write), None
            UNSAVED.pop(self, None)
        except StoreFailed as error:
            self.trouble = str(error)
            if not point or point.events != len(self.match.events):
                UNSAVED[self] = Unsaved(self.match, self.game_id, self._own_seats, self.trouble)
        except ChangedElsewhere as error:
            if not self.trouble:
                self.match, self._point = games.load(self.game_id or 0)
                told = f"{error} Nothing was changed; this is how it stands now."
                raise ChangedElsewhere(told) from None
            database.report(
                f"Game {self.game_id} has moved on in another terminal, "
                "so what was played here is kept as a new game."
            )
            self._point = None
            if self.match.header.daily:
                self.match.help.add("repeat")
            self.save(wait_for_lock=wait_for_lock)

    def follow_store(self) -> bool:
        """Take up what another program has saved of this game. Returns whether there was any."""
        games, point = self.store.games, self._point
        if point is None or self.trouble or games.revision(point.id) in (0, point.revision):
            return False
        self.match, self._point = games.load(point.id)
        self.clock.reset()
        return True

    def catch_up(self, *, wait_for_lock: bool = False) -> None:
        """Save again, if the last try failed."""
        if self.trouble:
            self.save(wait_for_lock=wait_for_lock)


def _check_word_list(match: AnyMatch) -> None:
    try:
        catalog.for_review(match)
    except WordListNeeded as error:
        cause, tip = str(error).removesuffix(error.tip), "Add it: tilenook words add NAME FILE"
        raise BadInput(f"{cause}It cannot go on without it.", tip=tip) from None
