"""The practice queue: what goes into it, and the topics that a player can choose from."""

import hashlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeAlias

from msgspec import json

from tilenook import catalog
from tilenook.coach.practice import Exercise, exercises_from, inherited_moves
from tilenook.coach.review import Review
from tilenook.coach.wording import habit_of
from tilenook.core.advice import AnyCard, Card
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import N_, _, in_english, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.words import Anagrams
from tilenook.store import Store
from tilenook.store.drills import NewDrill, Topic

Drill: TypeAlias = Exercise | AnyCard

_DECODER = json.Decoder(Drill)
_OPENED_DECKS = "decks"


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
    """A Card is known by its question in English, so that must not be reworded."""
    if not isinstance(drill, Card):
        return drill.key
    return hashlib.sha256(in_english(lambda: drill.question).encode()).hexdigest()


def queue_drills(
    store: Store, game_id: int, match: AnyMatch, review: Review, seats: Collection[int]
) -> None:
    game = match.rules.name
    with suppress(IllegalMove):  # A member whose Practice is full still gets the review.
        store.drills.add(
            NewDrill(each.key, game_id, game, each.graded.habit, review.asked, json.encode(each))
            for each in exercises_from(match, review, seats, after=inherited_moves(match))
        )
        cards = (card for seat in seats for card in review.cards(seat))
        queue_cards(store, game, cards, wanted_now=True)


def queue_cards(
    store: Store, game: str, cards: Iterable[AnyCard], *, wanted_now: bool = False
) -> int:
    """Returns how many were not there."""
    drills = (NewDrill(key_of(c), None, game, c.deck, "", json.encode(c)) for c in cards)
    return store.drills.add(drills, wanted_now=wanted_now)


def due_drills(store: Store, level: str, topic: Topic, limit: int) -> list[Drill]:
    """A deck's standard cards join the queue when it is first chosen."""
    if _is_unopened(store, topic):
        queue_cards(store, topic.game, catalog.spec(topic.game).coach.standard_cards(topic.code))
        store.preferences.update(_OPENED_DECKS, {topic.code: topic.game})
    return store.drills.due(level, topic, limit, read_drill)


def topic_titles(queued: Collection[Topic]) -> dict[Topic, str]:
    """Everything; then each game, with its habits and decks under it. They are not translated."""
    titles = {Topic(): N_("Everything")}
    for game, spec in catalog.GAMES.items():
        titles[Topic(game)] = spec.title
        habits = (habit_of(game, topic.code) for topic in queued if topic.game == game)
        titles |= {Topic(game, habit.code): habit.title for habit in habits if habit}
        for code, title in spec.coach.decks.items():
            if code in spec.coach.standard_decks or (game, code) in queued:
                titles[Topic(game, code)] = title
    return titles


def offers(store: Store, level: str) -> list[Offer]:
    counts, to_assess = store.drills.counts(level), cache(store.reviews.to_assess)

    def offer(topic: Topic, title: str) -> Offer:
        if due := sum(n for each, n in counts.items() if topic.holds(each)):
            return Offer(topic, _(title), due)
        games = () if topic.code else [g for g in to_assess(level) if topic.game in ("", g.game)]
        return Offer(topic, _(title), 0, len(games), _is_unopened(store, topic))

    return [offer(topic, title) for topic, title in topic_titles(counts).items()]


def has_more(store: Store, level: str, topic: Topic) -> bool:
    """Whether another round may have anything in it."""
    return any(each.is_open for each in offers(store, level) if each.topic == topic)


def _is_unopened(store: Store, topic: Topic) -> bool:
    """Whether it is a standard deck whose cards have yet to be queued, or were all removed."""
    is_standard = topic.game and topic.code in catalog.spec(topic.game).coach.standard_decks
    is_opened = is_standard and topic.code in store.preferences.get(_OPENED_DECKS)
    return bool(is_standard) and not (is_opened and store.drills.count("", topic, ""))


def read_drill(key: str, data: bytes) -> Drill:
    drill: Drill = _DECODER.decode(data)
    if (isinstance(drill, Anagrams) and not drill.words) or key_of(drill) != key:
        raise BadInput("The exercise has changed.")
    if isinstance(drill, Exercise):
        game, graded = catalog.restore_rules(drill.game, drill.options), drill.graded
        if not 0 <= graded.seat < game.seats == len(drill.names):
            raise BadInput("The exercise has changed.")
        for move in graded.move, graded.best or "":
            game.read_move(move)
    return drill
