"""A match that is saved at every change, and goes on where it cannot be."""

from contextlib import suppress

from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.games import ChangedElsewhere, SavePoint
from tilenook.store.unsaved import UNSAVED, Unsaved


class SavedMatch:
    def __init__(self, store: Store, match: AnyMatch, point: SavePoint | None = None) -> None:
        self.store, self.match, self._point = store, match, point
        self.save_error: str | None = None
        """Why the last save failed."""
        players = enumerate(match.header.players)
        self.people = tuple(seat for seat, who in players if not (who.bot or who.remote))
        """The seats that can be played here."""
        self._own_seats = tuple(point.own_seats) if point else self.people
        match.roll()  # An imported game may stop where a draw is due.
        if not point or point.events != len(match.events):
            with suppress(ChangedElsewhere):
                self.save()

    @property
    def game_id(self) -> int | None:
        return self._point.id if self._point else None

    def save(self, *, wait_for_lock: bool = False) -> None:
        """Save the match. If another program has changed it, take that version and raise.

        But what was played while saving failed has been shown, so that becomes a new game.
        """
        games, database, point = self.store.games, self.store.database, self._point
        if point:  # Moves may have been undone.
            self._point = point = point._replace(events=min(point.events, len(self.match.events)))

        def write() -> SavePoint:
            return (
                games.save(self.match, point) if point else games.add(self.match, self._own_seats)
            )

        attempt = database.write_when_unlocked if wait_for_lock else database.retrying
        try:
            self._point, self.save_error = attempt(write), None
            UNSAVED.pop(self, None)
        except StoreFailed as error:
            self.save_error = str(error)
            if not point or point.events != len(self.match.events):
                UNSAVED[self] = Unsaved(
                    self.match, self.game_id, self._own_seats, self.save_error, self.store.command
                )
        except ChangedElsewhere as error:
            if not self.save_error or (point and point.members):  # Theirs is the one game.
                self.match, self._point = games.load(self.game_id or 0)
                self.save_error = None
                UNSAVED.pop(self, None)
                told = _("Nothing was changed; this is how it stands now.")
                raise ChangedElsewhere(f"{error} {told}") from None
            told = _(
                "Game {id} has moved on in another terminal, "
                "so what was played here is kept as a new game."
            )
            database.report(told.format(id=self.game_id))
            self._point = None
            if self.match.header.daily:
                self.match.help.add("repeat")
            self.save(wait_for_lock=wait_for_lock)

    def follow_store(self) -> bool:
        """Take up what another program has saved of this game. Returns whether there was any."""
        games, point = self.store.games, self._point
        if point is None or self.save_error or games.revision(point.id) in (0, point.revision):
            return False
        self.match, self._point = games.load(point.id)
        return True
