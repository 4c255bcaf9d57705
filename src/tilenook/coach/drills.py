"""The practice queue: what goes into it, and the topics that a player can choose from."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from msgspec import json

from tilenook import catalog
from tilenook.coach.practice import Exercise, exercises_from, inherited_moves
from tilenook.coach.review import Review
from tilenook.coach.wording import habit_of
from tilenook.core.advice import Card
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, in_english, ngettext
from tilenook.core.match import AnyMatch
from tilenook.game_spec import AnySpec
from tilenook.store import Store
from tilenook.store.drills import NewDrill, Topic

Drill: TypeAlias = Exercise | Card


class Offer(NamedTuple):
    """A line of the practice menu."""

    topic: Topic
    title: str
    due: int
    unreviewed: int = 0
    """Games that may hold something to practise, which is not known until they are reviewed."""
    has_new_cards: bool = False

    @property
    def is_open(self) -> bool:
        return bool(self.due or self.unreviewed or self.has_new_cards)

    @property
    def status(self) -> str:
        if self.due:
            return _("{n:,} due").format(n=self.due)
        if games := self.unreviewed:
            return ngettext("{n:,} game to review", "{n:,} games to review", games).format(n=games)
        return _("ready") if self.has_new_cards else _("nothing due")


def key_of(drill: Drill) -> str:
    """A card is known by its question in English, so that must not be reworded."""
    if isinstance(drill, Exercise):
        return drill.key
    return hashlib.sha256(in_english(lambda: drill.question).encode()).hexdigest()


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
    if topic.game and topic.code in (spec := catalog.spec(topic.game)).coach.standard_decks:
        for card in _standard_cards(spec, topic.code):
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
        if due:
            return Offer(topic, _(title), due)
        games = () if topic.code else store.reviews.unassessed(level, topic.game)
        return Offer(topic, _(title), 0, len(games), _has_new_cards(store, topic))

    found = [offer(Topic(), N_("Everything"))]
    for game, spec in catalog.GAMES.items():
        found.append(offer(Topic(game), spec.title))
        habits = (habit_of(game, topic.code) for topic in counts if topic.game == game)
        found += [offer(Topic(game, habit.code), habit.title) for habit in habits if habit]
        for code, title in spec.coach.decks.items():
            if code in spec.coach.standard_decks or (game, code) in counts:
                found.append(offer(Topic(game, code), title))
    return found


def has_more(store: Store, level: str, topic: Topic) -> bool:
    """Whether another round may have anything in it."""
    return any(each.is_open for each in offers(store, level) if each.topic == topic)


def _has_new_cards(store: Store, topic: Topic) -> bool:
    if not topic.game or topic.code not in (spec := catalog.spec(topic.game)).coach.standard_decks:
        return False
    met = store.drills.keys_in(topic)
    return not met or not met.issuperset(map(key_of, _standard_cards(spec, topic.code)))


@cache
def _standard_cards(spec: AnySpec, deck: str) -> Sequence[Card]:
    return spec.coach.standard_cards(deck)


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
