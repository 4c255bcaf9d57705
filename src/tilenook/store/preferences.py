"""Settings, and the last choices made on each form."""

from contextlib import suppress

from msgspec import json

from tilenook.store.database import Database, StoreFailed


class Preferences:
    """None of this is worth an error: what cannot be read or kept falls back on the default."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, form: str) -> dict[str, str]:
        with suppress(StoreFailed), self._database.reading() as db:
            for (value,) in db.execute("SELECT value FROM preferences WHERE name = ?", (form,)):
                return json.decode(value, type=dict[str, str])
        return {}

    def set(self, form: str, values: dict[str, str]) -> None:
        with suppress(StoreFailed), self._database.writing() as db:
            query = "INSERT OR REPLACE INTO preferences VALUES (?, ?)"
            db.execute(query, (form, json.encode(values)))
