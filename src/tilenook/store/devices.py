"""The browsers that members have signed in, and where each person's notices are pushed."""

import hashlib
import hmac
import sqlite3
import time
from typing import NamedTuple

from tilenook.store.database import Database

MAX_DEVICES = 20
"""For each person. Beyond that, the one that was used longest ago is signed out."""
_MAX_UNUSED = 5
"""A chat app fetches a link to preview it, and never comes back."""
_HOUR = 3600


class SignIn(NamedTuple):
    """Whom a secret stands for."""

    person: int
    device: int = 0
    """0 for the secret of a link."""


class Device(NamedTuple):
    id: int
    kind: str
    used: int
    person: int


class Subscription(NamedTuple):
    """What a browser's `PushManager` gave."""

    endpoint: str
    public_key: str
    secret: str


class Devices:
    def __init__(self, database: Database) -> None:
        self._database = database

    def sign_in_of(self, secret: str) -> SignIn | None:
        """The member whose link has this secret, or whose device has it for its key."""
        query = (
            "SELECT person, id FROM devices WHERE key = ?1 "
            "UNION ALL SELECT id, 0 FROM people WHERE link = ?1"
        )
        return self._database.first(SignIn, query, hashed(secret))

    def last_in_browser(self, cookie: str) -> int | None:
        """The member who last used the browser that has this cookie."""
        query = "SELECT person FROM devices WHERE cookie = ? ORDER BY used DESC"
        return self._database.first(int, query, hashed(cookie))

    def add(self, person: int, secret: str, cookie: str, kind: str) -> str:
        """Sign a browser in, and return its key. The same link gives it the same key again."""
        key = hmac.new(secret.encode(), cookie.encode(errors="replace"), "sha256").hexdigest()[:32]
        with self._database.writing() as db:
            # No id is used twice, or a page that was signed out could act on a later device.
            row = time.time_ns() // 1000, hashed(key), hashed(cookie), kind, person
            db.execute("INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?, 0, ?)", row)
            for condition, kept in ("used", MAX_DEVICES), ("NOT used", _MAX_UNUSED):
                query = (
                    f"SELECT id FROM devices WHERE person = ? AND {condition} "
                    "ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?"
                )
                for (device,) in db.execute(query, (person, kept)).fetchall():
                    self._forget(person, device)
        return key

    def note_use(self, device: int) -> None:
        now, stale = int(time.time()), "id = ?1 AND used < ?2"
        if self._database.select(int, f"SELECT 1 FROM devices WHERE {stale}", device, now - _HOUR):
            with self._database.writing() as db:
                db.execute(f"UPDATE devices SET used = ?2 WHERE {stale}", (device, now))

    def in_use(self, person: int | None = None) -> list[Device]:
        """One person's, or else everyone's. The one that was used last comes first."""
        query = (
            "SELECT id, kind, used, person FROM devices "
            "WHERE used AND person = ifnull(?, person) ORDER BY used DESC"
        )
        return self._database.select(Device, query, person)

    def sign_out(self, person: int, device: int) -> None:
        """Keys that were never used end too, since it may have made them, and no list has them."""
        with self._database.writing() as db:
            db.execute("DELETE FROM devices WHERE person = ? AND NOT used", (person,))
            self._forget(person, device)

    def _forget(self, person: int, device: int) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM devices WHERE person = ? AND id = ?", (person, device))
            db.execute(
                "DELETE FROM subscriptions WHERE person = ? AND device = ?", (person, device)
            )

    def subscribers(self) -> set[int]:
        return set(self._database.select(int, "SELECT DISTINCT person FROM subscriptions"))

    def subscriptions(self, person: int) -> list[Subscription]:
        query = "SELECT endpoint, public_key, secret FROM subscriptions WHERE person = ?"
        return self._database.select(Subscription, query, person)

    def subscribe(self, sign_in: SignIn, subscription: Subscription) -> None:
        with self._database.writing() as db:
            row = *subscription, sign_in.device, sign_in.person
            db.execute("REPLACE INTO subscriptions VALUES (?, ?, ?, ?, ?)", row)
            db.execute(
                "DELETE FROM subscriptions WHERE rowid IN (SELECT rowid FROM subscriptions "
                "WHERE person = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (sign_in.person, MAX_DEVICES),
            )

    def unsubscribe(self, person: int, endpoint: str) -> None:
        with self._database.writing() as db:
            query = "DELETE FROM subscriptions WHERE person = ? AND endpoint = ?"
            db.execute(query, (person, endpoint))


def sign_out_all(db: sqlite3.Connection, person: int) -> None:
    for table in "devices", "subscriptions":
        db.execute(f"DELETE FROM {table} WHERE person = ?", (person,))


def hashed(secret: str) -> str:
    """A secret has 128 random bits, so a quick hash with no salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
