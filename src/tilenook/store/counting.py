"""Whether a game counts, and for whom."""

import sqlite3
from typing import Literal, TypeAlias

from tilenook.core.language import N_
from tilenook.core.match import AnyMatch
from tilenook.core.record import CHOSEN_SEED_TAG, RESIGN, Help
from tilenook.store.database import Database
from tilenook.store.deals import was_dealt_before

Mark: TypeAlias = Help | Literal["seed", "unplayed"]
"""Why a score counts in no record, mean or rating. `REASONS` explains each."""

REASONS: dict[Mark, str] = {
    "hint": N_("This game had a hint."),
    "undo": N_("This game had an undo."),
    "autoplay": N_("This game had autoplay."),
    "position": N_("This game began from a given position."),
    "repeat": N_("This game was a second try at a daily game."),
    "walkover": N_("This game was won by a resignation."),
    "seed": N_("This game had a deal that was chosen or seen before."),
    "unplayed": N_("This game was resigned before a move was made."),
}


def people_at(database: Database, game_id: int, players: int) -> dict[int, int]:
    """By seat, the person who played it here, or who said that an import's player was them."""
    query = "SELECT seat, person FROM seats_here WHERE game_id = ? ORDER BY seat"
    return dict(database.select(lambda at, who: (range(players).index(at), who), query, game_id))


def marks_of(
    db: sqlite3.Connection, match: AnyMatch, game_id: int, seat: int, person: int
) -> tuple[Mark, ...]:
    """Why a seat's score does not count, if it does not."""
    header, winners = match.header, match.outcome.winners
    movers = {event.seat for event in match.events if event.text != RESIGN}
    holds: dict[Mark, bool] = {
        "seed": match.help.isdisjoint({"position", "repeat"})
        and (CHOSEN_SEED_TAG in header.tags or was_dealt_before(db, header, game_id, person)),
        "unplayed": match.resigned is not None and seat not in {*movers, *winners},
        "walkover": match.resigned is not None and seat in winners and match.rules.seats > 1,
    }
    return *sorted(match.help), *(mark for mark in holds if holds[mark])
