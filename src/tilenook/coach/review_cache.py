"""What the coach keeps in the store. A store that fails never stops a review."""

import hashlib
from contextlib import suppress

from msgspec import json

from tilenook import catalog
from tilenook.coach.practice import Exercise, exercises_from, inherited_moves
from tilenook.coach.review import Review
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.record import RESIGN
from tilenook.store import Store
from tilenook.store.database import StoreFailed

_EDITION = 1
"""Raise it when judging changes, so that kept reviews are made again."""


def cached_review(store: Store, game_id: int | None, match: AnyMatch) -> Review | None:
    def read(data: bytes) -> Review:
        review = json.decode(data, type=Review)
        moves = [(e.seat, e.text) for e in match.events if e.seat is not None and e.text != RESIGN]
        judged = [(v.number, (v.seat, v.move)) for v in review.moves]
        if judged != list(enumerate(moves, 1)) or len(review.players) != match.rules.seats:
            raise BadInput("The review is not of this game.")
        for graded in review.moves:
            match.rules.read_move(graded.best or graded.move)
        return review

    with suppress(StoreFailed):
        return store.reviews.find(game_id, _fingerprint(match), read)
    return None


def save_review(store: Store, game_id: int | None, match: AnyMatch, review: Review) -> None:
    """The people who played here also get their accuracy noted and their mistakes queued."""
    with suppress(StoreFailed), store.database.writing():
        store.reviews.keep(game_id, _fingerprint(match), json.encode(review))
        if game_id is None:
            return
        seats, inherited = store.games.seats_here(game_id), inherited_moves(match)
        exercises = exercises_from(match, review, seats, after=inherited)
        store.exercises.add(game_id, {each.key: json.encode(each) for each in exercises})
        if match.finished and not inherited:
            marks = ((seat, review.players[seat].accuracy) for seat in seats)
            store.reviews.note_accuracies(game_id, {s: a for s, a in marks if a is not None})


def due_exercises(store: Store, limit: int) -> list[Exercise]:
    return store.exercises.due(limit, _read_exercise)


def _read_exercise(key: str, data: bytes) -> Exercise:
    exercise = json.decode(data, type=Exercise)
    game, graded = catalog.restore_rules(exercise.game, exercise.options), exercise.graded
    if exercise.key != key or not 0 <= graded.seat < game.seats == len(exercise.names):
        raise BadInput("The exercise has changed.")
    for move in graded.move, graded.best or "":
        game.read_move(move)
    return exercise


def would_help(match: AnyMatch) -> bool:
    """Whether advice, or a look at the other seats, would help in a game that is not over."""
    return not match.finished and (match.moves > 0 or match.rules.seats > 1)


def note_help(store: Store, game_id: int | None, match: AnyMatch) -> None:
    match.help.add("hint")
    if game_id:
        with suppress(StoreFailed):
            store.games.note_help(game_id, "hint")


def _fingerprint(match: AnyMatch) -> str:
    judged = _EDITION, match.header.game, match.header.options, match.events
    return hashlib.sha256(json.encode(judged, order="sorted")).hexdigest()
