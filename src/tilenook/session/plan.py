"""Making a new game from what a user asked for."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from tilenook import catalog
from tilenook.core.chance import seed_from
from tilenook.core.elo import MAX_DUELS, estimate, even_match
from tilenook.core.errors import BadInput
from tilenook.core.language import language, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player
from tilenook.core.rules import AnyRules
from tilenook.core.text import printable
from tilenook.session.referee import Referee
from tilenook.store import Store
from tilenook.store.dates import today
from tilenook.store.history import History
from tilenook.store.people import MAX_NAME_LENGTH

HUMAN, MATCH = "human", "match"
_MATCHED_TAG = "matched"
"""Its value is the bot that was chosen to suit the player."""


class Plan(Struct, frozen=True):
    """A new game. What is left out takes its default."""

    game: str
    settings: dict[str, str] = {}
    opponents: tuple[str, ...] = ()
    """A bot, "match" or "human" for each seat after the first. The last fills those that remain."""
    names: tuple[str, ...] = ()
    """The people's names, in order."""
    seed: int | None = None
    idle: float | None = None
    """Seconds with no key, after which a full-screen game moves by itself."""
    own_bots: tuple[str, ...] = ()
    """The labels of those that the owner's command named. No other can be an opponent."""


def new_match(
    plan: Plan, seed: int | None = None, daily: str | None = None, store: Store | None = None
) -> AnyMatch:
    """A `seed` deals the game in place of the plan's, which still tells if the user chose one.

    The `store` has the player's rating. Without one, "match" suits a newcomer.
    """
    spec = catalog.spec(plan.game)
    settings = spec.setup.for_new_game(plan.settings)
    if len(plan.opponents) > 1:
        settings = spec.setup.with_seats(settings, len(plan.opponents) + 1)
    rules, seed = catalog.make_rules(plan.game, settings), plan.seed if seed is None else seed
    kinds = [
        kind if kind in plan.own_bots else _checked_opponent(rules, kind)
        for kind in plan.opponents[: rules.seats - 1]
    ]
    matched = matched_bot(store, plan.game, asdict(rules.options)) if MATCH in kinds else ""
    kinds = [matched if kind == MATCH else kind for kind in kinds]
    plan = replace(plan, opponents=(*kinds, *plan.opponents[len(kinds) :]))
    players = seat_players(plan, rules.seats)
    match = catalog.new_match(rules, players, seed, daily, is_chosen=plan.seed is not None)
    return _tagged(match, matched) if matched else match


def in_own_language(plan: Plan) -> Plan:
    """With the words of the player's language, unless it names others."""
    settings = catalog.spec(plan.game).setup.for_language(plan.settings, language())
    return replace(plan, settings=dict(settings))


def matched_bot(store: Store | None, game: str, chosen: Mapping[str, object]) -> str:
    """The bot that suits the player under these options or settings, if the game has one."""
    if not (ladder := catalog.bot_ladder(game, chosen)):
        return ""
    duels = History(store, game).duels(ladder.variants, MAX_DUELS) if store else []
    return str(even_match(ladder, estimate(ladder, [duel for __, duel in duels])[1]))


def rematched(store: Store, old: AnyMatch, new: AnyMatch) -> AnyMatch:
    """A rematch, in which a bot that was chosen to suit the player follows their rating."""
    was = old.header.tags.get(_MATCHED_TAG)
    if not (was and (now := matched_bot(store, new.rules.name, new.header.options))):
        return new
    players = (
        Player(each.name.replace(was, now, 1), now) if each.bot == was else each
        for each in new.header.players
    )
    new.header = replace(new.header, players=tuple(players))
    return _tagged(new, now)


def _tagged(match: AnyMatch, matched: str) -> AnyMatch:
    match.header = replace(match.header, tags=match.header.tags | {_MATCHED_TAG: matched})
    return match


def _checked_opponent(rules: AnyRules, text: str) -> str:
    words = [HUMAN, MATCH] if catalog.bot_ladder(rules.name, asdict(rules.options)) else [HUMAN]
    if text.strip().lower() in words:
        return text.strip().lower()
    return catalog.checked_bot(rules, text, words)


def seat_players(plan: Plan, seats: int) -> list[Player]:
    """The plan's opponents must have been checked."""
    spec = catalog.spec(plan.game)
    if len(plan.opponents) >= seats:
        told = ngettext(
            "This game has room for {n} opponent.",
            "This game has room for {n} opponents.",
            seats - 1,
        )
        raise BadInput(told.format(n=seats - 1))
    asked = plan.opponents
    kinds = [HUMAN, *asked, *[asked[-1] if asked else spec.setup.opponent or HUMAN] * seats][:seats]
    names = iter(plan.names)
    players = []
    for seat, kind in enumerate(kinds, 1):
        if kind == HUMAN:
            name = printable(next(names, "")).strip()[:MAX_NAME_LENGTH]
            players.append(Player(name or f"Player {seat}"))
        else:
            number = f" {seat}" if kinds.count(kind) > 1 else ""
            name = kind if kind in plan.own_bots else f"{kind.capitalize()} bot"
            players.append(Player(name[: MAX_NAME_LENGTH - len(number)] + number, kind))
    return players


def daily_rules(game: str) -> str:
    """Today's game has the default options, which are not always those that a form opens on."""
    spec, settings = catalog.spec(game), in_own_language(Plan(game)).settings
    rules = catalog.make_rules(game, spec.setup.for_new_game(settings))
    return spec.scoring.name_variant(rules.variant)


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
    plan = in_own_language(Plan(game, {}, opponents, names))
    match = new_match(plan, seed_from("daily", game, date), date)
    if first is not None:
        match.help.add("repeat")
    return Referee(store, match)
