"""A game's review, made in the background, and each of its positions."""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import Any

from aiohttp import web
from msgspec import ValidationError

from tilenook import catalog
from tilenook.coach import review_cache, wording
from tilenook.coach.html_page import html_page
from tilenook.coach.levels import chosen_level, level_for
from tilenook.coach.review import REVIEWING, Review, review_progress
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove, TilenookError, WordListNeeded
from tilenook.core.match import AnyMatch
from tilenook.core.rules import Step
from tilenook.session.engine_jobs import ReviewGame
from tilenook.web import review_data
from tilenook.web.site import Site, Visitor, download, read_body

_KEPT = 16


class OpenReview:
    def __init__(self, site: Site, game_id: int, match: AnyMatch, asked: str) -> None:
        self.match, self.asked, self._site = match, asked, site
        self._game_id = game_id if game_id > 0 else None
        self.review = review_cache.cached_review(site.store, self._game_id, match, asked)
        self.progress = REVIEWING, 0.0
        self.pages: dict[bool, str] = {}
        """As HTML, by whether it is for a guest."""
        self.failure: TilenookError | None = None
        if self.review is None:
            site.in_background(self._make())

    @cached_property
    def steps(self) -> list[Step[Any]]:
        return list(self.match.steps())

    def finished(self) -> Review:
        if self.review is None:
            raise IllegalMove("The review is not ready yet.")
        return self.review

    async def _make(self) -> None:
        def note(activity: str, share: float) -> None:
            self.progress = activity or REVIEWING, share if activity else 0

        job = ReviewGame(self.match.record(), self.asked)
        try:
            self.review = await self._site.reviewer.ask(
                self.match.rules, job, review_progress(note)
            )
        except TilenookError as error:
            self.failure = error
        else:
            review_cache.save_review(self._site.store, self._game_id, self.match, self.review)


class Reviews:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._open: dict[tuple[int, int, str, str], OpenReview] = {}
        self._chosen_lists: dict[int, str] = {}
        """By game, the list that the owner chose in place of one that is not here."""

    def open(self, visitor: Visitor) -> OpenReview:
        """A review shows every secret, so before the end it needs the owner, and is help."""
        store, game_id = self._site.store, visitor.game_id
        revision = (
            store.games.revision(game_id)
            if game_id > 0
            else len(self._site.games.match(game_id).events)
        )
        lexicon = self._chosen_list(visitor)
        found = self._open.pop(key := (game_id, revision, chosen_level(store), lexicon), None)
        match = found.match if found else self._site.games.match(game_id).copy()
        if must_ask(visitor, match):
            raise NotOver
        asked = level_for(store, match.rules.name, game_id)
        if not found or found.asked != asked:
            found = OpenReview(self._site, game_id, catalog.for_review(match, lexicon), asked)
        if failure := found.failure:
            raise failure
        self._open[key] = found
        for old in [at for at, each in self._open.items() if each.review][:-_KEPT]:
            del self._open[old]
        return found

    async def summary(self, visitor: Visitor, request: web.Request) -> object:
        try:
            found = self.open(visitor)
        except NotOver:
            match = self._site.games.match(visitor.game_id)
            return {"notOver": True, "canAsk": may_ask_first(visitor, match)}
        except WordListNeeded as error:
            return list_question(visitor, error)
        return review_data.summary(
            found.match,
            found.steps,
            found.review,
            own_seats(visitor, found.match),
            for_guest=not visitor.is_owner,
        ) | {"progress": found.progress, "withFriends": _has_guests(found.match)}

    async def accept_help(self, visitor: Visitor, request: web.Request) -> object:
        match = self._site.games.match(visitor.game_id)
        if _has_guests(match):
            raise NotOver
        review_cache.note_help(self._site.store, max(visitor.game_id, 0), match)
        return None

    async def choose_list(self, visitor: Visitor, request: web.Request) -> object:
        name = await read_body(request, str)
        try:
            catalog.for_review(self._site.games.match(visitor.game_id))
        except WordListNeeded as error:
            if name not in error.choices:
                raise BadInput("That is not among the word lists here.") from None
            self._chosen_lists[visitor.game_id] = name
        return None

    def match_to_judge(self, visitor: Visitor) -> AnyMatch:
        match = self._site.games.match(visitor.game_id).copy()
        if must_ask(visitor, match):
            raise NotOver
        return catalog.for_review(match, self._chosen_list(visitor))

    def _chosen_list(self, visitor: Visitor) -> str:
        """The choice lapses once the game's own list is here."""
        if visitor.game_id in self._chosen_lists:
            with suppress(WordListNeeded):
                catalog.for_review(self._site.games.match(visitor.game_id))
                del self._chosen_lists[visitor.game_id]
        return self._chosen_lists.get(visitor.game_id, "")

    async def position(self, visitor: Visitor, request: web.Request) -> object:
        found, at = self.open(visitor), int(request.match_info["at"])
        if at > len(found.steps):
            raise BadInput("The game has no such move.")
        seat = own_seats(visitor, found.match)[0]
        return review_data.position(found.match, found.steps, found.review, at, seat)

    async def ask(self, visitor: Visitor, request: web.Request) -> object:
        found, at = self.open(visitor), int(request.match_info["at"])
        rules, question = found.match.rules, await read_body(request, object)
        view = found.steps[at].before if at < len(found.steps) else found.match.view(0)
        try:
            return catalog.browser_board(rules.name).answer(rules, view, question, Dice(0))
        except ValidationError:
            raise BadInput("The request is malformed.") from None

    async def page(self, visitor: Visitor, request: web.Request) -> object:
        found, for_guest = self.open(visitor), not visitor.is_owner
        if for_guest not in found.pages:
            found.pages[for_guest] = await asyncio.to_thread(
                html_page, found.match, found.finished(), for_guest=for_guest
            )
        name = visitor.file_name(found.match.header, "-review.html")
        return download(found.pages[for_guest], name)


class NotOver(IllegalMove):
    def __init__(self) -> None:
        super().__init__("This game is not over yet.")


def list_question(visitor: Visitor, error: WordListNeeded) -> dict[str, object]:
    """For a page. Only the owner is told the list's name, and may choose another."""
    if not visitor.is_owner:
        return {"needsList": "The host no longer has this game's word list.", "lists": []}
    return {"needsList": visitor.tell(error), "lists": error.choices}


def may_ask_first(visitor: Visitor, match: AnyMatch) -> bool:
    return visitor.is_owner and not _has_guests(match)


def must_ask(visitor: Visitor, match: AnyMatch) -> bool:
    is_helped = visitor.is_owner and "hint" in match.help and not _has_guests(match)
    return review_cache.would_help(match) and not is_helped


def _has_guests(match: AnyMatch) -> bool:
    return any(player.remote for player in match.header.players)


def own_seats(visitor: Visitor, match: AnyMatch) -> list[int]:
    """The people whom the review is for."""
    if visitor.seat is not None:
        return [visitor.seat]
    people = wording.people(match)
    return [seat for seat in people if not match.header.players[seat].remote] or people
