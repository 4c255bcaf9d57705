"""The offer of another game, which a finished game's screens share."""

from contextlib import suppress

from tilenook.core.match import AnyMatch
from tilenook.screens.base import Command, Go
from tilenook.screens.visitor import Visitor
from tilenook.session.hosting import seat_in_rematch
from tilenook.store.challenges import Challenge
from tilenook.store.counting import people_at
from tilenook.store.database import StoreFailed
from tilenook.store.schema import NOBODY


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
        if match.finished and self._is_between_members():
            store, offer = visitor.store, visitor.store.challenges.rematch_of(game_id)
            self.is_possible = len(self._people(match)) == match.rules.seats
            self.is_waiting = bool(offer and (offer.awaits(store.person) or self._has_begun(offer)))
        elif match.finished:
            is_hosted = server and visitor.store.friends.hosting(game_id)
            self.is_waiting = bool(is_hosted and visitor.games.waiting_rematch(game_id))
            may_host = is_hosted and server and not (visitor.guest and server.is_temporary)
            is_local = not match.header.has_guests
            self.is_possible = bool(is_local or may_host or self.is_waiting)

    def accept(self) -> Go:
        if self._is_between_members():
            return self._challenge_again()
        games, guest = self._visitor.games, self._visitor.guest
        new = games.referee(game_id := games.rematch(self.game_id, by_guest=bool(guest)))
        if not (guest and new.hosting):
            return Go(f"/game/{game_id}")
        new.admit(seat := seat_in_rematch(guest.seat, new.match.rules.seats), "")
        return Go(f"/{new.hosting.codes[seat]}")

    def _challenge_again(self) -> Go:
        """Two who both ask for a rematch have agreed to it. Home shows one that is unanswered."""
        store, game_id = self._visitor.store, None
        with store.database.writing():
            offer = store.challenges.rematch_of(self.game_id)
            if offer and (offer.game_id is None or self._has_begun(offer)):
                game_id = store.challenges.answer(offer.id, "accepted")
            else:
                first, *others = self._people(match := self._visitor.games.match(self.game_id))
                store.challenges.add(match, [*others, first], self.game_id)
        return Go(f"/game/{game_id}" if game_id else "/")

    def _is_between_members(self) -> bool:
        with suppress(StoreFailed):
            return self._visitor.store.games.keeper(self.game_id) == NOBODY
        return False

    def _people(self, match: AnyMatch) -> list[int]:
        return [*people_at(self._visitor.store.database, self.game_id, match.rules.seats).values()]

    def _has_begun(self, offer: Challenge) -> bool:
        return bool(self._visitor.store.games.where("playable AND id = ?", offer.game_id))
