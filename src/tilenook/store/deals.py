"""Each game's seed and ending. They outlive it, so that a game that comes again is known."""

import hashlib
import sqlite3
from typing import NamedTuple

from tilenook.core.record import CHOSEN_SEED_TAG, Header
from tilenook.store.summary import Summary


class Deal(NamedTuple):
    game_id: int
    ending: bytes | None
    was_deleted: bool

    @property
    def was_finished(self) -> bool:
        """Whether it ended and was deleted. Its score must then not follow an earlier copy."""
        return bool(self.was_deleted and self.ending)


def is_shared(header: Header) -> bool:
    """Whether other people's games may have this very deal."""
    return bool(header.daily) or CHOSEN_SEED_TAG in header.tags


def ending_of(game: Summary) -> bytes | None:
    """A hash of a finished game's last board and scores, which every file format keeps."""
    alike = game.game, game.position.split()[:1], sorted(game.scores)
    return hashlib.sha256(repr(alike).encode()).digest()[:16] if game.finished else None


def note_deal(db: sqlite3.Connection, header: Header, game: Summary, person: int) -> None:
    row = game.id, header.game, header.seed, ending_of(game), person
    db.execute("REPLACE INTO deals VALUES (?, ?, ?, ?, 0, ?)", row)


def games_with_deal(db: sqlite3.Connection, header: Header) -> list[int]:
    """The ids of the saved games that were dealt as this one."""
    query = "SELECT id FROM deals JOIN games ON id = game_id WHERE deals.game = ? AND seed = ?"
    return [game_id for (game_id,) in db.execute(query, (header.game, header.seed))]


def former_self(db: sqlite3.Connection, header: Header, game: Summary, person: int) -> Deal | None:
    """This same game, if it was here and has since been deleted or lost.

    Many games may share a seed that was chosen, so there the id or the ending must agree too.
    """
    query = (
        "SELECT game_id, ending, deleted FROM deals WHERE game = ? AND seed = ? AND person = ? "
        "AND game_id NOT IN (SELECT id FROM games) ORDER BY game_id != ?, game_id"
    )
    for deal in map(Deal._make, db.execute(query, (header.game, header.seed, person, game.id))):
        if (
            not is_shared(header)
            or deal.game_id == game.id
            or ending_of(game) == (deal.ending or b"")
        ):
            return deal
    return None


def was_dealt_before(db: sqlite3.Connection, header: Header, game_id: int, person: int) -> bool:
    query = "SELECT 1 FROM deals WHERE person = ? AND game = ? AND seed = ? AND game_id < ?"
    return bool(db.execute(query, (person, header.game, header.seed, game_id)).fetchone())


def counted_twin(db: sqlite3.Connection, game: Summary, person: int) -> int | None:
    """The id of a game that ended just as this one did, and in which the person has a score."""
    query = (
        "SELECT game_id FROM deals JOIN scores s USING (game_id) WHERE (ending, s.person) = (?, ?)"
    )
    return next((game_id for (game_id,) in db.execute(query, (ending_of(game), person))), None)
