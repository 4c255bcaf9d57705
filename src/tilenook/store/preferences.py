"""Settings, the last choices made on each form, and half-made moves."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import json

from tilenook.core.language import _
from tilenook.store.database import Database, StoreFailed
from tilenook.store.schema import NOBODY

SETTINGS = "settings"
"""The name under which the settings form keeps its values."""
SERVER = "web"
"""The name under which the server keeps its secrets, its address and its network."""
REMOVED_SCORES = "removed scores"
"""Their keys, so that they do not come back unasked from a dated backup."""
COMMENTS = "comments"
"""The latest games that have comments."""
SHEETS, LINES = "scoresheets", "analysis lines"
"""Work that a person would miss."""
DRAFTS, REPLIES, _MAX_DRAFTS = "drafts", "replies", 50
"""The last replies to pages are kept apart, so that they push out no half-made move."""


class Preferences:
    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person = database, person

    def get(self, form: str) -> dict[str, str]:
        """A form's values. They are empty if they cannot be read, so that the defaults apply."""
        with suppress(StoreFailed):
            return self._stored(form)
        return {}

    def update(self, form: str, values: Mapping[str, str]) -> None:
        """Save what a user chose, and leave the other values. Raises StoreFailed if it cannot."""

        def write() -> None:
            with self._database.writing():
                self._write(form, {**self._stored(form), **values})

        self._database.retrying(write)

    def remember(self, form: str, values: Mapping[str, str]) -> None:
        """Keep values that nobody asked to have saved, if that can be done."""
        with suppress(StoreFailed):
            self._write(form, values)

    def draft(self, name: str, form: str = DRAFTS) -> str:
        """A half-made move."""
        return self.get(form).get(name, "")

    def set_draft(self, name: str, text: str, form: str = DRAFTS) -> None:
        with suppress(StoreFailed):
            self.save_draft(name, text, form)

    def save_draft(self, name: str, text: str, form: str) -> None:
        """For work that a person would miss. Raises StoreFailed if it cannot be kept."""
        with self._database.writing():
            drafts = [*((k, v) for k, v in self._stored(form).items() if k != name), (name, text)]
            self._write(form, {k: v for k, v in drafts[-_MAX_DRAFTS:] if v})

    def _person_of(self, form: str) -> int:
        """The server's values belong to the whole store."""
        return NOBODY if form == SERVER else self._person

    def _stored(self, form: str) -> dict[str, str]:
        query = "SELECT value FROM preferences WHERE person = ? AND name = ?"
        return self._database.first(self._read, query, self._person_of(form), form) or {}

    def _write(self, form: str, values: Mapping[str, str]) -> None:
        with self._database.writing() as db:
            row = self._person_of(form), form, json.encode(dict(values))
            db.execute("REPLACE INTO preferences VALUES (?, ?, ?)", row)

    def _read(self, data: bytes) -> dict[str, str]:
        values = json.decode(data, type=dict[str, Any])
        texts = {name: value for name, value in values.items() if isinstance(value, str)}
        if len(texts) < len(values):
            message = _("Skipped a preference that is not text in {path}.")
            self._database.report(message.format(path=self._database.path))
        return texts
