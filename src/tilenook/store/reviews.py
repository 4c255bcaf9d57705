"""Reviews that were made, and the accuracy of the people who played here."""

from collections.abc import Callable, Mapping

from tilenook.store.database import Database, Result
from tilenook.store.games import Games

_FILES_REMEMBERED = 20


class Reviews:
    """A saved game has at most one. A review with no game's id is of a file."""

    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def find(
        self, game_id: int | None, fingerprint: str, read: Callable[[bytes], Result]
    ) -> Result | None:
        query = "SELECT review FROM reviews WHERE game_id IS ? AND fingerprint = ?"
        return next(iter(self._database.select("review", read, query, game_id, fingerprint)), None)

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
        summaries = self._games.where(
            "? AND id IN (SELECT game_id FROM seats_here) AND NOT EXISTS "
            "(SELECT 1 FROM reviews WHERE game_id = games.id AND revision = games.revision)",
            True,
        )
        return [summary.id for summary in summaries if summary.id and summary.finished]

    def note_accuracies(self, game_id: int, by_seat: Mapping[int, float]) -> None:
        with self._database.writing() as db:
            rows = [(game_id, *pair) for pair in by_seat.items()]
            db.executemany("INSERT OR REPLACE INTO accuracies VALUES (?, ?, ?)", rows)

    def accuracies(self, game: str, variant: str) -> dict[int, float]:
        """Accuracy, by the id of each score whose game has been reviewed, oldest first."""
        query = (
            "SELECT id, accuracy FROM accuracies CROSS JOIN scores USING (game_id, seat) "
            "CROSS JOIN score_index USING (game, id) WHERE game = ? AND variant = ? ORDER BY id"
        )
        return dict(self._database.select("accuracy", _read_accuracy, query, game, variant))


def _read_accuracy(score_id: int, accuracy: float) -> tuple[int, float]:
    if not 0 <= accuracy <= 100:
        raise ValueError("An accuracy is from 0 to 100.")
    return score_id, accuracy
