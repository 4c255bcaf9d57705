"""How much a member may take of the disk and the engines, so that the others keep theirs."""

import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.store.schema import OWNER

GAMES_UNDER_WAY, GAMES, IMPORTED_SCORES = 100, 20_000, 10_000
DRILLS = 50_000
IMPORT_MEGABYTES, WORD_LIST_MEGABYTES = 2, 8
UPLOADED_MEGABYTES_AN_HOUR, ENGINE_SECONDS_AN_HOUR = 20, 600
SERVER_SECONDS_AN_HOUR, _SLOW_SECONDS = 60, 0.1
"""Opening a very long game slows everyone down. Only such slow requests are counted."""
_HOUR = 3600


def check_room_for_game(db: sqlite3.Connection, person: int, own_games: str) -> None:
    """`own_games` is the SQL condition for the member's games."""
    query = "SELECT name, is_removed FROM people WHERE id = ?"
    name, is_removed = db.execute(query, (person,)).fetchone() or ("", False)
    if is_removed:  # A game that was open then would be added again at its next move.
        raise IllegalMove(_("That person is no longer here."))
    has_score = "EXISTS (SELECT 1 FROM scores WHERE game_id = games.id)"
    query = f"SELECT count(*), total(playable AND NOT {has_score}) FROM games WHERE {own_games}"
    games, under_way = db.execute(query).fetchone()
    if under_way >= (most := GAMES_UNDER_WAY):
        told = _(
            "{name} has {most:,} games under way, which is the most. Finish or delete one first."
        )
    elif games >= (most := GAMES):
        told = _("{name} has {most:,} saved games, which is the most. Delete one first.")
    else:
        return
    raise IllegalMove(told.format(name=name, most=most))


def check_room_for_scores(db: sqlite3.Connection, person: int, more: int) -> None:
    query = "SELECT count(*) FROM score_index WHERE person = ?"
    if (
        person != OWNER
        and more
        and db.execute(query, (person,)).fetchone()[0] + more > IMPORTED_SCORES
    ):
        told = _("An import cannot take you past {most:,} scores.")
        raise IllegalMove(told.format(most=IMPORTED_SCORES))


def check_room_for_drills(person: int, count: int) -> None:
    if person != OWNER and count > DRILLS:
        raise IllegalMove(
            _("Practice has room for {most:,} cards. Remove some first.").format(most=DRILLS)
        )


class Allowance:
    """A token bucket, which holds an hour's share and fills evenly. A restart fills it."""

    def __init__(self, an_hour: float, refusal: Callable[[int], str]) -> None:
        """`refusal` is given the minutes to wait."""
        self._an_hour, self._refusal, self._full_at = an_hour, refusal, time.monotonic()

    def spend(self, amount: float) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + _HOUR * amount / self._an_hour

    @property
    def is_spent(self) -> bool:
        return self._seconds_to_wait() > 0

    def refusal(self) -> IllegalMove:
        return IllegalMove(self._refusal(math.ceil(self._seconds_to_wait() / 60)))

    def check(self) -> None:
        if self.is_spent:
            raise self.refusal()

    def _seconds_to_wait(self) -> float:
        return self._full_at - _HOUR - time.monotonic()


@contextmanager
def charging_if_slow(allowance: Allowance | None) -> Iterator[None]:
    if allowance:
        allowance.check()
    began = time.thread_time()
    try:
        yield
    finally:
        if allowance and (seconds := time.thread_time() - began) > _SLOW_SECONDS:
            allowance.spend(seconds)


def server_allowance() -> Allowance:
    return Allowance(
        SERVER_SECONDS_AN_HOUR,
        lambda n: ngettext(
            "You have had your share of the server for now. Try again in {n} minute.",
            "You have had your share of the server for now. Try again in {n} minutes.",
            n,
        ).format(n=n),
    )


def engine_allowance() -> Allowance:
    return Allowance(
        ENGINE_SECONDS_AN_HOUR,
        lambda n: ngettext(
            "You have had your share of the bots and the coach for now. Try again in {n} minute.",
            "You have had your share of the bots and the coach for now. Try again in {n} minutes.",
            n,
        ).format(n=n),
    )


def upload_allowance() -> Allowance:
    return Allowance(
        UPLOADED_MEGABYTES_AN_HOUR,
        lambda n: ngettext(
            "You have uploaded your share of files for now. Try again in {n} minute.",
            "You have uploaded your share of files for now. Try again in {n} minutes.",
            n,
        ).format(n=n),
    )
