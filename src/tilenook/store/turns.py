"""Which games between people wait for someone here, and whether they have been told."""

import sqlite3
from typing import TYPE_CHECKING

from tilenook.core.match import AnyMatch

if TYPE_CHECKING:  # Opening the database may migrate it, and that notes turns.
    from tilenook.store.database import Database


class Turns:
    def __init__(self, database: "Database", person: int) -> None:
        self._database, self._person = database, person

    def waiting(self) -> set[int]:
        """The ids of the games in which this person is to move, and another person waits."""
        query = "SELECT game_id FROM turns WHERE person = ?"
        return set(self._database.select(int, query, self._person))

    def of_everyone(self) -> dict[tuple[int, int], bool]:
        """By person and game, whether they have been told."""
        query = "SELECT person, game_id, is_told FROM turns"
        return dict(self._database.select(lambda *row: (row[:2], bool(row[2])), query))

    def note_told(self, game_id: int | None = None) -> None:
        """The person knows of their turn in this game, or else in all."""
        untold = "person = ? AND NOT is_told AND game_id = ifnull(?, game_id)"
        if self._database.select(int, f"SELECT 1 FROM turns WHERE {untold}", self._person, game_id):
            with self._database.writing() as db:
                db.execute(f"UPDATE turns SET is_told = 1 WHERE {untold}", (self._person, game_id))


def note_turn(db: sqlite3.Connection, game_id: int, match: AnyMatch) -> None:
    """Call this when a game changes. Several moves in a row by one person are one turn."""
    if match.header.has_guests:
        seat = "FROM seats_here WHERE game_id = ?1 AND seat = ?2"
        about = game_id, match.turn
        db.execute(
            f"DELETE FROM turns WHERE game_id = ?1 AND person NOT IN (SELECT person {seat})", about
        )
        db.execute(f"INSERT OR IGNORE INTO turns SELECT game_id, 0, person {seat}", about)
