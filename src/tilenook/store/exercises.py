"""The practice queue."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from tilenook.store.database import BAD_ROW, Database, Result, StoreFailed


class Exercises:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game_id: int, by_key: Mapping[str, bytes]) -> None:
        """One that is known already, solved or not, stays as it is."""
        with self._database.writing() as db:
            query = "INSERT OR IGNORE INTO exercises (game_id, key, exercise) VALUES (?, ?, ?)"
            db.executemany(query, [(game_id, *pair) for pair in by_key.items()])

    def due(self, limit: int, read: Callable[[str, bytes], Result]) -> list[Result]:
        """The least often missed first, and of those, the newest game's.

        `read` is given each key and exercise. One that it refuses leaves the queue.
        """

        def read_or_drop(key: str, data: bytes) -> Result:
            try:
                return read(key, data)
            except BAD_ROW:
                self.settle(key, solved=True)
                raise

        query = (
            "SELECT key, exercise FROM exercises WHERE NOT solved "
            "ORDER BY misses, game_id DESC, rowid LIMIT ?"
        )
        return self._database.select("practice position", read_or_drop, query, limit)

    def count(self, *, only_new: bool = False) -> int:
        query = "SELECT count(*) FROM exercises WHERE NOT solved AND NOT (? AND misses)"
        return self._database.select("row", int, query, only_new)[0]

    def settle(self, key: str, *, solved: bool) -> None:
        """Out of the queue, or to the back of it. Practice goes on even if this is not kept."""
        query = "UPDATE exercises SET solved = ?1, misses = misses + NOT ?1 WHERE key = ?2"
        with suppress(StoreFailed), self._database.writing() as db:
            db.execute(query, (solved, key))
