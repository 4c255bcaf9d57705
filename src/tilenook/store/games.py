"""Saved games. A save writes only the events that are new, so it costs the same at any length."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import json, structs

from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Header, Help
from tilenook.core.text import is_number, printable, quoted
from tilenook.store import deals, limits
from tilenook.store.counting import people_at
from tilenook.store.database import BAD_ROW, Database, StoreFailed
from tilenook.store.events import (
    read_events,
    replay_sound_start,
    write_events,
)
from tilenook.store.schema import NOBODY, OWNER
from tilenook.store.scores import Scores, freeze_scores
from tilenook.store.summary import (
    Summary,
    help_in,
    moves_in,
    read_summary,
    rebuild_summary,
    summarise,
)
from tilenook.store.turns import note_turn

NEWEST = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"
_LISTED = N_("`tilenook games` lists them.")


class ChangedElsewhere(TilenookError):
    """Another program has changed the game since this one read it."""


class SavePoint(NamedTuple):
    """Which saved game a match is, and how far the two agree."""

    id: int
    revision: int
    events: int
    generation: int
    own_seats: Collection[int]
    """As of then, in case the game is deleted and has to be added again."""
    members: Mapping[int, int] = {}
    """In a game between members, which has no own seats, each seat's person."""


class Games:
    """One person's: those that they began or imported, and those that they play with members."""

    def __init__(self, database: Database, person: int) -> None:
        self._database, self._scores, self._person = database, Scores(database, person), person
        self.visible = _visible_to(person)
        """The SQL condition for these games."""

    def add(self, match: AnyMatch, own_seats: Collection[int] = ()) -> SavePoint:
        """Keep a game that begins here. The results of the `own_seats` go into the history."""
        return self._add(match, dict.fromkeys(own_seats, self._person), None)

    def add_for_members(self, match: AnyMatch, people: Sequence[int]) -> int:
        """Keep a game with a person at each seat. It is no more one's than another's."""
        shared = Games(self._database, NOBODY)
        return shared._add(match, dict(enumerate(people)), None).id

    def add_again(self, match: AnyMatch, people: Mapping[int, int] = {}) -> SavePoint:
        """As `add`, but a game that was here before takes its old id, and so its old score."""
        with self._database.writing() as db:
            former = deals.former_self(db, match.header, summarise(match), self._person)
            if former and former.was_finished and not match.finished:
                freeze_scores(db, former.game_id)
            return self._add(match, people, former.game_id if former else None)

    def save(self, match: AnyMatch, point: SavePoint) -> SavePoint:
        """Replace what follows the save point. A game that was deleted meanwhile is added again."""
        with self._database.writing() as db:
            query = f"SELECT CAST(revision AS INTEGER) FROM games WHERE id = ? AND {self.visible}"
            found = db.execute(query, (point.id,)).fetchone()
            people = point.members or dict.fromkeys(point.own_seats, self._person)
            if found and point.generation != (generation := self._database.generation):
                # The file was replaced. What was recovered of this game may lack its last moves.
                kept = read_events(db, point.id)
                is_this_game = kept and kept == match.events[: len(kept)]
                point = point._replace(revision=found[0], events=len(kept), generation=generation)
                found = found if is_this_game else None
                add_seats(db, point.id, people if found else {})
            if not found:
                return self.add_again(match, people)
            if found[0] != point.revision:
                raise ChangedElsewhere(_("This game has moved on in another terminal."))
            return self._write(db, match, point)

    def load(self, game_id: int) -> tuple[AnyMatch, SavePoint]:
        return self._database.retrying(partial(self._load, game_id))

    def delete(self, game_id: int) -> None:
        """Delete a game, but not its scores or its drills. Other members keep theirs."""
        with self._database.writing() as db:
            if (keeper := self.keeper(game_id)) is None:
                raise _no_such_game(game_id)
            query = (
                "SELECT playable FROM seats_here s JOIN games ON id = game_id "
                "WHERE id = ? AND s.person != ?"
            )
            others = keeper == NOBODY and db.execute(query, (game_id, self._person)).fetchone()
            if others and others[0]:
                raise IllegalMove(
                    _("Someone else is still playing this game. Finish it or resign first.")
                )
            own = game_id, self._person
            db.execute("UPDATE drills SET game_id = NULL WHERE game_id = ? AND person = ?", own)
            for table in "seats_here", "reviews":
                db.execute(f"DELETE FROM {table} WHERE game_id = ? AND person = ?", own)
            if not others:
                db.execute("UPDATE deals SET deleted = 1 WHERE game_id = ?", (game_id,))
                db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def rename_player(self, old: str, new: str) -> None:
        """In this person's games that are under way. A new revision tells the open ones."""
        with self._database.writing() as db:
            for game in self.where("playable AND ?", True):
                if old in game.players and game.players.index(old) in self.seats_here(game.id or 0):
                    with suppress(*BAD_ROW):
                        _rename_in(db, game, old, new)

    def keeper(self, game_id: int) -> int | None:
        """This person, or NOBODY for a game between members. None if it is not theirs to see."""
        query = f"SELECT person FROM games WHERE id = ? AND {self.visible}"
        return self._database.first(int, query, game_id)

    def note_help(self, game_id: int, kind: Help) -> None:
        """Mark a game as helped, without its counting as played just now."""
        with self._database.writing() as db:
            old = self.summary(game_id)
            new = structs.replace(old, help=tuple(sorted({*old.help, kind})))
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.encode(new), game_id))

    def revision(self, game_id: int) -> int:
        """A number that changes whenever the game's moves do."""
        query = f"SELECT CAST(revision AS INTEGER) FROM games WHERE id = ? AND {self.visible}"
        return self._database.first(int, query, game_id) or 0

    def seats_here(self, game_id: int) -> list[int]:
        """The seats that this person played here, or said were theirs in an import."""
        people = people_at(self._database, game_id, len(self.summary(game_id).players))
        return [seat for seat, person in people.items() if person == self._person]

    def summary(self, game_id: int) -> Summary:
        return next(iter(self.where("id = ?", game_id)), None) or self._summary_by_replay(game_id)

    def all(self, game: str | None = None) -> list[Summary]:
        """The saved games, the most recently played first."""
        self._database.retrying(partial(self._database.check, "games"))
        return self.where("?1 IS NULL OR game = ?1", game)

    def count(self) -> int:
        self._database.retrying(partial(self._database.check, "games"))
        return self._database.select(int, f"SELECT count(*) FROM games WHERE {self.visible}")[0]

    def resumable(self, game: str | None = None) -> Summary | None:
        """The most recent game in which there is still a move to make."""
        return self._latest("playable AND (?1 IS NULL OR game = ?1)", game)

    def newest_id(self) -> int:
        return self._database.select(int, "SELECT COALESCE(MAX(id), 0) FROM games")[0]

    def first_daily(self, game: str, date: str) -> int | None:
        """The id of that day's first attempt, which may since have been deleted."""
        query = "SELECT game_id FROM dailies WHERE person = ? AND game = ? AND date = ?"
        return self._database.first(int, query, self._person, game, date)

    def find(self, name: str) -> int:
        """The id that a user means by a number or by "last"."""
        if is_number(name) and abs(int(name)) < 2**63:
            return int(name)
        if name.strip().lower() != "last":
            raise BadInput(_("{text} is no game's id.").format(text=quoted(name)), tip=_(_LISTED))
        if summary := self._latest("?", True):
            return summary.id or 0
        raise BadInput(_("There is no saved game yet."))

    def where(self, condition: str, value: object, limit: int = -1, skip: int = 0) -> list[Summary]:
        """The games that meet a condition in SQL, the most recently played first."""
        query = f"SELECT id, summary FROM games WHERE id IN ({self._ids(condition, limit, skip)})"
        return self._database.select(self._read_summary, f"{query} ORDER BY recency DESC", value)

    def with_ids(self, ids: list[int]) -> list[Summary]:
        """Games that are known to be this person's, the most recently played first."""
        query = "SELECT id, summary FROM games WHERE id IN (SELECT value FROM json_each(?))"
        return self._database.select(self._read_summary, f"{query} ORDER BY recency DESC", f"{ids}")

    def under_way(self, game: str) -> list[tuple[Summary, Header]]:
        """The unfinished games in which this person has a seat."""

        def read(game_id: int, summary: bytes, header: bytes) -> tuple[Summary, Header]:
            return read_summary(game_id, summary), json.decode(header, type=Header)

        query = (
            "SELECT id, summary, header FROM games WHERE playable AND game = ? "
            "AND id IN (SELECT game_id FROM seats_here WHERE person = ?)"
        )
        return self._database.select(read, query, game, self._person)

    def _ids(self, condition: str, limit: int, skip: int) -> str:
        return (
            f"SELECT id FROM games WHERE ({condition}) AND {self.visible} "
            f"ORDER BY recency DESC LIMIT {limit} OFFSET {skip}"
        )

    def _latest(self, condition: str, value: object) -> Summary | None:
        """The first that `where` would give, without reading them all."""
        skipped = 0
        while ids := self._database.select(int, self._ids(condition, 1, skipped), value):
            if found := self.where("id = ?", ids[0]):
                return found[0]
            skipped += 1
        return None

    def _read_summary(self, game_id: int, data: bytes) -> Summary:
        with suppress(*BAD_ROW):
            return read_summary(game_id, data)
        summary = self._summary_by_replay(game_id)
        with suppress(StoreFailed), self._database.writing() as db:
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.encode(summary), game_id))
        return summary

    def _summary_by_replay(self, game_id: int) -> Summary:
        match, __ = self.load(game_id)
        query = "SELECT summary FROM games WHERE id = ?"
        (old,) = self._database.select(lambda data: data, query, game_id)
        return rebuild_summary(match, game_id, old)

    def _load(self, game_id: int) -> tuple[AnyMatch, SavePoint]:
        with self._database.reading() as db:
            query = (
                "SELECT header, summary, CAST(revision AS INTEGER) FROM games "
                f"WHERE id = ? AND {self.visible}"
            )
            if not (found := db.execute(query, (game_id,)).fetchone()):
                self._database.check("games")
                raise _no_such_game(game_id)
            try:
                events = read_events(db, game_id)
                match = replay_sound_start(json.decode(found[0], type=Header), events)
            except BAD_ROW as error:
                self._database.check("events")
                message = _("Game {id} cannot be read. {error}")
                raise BadInput(message.format(id=game_id, error=printable(str(error)))) from None
            match.help.update(help_in(found[1]))
            # With no sound event, the match has drawn its start afresh.
            kept = len(match.events) if match.events == events[: len(match.events)] else 0
            if kept < len(events) or moves_in(game_id, found[1]) > match.moves:
                self._database.check("events")
                message = _("The last moves of game {id} could not be read.")
                self._database.report(message.format(id=game_id))
            people = people_at(self._database, game_id, match.rules.seats)
        return match, self._point(game_id, found[2] or 0, kept, people)

    def _point(
        self, game_id: int, revision: int, events: int, people: Mapping[int, int]
    ) -> SavePoint:
        own = [seat for seat, person in people.items() if person == self._person]
        members = people if self._person == NOBODY else {}
        return SavePoint(game_id, revision, events, self._database.generation, own, members)

    def _add(self, match: AnyMatch, people: Mapping[int, int], game_id: int | None) -> SavePoint:
        game, header, person = match.rules.name, match.header, self._person
        catalog.keep_files(game, header.options)
        with self._database.writing() as db:
            for each in {person, *people.values()} - {OWNER, NOBODY}:
                limits.check_room_for_game(db, each, _visible_to(each))
            query = "INSERT INTO games VALUES (?, ?, ?, '', 0, 0, 0, ?)"
            game_id = db.execute(query, (game_id, game, json.encode(header), person)).lastrowid or 0
            add_seats(db, game_id, people)
            if header.daily and people:
                query = "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?)"
                db.execute(query, (game, header.daily, game_id, person))
            return self._write(db, match, self._point(game_id, 0, 0, people))

    def _write(self, db: sqlite3.Connection, match: AnyMatch, point: SavePoint) -> SavePoint:
        if point.revision:
            query = "SELECT summary FROM games WHERE id = ?"
            match.help.update(help_in(db.execute(query, (point.id,)).fetchone()[0]))
        changed = write_events(db, point.id, match.events, point.events)
        revision = point.revision + (changed or not point.revision)
        summary, recency = summarise(match, point.id), NEWEST
        if match.finished and revision == point.revision:  # It was only looked at.
            summary = structs.replace(summary, played=self.summary(point.id).played)
            recency = "recency"
        db.execute(
            f"UPDATE games SET summary = ?, playable = ?, revision = ?, recency = {recency} "
            "WHERE id = ?",
            (json.encode(summary), match.turn is not None, revision, point.id),
        )
        if revision != point.revision:
            if summary.finished or not point.revision:
                deals.note_deal(db, match.header, summary, self._person)
            note_turn(db, point.id, match)
            self._scores.note(match, summary)
        return point._replace(revision=revision, events=len(match.events))


def _no_such_game(game_id: int) -> BadInput:
    """Someone else's game gets the same answer."""
    return BadInput(_("There is no game {id}.").format(id=game_id), tip=_(_LISTED))


def _visible_to(person: int) -> str:
    """The first half lets SQLite use an index, and the second looks only at games that it finds."""
    return (
        f"(person IN ({person}, {NOBODY}) AND (person = {person} OR EXISTS "
        f"(SELECT 1 FROM seats_here WHERE game_id = id AND person = {person})))"
    )


def add_seats(db: sqlite3.Connection, game_id: int, people: Mapping[int, int]) -> None:
    rows = [(game_id, *seat_and_person) for seat_and_person in people.items()]
    db.executemany("INSERT OR IGNORE INTO seats_here VALUES (?, ?, ?)", rows)


def _rename_in(db: sqlite3.Connection, game: Summary, old: str, new: str) -> None:
    (data,) = db.execute("SELECT header FROM games WHERE id = ?", (game.id,)).fetchone()
    header = json.decode(data, type=Header)
    players = tuple(structs.replace(p, name=new) if p.name == old else p for p in header.players)
    header = structs.replace(header, players=players)
    game = structs.replace(game, players=tuple(each.name for each in players))
    query = "UPDATE games SET header = ?, summary = ?, revision = revision + 1 WHERE id = ?"
    db.execute(query, (json.encode(header), json.encode(game), game.id))
