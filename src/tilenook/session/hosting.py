"""Beginning a hosted game, or a rematch."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.text import listed, sentences
from tilenook.game_spec import AnySpec
from tilenook.session.plan import HUMAN, Plan, new_match, seat_players
from tilenook.store import Store
from tilenook.store.friends import Hosting, new_code


def check_networked(spec: AnySpec, seats: int) -> None:
    if seats > 1 and spec.network:
        return
    if seats > 1:
        why = _("{game} cannot be played over a network.")
    elif spec.network:
        why = _("This game of {game} is for one player.")
    else:
        why = _("{game} is for one player.")
    games = listed(name for name, each in catalog.GAMES.items() if each.network)
    advice = _("Host {games}, for two or more.").format(games=games)
    raise BadInput(sentences(why.format(game=_(spec.title)), advice))


def hosted_match(plan: Plan, *, host_plays: bool = True) -> AnyMatch:
    """A host who plays has the first seat."""
    match = new_match(plan)
    check_networked(catalog.spec(plan.game), match.rules.seats)
    people = seat_players(replace(plan, opponents=(HUMAN,)), match.rules.seats)
    players = (replace(who, remote=seat > 0 or not host_plays) for seat, who in enumerate(people))
    match.header = replace(match.header, players=tuple(players))
    return match


def with_codes_for(match: AnyMatch, place: Hosting) -> Hosting:
    codes = {seat: new_code() for seat, who in enumerate(match.header.players) if who.remote}
    return Hosting(place.bind, place.port, codes, url=place.url)


def awaits_guests(store: Store, game_id: int) -> bool:
    """Whether a saved game needs a server: a guest has yet to finish it, or to get its record."""
    hosting = store.friends.hosting(game_id)
    return bool(hosting and (hosting.awaiting_record or not store.games.summary(game_id).finished))


def rematch_of(old: AnyMatch) -> AnyMatch:
    """The same people and options, each a seat earlier, so that another begins."""
    if not old.finished:
        raise IllegalMove(_("This game is not over yet."))
    first, *others = old.header.players
    return catalog.new_match(old.rules, [*others, first])


def seat_in_rematch(seat: int, seats: int) -> int:
    return (seat - 1) % seats
