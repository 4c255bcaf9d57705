"""The owner, and the members whom they have added."""

import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.names import OWNER_NAME
from tilenook.core.text import printable, quoted
from tilenook.store import schema
from tilenook.store.database import Database
from tilenook.store.devices import hashed, sign_out_all
from tilenook.store.games import Games
from tilenook.store.preferences import SETTINGS, Preferences
from tilenook.store.schema import NOBODY, OWNER

MAX_NAME_LENGTH, MAX_MEMBERS = 40, 1000


class Person(NamedTuple):
    id: int
    name: str


class People:
    def __init__(self, database: Database) -> None:
        self._database, self._owners = database, Preferences(database, OWNER)

    def members(self) -> list[Person]:
        """In the order of their names."""
        query = "SELECT id, CAST(name AS TEXT) FROM people WHERE NOT is_removed"
        found = self._database.select(Person, query)
        return sorted(found, key=lambda each: unicodedata.normalize("NFD", name_key(each.name)))

    def everyone(self) -> list[Person]:
        return [Person(OWNER, self.name_of(OWNER)), *self.members()]

    def has_members(self) -> bool:
        return bool(self._database.select(int, "SELECT 1 FROM people WHERE NOT is_removed LIMIT 1"))

    def name_of(self, person: int) -> str:
        """What the others call them. It is empty for someone who is not here."""
        if person == OWNER:
            return self._owners.get(SETTINGS).get("name") or OWNER_NAME
        query = "SELECT name FROM people WHERE id = ? AND NOT is_removed"
        return self._database.first(str, query, person) or ""

    def find(self, name: str) -> Person:
        for person in self.everyone()[::-1]:
            if name_key(person.name) == name_key(name):
                return person
        told = _("Nobody here is called {name}.").format(name=quoted(name.strip()))
        raise BadInput(told, tip=_("`tilenook people list` names everyone."))

    def add(self, names: Sequence[str]) -> list[tuple[Person, str]]:
        """Add them all, or else none. Returns each with the secret of their link."""
        added = []
        with self._database.writing() as db:
            taken = {name_key(each.name) for each in self.everyone()}
            if len(taken) + len(names) > MAX_MEMBERS + 1:
                raise BadInput(_("There is room for {most:,} people.").format(most=MAX_MEMBERS))
            for name in (_free_name(each, taken) for each in names):
                query = "INSERT INTO people SELECT ifnull(max(id), ?) + 1, ?, ?, '', 0 FROM people"
                person = db.execute(query, (OWNER, secrets.token_hex(16), name)).lastrowid or 0
                added.append((Person(person, name), self.renew_link(person)))
                taken.add(name_key(name))
        return added

    def rename(self, person: int, name: str) -> None:
        """Games that are over keep the old name. Only the owner may go without one."""
        with self._database.writing() as db:
            taken = {name_key(each.name) for each in self.everyone() if each.id != person}
            old = self.name_of(person)
            if person == OWNER:
                self._owners.update(SETTINGS, {"name": name.strip() and _free_name(name, taken)})
            else:
                self.check_is_member(person)
                db.execute(
                    "UPDATE people SET name = ? WHERE id = ?", (_free_name(name, taken), person)
                )
            if name.strip() and self.name_of(person) != old:
                Games(self._database, person).rename_player(old, self.name_of(person))

    def renew_link(self, person: int) -> str:
        """Returns the new secret. Whoever has used the old one is signed out, in case it leaked."""
        with self._database.writing() as db:
            self.check_is_member(person)
            secret = secrets.token_hex(16)
            db.execute("UPDATE people SET link = ? WHERE id = ?", (hashed(secret), person))
            sign_out_all(db, person)
        return secret

    def remove(self, person: int) -> None:
        """Delete all that is theirs alone. The others keep the games that they played with them."""
        with self._database.writing() as db:
            self.check_is_member(person)
            own, shared = Games(self._database, person), Games(self._database, NOBODY)
            for game in own.where("playable AND person = ?", NOBODY):
                with suppress(BadInput):  # Or the others would wait for ever.
                    match, point = shared.load(game.id or 0)
                    match.resign(own.seats_here(point.id)[0])
                    shared.save(match, point)
            for table in schema.tables_with_person():
                db.execute(f"DELETE FROM {table} WHERE person = ?", (person,))
            db.execute(f"DELETE FROM challenges WHERE {challenge_names(person)}")
            db.execute(
                f"DELETE FROM games WHERE person = {NOBODY} "
                "AND id NOT IN (SELECT game_id FROM seats_here)"
            )
            query = "UPDATE people SET name = '', link = '', is_removed = 1 WHERE id = ?"
            db.execute(query, (person,))

    def check_is_member(self, person: int) -> None:
        if person == OWNER:
            told = _("That can be done only for a member, and not for the owner.")
            raise BadInput(told, tip=_("`tilenook web --new-token` renews the owner's address."))
        if not self.name_of(person):
            raise BadInput(_("That person is no longer here."))


def challenge_names(person: int) -> str:
    """The SQL condition for the challenges in which this person has a seat."""
    return f"instr(CAST(seats AS TEXT), '\"{person}\":')"


def checked_name(name: str) -> str:
    if len(name := name.strip()) > MAX_NAME_LENGTH:
        told = _("A name can have at most {most} characters, not {length}.")
        raise BadInput(told.format(most=MAX_NAME_LENGTH, length=len(name)))
    return printable(name)


def name_key(name: str) -> str:
    """Names that differ only in case, in spacing or in how an accent is encoded are one name."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _free_name(name: str, taken: set[str]) -> str:
    if not (name := checked_name(" ".join(name.split()))):
        raise BadInput(_("A name cannot be empty."))
    if name_key(name) in taken:
        told = _("Two people cannot both be called {name}. Add an initial to tell them apart.")
        raise BadInput(told.format(name=quoted(name)))
    return name
