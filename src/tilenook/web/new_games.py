"""The owner's form for a new game, and the ways to begin one."""

from contextlib import suppress
from typing import Literal

from aiohttp import web
from msgspec import Struct

from tilenook import catalog
from tilenook.coach.practice import play_on
from tilenook.core.chance import MAX_SEED
from tilenook.core.errors import BadInput
from tilenook.core.settings import Setting, changed_values
from tilenook.core.text import whole_number
from tilenook.game_spec import AnySpec
from tilenook.net.hosting import hosted_match, rematch_of
from tilenook.session import plan as plans
from tilenook.session.local import LocalSession
from tilenook.session.new_game_form import applicable, opening_values, opponent_fields, resets
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SETTINGS
from tilenook.web.reviews import Reviews, own_seats
from tilenook.web.site import Visitor, read_body
from tilenook.web.uploads import MAX_MEGABYTES, Uploads, read_upload

NAME = Setting(
    "Your name",
    f"What your friends and your scores call you, in up to {plans.MAX_NAME_LENGTH} characters.",
    "name",
    metavar="NAME",
)
_SEED = Setting(
    "Seed",
    "The same number always deals the same game, so such a game sets no record.",
    "seed",
    metavar="N",
    not_in=("form",),
)


class Choices(Struct):
    values: dict[str, str] | None = None
    """Without any, the form opens on the last choices."""
    company: Literal["here", "friend", "guests"] = "here"
    """Those at this screen; the owner and friends by link; or only friends."""


async def form(visitor: Visitor, request: web.Request) -> object:
    spec, choices = catalog.spec(request.match_info["game"]), await read_body(request, Choices)
    values, uploads = choices.values, visitor.site.uploads
    if values is None:  # The last choices may name a file that a terminal chose.
        files = {s.name: s.choices for s in spec.settings if s.takes_file}
        last = visitor.site.store.preferences.get(spec.name).items()
        values = opening_values(spec, {k: v for k, v in last if v in files.get(k, [v])})
    opponents, settings = _fields(spec, values, choices.company)
    with suppress(BadInput):  # One choice may bring another, as tiles do their language's words.
        values = values | dict(spec.setup.for_new_game(changed_values(settings, values)))
    if choices.company == "friend":
        opponents, values = [NAME], {NAME.name: _own_name(visitor)} | values
    return {
        "title": spec.title,
        "guide": _guide(uploads, spec, settings, values),
        "resets": {name: sorted(others) for name, others in resets(spec.settings).items()},
        "networked": bool(spec.network),
        "fields": [
            field_data(uploads.offered(each), values) for each in (*opponents, *settings, _SEED)
        ],
    }


async def begin(visitor: Visitor, request: web.Request) -> object:
    spec, choices = catalog.spec(request.match_info["game"]), await read_body(request, Choices)
    site, values = (
        visitor.site,
        {k: v.strip() for k, v in (choices.values or {}).items() if v.strip()},
    )
    opponents, settings = _fields(spec, values, choices.company)
    name = _own_name(visitor)
    if choices.company == "friend" and NAME.name in values:
        name = plans.checked_name(values[NAME.name])
        with suppress(StoreFailed):  # The game itself will say that it is not being saved.
            site.store.preferences.update(SETTINGS, {NAME.name: name})
    plan = plans.Plan(
        spec.name,
        site.uploads.resolved(settings, changed_values(settings, values)),
        tuple(values.get(each.name, each.default) for each in opponents),
        () if choices.company == "guests" else (name,),
        whole_number(values["seed"], "The seed", 0, MAX_SEED) if "seed" in values else None,
    )
    if choices.company == "here":
        game_id = site.games.add_session(LocalSession(site.store, plans.new_match(plan)))
    else:
        match = hosted_match(plan, host_plays=choices.company == "friend")
        game_id = site.games.host(match, site.address, site.port, site.url)
    usual = {
        s.name: values[s.name]
        for s in (*opponents, *settings)
        if "form" not in s.not_in and s.name in values and not site.uploads.has(s, values[s.name])
    }
    site.store.preferences.remember(spec.name, site.store.preferences.get(spec.name) | usual)
    return game_id


async def upload(visitor: Visitor, request: web.Request) -> object:
    name, data = await read_upload(request, MAX_MEGABYTES)
    return visitor.site.uploads.add(request.query.get("setting", ""), name, data)


async def begin_daily(visitor: Visitor, request: web.Request) -> object:
    game = catalog.spec(request.match_info["game"]).name
    return visitor.site.games.add_session(
        plans.daily(visitor.site.store, game, (_own_name(visitor),))
    )


async def begin_rematch(visitor: Visitor, request: web.Request) -> object:
    """Of a game at this screen. One with a friend is begun through its socket."""
    site = visitor.site
    match = rematch_of(site.games.match(visitor.game_id))
    if any(player.remote for player in match.header.players):
        raise BadInput("This game was played with a friend. Invite them to a new one.")
    return site.games.add_session(LocalSession(site.store, match))


async def play_on_from(reviews: Reviews, visitor: Visitor, request: web.Request) -> object:
    match, at = reviews.open(visitor).match, int(request.match_info["at"])
    if at > match.moves:
        raise BadInput("The game has no such move.")
    branch = play_on(match, at, own_seats(visitor, match), _own_name(visitor))
    return visitor.site.games.add_session(LocalSession(visitor.site.store, branch))


def field_data(setting: Setting, values: dict[str, str]) -> dict[str, object]:
    value = values.get(setting.name, setting.default)
    return {
        "name": setting.name,
        "label": setting.label,
        "help": setting.explain(value),
        "titles": {each.value: each.title for each in setting.meanings},
        "choices": setting.choices,
        "isFree": bool(setting.metavar) and not (setting.takes_file or _offers_all(setting)),
        "takesFile": setting.takes_file,
        "isRare": setting.is_rare or "form" in setting.not_in,
        "isChanged": value != setting.default,
        "value": value,
        "shapes": setting.shapes(value),
    }


def _guide(uploads: Uploads, spec: AnySpec, settings: list[Setting], values: dict[str, str]) -> str:
    try:
        changed = uploads.resolved(settings, changed_values(settings, values))
        return spec.guide(catalog.make_rules(spec.name, changed))
    except BadInput:
        return spec.guide(None)


def _offers_all(setting: Setting) -> bool:
    return bool(
        setting.limits and len(setting.choices) == setting.limits[1] - setting.limits[0] + 1
    )


def _fields(
    spec: AnySpec, values: dict[str, str], company: str
) -> tuple[list[Setting], list[Setting]]:
    settings = [s for s in applicable(spec.settings, values) if s.metavar or len(s.choices) != 1]
    settings.sort(key=lambda setting: "form" in setting.not_in)
    if company == "here":
        return opponent_fields(spec, values, catalog.nearest_bot(spec.name, "medium")), settings
    return [], [setting for setting in settings if "host" not in setting.not_in]


def _own_name(visitor: Visitor) -> str:
    return visitor.site.store.preferences.get(SETTINGS).get("name", "")
