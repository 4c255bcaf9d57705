"""Making a new game from what a user asked for."""

from contextlib import suppress

from msgspec import Struct

from tilenook import catalog
from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player
from tilenook.core.text import one_of, printable
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.dates import today
from tilenook.store.people import MAX_NAME_LENGTH

HUMAN = "human"


class Plan(Struct, frozen=True):
    """A new game. What is left out takes its default."""

    game: str
    settings: dict[str, str] = {}
    opponents: tuple[str, ...] = ()
    """A bot or "human" for each seat after the first. The last fills the seats that remain."""
    names: tuple[str, ...] = ()
    """The people's names, in order."""
    seed: int | None = None
    idle: float | None = None
    """Seconds with no key, after which a full-screen game moves by itself."""


def new_match(plan: Plan, seed: int | None = None, daily: str | None = None) -> AnyMatch:
    """A `seed` deals the game in place of the plan's, which still tells if the user chose one."""
    spec = catalog.spec(plan.game)
    settings = spec.setup.for_new_game(plan.settings)
    if len(plan.opponents) > 1:
        settings = spec.setup.with_seats(settings, len(plan.opponents) + 1)
    rules, seed = catalog.make_rules(plan.game, settings), plan.seed if seed is None else seed
    players = seat_players(plan, rules.seats)
    return catalog.new_match(rules, players, seed, daily, is_chosen=plan.seed is not None)


def seat_players(plan: Plan, seats: int) -> list[Player]:
    spec = catalog.spec(plan.game)
    if len(plan.opponents) >= seats:
        told = ngettext(
            "This game has room for {n} opponent.",
            "This game has room for {n} opponents.",
            seats - 1,
        )
        raise BadInput(told.format(n=seats - 1))
    asked = [one_of(kind, N_("An opponent"), [HUMAN, *spec.bots]) for kind in plan.opponents]
    kinds = [HUMAN, *asked, *[asked[-1] if asked else spec.setup.opponent or HUMAN] * seats][:seats]
    names = iter(plan.names)
    players = []
    for seat, kind in enumerate(kinds, 1):
        if kind == HUMAN:
            name = printable(next(names, "")).strip()[:MAX_NAME_LENGTH]
            players.append(Player(name or f"Player {seat}"))
        else:
            number = f" {seat}" if kinds.count(kind) > 1 else ""
            players.append(Player(f"{kind.title()} bot{number}", kind))
    return players


def daily_rules(game: str) -> str:
    """Today's game has the default options, which are not always those that a form opens on."""
    return catalog.spec(game).scoring.name_variant(catalog.make_rules(game, {}).variant)


def daily(store: Store, game: str, names: tuple[str, ...] = ()) -> Referee:
    """Today's game: the first attempt while it lasts, and after it a repeat that does not count."""
    date = f"{today()}"
    first = store.games.first_daily(game, date)
    if first is not None:
        with suppress(BadInput):
            if not store.games.summary(first).finished:
                return Referee(store, *store.games.load(first))
    spec = catalog.spec(game)
    opponents = (catalog.nearest_bot(spec.name, "medium"),) if spec.setup.opponent else ()
    match = new_match(Plan(game, {}, opponents, names), seed_from("daily", game, date), date)
    if first is not None:
        match.help.add("repeat")
    return Referee(store, match)
