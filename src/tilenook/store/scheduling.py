"""When a drill comes back. FSRS decides, and its days are the player's own."""

import time
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from tilenook.store.dates import PLAYERS_ZONE

Attempt: TypeAlias = Literal["solved", "improved", "missed"]

DAY = 24 * 3600
_THOUSANDTHS, _MAX_DAYS = 1000, 3650


class Memory(NamedTuple):
    """How well a drill is known. Times are Unix times, and all is 0 until it is tried."""

    streak: int
    due: int
    stability: int
    """The seconds after which it would be recalled nine times in ten."""
    difficulty: int
    """FSRS's, in thousandths."""
    tried: int
    begun: int


def after_attempt(old: Memory, attempt: Attempt) -> Memory:
    """One that is missed stays due, so that it comes back within the sitting."""
    from fsrs import Card, Rating, Scheduler, State

    now = int(time.time())
    card, today = Card(0), _at_midnight(date_of(now))
    if old.stability > 0:
        card.state, card.step, card.stability = State.Review, None, old.stability / DAY
        card.difficulty = min(max(old.difficulty / _THOUSANDTHS, 1), 10)
        card.last_review = _at_midnight(date_of(min(max(old.tried, DAY), now)))
    rating = {"solved": Rating.Good, "improved": Rating.Hard, "missed": Rating.Again}[attempt]
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=_MAX_DAYS)
    card, __ = scheduler.review_card(card, rating, today)
    assert card.stability and card.difficulty
    return Memory(
        0 if attempt == "missed" else old.streak + (attempt == "solved"),
        now if attempt == "missed" else start_of_day((card.due - today).days),
        round(min(card.stability, _MAX_DAYS) * DAY),
        round(card.difficulty * _THOUSANDTHS),
        now,
        old.begun if old.due else now,
    )


def date_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, PLAYERS_ZONE.get()).date()


def days_until(moment: int) -> int:
    now = time.time()
    return (date_of(min(max(moment, now), now + _MAX_DAYS * DAY)) - date_of(now)).days


def start_of_day(days_from_now: int = 0) -> int:
    day = date_of(time.time()) + timedelta(days_from_now)
    return int(datetime(day.year, day.month, day.day, tzinfo=PLAYERS_ZONE.get()).timestamp())


def _at_midnight(day: date) -> datetime:
    """FSRS counts whole days between two times, so it is given only the dates."""
    return datetime(day.year, day.month, day.day, tzinfo=UTC)
