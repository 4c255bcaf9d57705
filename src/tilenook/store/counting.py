"""Whether a game counts, and for whom."""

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


def seats_here(database: Database, game_id: int, players: int) -> list[int]:
    """The seats that were played here, or that an import's player said were theirs."""
    query = "SELECT seat FROM seats_here WHERE game_id = ? ORDER BY seat"
    return database.select(range(players).index, query, game_id)


def marks_by_seat(database: Database, match: AnyMatch, game_id: int) -> dict[int, tuple[Mark, ...]]:
    """The seats that get a score for a game, each with why it does not count, if it does not."""
    header, winners = match.header, match.outcome.winners
    with database.reading() as db:
        is_deal_known = match.help.isdisjoint({"position", "repeat"}) and (
            CHOSEN_SEED_TAG in header.tags or was_dealt_before(db, header, game_id)
        )
    movers = {event.seat for event in match.events if event.text != RESIGN}
    found = {}
    for seat in seats_here(database, game_id, match.rules.seats):
        holds: dict[Mark, bool] = {
            "seed": is_deal_known,
            "unplayed": match.resigned is not None and seat not in {*movers, *winners},
            "walkover": match.resigned is not None and seat in winners and match.rules.seats > 1,
        }
        found[seat] = (*sorted(match.help), *(mark for mark in holds if holds[mark]))
    return found
