"""Reviews that were made, and how the people who played here did."""

import lzma
from collections.abc import Callable, Mapping

from msgspec import Struct, json

from tilenook.store.database import Database, Result
from tilenook.store.games import Games
from tilenook.store.summary import Summary

_GAMES_KEPT, _FILES_KEPT = 200, 20
"""How many of a person's reviews are kept. One is larger than its game, and can be made again."""
_GAMES_DRAWN_ON = 200
"""Practice looks for mistakes in so many of a person's latest games."""
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 16, "pb": 0, "nice_len": 32}]


class Assessment(Struct, frozen=True):
    """What a review found of one person's game."""

    accuracy: float | None
    """None unless the game is finished and all their own."""
    graded_moves: int
    habits: dict[str, int]
    """On how many turns each cost something, as a lesson counts them, by its code."""
    lessons: tuple[str, ...] = ()
    """The codes of those that made a lesson, the weightiest first."""


class Reviews:
    """The latest reviews: one for each saved game, and those of files, which have no game's id."""

    def __init__(self, database: Database, games: Games, person: int) -> None:
        self._database, self._person, self._mine = database, person, f"person = {person}"
        self._games = games

    def find(
        self, game_id: int | None, fingerprint: str, read: Callable[[bytes], Result]
    ) -> Result | None:
        def unpack(data: bytes) -> Result:
            try:
                return read(lzma.decompress(data))
            except lzma.LZMAError as error:
                raise ValueError(error) from None

        query = (
            f"SELECT review FROM reviews WHERE {self._mine} AND game_id IS ? AND fingerprint = ?"
        )
        return self._database.first(unpack, query, game_id, fingerprint)

    def keep(self, game_id: int | None, fingerprint: str, packed: bytes) -> None:
        with self._database.writing() as db:
            row = game_id, fingerprint, packed, self._person
            db.execute("REPLACE INTO reviews VALUES (NULL, ?, ?, ?, ?)", row)
            db.execute(
                "DELETE FROM reviews WHERE id IN (SELECT id FROM reviews "
                f"WHERE {self._mine} AND (game_id IS NULL) = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (True, _FILES_KEPT) if game_id is None else (False, _GAMES_KEPT),
            )

    def unassessed(self, level: str, game: str = "") -> list[int]:
        return [each.id or 0 for each in self.to_assess(level) if game in ("", each.game)]

    def to_assess(self, level: str) -> list[Summary]:
        """The finished games played here that Practice has yet to draw on, the latest first."""
        query = (
            f"SELECT id FROM (SELECT DISTINCT game_id AS id FROM seats_here WHERE {self._mine} "
            f"ORDER BY game_id DESC LIMIT {_GAMES_DRAWN_ON}) CROSS JOIN games USING (id) "
            f"WHERE NOT EXISTS (SELECT 1 FROM assessments WHERE {self._mine} "
            "AND game_id = games.id AND revision = games.revision AND level IN ('', ?))"
        )
        ids = self._database.select(int, query, level)
        return [each for each in self._games.with_ids(ids) if each.finished]

    def note_assessments(self, game_id: int, level: str, by_seat: Mapping[int, Assessment]) -> None:
        with self._database.writing() as db:
            db.executemany(
                "INSERT OR REPLACE INTO assessments "
                f"SELECT id, ?, ?, revision, ?, {self._person} FROM games WHERE id = ?",
                [(seat, level, json.encode(each), game_id) for seat, each in by_seat.items()],
            )

    def latest(self, limit: int) -> list[tuple[int, str, Assessment]]:
        """Of the games that were begun last, helped ones too: each one's id and its game."""
        query = (
            "SELECT game_id, game, assessment FROM assessments JOIN games ON id = game_id "
            f"WHERE assessments.{self._mine} ORDER BY game_id DESC LIMIT ?"
        )

        def read(game_id: int, game: str, data: bytes) -> tuple[int, str, Assessment]:
            return game_id, game, _read_assessment(game_id, data)[1]

        return self._database.select(read, query, limit)

    def accuracies(self, game: str, variant: str, level: str, *, helped: bool) -> dict[int, float]:
        found = self.assessments(game, variant, level, helped=helped).items()
        return {score_id: each.accuracy for score_id, each in found if each.accuracy is not None}

    def assessments(
        self, game: str, variant: str, level: str, *, helped: bool = True
    ) -> dict[int, Assessment]:
        """By the id of each score whose game has been reviewed, oldest first."""
        query = (
            "SELECT id, assessment FROM assessments "
            "CROSS JOIN scores USING (game_id, seat, person) "
            f"CROSS JOIN score_index USING (person, game, id) WHERE {self._mine} AND game = ? "
            "AND variant = ? AND level IN ('', ?) AND helped <= ? ORDER BY id"
        )
        return dict(self._database.select(_read_assessment, query, game, variant, level, helped))


def pack(review: bytes) -> bytes:
    """For `keep`. It is too slow to be done inside a transaction."""
    return lzma.compress(review, filters=_XZ)


def _read_assessment(score_id: int, data: bytes) -> tuple[int, Assessment]:
    assessment = json.decode(data, type=Assessment)
    if not 0 <= (assessment.accuracy or 0) <= 100:
        raise ValueError("An accuracy is from 0 to 100.")
    return score_id, assessment
