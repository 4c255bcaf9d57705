"""Settings, the last choices made on each form, and half-made moves."""

from contextlib import suppress
from typing import Any

from msgspec import json

from tilenook.store.database import Database, StoreFailed

SETTINGS = "settings"
"""The name under which the settings form keeps its values."""
_DRAFTS, _MAX_DRAFTS = "drafts", 20


class Preferences:
    """None of this is worth an error: what cannot be read or kept falls back on the default."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, form: str) -> dict[str, str]:
        query = "SELECT value FROM preferences WHERE name = ?"
        with suppress(StoreFailed):
            for values in self._database.select("preference", self._read, query, form):
                return values
        return {}

    def set(self, form: str, values: dict[str, str]) -> None:
        with suppress(StoreFailed), self._database.writing() as db:
            query = "INSERT OR REPLACE INTO preferences VALUES (?, ?)"
            db.execute(query, (form, json.encode(values)))

    def draft(self, name: str) -> str:
        """A half-made move."""
        return self.get(_DRAFTS).get(name, "")

    def set_draft(self, name: str, text: str) -> None:
        drafts = [*((k, v) for k, v in self.get(_DRAFTS).items() if k != name), (name, text)]
        self.set(_DRAFTS, {k: v for k, v in drafts[-_MAX_DRAFTS:] if v})

    def _read(self, data: bytes) -> dict[str, str]:
        values = json.decode(data, type=dict[str, Any])
        texts = {name: value for name, value in values.items() if isinstance(value, str)}
        if len(texts) < len(values):
            self._database.report(
                f"Skipped a preference that is not text in {self._database.path}."
            )
        return texts
