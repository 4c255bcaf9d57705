"""The offer of another game, which a finished game's screens share."""

from tilenook.core.match import AnyMatch
from tilenook.screens.base import Command, Go
from tilenook.screens.visitor import Visitor
from tilenook.session.hosting import seat_in_rematch


class Rematch(Command, frozen=True):
    """Begin the same game again, or join the rematch that a friend has begun."""


class RematchOffer:
    def __init__(self, visitor: Visitor, game_id: int) -> None:
        self._visitor, self.game_id = visitor, game_id
        self.is_possible = self.is_waiting = False

    def follow(self, match: AnyMatch) -> None:
        """See how the offer stands now."""
        visitor, server, game_id = self._visitor, self._visitor.server, self.game_id
        self.is_possible = self.is_waiting = False
        if match.finished:
            is_hosted = server and visitor.store.friends.hosting(game_id)
            self.is_waiting = bool(is_hosted and visitor.games.waiting_rematch(game_id))
            may_host = is_hosted and server and not (visitor.guest and server.is_temporary)
            is_local = not any(player.remote for player in match.header.players)
            self.is_possible = bool(is_local or may_host or self.is_waiting)

    def accept(self) -> Go:
        games, guest = self._visitor.games, self._visitor.guest
        new = games.referee(game_id := games.rematch(self.game_id, by_guest=bool(guest)))
        if not (guest and new.hosting):
            return Go(f"/game/{game_id}")
        new.admit(seat := seat_in_rematch(guest.seat, new.match.rules.seats), "")
        return Go(f"/{new.hosting.codes[seat]}")
