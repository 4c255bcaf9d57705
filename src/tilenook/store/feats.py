"""Keeping the figures of a finished game that may be personal records."""

import sqlite3
from collections.abc import Callable

from tilenook import catalog
from tilenook.core.match import AnyMatch
from tilenook.store.summary import Summary


def write_feats(
    db: sqlite3.Connection, game: Summary, seat: int, person: int, load: Callable[[], AnyMatch]
) -> None:
    """`load` is called only for a game whose last position does not tell them."""

    def replay() -> tuple[object, object]:
        match = load()
        return match.rules, match.view(seat)

    if measures := catalog.spec(game.game).scoring.measures():
        feats = measures.feats(game.position, replay)
        rows = [(game.id, seat, game.game, game.variant, *feat, person) for feat in feats]
        db.executemany("REPLACE INTO feats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
