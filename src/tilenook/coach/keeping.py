"""What the coach keeps in the store. A store that fails never stops a review."""

import hashlib
from contextlib import suppress

from msgspec import DecodeError, json

from tilenook.coach.practice import Exercise, exercises_from, inherited_moves
from tilenook.coach.review import Review
from tilenook.core.match import AnyMatch
from tilenook.store import Store
from tilenook.store.database import StoreFailed

_EDITION = 1
"""Raise it when judging changes, so that kept reviews are made again."""


def kept_review(store: Store, game_id: int | None, match: AnyMatch) -> Review | None:
    with suppress(StoreFailed, DecodeError):
        if data := store.reviews.find(game_id, _fingerprint(match)):
            return json.decode(data, type=Review)
    return None


def keep_review(store: Store, game_id: int | None, match: AnyMatch, review: Review) -> None:
    """The people who played here also get their accuracy noted and their mistakes queued."""
    with suppress(StoreFailed), store.database.writing():
        store.reviews.keep(game_id, _fingerprint(match), json.encode(review))
        if game_id is None:
            return
        seats, inherited = store.games.seats_here(game_id), inherited_moves(match)
        exercises = exercises_from(match, review, seats, after=inherited)
        store.exercises.add(game_id, {each.key: json.encode(each) for each in exercises})
        if match.finished and not inherited:
            marks = ((seat, review.accounts[seat].accuracy) for seat in seats)
            store.reviews.note_accuracies(game_id, {s: a for s, a in marks if a is not None})


def due_exercises(store: Store, most: int) -> list[Exercise]:
    exercises = []
    for data in store.exercises.due(most):
        with suppress(DecodeError):
            exercises.append(json.decode(data, type=Exercise))
    return exercises


def would_help(match: AnyMatch) -> bool:
    """Whether advice, or a look at the other seats, would help in a game that is not over."""
    return not match.finished and (match.moves > 0 or match.game.seats > 1)


def note_help(store: Store, game_id: int | None, match: AnyMatch) -> None:
    match.help.add("hint")
    if game_id:
        with suppress(StoreFailed):
            store.games.note_help(game_id, "hint")


def _fingerprint(match: AnyMatch) -> str:
    judged = _EDITION, match.header.game, match.header.options, match.events
    return hashlib.sha256(json.encode(judged, order="sorted")).hexdigest()
