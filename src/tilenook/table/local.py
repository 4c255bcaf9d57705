"""A table whose match is in this program. Every change is saved before it is shown."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.core.game import AnyGame, Outcome
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help, Player
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.games import Bookmark, MovedOn

NO_UNDO = "There is no undo in a game over the network."


class LocalTable:
    absence = ""
    pending = False

    def __init__(self, store: Store, match: AnyMatch, mark: Bookmark | None = None) -> None:
        self.match = match
        self.offers_help = not any(player.remote for player in self.players)
        self.warning: str | None = None
        self._store = store
        self._mark = mark
        self._is_closed = False
        # An imported game may stop where a draw is due.
        match.roll()
        with suppress(MovedOn):
            self._save()

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @property
    def players(self) -> tuple[Player, ...]:
        return self.match.header.players

    @property
    def here(self) -> tuple[int, ...]:
        """In a game between bots, the first seat is the spectator's."""
        return self._people or (0,)

    @property
    def turn(self) -> int | None:
        return self.match.turn

    @property
    def outcome(self) -> Outcome:
        return self.match.outcome

    @property
    def resigned(self) -> int | None:
        return self.match.resigned

    @property
    def game_id(self) -> int | None:
        return self._mark.id if self._mark else None

    def view(self, seat: int) -> Any:
        return self.match.view(seat)

    def dice(self, seat: int) -> Dice:
        return self.match.dice(seat)

    def play(self, move: Any) -> None:
        self.match.play(move)
        self._save()

    def resign(self, seat: int) -> None:
        self.match.resign(seat)
        self._save()

    def rename(self, seat: int, name: str) -> None:
        players = list(self.players)
        players[seat] = replace(players[seat], name=name)
        self.match.header = replace(self.match.header, players=tuple(players))
        self._save()

    def undo(self) -> None:
        if not self.offers_help:
            raise BadInput(NO_UNDO)
        self.match.undo(self.here)
        if self._mark:
            self._mark = self._mark._replace(events=min(self._mark.events, len(self.match.events)))
        self._save()

    def redo(self) -> None:
        self.match.redo()
        self._save()

    def note_help(self, kind: Help) -> None:
        if kind not in self.match.help:
            self.match.help.add(kind)
            self._save()

    def watch(self, wake: Callable[[], None]) -> None:
        """Nothing happens elsewhere."""

    def catch_up(self) -> bool:
        """Try again to save, if the last try failed."""
        if self.warning:
            self._save()
        return False

    def close(self) -> None:
        if self.warning and not self._is_closed:
            self._is_closed = True
            with suppress(MovedOn):
                self._save(patient=True)

    @property
    def _people(self) -> tuple[int, ...]:
        return tuple(seat for seat, who in enumerate(self.players) if not (who.bot or who.remote))

    def _save(self, *, patient: bool = False) -> None:
        games, scored = self._store.games, self.here if self._people else ()
        database, mark, trouble = self._store.database, self._mark, None

        def write() -> Bookmark:
            return games.save(self.match, mark, scored) if mark else games.add(self.match, scored)

        try:
            self._mark = database.patiently(write) if patient else database.retrying(write)
        except StoreFailed as error:
            trouble = str(error)
        except MovedOn as error:
            self.match, self._mark = games.load(self.game_id or 0)
            raise MovedOn(f"{error} Nothing was changed; this is how it stands now.") from None
        self.warning = f"This game is not being saved. {trouble}" if trouble else None
