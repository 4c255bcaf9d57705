"""The games that the server holds in memory. One is let go when nobody is at it."""

import hmac
from collections.abc import Callable, Collection
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.match import AnyMatch
from tilenook.net.hosting import new_hosting, rematch_of
from tilenook.net.invitation import PortTaken, listen
from tilenook.net.referee import Referee
from tilenook.session.local import LocalSession
from tilenook.session.saving import SavedMatch
from tilenook.store import Store
from tilenook.store.friends import Hosting

DELETED = "This game has been deleted."


class Seat(NamedTuple):
    game_id: int
    number: int


class OpenGames:
    """A game that could not be saved has an id below 0, and stays here."""

    def __init__(self, store: Store, only: Collection[int] | None = None) -> None:
        """With `only`, no other game's invitations are honoured."""
        self.store, self._only = store, only
        self.is_in_use: Callable[[LocalSession], bool] = lambda session: False
        self._sessions: dict[int, LocalSession] = {}
        self._referees: dict[int, Referee] = {}
        self._seats: dict[str, Seat] = {}
        self._unsaved_ids = count(-1, -1)
        self.port = 0
        """The server's. Only the program that has a game's port may referee it."""

    def add_session(self, session: LocalSession) -> int:
        game_id = session.game_id or next(self._unsaved_ids)
        self._sessions.setdefault(game_id, session)
        return game_id

    def add_referee(self, referee: Referee) -> int:
        game_id = referee.saved.game_id or next(self._unsaved_ids)
        self._referees[game_id] = referee
        self._seats |= {code: Seat(game_id, seat) for seat, code in referee.hosting.codes.items()}
        return game_id

    def host(self, match: AnyMatch, address: str, port: int, url: str) -> int:
        hosting = replace(new_hosting(match), bind=address, port=port, url=url)
        return self.add_referee(Referee(SavedMatch(self.store, match), hosting))

    def rematch(self, game_id: int, *, by_guest: bool) -> None:
        old, hostings = self.referee(game_id), self.store.friends.hostings()
        if old is None:
            raise IllegalMove("This was not a game with a friend.")
        if old.hosting.rematch in hostings:
            return
        match, is_rematch = old.saved.match, game_id in (each.rematch for each in hostings.values())
        # Or one guest alone could fill the host's disk with games.
        if by_guest and is_rematch and match.moves < match.rules.seats:
            raise IllegalMove("This rematch was not played, so only the host can begin another.")
        about = old.hosting.bind, old.hosting.port, old.hosting.url
        old.note_rematch(self.host(rematch_of(match), *about))

    def find_seat(self, code: str) -> Seat | None:
        return self._seats.get(self.find_code(code, str))

    def find_code(self, given: str, name_of: Callable[[str], str]) -> str:
        """The invitation's code that has this name, if there is one."""
        for is_fresh in False, True:
            if is_fresh:
                self._seats |= {
                    right: Seat(game_id, seat)
                    for game_id, hosting in self.store.friends.hostings().items()
                    for seat, right in hosting.codes.items()
                    if self._only is None or game_id in self._only
                }
            for code in self._seats:
                if hmac.compare_digest(given.encode(), name_of(code).encode()):
                    return code
        return ""

    def referee(self, game_id: int) -> Referee | None:
        """None if the game is not one that was hosted here."""
        if game_id not in self._referees and (hosting := self.store.friends.hosting(game_id)):
            if hosting.port != self.port and _is_taken(hosting):
                raise IllegalMove(
                    "Another tilenook is hosting this game. Play it there, or close that."
                )
            saved = SavedMatch(self.store, *self.store.games.load(game_id))
            self.add_referee(Referee(saved, replace(hosting, port=self.port)))
        return self._referees.get(game_id)

    def session(self, game_id: int) -> LocalSession:
        if game_id not in self._sessions:
            self._sessions[game_id] = LocalSession(self.store, *self.store.games.load(game_id))
        self._sessions[game_id].follow_store()
        return self._sessions[game_id]

    def match(self, game_id: int) -> AnyMatch:
        """To look at. It opens nothing."""
        if referee := self._referees.get(game_id):
            return referee.saved.match
        if game_id in self._sessions:
            return self.session(game_id).match
        return self.store.games.load(game_id)[0]

    def forget(self, game_id: int) -> None:
        self._sessions.pop(game_id, None)
        self._referees.pop(game_id, None)
        self._seats = {code: seat for code, seat in self._seats.items() if seat.game_id != game_id}

    def tidy(self, *, wait_for_lock: bool = False) -> None:
        """Try failed saves again, and let go of the games that nobody is at."""
        for game_id, referee in list(self._referees.items()):
            referee.catch_up(wait_for_lock=wait_for_lock)
            if referee.is_idle and game_id > 0:
                del self._referees[game_id]
        for game_id, session in list(self._sessions.items()):
            if session.trouble:
                session.close(wait_for_lock=True) if wait_for_lock else session.try_again()
            elif game_id > 0 and not self.is_in_use(session):
                self._sessions.pop(game_id).close()
            else:
                session.follow_store()


def _is_taken(hosting: Hosting) -> bool:
    try:
        listen(hosting.bind, hosting.port).close()
    except TilenookError as error:
        return isinstance(error, PortTaken)
    return False
