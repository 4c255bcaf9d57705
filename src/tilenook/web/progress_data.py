"""The page of progress, and the card at the end of a game."""

import asyncio
from weakref import WeakKeyDictionary

from aiohttp import web

from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.stats import end_card, wording
from tilenook.stats.overview import game_played_last, overview
from tilenook.stats.wording import Row
from tilenook.web.reviews import NotOver, OpenReview, Reviews, own_seats
from tilenook.web.site import Visitor


async def progress(visitor: Visitor, request: web.Request) -> object:
    found = overview(visitor.site.store, _game(visitor, request))
    return {
        "game": found.game,
        "games": {spec.name: spec.title for spec in catalog.GAMES.values()},
        "about": wording.tell_games(found),
        "sections": wording.sections(found),
        "you": wording.YOU,
    }


class EndCards:
    """A page asks again until its card is done. A guest's has nothing from the owner's store."""

    def __init__(self, reviews: Reviews) -> None:
        self._reviews = reviews
        self._bots = WeakKeyDictionary[OpenReview, asyncio.Future[Row]]()

    async def card(self, visitor: Visitor, request: web.Request) -> object:
        site, game_id = visitor.site, visitor.game_id
        if not (match := site.games.match(game_id)).finished:
            raise NotOver
        seats, rows, is_done = own_seats(visitor, match), [], True
        if visitor.is_owner:
            rows += end_card.standing_rows(site.store, match.rules.name, max(game_id, 0), seats)
        try:
            found = self._reviews.open(visitor)
        except TilenookError as error:
            return {"rows": [*rows, end_card.no_review(visitor.tell(error))], "isDone": True}
        if jobs := end_card.bots_jobs(found.match):
            if found not in self._bots:
                asking = end_card.ask_bots(site.reviewer, found.match, jobs)
                self._bots[found] = asyncio.ensure_future(asking)
                site.in_background(self._bots[found])
            is_done = self._bots[found].done()
            rows.append(self._bots[found].result() if is_done else end_card.BOTS_PLAYING)
        if found.review:
            rows += end_card.review_rows(found.match, found.review, seats)
        else:
            activity, share = found.progress
            rows.append(Row(end_card.ACCURACY, "", f"{activity}… {share:.0%}"))
        return {"rows": rows, "isDone": is_done and found.review is not None}


def _game(visitor: Visitor, request: web.Request) -> str:
    return catalog.spec(request.query.get("game") or game_played_last(visitor.site.store)).name
