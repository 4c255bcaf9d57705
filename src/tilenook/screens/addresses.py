"""Which screen each address has. Each is imported as it is opened, for a quick first frame."""

import asyncio
import re
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, unquote

from tilenook.core.errors import BadInput, IllegalMove, WordListNeeded
from tilenook.core.language import _
from tilenook.screens.base import Query, Screen
from tilenook.screens.visitor import Visitor
from tilenook.session.referee import Referee

_FOR_GUESTS = {
    "": "play.PlayScreen",
    "/review": "review.ReviewScreen",
    "/retry": "round.RoundScreen",
}
_GAME = r"/game/(?P<id>-?\d{1,9})"
_FOR_EVERYONE = {
    "": "home.HomeScreen",
    "/today": "home.TodayScreen",
    "/new/(?P<game>[^/]+)": "setup.SetupScreen",
    **{_GAME + path: screen for path, screen in _FOR_GUESTS.items()},
    _GAME + "/(?P<replay>replay)": "review.ReviewScreen",
    _GAME + "/analysis": "analysis.AnalysisScreen",
    "/analysis/(?P<game>[^/]+)": "analysis.AnalysisScreen",
    _GAME + "/sheet": "scoresheet.ScoresheetScreen",
    "/sheet/(?P<game>[^/]+)": "scoresheet.ScoresheetScreen",
    "/daily(/(?P<date>[^/]+))?": "daily.DailyScreen",
    "/daily/(?P<date>[^/]+)/(?P<game>[^/]+)": "puzzle.PuzzleScreen",
    "/practice": "practice.PracticeScreen",
    "/practice/round": "round.RoundScreen",
    "/practice/(?P<quiz>quiz)": "round.RoundScreen",
    "/practice/words": "words.WordsScreen",
    "/practice/cards": "cards.CardsScreen",
    "/learn": "learn.LearnScreen",
    "/learn/(?P<game>[^/]+)/(?P<habit>[^/]+)": "lesson.LessonScreen",
    "/games": "games.GamesScreen",
    "/scores": "scores.ScoresScreen",
    "/progress": "progress.ProgressScreen",
    "/settings": "settings.SettingsScreen",
    "/people": "people.PeopleScreen",
}
_IN_A_BROWSER = {"/devices": "devices.DevicesScreen"}
_FOR_THE_OWNER = {
    "/members": "members.MembersScreen",
    r"/members/(?P<member>\d{1,9})/progress": "progress.ProgressScreen",
}
_ONLY_FROM_THE_PATH = "id", "quiz", "replay", "member"


class NotOver(IllegalMove):
    """Advice on this game would be help, or would tell a friend's secrets."""

    def __init__(self) -> None:
        super().__init__(_("This game is not over yet."))


def find_screen(visitor: Visitor, address: str) -> tuple[str, dict[str, str]] | None:
    """The name of an address's screen and its query, if this visitor has such a screen."""
    path, __, text = address.partition("?")
    query = {
        k: v for k, v in parse_qsl(text, keep_blank_values=True) if k not in _ONLY_FROM_THE_PATH
    }
    if guest := visitor.guest:
        name = _FOR_GUESTS.get(path.removeprefix(guest.root).removesuffix("/"))
        return (name, query | {"id": f"{guest.game_id}"}) if name else None
    screens = dict(_FOR_EVERYONE)
    if visitor.server:
        screens |= _IN_A_BROWSER | (_FOR_THE_OWNER if visitor.store.is_owners else {})
    for pattern, name in screens.items():
        if found := re.fullmatch(pattern, path.removesuffix("/")):
            return name, query | {k: unquote(v) for k, v in found.groupdict().items() if v}
    return None


def open_screen(visitor: Visitor, address: str) -> Screen[Any]:
    """An address's screen, or the question that must be answered before it."""
    return _open(visitor, address, *_locate(visitor, address))


async def open_in_background(visitor: Visitor, address: str) -> Screen[Any]:
    """As `open_screen`, but the event loop goes on while a long game is replayed."""
    name, query = _locate(visitor, address)
    if (await asyncio.to_thread(load_class, name)).is_at_referee:
        await load_game(visitor, int(query["id"]))
        return open_screen(visitor, address)
    screen = await visitor.in_thread(partial(_open, visitor, address, name, query))
    screen.start_work()
    return screen


async def load_game(visitor: Visitor, game_id: int) -> Referee:
    games = visitor.games
    loaded = (
        None if games.is_open(game_id) else await visitor.in_thread(partial(games.load, game_id))
    )
    return games.referee(game_id, loaded)


def _locate(visitor: Visitor, address: str) -> tuple[str, dict[str, str]]:
    if (found := find_screen(visitor, address)) is None:
        raise BadInput(_("There is no such page."))
    name, query = found
    if "id" in query:
        query["id"] = f"{visitor.games.current_id(int(query['id']))}"
    return f"screens.{name}", query


def _open(visitor: Visitor, address: str, name: str, query: Query) -> Screen[Any]:
    try:
        screen: Screen[Any] = load_class(name).open(visitor, query)
    except (NotOver, WordListNeeded) as obstacle:
        screen = load_class("screens.question.QuestionScreen")(visitor, query, address, obstacle)
    return screen


def load_class(path: str) -> Any:
    module, __, name = path.rpartition(".")
    return getattr(import_module(f"tilenook.{module}"), name)
