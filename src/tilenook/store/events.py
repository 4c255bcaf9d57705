"""A saved game's events: reading, writing, comparing and replaying them."""

import sqlite3
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Record
from tilenook.core.settings import write_options


def rules_of(header: Header) -> dict[str, Any]:
    """A game's options, alike on any machine and whichever release wrote them."""
    options = catalog.without_paths(header.game, header.options)
    return write_options(catalog.restore_rules(header.game, options).options)


def one_leads_to_other(first: Sequence[Event], second: Sequence[Event]) -> bool:
    return first[: len(second)] == second[: len(first)]


def read_events(db: sqlite3.Connection, game_id: int) -> list[Event]:
    """Damaged values are given the right types. Replay finds which events are unsound."""
    query = (
        "SELECT CAST(seat AS INTEGER), CAST(ifnull(text, '') AS TEXT), "
        "CAST(ifnull(note, '') AS TEXT) FROM events WHERE game_id = ? ORDER BY number"
    )
    return [Event(*row) for row in db.execute(query, (game_id,))]


def write_events(db: sqlite3.Connection, game_id: int, events: list[Event], start: int) -> bool:
    """Replace the events from `start` on. Returns whether there were any, old or new."""
    removed = db.execute("DELETE FROM events WHERE game_id = ? AND number >= ?", (game_id, start))
    added = [(game_id, at, e.seat, e.text, e.note) for at, e in enumerate(events[start:], start)]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", added)
    return bool(removed.rowcount or added)


def replay_sound_start(header: Header, events: Sequence[Event]) -> AnyMatch:
    """The game, as far as its events obey the rules."""

    def replay(length: int) -> AnyMatch:
        return catalog.open_match(Record(header=header, events=tuple(events[:length])))

    def is_broken(length: int) -> bool:
        with suppress(BadInput):
            replay(length)
            return False
        return True

    with suppress(BadInput):
        return replay(len(events))
    return replay(bisect_left(range(1, len(events)), True, key=is_broken))
