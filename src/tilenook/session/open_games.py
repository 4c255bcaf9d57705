"""The games that this program holds in memory. One is let go when nobody is at it."""

import errno
import socket
from contextlib import suppress
from copy import copy
from itertools import count
from threading import Lock
from typing import TypeAlias

from msgspec.structs import replace

from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.session.hosting import rematch_of, with_codes_for
from tilenook.session.local import LocalSession
from tilenook.session.plan import rematched
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint
from tilenook.store.schema import NOBODY

Loaded: TypeAlias = tuple[Store, AnyMatch, SavePoint]


class OpenGames:
    """One person's way to them. A game that could not be saved stays here, with an id below 0
    until it gets its own. Any thread may `load`, `begin` or look at a `match`."""

    def __init__(self, store: Store, place: Hosting | None = None) -> None:
        """`place` is where this program's server listens, if it has one."""
        self.store, self.place = store, place
        self._referees: dict[int, Referee] = {}
        self._unsaved_ids, self._saved_as = count(-1, -1), dict[int, int]()
        self._renumbering = Lock()

    def as_person(self, store: Store) -> "OpenGames":
        (other := copy(self)).store = store
        return other

    def add(self, referee: Referee) -> int:
        self._take_new_ids()
        known = (game_id for game_id, each in list(self._referees.items()) if each is referee)
        game_id = next(known, None) or referee.game_id or next(self._unsaved_ids)
        self._referees.setdefault(game_id, referee)
        return game_id

    def begin(self, match: AnyMatch) -> int:
        """Open a new game, with an invitation for each seat that is a friend's."""
        is_hosted = self.place and match.header.has_guests
        hosting = with_codes_for(match, self.place) if self.place and is_hosted else None
        return self.add(Referee(self.store, match, None, hosting))

    def current_id(self, game_id: int) -> int:
        self._take_new_ids()
        return self._saved_as.get(game_id, game_id)

    def is_open(self, game_id: int) -> bool:
        """Whether this program has a referee for the game, and the game is this person's."""
        if (referee := self._referees.get(game_id)) and referee.is_between_members:
            return self.store.games.keeper(game_id) == NOBODY
        return bool(referee and referee.store.person == self.store.person)

    def load(self, game_id: int) -> Loaded:
        """The slow part of opening a game."""
        is_shared = self.store.games.keeper(game_id) == NOBODY
        store = self.store.as_person(NOBODY) if is_shared else self.store
        return store, *store.games.load(game_id)

    def referee(self, game_id: int, loaded: Loaded | None = None) -> Referee:
        game_id = self.current_id(game_id)
        if not self.is_open(game_id):
            store, match, point = loaded or self.load(game_id)
            if (hosting := self.store.friends.hosting(game_id)) and self.place:
                if hosting.port != self.place.port and _is_taken(hosting):
                    raise IllegalMove(
                        _("Another tilenook is hosting this game. Play it there, or close that.")
                    )
                hosting = replace(hosting, port=self.place.port)
            self._referees[game_id] = Referee(store, match, point, self.place and hosting)
        self._referees[game_id].catch_up()
        return self._referees[game_id]

    def session(self, game_id: int, guest_seat: int | None = None) -> LocalSession:
        if (referee := self.referee(game_id)).is_between_members:
            return LocalSession(referee, self.store.games.seats_here(game_id)[0], self.store)
        return LocalSession(referee, guest_seat)

    def host_of(self, game_id: int) -> int | None:
        """The person whose invitations lead to a game."""
        if referee := self._referees.get(game_id):
            return referee.store.person
        return self.store.friends.host_of(game_id)

    def match(self, game_id: int) -> AnyMatch:
        """A copy to look at. It opens nothing."""
        game_id = self.current_id(game_id)
        if (
            (referee := self._referees.get(game_id))
            and referee.save_error
            and self.is_open(game_id)
        ):
            return referee.match.copy()
        return self.store.games.load(game_id)[0]

    def hostings(self) -> dict[int, Hosting]:
        referees = list(self._referees.items())
        unsaved = {at: r.hosting for at, r in referees if r.hosting and r.save_error}
        return self.store.friends.hostings() | unsaved

    def rematch(self, game_id: int, *, by_guest: bool = False) -> int:
        """Begin a game's rematch and return its id. A hosted game has one at a time."""
        if waiting := self.waiting_rematch(game_id):
            return waiting
        old = self.referee(game_id)
        if not old.hosting and old.match.header.has_guests:
            raise BadInput(_("This game was played with a friend. Invite them to a new one."))
        # Or one guest alone could fill the host's disk with games.
        hostings, was_played = self.hostings(), old.match.moves >= old.match.rules.seats
        is_rematch = game_id in (each.rematch for each in hostings.values())
        has_had_one = old.hosting and old.hosting.rematch in hostings
        if by_guest and (has_had_one or (is_rematch and not was_played)):
            raise IllegalMove(_("After this game, only the host can begin a rematch."))
        old.note_rematch(
            new_id := self.begin(rematched(self.store, old.match, rematch_of(old.match)))
        )
        return new_id

    def waiting_rematch(self, game_id: int) -> int | None:
        """The id of a hosted game's rematch, while that is still to be finished."""
        hosting = self.store.friends.hosting(game_id)
        found = self.store.games.where("id = ?", hosting.rematch) if hosting else []
        return next((game.id for game in found if not game.finished), None)

    def delete(self, game_id: int) -> None:
        self.store.games.delete(game_id := self.current_id(game_id))
        referee = self._referees.get(game_id)
        if referee and not referee.store.games.revision(game_id):  # Another member may keep it.
            del self._referees[game_id]
            referee.is_deleted = True
            referee.publish()

    def catch_up(self, *, wait_for_lock: bool = False) -> None:
        """Have each referee catch up, and let go of the games that nobody is at."""
        for game_id, referee in list(self._referees.items()):
            with suppress(TilenookError):  # The game's own session tells of it.
                referee.catch_up(wait_for_lock=wait_for_lock)
            if game_id > 0 and not (referee.sessions or +referee.browsers or referee.save_error):
                del self._referees[game_id]

    def _take_new_ids(self) -> None:
        with self._renumbering:
            for old_id, referee in list(self._referees.items()):
                if referee.game_id and referee.game_id != old_id:
                    self._referees[referee.game_id] = self._referees.pop(old_id)
                    if old_id < 0:
                        self._saved_as[old_id] = referee.game_id


def _is_taken(hosting: Hosting) -> bool:
    """Only the program that has a game's port may referee it."""
    family = socket.AF_INET6 if ":" in hosting.bind else socket.AF_INET
    try:
        socket.create_server((hosting.bind, hosting.port), family=family).close()
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False
