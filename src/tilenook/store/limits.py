"""How much a member may take of the disk and the engines, so that the others keep theirs."""

import math
import sqlite3
import time
from collections.abc import Callable

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.store.schema import OWNER

GAMES_UNDER_WAY, GAMES, IMPORTED_SCORES = 100, 20_000, 10_000
DRILLS = 50_000
IMPORT_MEGABYTES, WORD_LIST_MEGABYTES = 2, 8
UPLOADED_MEGABYTES_AN_HOUR, ENGINE_SECONDS_AN_HOUR = 20, 600
_HOUR = 3600


def check_room_for_game(db: sqlite3.Connection, person: int, own_games: str) -> None:
    """`own_games` is the SQL condition for the member's games."""
    has_score = "EXISTS (SELECT 1 FROM scores WHERE game_id = games.id)"
    query = f"SELECT count(*), total(playable AND NOT {has_score}) FROM games WHERE {own_games}"
    games, under_way = db.execute(query).fetchone()
    if under_way >= GAMES_UNDER_WAY:
        told = _(
            "{name} has {most:,} games under way, which is the most. Finish or delete one first."
        )
    elif games >= GAMES:
        told = _("{name} has {most:,} saved games, which is the most. Delete one first.")
    else:
        return
    (name,) = db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone() or [""]
    raise IllegalMove(told.format(name=name, most=GAMES if games >= GAMES else GAMES_UNDER_WAY))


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

    def check(self) -> None:
        if (seconds := self._full_at - _HOUR - time.monotonic()) > 0:
            raise IllegalMove(self._refusal(math.ceil(seconds / 60)))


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
