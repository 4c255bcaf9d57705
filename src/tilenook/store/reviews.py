"""Reviews that were made, and how the people who played here did."""

from collections.abc import Callable, Mapping

from msgspec import Struct, json

from tilenook.store.database import Database, Result
from tilenook.store.games import Games

_FILES_REMEMBERED = 20
_OF_SCORES = (
    "CROSS JOIN scores USING (game_id, seat) CROSS JOIN score_index USING (game, id) "
    "WHERE game = ? AND variant = ?"
)


class Assessment(Struct, frozen=True):
    """What a review found of one person's game."""

    accuracy: float | None
    """None unless the game is finished and all their own."""
    graded_moves: int
    habits: dict[str, int]
    """How many findings each had, by its code."""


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

    def unassessed(self, level: str, game: str = "") -> list[int]:
        """The games played here that Practice has yet to draw on, the latest first.

        They are finished, or else had exercises from the older coach.
        """
        condition = (
            "id IN (SELECT game_id FROM seats_here) AND NOT EXISTS (SELECT 1 FROM assessments "
            "WHERE game_id = games.id AND revision = games.revision AND level IN ('', ?))"
        )
        drilled = set(self._database.select("row", int, "SELECT DISTINCT game_id FROM exercises"))
        return [
            summary.id
            for summary in self._games.where(condition, level)
            if summary.id
            and (summary.finished or summary.id in drilled)
            and game in ("", summary.game)
        ]

    def note_assessments(self, game_id: int, level: str, by_seat: Mapping[int, Assessment]) -> None:
        with self._database.writing() as db:
            db.executemany(
                "INSERT OR REPLACE INTO assessments "
                "SELECT id, ?, ?, revision, ? FROM games WHERE id = ?",
                [(seat, level, json.encode(each), game_id) for seat, each in by_seat.items()],
            )

    def accuracies(self, game: str, variant: str, level: str, *, helped: bool) -> dict[int, float]:
        found = self.assessments(game, variant, level, helped=helped).items()
        return {score_id: each.accuracy for score_id, each in found if each.accuracy is not None}

    def assessments(
        self, game: str, variant: str, level: str, *, helped: bool = True
    ) -> dict[int, Assessment]:
        """By the id of each score whose game has been reviewed, oldest first."""
        query = (
            f"SELECT id, assessment FROM assessments {_OF_SCORES} "
            "AND level IN ('', ?) AND helped <= ? ORDER BY id"
        )
        return dict(
            self._database.select("accuracy", _read_assessment, query, game, variant, level, helped)
        )

    def old_accuracies(self, game: str, variant: str) -> dict[int, float]:
        """Those of release 1, which are on another scale."""
        query = f"SELECT id, accuracy FROM accuracies {_OF_SCORES}"
        return dict(self._database.select("accuracy", _read_accuracy, query, game, variant))


def _read_assessment(score_id: int, data: bytes) -> tuple[int, Assessment]:
    assessment = json.decode(data, type=Assessment)
    _read_accuracy(score_id, assessment.accuracy or 0)
    return score_id, assessment


def _read_accuracy(score_id: int, accuracy: float) -> tuple[int, float]:
    if not 0 <= accuracy <= 100:
        raise ValueError("An accuracy is from 0 to 100.")
    return score_id, accuracy
