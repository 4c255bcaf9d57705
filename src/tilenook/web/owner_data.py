"""What the owner's other pages read and change: saved games, scores, practice and settings."""

import asyncio
from statistics import fmean

from aiohttp import web
from msgspec.structs import replace

from tilenook import catalog
from tilenook.coach.drills import offers
from tilenook.coach.levels import LEVEL_SETTING, chosen_level
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import counted, is_number, one_of
from tilenook.game_parts import ScoreList
from tilenook.session.plan import checked_name, daily_rules
from tilenook.store import Store, files
from tilenook.store.database import StoreFailed
from tilenook.store.dates import local_time, today
from tilenook.store.preferences import SETTINGS
from tilenook.store.scores import HELPED
from tilenook.store.summary import Summary
from tilenook.web.new_games import NAME, field_data
from tilenook.web.site import Visitor, download, read_body
from tilenook.web.uploads import read_upload

THEME = Setting(
    "Theme", "Auto follows your device.", "browser theme", "auto", ("auto", "light", "dark")
)
ANIMATION = Setting("Animation", "Whether tiles slide, or jump.", "animation", "on", ("on", "off"))
_SETTINGS = NAME, THEME, ANIMATION, LEVEL_SETTING
_PAGE = 50
_IN_PROGRESS = 6
_MAX_PLOTTED = 200


async def home(visitor: Visitor, request: web.Request) -> object:
    store = visitor.site.store
    recent = (
        f"id IN (SELECT id FROM games WHERE playable ORDER BY recency DESC LIMIT {_IN_PROGRESS})"
    )
    return {
        "games": [
            {
                "name": spec.name,
                "title": spec.title,
                "blurb": spec.blurb,
                "daily": _daily(store, spec.name),
                "dailyRules": daily_rules(spec.name),
            }
            for spec in catalog.GAMES.values()
        ],
        "unfinished": [
            _saved(each) for each in store.games.where(f"? AND {recent}", True) if not each.finished
        ],
        "due": sum(store.drills.counts(chosen_level(store)).values()),
    }


async def saved_games(visitor: Visitor, request: web.Request) -> object:
    latest = f"id IN (SELECT id FROM games ORDER BY recency DESC LIMIT {_PAGE + 1} OFFSET ?)"
    found = visitor.site.store.games.where(latest, _number(request, "skip"))
    boards = {spec.name: spec.title for spec in catalog.GAMES.values() if spec.analysis}
    hosted, unclaimed = visitor.site.store.friends.hostings(), visitor.site.store.games.unclaimed()
    return {
        "games": [
            _saved(game)
            | {
                "awaitsFriends": game.id in hosted and not game.finished,
                "isUnclaimed": game.id in unclaimed,
            }
            for game in found[:_PAGE]
        ],
        "hasMore": len(found) > _PAGE,
        "boards": boards,
        "importFields": [
            field_data(visitor.site.uploads.offered(each), {}) for each in _import_settings()
        ],
    }


async def import_file(visitor: Visitor, request: web.Request) -> object:
    name, data = await read_upload(request, files.MAX_MEGABYTES)
    asked = _import_settings()
    given = {each.name: request.query[each.name] for each in asked if request.query.get(each.name)}
    settings = visitor.site.uploads.resolved(asked, given)
    found = await asyncio.to_thread(files.read_game, data, name, settings)
    warnings = [] if isinstance(found, ScoreList) else found.header.warnings
    return " ".join([f"{name}: {files.add_to(visitor.site.store, found)[1]}.", *warnings])


async def claim(visitor: Visitor, request: web.Request) -> object:
    visitor.site.store.games.claim(visitor.game_id, [await read_body(request, int)])
    return None


async def remove_score(visitor: Visitor, request: web.Request) -> object:
    visitor.site.store.scores.remove(int(request.match_info["score"]))
    return None


async def export(visitor: Visitor, request: web.Request) -> object:
    store, formats = visitor.site.store, {"record": "", **catalog.file_formats()}
    kind = one_of(request.query.get("format", "record"), "The format", list(formats))
    text = files.export(store, str(visitor.game_id), kind, request.query.get("variant", ""))
    if "." in formats[kind]:  # The program that reads it expects this name.
        return download(text, formats[kind])
    header = store.games.load(visitor.game_id)[0].header
    return download(text, visitor.file_name(header, ".json" if kind == "record" else f".{kind}"))


async def scores(visitor: Visitor, request: web.Request) -> object:
    store, variants = visitor.site.store, visitor.site.store.scores.totals()
    if not variants:
        return {"variants": []}
    totals = variants[min(_number(request, "variant"), len(variants) - 1)]
    spec, about = catalog.spec(totals.game), (totals.game, totals.variant)
    accuracies, unhelped = (
        store.reviews.accuracies(*about, chosen_level(store), helped=helped)
        for helped in (True, False)
    )
    best = store.scores.best(*about)
    rows = store.scores.latest(*about, _number(request, "skip"), _PAGE + 1)
    return {
        "variants": [
            f"{catalog.spec(each.game).title}, {_variant(each.game, each.variant)}"
            for each in variants
        ],
        "metric": spec.scoring.metric,
        "figures": {
            "Games": f"{totals.count:,}",
            "Won": f"{totals.won:,}",
            "Best": "-" if best is None else f"{best:,}",
            "Mean": "-" if totals.mean is None else f"{totals.mean:,.0f}",
            "Accuracy": f"{fmean(unhelped.values()):.1f}" if unhelped else "-",
        },
        "note": HELPED if totals.helped else "",
        "trend": store.scores.trend(totals, _MAX_PLOTTED),
        "accuracies": list(unhelped.values())[-_MAX_PLOTTED:],
        "formats": spec.files.score_formats if spec.files else {},
        "variant": totals.variant,
        "hasMore": len(rows) > _PAGE,
        "rows": [
            {
                "score": score.score,
                "about": " ".join(filter(None, (score.player, score.result, score.marks))),
                "accuracy": f"{accuracies[at]:.1f}" if at in accuracies else "",
                "played": local_time(score.played),
                "id": score.game_id,
                "scoreId": at,
            }
            for at, score in rows[:_PAGE]
        ],
    }


async def practice(visitor: Visitor, request: web.Request) -> object:
    found = offers(visitor.site.store, chosen_level(visitor.site.store))
    return [
        {**each.topic._asdict(), "title": each.title, "status": each.status, "isOpen": each.is_open}
        for each in found
    ]


async def settings(visitor: Visitor, request: web.Request) -> object:
    preferences = visitor.site.store.preferences
    if request.method == "POST":
        given, chosen = await read_body(request, dict[str, str]), {}
        for setting in (each for each in _SETTINGS if each.name in given):
            value, choices = given[setting.name], setting.choices
            chosen[setting.name] = (
                one_of(value, setting.label, choices) if choices else checked_name(value)
            )
        try:
            preferences.update(SETTINGS, chosen)
        except StoreFailed as error:
            raise StoreFailed(f"This setting is not saved. {error}") from None
    values = preferences.get(SETTINGS)
    fields = [field_data(setting, values) for setting in _SETTINGS]
    return {"fields": fields, "network": visitor.site.network_choice}


def _import_settings() -> list[Setting]:
    """The files that an import may need. Left alone, each is as the imported file says."""
    unsaid = Meaning("", "As the file says")
    return [
        replace(each, default="", choices=("", *each.choices), meanings=(*each.meanings, unsaid))
        for each in catalog.file_settings()
        if each.takes_file
    ]


def _saved(game: Summary) -> dict[str, object]:
    spec = catalog.spec(game.game)
    return {
        "id": game.id,
        "game": spec.name,
        "title": spec.title,
        "players": game.players,
        "scores": game.scores,
        "about": f"{_variant(game.game, game.variant)}, {counted(game.moves, 'move')}",
        "standing": game.standing,
        "daily": game.daily,
        "finished": game.finished,
        "hasAnalysis": bool(spec.analysis),
        "played": local_time(game.played),
    }


def _daily(store: Store, game: str) -> str:
    if (first := store.games.first_daily(game, f"{today()}")) is None:
        return ""
    return next((saved.standing for saved in store.games.where("id = ?", first)), "played")


def _variant(game: str, variant: str) -> str:
    return catalog.spec(game).scoring.name_variant(variant)


def _number(request: web.Request, name: str) -> int:
    text = request.query.get(name, "")
    return min(max(int(text), 0), 2**31) if is_number(text) else 0
