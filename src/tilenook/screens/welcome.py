"""A guest's arrival, before they take their seat."""

import re

from tilenook import catalog
from tilenook.core.language import _
from tilenook.screens.base import Command, Go, Screen, State
from tilenook.session.referee import Referee
from tilenook.store.people import MAX_NAME_LENGTH, checked_name


class TakeSeat(Command, frozen=True):
    name: str


class WelcomeState(State, frozen=True, kw_only=True):
    guide: str
    max_name_length: int = MAX_NAME_LENGTH


class WelcomeScreen(Screen[WelcomeState]):
    commands = TakeSeat

    def _state(self) -> WelcomeState:
        referee = self.visitor.games.referee(int(self.query["id"]))
        guide = catalog.spec(referee.match.rules.name).guide(referee.match.rules)
        return WelcomeState(title=format_invitation(referee), guide=guide)

    def _handle(self, command: TakeSeat) -> Go:
        guest = self.visitor.guest
        assert guest
        self.visitor.games.referee(guest.game_id).admit(guest.seat, checked_name(command.name))
        return Go(guest.root, replace=True)


def format_invitation(referee: Referee) -> str:
    match = referee.match
    host = next((match.header.players[seat].name for seat in referee.people), "")
    is_named = not re.fullmatch(r"(Player \d)?", host)
    told = _("{host} invites you to {game}") if is_named else _("You are invited to {game}")
    return told.format(host=host, game=_(catalog.spec(match.rules.name).title))
