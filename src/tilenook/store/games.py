"""Saved games. A save writes only the events that are new, so it costs the same at any length."""

import sqlite3
from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import json, structs

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Help, Record
from tilenook.core.text import is_number, printable, quoted
from tilenook.store.database import BAD_ROW, Database, StoreFailed
from tilenook.store.scores import Scores
from tilenook.store.summary import (
    Summary,
    help_in,
    moves_in,
    read_summary,
    rebuild_summary,
    summarise,
)

_NEWEST = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"

_LISTED = "`tilenook games` lists them."


class ChangedElsewhere(TilenookError):
    """Another program has changed the game since this one read it."""


class SavePoint(NamedTuple):
    """Which saved game a match is, and how far the two agree."""

    id: int
    revision: int
    events: int
    generation: int


class Games:
    def __init__(self, database: Database, scores: Scores) -> None:
        self._database = database
        self._scores = scores

    def add(self, match: AnyMatch, scored: Collection[int] = ()) -> SavePoint:
        """Keep a new game. The results of the `scored` seats go into the score history."""
        with self._database.writing() as db:
            added = db.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, '', 0, 0, 0)",
                (match.rules.name, json.encode(match.header)),
            )
            game_id = added.lastrowid or 0
            if match.header.daily and scored:
                db.execute(
                    "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?)",
                    (match.rules.name, match.header.daily, game_id),
                )
            return self._write(db, match, self._save_point(game_id, 0, 0), scored)

    def save(self, match: AnyMatch, point: SavePoint, scored: Collection[int] = ()) -> SavePoint:
        """Replace what follows the save point. A game that was deleted meanwhile is added again."""
        with self._database.writing() as db:
            query = "SELECT CAST(revision AS INTEGER) FROM games WHERE id = ?"
            found = db.execute(query, (point.id,)).fetchone()
            if found and point.generation != self._database.generation:
                # The file was replaced. What was recovered of this game may lack its last moves.
                kept = read_events(db, point.id)
                is_this_game = kept and kept == match.events[: len(kept)]
                point = self._save_point(point.id, found[0], len(kept))
                found = found if is_this_game else None
            if not found:
                return self.add(match, scored)
            if found[0] != point.revision:
                raise ChangedElsewhere("This game has moved on in another terminal.")
            return self._write(db, match, point, scored)

    def load(self, game_id: int) -> tuple[AnyMatch, SavePoint]:
        return self._database.retrying(partial(self._load, game_id))

    def delete(self, game_id: int) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def note_help(self, game_id: int, kind: Help) -> None:
        """Mark a game as helped, without its counting as played just now."""
        with self._database.writing() as db:
            old = self.summary(game_id)
            new = structs.replace(old, help=tuple(sorted({*old.help, kind})))
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.encode(new), game_id))

    def revision(self, game_id: int) -> int:
        """It changes whenever the game's moves do."""
        query = "SELECT CAST(revision AS INTEGER) FROM games WHERE id = ?"
        return next(iter(self._database.select("saved game", int, query, game_id)), 0)

    def seats_here(self, game_id: int) -> list[int]:
        """The seats that people played from this terminal."""
        query = "SELECT seat FROM seats_here WHERE game_id = ? ORDER BY seat"
        seats = range(len(self.summary(game_id).players))
        return self._database.select("seat", seats.index, query, game_id)

    def summary(self, game_id: int) -> Summary:
        return next(iter(self.where("id = ?", game_id)), None) or self._summary_by_replay(game_id)

    def all(self, game: str | None = None) -> list[Summary]:
        """The most recently played first."""
        self._database.retrying(partial(self._database.check, "games"))
        return self.where("?1 IS NULL OR game = ?1", game)

    def resumable(self, game: str | None = None) -> Summary | None:
        """The most recent game in which there is still a move to make."""
        return self._latest("playable AND (?1 IS NULL OR game = ?1)", game)

    def first_daily(self, game: str, date: str) -> int | None:
        """The id of that day's first attempt, which may since have been deleted."""
        query = "SELECT game_id FROM dailies WHERE game = ? AND date = ?"
        return next(iter(self._database.select("daily game", int, query, game, date)), None)

    def find(self, name: str) -> int:
        """The id that a user means by a number or by "last"."""
        if is_number(name) and abs(int(name)) < 2**63:
            return int(name)
        if name.strip().lower() != "last":
            raise BadInput(f"{quoted(name)} is no game's id.", tip=_LISTED)
        if summary := self._latest("?", True):
            return summary.id or 0
        raise BadInput("There is no saved game yet.")

    def where(self, condition: str, value: object) -> list[Summary]:
        """The games that meet a condition in SQL, the most recently played first."""
        query = f"SELECT id, summary FROM games WHERE {condition} ORDER BY recency DESC"
        return self._database.select("saved game", self._read_summary, query, value)

    def _latest(self, condition: str, value: object) -> Summary | None:
        """The first that `where` would give, without reading them all."""
        query = f"SELECT id FROM games WHERE {condition} ORDER BY recency DESC LIMIT 1 OFFSET ?2"
        skipped = 0
        while ids := self._database.select("saved game", int, query, value, skipped):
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
        match, _ = self.load(game_id)
        query = "SELECT summary FROM games WHERE id = ?"
        (old,) = self._database.select("saved game", lambda data: data, query, game_id)
        return rebuild_summary(match, game_id, old)

    def _load(self, game_id: int) -> tuple[AnyMatch, SavePoint]:
        with self._database.reading() as db:
            query = "SELECT header, summary, CAST(revision AS INTEGER) FROM games WHERE id = ?"
            if not (found := db.execute(query, (game_id,)).fetchone()):
                self._database.check("games")
                raise BadInput(f"There is no game {game_id}.", tip=_LISTED)
            try:
                events = read_events(db, game_id)
                match = replay_sound_start(json.decode(found[0], type=Header), events)
            except BAD_ROW as error:
                self._database.check("events")
                raise BadInput(f"Game {game_id} cannot be read. {printable(str(error))}") from None
            match.help.update(help_in(found[1]))
            # With no sound event, the match has drawn its start afresh.
            kept = len(match.events) if match.events == events[: len(match.events)] else 0
            if kept < len(events) or moves_in(game_id, found[1]) > match.moves:
                self._database.check("events")
                self._database.report(f"The last moves of game {game_id} could not be read.")
        return match, self._save_point(game_id, found[2] or 0, kept)

    def _write(
        self, db: sqlite3.Connection, match: AnyMatch, point: SavePoint, scored: Collection[int]
    ) -> SavePoint:
        if point.revision:
            query = "SELECT summary FROM games WHERE id = ?"
            match.help.update(help_in(db.execute(query, (point.id,)).fetchone()[0]))
        changed = write_events(db, point.id, match.events, point.events)
        revision = point.revision + (changed or not point.revision)
        summary, recency = summarise(match, point.id), _NEWEST
        if match.finished and revision == point.revision:  # It was only looked at.
            summary = structs.replace(summary, played=self.summary(point.id).played)
            recency = "recency"
        db.execute(
            f"UPDATE games SET summary = ?, playable = ?, revision = ?, recency = {recency} "
            "WHERE id = ?",
            (json.encode(summary), match.turn is not None, revision, point.id),
        )
        db.executemany(
            "INSERT OR IGNORE INTO seats_here VALUES (?, ?)", [(point.id, seat) for seat in scored]
        )
        self._scores.note(match, summary, scored)
        return self._save_point(point.id, revision, len(match.events))

    def _save_point(self, game_id: int, revision: int, events: int) -> SavePoint:
        return SavePoint(game_id, revision, events, self._database.generation)


def read_events(db: sqlite3.Connection, game_id: int) -> list[Event]:
    """Damaged values are given the right types. Replay finds which events are unsound."""
    query = (
        "SELECT CAST(seat AS INTEGER), CAST(ifnull(text, '') AS TEXT), "
        "CAST(ifnull(note, '') AS TEXT) FROM events WHERE game_id = ? ORDER BY number"
    )
    return [Event(*row) for row in db.execute(query, (game_id,))]


def write_events(db: sqlite3.Connection, game_id: int, events: list[Event], start: int) -> bool:
    """Replace the events from `start` on. Returns whether there were any, old or new."""
    removed = db.execute("DELETE FROM events WHERE game_id = ? AND number >= ?", (game_id, start))
    added = [(game_id, at, e.seat, e.text, e.note) for at, e in enumerate(events[start:], start)]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", added)
    return bool(removed.rowcount or added)


def replay_sound_start(header: Header, events: Sequence[Event]) -> AnyMatch:
    """The game, as far as its events obey the rules."""

    def replay(length: int) -> AnyMatch:
        return catalog.open_match(Record(header=header, events=tuple(events[:length])))

    def is_broken(length: int) -> bool:
        with suppress(BadInput):
            replay(length)
            return False
        return True

    with suppress(BadInput):
        return replay(len(events))
    return replay(bisect_left(range(1, len(events)), True, key=is_broken))
