"""Saved games. A save writes only the events that are new, so it costs the same at any length."""

import sqlite3
from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec import json, structs

from tilenook import catalog
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Help, Record
from tilenook.core.settings import write_options
from tilenook.core.text import is_number, printable, quoted
from tilenook.store import deals
from tilenook.store.counting import seats_here
from tilenook.store.database import BAD_ROW, Database, StoreFailed
from tilenook.store.schema import MINE, OWNER
from tilenook.store.scores import Scores, freeze_scores, read_score
from tilenook.store.summary import (
    Summary,
    help_in,
    moves_in,
    read_summary,
    rebuild_summary,
    summarise,
)

_NEWEST = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"
_IS_HOSTED = "SELECT 1 FROM hosted WHERE game_id = ?"
_OWNED_IF_IN = "seats_here", "hosted", "scores"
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


class Games:
    def __init__(self, database: Database, scores: Scores) -> None:
        self._database = database
        self._scores = scores

    def add(self, match: AnyMatch, own_seats: Collection[int] = ()) -> SavePoint:
        """Keep a game that begins here. The results of the `own_seats` go into the history."""
        return self._add(match, own_seats, None)

    def add_again(self, match: AnyMatch, own_seats: Collection[int] = ()) -> SavePoint:
        """As `add`, but a game that was here before takes its old id, and so its old score."""
        with self._database.writing() as db:
            former = deals.former_self(db, match.header, summarise(match))
            if former and former.was_finished and not match.finished:
                freeze_scores(db, former.game_id)
            return self._add(match, own_seats, former.game_id if former else None)

    def save(self, match: AnyMatch, point: SavePoint) -> SavePoint:
        """Replace what follows the save point. A game that was deleted meanwhile is added again."""
        with self._database.writing() as db:
            query = "SELECT CAST(revision AS INTEGER) FROM games WHERE id = ?"
            found = db.execute(query, (point.id,)).fetchone()
            if found and point.generation != (generation := self._database.generation):
                # The file was replaced. What was recovered of this game may lack its last moves.
                kept = read_events(db, point.id)
                is_this_game = kept and kept == match.events[: len(kept)]
                point = SavePoint(point.id, found[0], len(kept), generation, point.own_seats)
                found = found if is_this_game else None
                _add_seats(db, point.id, point.own_seats if found else ())
            if not found:
                return self.add_again(match, point.own_seats)
            if found[0] != point.revision:
                raise ChangedElsewhere(_("This game has moved on in another terminal."))
            return self._write(db, match, point)

    def take_in(self, match: AnyMatch) -> tuple[int, Literal["new", "known", "longer"]]:
        """Keep a game from a file, unless it is here. It is nobody's until it is claimed.

        Returns its id, and how it compares with what was here.
        """
        with self._database.writing() as db:
            for game_id in deals.games_with_deal(db, match.header):
                with suppress(BadInput):
                    here, point = self.load(game_id)
                    is_longer = len(here.events) < len(match.events)
                    # With a shared deal, a friend's game may well begin as yours did.
                    is_kept_apart = is_longer and deals.is_shared(here.header) and point.own_seats
                    if is_kept_apart or not _is_same_game(here, match):
                        continue
                    db.execute(f"UPDATE games SET recency = {_NEWEST} WHERE id = ?", (game_id,))
                    if not is_longer:
                        return game_id, "known"
                    db.execute("DELETE FROM seats_here WHERE game_id = ?", (game_id,))
                    self._write(db, match, point)
                    return game_id, "longer"
            return self.add_again(match).id, "new"

    def unclaimed(self) -> set[int]:
        """The ids of the imports that no player has said were theirs."""
        owned = "".join(f" EXCEPT SELECT game_id FROM {table}" for table in _OWNED_IF_IN)
        query = f"SELECT id, header FROM games WHERE id IN (SELECT id FROM games{owned})"

        def read(game_id: int, header: bytes) -> int:
            return 0 if all(p.bot for p in json.decode(header, type=Header).players) else game_id

        return set(self._database.select(read, query)) - {0}

    def claim(self, game_id: int, seats: Collection[int]) -> None:
        """Count an imported game for whoever played these seats."""
        with self._database.writing() as db:
            match, summary = self.load(game_id)[0], self.summary(game_id)
            players = match.header.players
            here = seats_here(self._database, game_id, len(players))
            if not here and db.execute(_IS_HOSTED, (game_id,)).fetchone():
                message = _("Every seat of game {id} was given to a friend.")
                raise BadInput(message.format(id=game_id))
            for seat in seats:
                if not 0 <= seat < len(players) or players[seat].bot:
                    message = _("No person played seat {seat} of game {id}.")
                    raise BadInput(message.format(seat=seat + 1, id=game_id))
            query = "SELECT seat FROM scores WHERE game_id = ?"
            scored = {seat for (seat,) in db.execute(query, (game_id,))}
            if (owners := set(here) or scored - {None}) and owners != set(seats):
                message = _(
                    "Game {id} already counts for {name}. If that is wrong, remove its score first."
                )
                raise BadInput(message.format(id=game_id, name=players[min(owners)].name))
            if not scored and (twin := self._counted_twin(db, match, summary)):
                raise BadInput(_("This game already counts, as game {id}.").format(id=twin))
            _add_seats(db, game_id, seats)
            if not scored:
                self._scores.note(match, summary)

    def load(self, game_id: int) -> tuple[AnyMatch, SavePoint]:
        return self._database.retrying(partial(self._load, game_id))

    def delete(self, game_id: int) -> None:
        """Delete a game, but not its scores or its drills."""
        with self._database.writing() as db:
            db.execute("UPDATE drills SET game_id = NULL WHERE game_id = ?", (game_id,))
            db.execute("UPDATE deals SET deleted = 1 WHERE game_id = ?", (game_id,))
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def note_help(self, game_id: int, kind: Help) -> None:
        """Mark a game as helped, without its counting as played just now."""
        with self._database.writing() as db:
            old = self.summary(game_id)
            new = structs.replace(old, help=tuple(sorted({*old.help, kind})))
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (json.encode(new), game_id))

    def revision(self, game_id: int) -> int:
        """A number that changes whenever the game's moves do."""
        query = "SELECT CAST(revision AS INTEGER) FROM games WHERE id = ?"
        return next(iter(self._database.select(int, query, game_id)), 0)

    def seats_here(self, game_id: int) -> list[int]:
        """The seats that were played here, or that an import's player said were theirs."""
        return seats_here(self._database, game_id, len(self.summary(game_id).players))

    def summary(self, game_id: int) -> Summary:
        return next(iter(self.where("id = ?", game_id)), None) or self._summary_by_replay(game_id)

    def all(self, game: str | None = None) -> list[Summary]:
        """The saved games, the most recently played first."""
        self._database.retrying(partial(self._database.check, "games"))
        return self.where("?1 IS NULL OR game = ?1", game)

    def count(self) -> int:
        self._database.retrying(partial(self._database.check, "games"))
        return self._database.select(int, "SELECT count(*) FROM games")[0]

    def resumable(self, game: str | None = None) -> Summary | None:
        """The most recent game in which there is still a move to make."""
        return self._latest("playable AND (?1 IS NULL OR game = ?1)", game)

    def newest_id(self) -> int:
        return self._database.select(int, "SELECT COALESCE(MAX(id), 0) FROM games")[0]

    def first_daily(self, game: str, date: str) -> int | None:
        """The id of that day's first attempt, which may since have been deleted."""
        query = f"SELECT game_id FROM dailies WHERE {MINE} AND game = ? AND date = ?"
        return next(iter(self._database.select(int, query, game, date)), None)

    def find(self, name: str) -> int:
        """The id that a user means by a number or by "last"."""
        if is_number(name) and abs(int(name)) < 2**63:
            return int(name)
        if name.strip().lower() != "last":
            raise BadInput(_("{text} is no game's id.").format(text=quoted(name)), tip=_(_LISTED))
        if summary := self._latest("?", True):
            return summary.id or 0
        raise BadInput(_("There is no saved game yet."))

    def where(self, condition: str, value: object) -> list[Summary]:
        """The games that meet a condition in SQL, the most recently played first."""
        query = f"SELECT id, summary FROM games WHERE {condition} ORDER BY recency DESC"
        return self._database.select(self._read_summary, query, value)

    def _counted_twin(self, db: sqlite3.Connection, match: AnyMatch, game: Summary) -> int | None:
        """The id of a copy that counts already. One with no deal is known by its score alone."""
        query = (
            f"SELECT entry FROM scores WHERE {MINE} AND game = ? AND game_id IS NOT NULL "
            "AND game_id NOT IN (SELECT game_id FROM deals)"
        )
        results = {*zip(game.players, match.outcome.metric, strict=False)} if game.finished else ()
        for score in self._database.select(read_score, query, game.game):
            players = sorted((score.player, *score.opponents))
            is_alike = (score.variant, players) == (game.variant, sorted(game.players))
            if is_alike and (score.player, score.score) in results:
                return score.game_id
        return deals.counted_twin(db, game)

    def _latest(self, condition: str, value: object) -> Summary | None:
        """The first that `where` would give, without reading them all."""
        query = f"SELECT id FROM games WHERE {condition} ORDER BY recency DESC LIMIT 1 OFFSET ?2"
        skipped = 0
        while ids := self._database.select(int, query, value, skipped):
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
            query = "SELECT header, summary, CAST(revision AS INTEGER) FROM games WHERE id = ?"
            if not (found := db.execute(query, (game_id,)).fetchone()):
                self._database.check("games")
                raise BadInput(_("There is no game {id}.").format(id=game_id), tip=_(_LISTED))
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
            seats = seats_here(self._database, game_id, match.rules.seats)
        return match, SavePoint(game_id, found[2] or 0, kept, self._database.generation, seats)

    def _add(self, match: AnyMatch, seats: Collection[int], game_id: int | None) -> SavePoint:
        game, header = match.rules.name, match.header
        catalog.keep_files(game, header.options)
        with self._database.writing() as db:
            query = "INSERT INTO games VALUES (?, ?, ?, '', 0, 0, 0, ?)"
            game_id = db.execute(query, (game_id, game, json.encode(header), OWNER)).lastrowid or 0
            _add_seats(db, game_id, seats)
            if header.daily and seats:
                query = "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?)"
                db.execute(query, (game, header.daily, game_id, OWNER))
            return self._write(
                db, match, SavePoint(game_id, 0, 0, self._database.generation, seats)
            )

    def _write(self, db: sqlite3.Connection, match: AnyMatch, point: SavePoint) -> SavePoint:
        if point.revision:
            query = "SELECT summary FROM games WHERE id = ?"
            match.help.update(help_in(db.execute(query, (point.id,)).fetchone()[0]))
        changed = write_events(db, point.id, match.events, point.events)
        revision = point.revision + (changed or not point.revision)
        summary, recency = summarise(match, point.id), _NEWEST
        # An import is listed with its own word list. Once it is over, its variant keys scores.
        tags, used = match.header.tags, f", {match.header.options.get('lexicon')},"
        if "lexicon" in tags and not (match.finished or "lexicon-chosen" in tags):
            named = summary.variant.replace(used, f", {printable(tags['lexicon'])[:40]},", 1)
            summary = structs.replace(summary, variant=named)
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
                deals.note_deal(db, match.header, summary)
            self._scores.note(match, summary)
        return point._replace(revision=revision, events=len(match.events))


def _add_seats(db: sqlite3.Connection, game_id: int, seats: Collection[int]) -> None:
    rows = [(game_id, seat, OWNER) for seat in seats]
    db.executemany("INSERT OR IGNORE INTO seats_here VALUES (?, ?, ?)", rows)


def _is_same_game(here: AnyMatch, offered: AnyMatch) -> bool:
    """A file with no move, such as resume.txt, starts afresh a game that has since gone on."""
    same_players = here.header.players == offered.header.players
    return (
        rules_of(here.header) == rules_of(offered.header)
        and one_leads_to_other(here.events, offered.events)
        and (same_players or not deals.is_shared(here.header))
        and bool(offered.moves or not here.moves)
    )


def rules_of(header: Header) -> dict[str, Any]:
    """A game's options, alike on any machine and whichever release wrote them."""
    options = catalog.without_paths(header.game, header.options)
    return write_options(catalog.restore_rules(header.game, options).options)


def one_leads_to_other(first: Sequence[Event], second: Sequence[Event]) -> bool:
    return first[: len(second)] == second[: len(first)]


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
