"""Opening a game for the coach, and having it reviewed while a screen stays alive."""

import asyncio
from collections.abc import Callable
from functools import partial

from tilenook import catalog
from tilenook.coach import review_cache, wording
from tilenook.coach.levels import level_for, words_for_review
from tilenook.coach.review import REVIEWING, Review, review_progress
from tilenook.core.errors import WordListNeeded
from tilenook.core.language import _, in_this_language
from tilenook.core.match import AnyMatch
from tilenook.screens.addresses import NotOver
from tilenook.screens.parts import Activity
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_jobs import ReviewGame

_SECONDS_UNWANTED = 1
"""A review goes on so long without a screen, since the next one often wants it too."""


def needs_consent(match: AnyMatch) -> bool:
    """Whether advice would be help that the game has not had, or would tell a friend's secrets."""
    return review_cache.would_help(match) and (match.header.has_guests or "hint" not in match.help)


def match_to_judge(visitor: Visitor, game_id: int, word_list: str = "") -> AnyMatch:
    """Raises NotOver or WordListNeeded if the player must be asked first."""
    if needs_consent(match := visitor.games.match(game_id)):
        raise NotOver
    try:
        return catalog.for_review(match)
    except WordListNeeded as error:
        if visitor.guest or word_list not in error.choices:
            raise
        return catalog.for_review(match, word_list)


def own_seats(visitor: Visitor, game_id: int, match: AnyMatch) -> list[int]:
    """The people whom a review is for."""
    if visitor.guest:
        return [visitor.guest.seat]
    if game_id > 0 and (played_here := visitor.store.games.seats_here(game_id)):
        return played_here
    people = wording.people(match)
    return [seat for seat in people if not match.header.players[seat].remote] or people


def kept_review(visitor: Visitor, game_id: int, match: AnyMatch) -> Review | None:
    level = level_for(visitor.store, match.rules.name, game_id)
    return review_cache.cached_review(visitor.store, max(game_id, 0) or None, match, level)


def review_job(visitor: Visitor, game_id: int, match: AnyMatch) -> ReviewGame:
    level = level_for(visitor.store, match.rules.name, game_id)
    return ReviewGame(match.record(), level, words_for_review(visitor.store, match, game_id))


async def review_game(
    visitor: Visitor, game_id: int, match: AnyMatch, show: Callable[[Activity], None]
) -> Review:
    """The kept review, or a new one. Screens that ask at once share the work."""
    if kept := await visitor.in_thread(partial(kept_review, visitor, game_id, match)):
        return kept
    job = review_job(visitor, game_id, match)
    key = game_id, review_cache.fingerprint(match, job.level)

    def report(activity: str, share: float) -> None:
        for each in watchers:
            each(activity, share)

    async def make() -> Review:
        review = await visitor.engine.ask(match.rules, job, review_progress(report))
        given = visitor.store, max(game_id, 0) or None, match, review
        await visitor.in_thread(partial(review_cache.save_review, *given), is_free=True)
        return review

    def watch(activity: str, share: float) -> None:
        show(Activity(_(activity), share) if activity else Activity(_(REVIEWING)))

    def forget(task: asyncio.Task[Review]) -> None:
        del visitor.reviews[key]
        if not task.cancelled():
            task.exception()  # Or else it is logged, if no screen waits for it.

    if key not in visitor.reviews:
        visitor.reviews[key] = asyncio.create_task(make()), []
        visitor.reviews[key][0].add_done_callback(forget)
    task, watchers = visitor.reviews[key]
    watchers.append(in_own_language := in_this_language(watch))
    watch("", 0)
    try:
        return await asyncio.shield(task)
    finally:
        watchers.remove(in_own_language)
        task.get_loop().call_later(_SECONDS_UNWANTED, lambda: watchers or task.cancel())
