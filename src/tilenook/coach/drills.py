"""The practice queue: what goes into it, and the topics that a player can choose from."""

import hashlib
from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from msgspec import json

from tilenook import catalog
from tilenook.coach.practice import Exercise, exercises_from, inherited_moves
from tilenook.coach.review import Review
from tilenook.coach.wording import habit_of
from tilenook.core.advice import Card
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.store import Store
from tilenook.store.drills import NewDrill, Topic

Drill: TypeAlias = Exercise | Card


class Offer(NamedTuple):
    """A line of the practice menu."""

    topic: Topic
    title: str
    due: int | None
    """None if that is not known until it is opened."""


def key_of(drill: Drill) -> str:
    return (
        drill.key
        if isinstance(drill, Exercise)
        else hashlib.sha256(drill.question.encode()).hexdigest()
    )


def queue_drills(
    store: Store, game_id: int, match: AnyMatch, review: Review, seats: Collection[int]
) -> None:
    game = match.rules.name
    store.drills.add(
        NewDrill(each.key, game_id, game, each.graded.habit, review.asked, json.encode(each))
        for each in exercises_from(match, review, seats, after=inherited_moves(match))
    )
    _queue_cards(store, game, (card for seat in seats for card in review.cards(seat)))


def due_drills(store: Store, level: str, topic: Topic, limit: int) -> list[Drill]:
    """A deck's standard cards join the queue a round at a time, and only when it is chosen."""
    drills = store.drills.due(level, topic, limit, _read_drill)
    if topic.game and topic.code in (spec := catalog.spec(topic.game)).standard_decks:
        for card in spec.standard_cards(topic.code):
            if len(drills) < limit:
                _queue_cards(store, topic.game, [card])
                drills = store.drills.due(level, topic, limit, _read_drill)
    return drills


def offers(store: Store, level: str) -> list[Offer]:
    """Everything; then each game, with its habits and decks under it."""
    counts = store.drills.counts(level)

    def offer(topic: Topic, title: str) -> Offer:
        due = sum(
            n for (game, code), n in counts.items() if topic in (Topic(), Topic(game), (game, code))
        )
        unknown = not due and not topic.code and store.reviews.unassessed(level, topic.game)
        return Offer(topic, title, None if unknown else due)

    found = [offer(Topic(), "Everything")]
    for game, spec in catalog.GAMES.items():
        found.append(offer(Topic(game), spec.title))
        habits = (habit_of(game, topic.code) for topic in counts if topic.game == game)
        found += [offer(Topic(game, habit.code), habit.title) for habit in habits if habit]
        for code, title in spec.decks.items():
            deck = offer(Topic(game, code), title)
            if code in spec.standard_decks:
                found.append(deck._replace(due=deck.due or None))
            elif deck.topic in counts:
                found.append(deck)
    return found


def _queue_cards(store: Store, game: str, cards: Iterable[Card]) -> None:
    store.drills.add(NewDrill(key_of(c), None, game, c.deck, "", json.encode(c)) for c in cards)


def _read_drill(key: str, data: bytes) -> Drill:
    drill: Drill = json.decode(data, type=Drill)
    if key_of(drill) != key:
        raise BadInput("The exercise has changed.")
    if isinstance(drill, Exercise):
        game, graded = catalog.restore_rules(drill.game, drill.options), drill.graded
        if not 0 <= graded.seat < game.seats == len(drill.names):
            raise BadInput("The exercise has changed.")
        for move in graded.move, graded.best or "":
            game.read_move(move)
    return drill
