"""The words that a person has played, looked up or learned, as they are spelled, in capitals."""

from collections.abc import Iterable
from contextlib import suppress

from tilenook.store.database import Database, StoreFailed

MAX_WORDS, _MAX_LENGTH = 50_000, 60


class Vocabulary:
    """Each language has its own. If the store fails, the person is just held to fewer words."""

    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person = database, person

    def add(self, language: str, words: Iterable[str]) -> None:
        """They count from the next game that is begun, so no earlier game is blamed for them."""
        if not (new := sorted({word for word in words if 0 < len(word) <= _MAX_LENGTH})):
            return
        with suppress(StoreFailed), self._database.writing() as db:
            query = "SELECT count(*) FROM vocabulary WHERE person = ?"
            room = MAX_WORDS - db.execute(query, (self._person,)).fetchone()[0]
            db.executemany(
                "INSERT OR IGNORE INTO vocabulary "
                "SELECT ifnull(max(seq), 0), ?, ?, ? FROM sqlite_sequence",
                [(language, word, self._person) for word in new[: max(room, 0)]],
            )

    def words(self, language: str, game_id: int | None = None) -> tuple[str, ...]:
        """In order. With a saved game's id, only those that were known when it began."""
        query = (
            f"SELECT word FROM vocabulary WHERE person = {self._person} AND language = ?1 "
            "AND (?2 < 1 OR last_game < ?2) ORDER BY word"
        )
        with suppress(StoreFailed):
            return tuple(self._database.select(str, query, language, game_id or 0))
        return ()
