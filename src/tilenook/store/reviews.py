"""Reviews that were made, and the accuracy of the people who played here."""

from collections.abc import Mapping

from msgspec import json

from tilenook.store.database import Database
from tilenook.store.scores import Score
from tilenook.store.summary import Summary

_FILES_REMEMBERED = 20


class Reviews:
    """A saved game has at most one. A review with no game's id is of a file."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, game_id: int | None, fingerprint: str) -> bytes | None:
        with self._database.reading() as db:
            query = "SELECT review FROM reviews WHERE game_id IS ? AND fingerprint = ?"
            found = db.execute(query, (game_id, fingerprint)).fetchone()
        return found[0] if found else None

    def keep(self, game_id: int | None, fingerprint: str, review: bytes) -> None:
        with self._database.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO reviews "
                "VALUES (NULL, ?1, (SELECT revision FROM games WHERE id = ?1), ?2, ?3)",
                (game_id, fingerprint, review),
            )
            db.execute(
                "DELETE FROM reviews WHERE id IN "
                "(SELECT id FROM reviews WHERE game_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (_FILES_REMEMBERED,),
            )

    def lacking(self) -> list[int]:
        """The finished games, played here, that have had no review. The latest is first."""
        query = (
            "SELECT summary FROM games WHERE id IN (SELECT game_id FROM seats_here) AND NOT EXISTS "
            "(SELECT 1 FROM reviews WHERE game_id = games.id AND revision = games.revision) "
            "ORDER BY recency DESC"
        )
        with self._database.reading() as db:
            summaries = [json.decode(data, type=Summary) for (data,) in db.execute(query)]
        return [summary.id for summary in summaries if summary.id and summary.finished]

    def note_accuracies(self, game_id: int, by_seat: Mapping[int, float]) -> None:
        with self._database.writing() as db:
            rows = [(game_id, *pair) for pair in by_seat.items()]
            db.executemany("INSERT OR REPLACE INTO accuracies VALUES (?, ?, ?)", rows)

    def accuracies(self) -> dict[Score, float]:
        """For each score whose game has been reviewed."""
        query = "SELECT entry, accuracy FROM scores JOIN accuracies USING (game_id, seat)"
        with self._database.reading() as db:
            return {json.decode(entry, type=Score): value for entry, value in db.execute(query)}
