"""Saved games. A save writes only the events that are new, so it costs the same at any length."""

import sqlite3
from collections.abc import Collection
from typing import NamedTuple, NoReturn

from msgspec import json, structs

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError, located
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Help, Record
from tilenook.core.text import is_number, quoted
from tilenook.store.database import Database
from tilenook.store.scores import Scores
from tilenook.store.summary import Summary, summarise

_NEWEST = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


class MovedOn(TilenookError):
    """Another program has changed the game since this one read it."""


class Bookmark(NamedTuple):
    """Which saved game a match is, and how far the two agree."""

    id: int
    revision: int
    events: int
    generation: int


class Games:
    def __init__(self, database: Database, scores: Scores) -> None:
        self._database = database
        self._scores = scores

    def add(self, match: AnyMatch, scored: Collection[int] = ()) -> Bookmark:
        """Keep a new game. The results of the `scored` seats go into the score history."""
        with self._database.writing() as db:
            added = db.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, '', 0, 0, 0)",
                (match.game.name, json.encode(match.header)),
            )
            game_id = added.lastrowid or 0
            if match.header.daily and scored:
                db.execute(
                    "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?)",
                    (match.game.name, match.header.daily, game_id),
                )
            return self._write(db, match, self._bookmark(game_id, 0, 0), scored)

    def save(self, match: AnyMatch, mark: Bookmark, scored: Collection[int] = ()) -> Bookmark:
        """Replace what follows the bookmark. A game that was deleted meanwhile is added again."""
        with self._database.writing() as db:
            found = db.execute("SELECT revision FROM games WHERE id = ?", (mark.id,)).fetchone()
            if not found or mark.generation != self._database.generation:
                return self.add(match, scored)
            if found[0] != mark.revision:
                raise MovedOn("This game has moved on in another terminal.")
            return self._write(db, match, mark, scored)

    def load(self, game_id: int) -> tuple[AnyMatch, Bookmark]:
        with self._database.reading() as db:
            found = db.execute("SELECT header, revision FROM games WHERE id = ?", (game_id,))
            header, revision = found.fetchone() or _no_such_game(game_id)
            rows = db.execute(
                "SELECT seat, text, note FROM events WHERE game_id = ? ORDER BY number", (game_id,)
            )
            record = Record(
                header=json.decode(header, type=Header),
                help=self.summary(game_id).help,
                events=tuple(Event(*row) for row in rows),
            )
        with located(f"Game {game_id}"):
            match = catalog.open_match(record)
        return match, self._bookmark(game_id, revision, len(record.events))

    def delete(self, game_id: int) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def note_help(self, game_id: int, kind: Help) -> None:
        """Mark a game as helped, without its counting as played just now."""
        with self._database.writing() as db:
            old = self.summary(game_id)
            new = structs.replace(old, help=tuple(sorted({*old.help, kind})))
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.encode(new), game_id))

    def seats_here(self, game_id: int) -> list[int]:
        """The seats that people played from this terminal."""
        with self._database.reading() as db:
            query = "SELECT seat FROM seats_here WHERE game_id = ? ORDER BY seat"
            return [seat for (seat,) in db.execute(query, (game_id,))]

    def summary(self, game_id: int) -> Summary:
        return (self._summaries("id = ?", game_id) or _no_such_game(game_id))[0]

    def all(self, game: str | None = None) -> list[Summary]:
        """The most recently played first."""
        return self._summaries("?1 IS NULL OR game = ?1", game)

    def resumable(self, game: str | None = None) -> Summary | None:
        """The most recent game in which there is still a move to make."""
        found = self._summaries("playable AND (?1 IS NULL OR game = ?1)", game, most=1)
        return found[0] if found else None

    def first_daily(self, game: str, date: str) -> int | None:
        """The id of that day's first attempt, which may since have been deleted."""
        with self._database.reading() as db:
            query = "SELECT game_id FROM dailies WHERE game = ? AND date = ?"
            found = db.execute(query, (game, date)).fetchone()
        return found[0] if found else None

    def find(self, name: str) -> int:
        """The id that a user means by a number or by "last"."""
        if is_number(name) and abs(int(name)) < 2**63:
            return int(name)
        if name.strip().lower() != "last":
            raise BadInput(f"{quoted(name)} is no game's id. `tilenook games` lists them.")
        for summary in self._summaries("?", True, most=1):
            return summary.id or 0
        raise BadInput("There is no saved game yet.")

    def _summaries(self, condition: str, value: object, most: int = -1) -> list[Summary]:
        query = f"SELECT summary FROM games WHERE {condition} ORDER BY recency DESC LIMIT {most}"
        with self._database.reading() as db:
            return [json.decode(data, type=Summary) for (data,) in db.execute(query, (value,))]

    def _write(
        self, db: sqlite3.Connection, match: AnyMatch, mark: Bookmark, scored: Collection[int]
    ) -> Bookmark:
        if mark.revision:
            match.help.update(self.summary(mark.id).help)
        undone = db.execute(
            "DELETE FROM events WHERE game_id = ? AND number >= ?", (mark.id, mark.events)
        ).rowcount
        added = list(enumerate(match.events[mark.events :], mark.events))
        db.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
            [(mark.id, number, event.seat, event.text, event.note) for number, event in added],
        )
        revision = mark.revision + bool(undone or added or not mark.revision)
        summary = summarise(match, mark.id)
        db.execute(
            f"UPDATE games SET summary = ?, playable = ?, revision = ?, recency = {_NEWEST} "
            "WHERE id = ?",
            (json.encode(summary), match.turn is not None, revision, mark.id),
        )
        db.executemany(
            "INSERT OR IGNORE INTO seats_here VALUES (?, ?)", [(mark.id, seat) for seat in scored]
        )
        self._scores.note(match, summary, scored)
        return self._bookmark(mark.id, revision, len(match.events))

    def _bookmark(self, game_id: int, revision: int, events: int) -> Bookmark:
        return Bookmark(game_id, revision, events, self._database.generation)


def _no_such_game(game_id: int) -> NoReturn:
    raise BadInput(f"There is no game {game_id}. `tilenook games` lists them.")
