"""What the coach keeps in the store. A store that fails never stops a review."""

import hashlib
from contextlib import suppress

from msgspec import json

from tilenook.coach.drills import queue_drills
from tilenook.coach.levels import note_words_played
from tilenook.coach.practice import inherited_moves
from tilenook.coach.review import Review, read_review
from tilenook.coach.wording import habit_of, units_of
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.record import STAND_IN_TAG
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.reviews import Assessment, pack

_EDITION = 7
"""Raise it when judging changes, so that kept reviews are made again."""


def cached_review(store: Store, game_id: int | None, match: AnyMatch, asked: str) -> Review | None:
    def read(data: bytes) -> Review:
        review = read_review(data)
        moves = [(e.seat, e.text) for e in match.events if e.is_move]
        judged = [(v.number, (v.seat, v.move)) for v in review.moves]
        if judged != list(enumerate(moves, 1)) or len(review.players) != match.rules.seats:
            raise BadInput("The review is not of this game.")
        for graded in review.moves:
            for move in graded.best or graded.move, *(each.move for each in graded.candidates):
                match.rules.read_move(move)
        for player in review.players:
            numbers = [player.best_moment or 1, *(n for each in player.habits for n in each.moves)]
            known = all(
                habit_of(match.rules.name, each.habit) and each.moves for each in player.habits
            )
            if not known or not all(0 < number <= max(len(moves), 1) for number in numbers):
                raise BadInput("The review's lessons are not of this game.")
        return review

    with suppress(StoreFailed):
        return store.reviews.find(_owner(game_id, match), fingerprint(match, asked), read)
    return None


def save_review(store: Store, game_id: int | None, match: AnyMatch, review: Review) -> None:
    """The people who played here also get their figures noted and their mistakes queued."""
    game_id = _owner(game_id, match)
    row = fingerprint(match, review.asked), pack(json.encode(review))
    with suppress(StoreFailed), store.database.writing():
        store.reviews.keep(game_id, *row)
        if game_id is None:
            return
        seats = store.games.seats_here(game_id)
        note_words_played(store, match, seats)
        queue_drills(store, game_id, match, review, seats)
        counts = (
            match.finished and not inherited_moves(match) and units_of(match.rules).has_accuracy
        )
        assessments = {seat: _assessment(review, seat, counts) for seat in seats}
        store.reviews.note_assessments(game_id, review.asked, assessments)


def _owner(game_id: int | None, match: AnyMatch) -> int | None:
    """A review by another word list says nothing of the saved game, so it is kept as a file's."""
    return None if STAND_IN_TAG in match.header.tags else game_id


def _assessment(review: Review, seat: int, counts: bool) -> Assessment:
    player = review.players[seat]
    return Assessment(
        player.accuracy if counts else None,
        sum(bool(graded.grade) for graded in review.moves if graded.seat == seat),
        {each.habit: len(each.moves) for each in player.habits},
        tuple(lesson.habit for lesson in player.lessons),
    )


def would_help(match: AnyMatch) -> bool:
    """Whether advice, or a look at the other seats, would help in a game that is not over."""
    return not match.finished and (match.moves > 0 or match.rules.seats > 1)


def note_help(store: Store, game_id: int | None, match: AnyMatch) -> None:
    match.help.add("hint")
    if game_id:
        with suppress(StoreFailed):
            store.games.note_help(game_id, "hint")


def fingerprint(match: AnyMatch, asked: str) -> str:
    judged = _EDITION, asked, match.header.game, match.header.options, match.events
    return hashlib.sha256(json.encode(judged, order="sorted")).hexdigest()
