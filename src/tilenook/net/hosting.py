"""Beginning a hosted game, or its rematch."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import IllegalMove
from tilenook.core.match import AnyMatch
from tilenook.net.invitation import LOOPBACK
from tilenook.net.protocol import check_networked
from tilenook.session.plan import HUMAN, Plan, new_match, seat_players
from tilenook.store.friends import Hosting, new_code


def hosted_match(plan: Plan, *, host_plays: bool = True) -> AnyMatch:
    """A host who plays has the first seat."""
    match = new_match(plan)
    check_networked(catalog.spec(plan.game), match.rules.seats)
    people = seat_players(replace(plan, opponents=(HUMAN,)), match.rules.seats)
    players = (replace(who, remote=seat > 0 or not host_plays) for seat, who in enumerate(people))
    match.header = replace(match.header, players=tuple(players))
    return match


def new_hosting(match: AnyMatch) -> Hosting:
    players = enumerate(match.header.players)
    return Hosting(LOOPBACK, 0, {seat: new_code() for seat, player in players if player.remote})


def rematch_of(old: AnyMatch) -> AnyMatch:
    """The same people and options, each a seat earlier, so that another begins."""
    if not old.finished:
        raise IllegalMove("This game is not over yet.")
    first, *others = old.header.players
    return catalog.new_match(old.rules, [*others, first])


def seat_in_rematch(seat: int, seats: int) -> int:
    return (seat - 1) % seats
