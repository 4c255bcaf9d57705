"""Adding what a backup or a damaged store holds to this store, and nothing twice."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.record import Event, Header, Help
from tilenook.core.text import format_game_count, format_score_count, sentences
from tilenook.store import deals, schema, word_files
from tilenook.store.database import BAD_ROW, Database
from tilenook.store.events import (
    one_leads_to_other,
    read_events,
    replay_sound_start,
    rules_of,
    write_events,
)
from tilenook.store.friends import with_new_codes
from tilenook.store.games import (
    Games,
)
from tilenook.store.merging_people import merge_people
from tilenook.store.preferences import (
    COMMENTS,
    DRAFTS,
    REMOVED_SCORES,
    REPLIES,
    SERVER,
    Preferences,
)
from tilenook.store.puzzles import merge_puzzles
from tilenook.store.salvage import Row, open_source, rows_of
from tilenook.store.schema import NOBODY, OWNER
from tilenook.store.scores import Score, freeze_scores, read_score, write_score
from tilenook.store.summary import help_in, moves_in, rebuild_summary
from tilenook.store.turns import note_turn

_MAX_ID = 2**31
_KEYS_OF_EVERY_SCORE = Score.__struct_fields__.index("drawn")


class Recovered(Struct):
    """The fields are the keys of `tilenook recover --json`."""

    games: int = 0
    """Those added, or given their later moves."""
    scores: int = 0
    known_games: int = 0
    partial_games: int = 0
    """How many of `games` lost their last moves."""
    lost_games: int = 0
    puzzles: int = 0
    word_lists: int = 0
    people: int = 0

    def __str__(self) -> str:
        games, scores = format_game_count(self.games), format_score_count(self.scores)
        told = [_("Recovered {games} and {scores}.").format(games=games, scores=scores)]
        if n := self.puzzles:
            message = ngettext("Recovered {n:,} daily puzzle.", "Recovered {n:,} daily puzzles.", n)
            told.append(message.format(n=n))
        if n := self.word_lists:
            message = ngettext("Recovered {n:,} word list.", "Recovered {n:,} word lists.", n)
            told.append(message.format(n=n))
        if n := self.people:
            message = ngettext(
                "Recovered {n:,} person, who needs a new link.",
                "Recovered {n:,} people, who each need a new link.",
                n,
            )
            told.append(message.format(n=n))
        for n, message in (
            (self.known_games, _("Left out {games} that this store has already.")),
            (self.partial_games, _("The last moves of {games} could not be read.")),
            (self.lost_games, _("Could not read {games} at all.")),
        ):
            if n:
                told.append(message.format(games=format_game_count(n)))
        return sentences(*told)


def recover(database: Database, path: Path, *, unasked: bool = False) -> Recovered:
    """What is recovered `unasked` brings back nothing that was deleted or undone here."""
    with open_source(path) as source:
        try:
            word_lists = 0 if unasked else word_files.unpack(rows_of(source, "files"))
        except OSError as error:
            message = _("Cannot keep the word lists: {reason}.")
            raise TilenookError(message.format(reason=error.strerror)) from None

        def merge() -> Recovered:
            with database.writing() as db:
                return _Merger(database, db, source, unasked).run()

        return replace(database.write_when_unlocked(merge), word_lists=word_lists)


class _Merger:
    """Adds a source's rows to the store, each as the same person's.

    Old ids are raised by the last one used here, so in an empty store they stay as they were.
    """

    def __init__(
        self, database: Database, db: sqlite3.Connection, source: sqlite3.Connection, unasked: bool
    ) -> None:
        self._people, added = merge_people(db, source, unasked)
        self._database, self._db, self._result = database, db, Recovered(people=added)
        self._source, self._unasked = source, unasked
        self._offset = self._one("SELECT max(seq) FROM sqlite_sequence") or 0
        self._ids: dict[int, int] = {}
        """Each game's new id, by its old one."""
        self._written: set[int] = set()
        """The old ids of those that were added or lengthened."""
        self._undeleted: set[int] = set()
        """The old ids of those that had been deleted here."""
        self._help_here: dict[int, list[Help]] = {}
        """By old id, the help that such a game has had in this store."""
        self._with_others: dict[int, AnyMatch] = {}
        """By new id, the games that may wait for someone, once their seats are known."""
        self._last_id = self._offset

    def run(self) -> Recovered:
        self._merge_games()
        self._merge_scores()
        self._merge_the_rest()
        self._merge_what_members_share()
        self._merge_preferences()
        self._result.puzzles = merge_puzzles(self._db, self._rows("puzzles"))
        self._db.execute("DELETE FROM sqlite_sequence")
        self._db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (self._last_id,))
        return self._result

    def _merge_games(self) -> None:
        games = _first_of_each(row for row in self._rows("games") if 0 < row[0] < _MAX_ID)
        here: dict[object, list[int]] = defaultdict(list)
        for game_id, header, who in self._db.execute("SELECT id, header, person FROM games"):
            with suppress(*BAD_ROW):
                here[who, _identity(json.decode(header, type=Header))].append(game_id)
        lowest = self._one("SELECT min(recency) FROM games") or 1
        for place, row in enumerate(sorted(games.values(), key=lambda row: -row[-2]), 1):
            try:
                events = rows_of(self._source, "events", "WHERE game_id = ?", row[0])
                match = _replay(json.decode(row[2], type=Header), events)
            except BAD_ROW:
                self._result.lost_games += 1
            else:
                self._merge_game(row, match, here[row[-1], _identity(match.header)], lowest - place)
        with_events = self._source.execute("SELECT DISTINCT game_id FROM events")
        listed = {row[0] for row in rows_of(self._source, "games")}
        self._result.lost_games += sum(game_id not in listed for (game_id,) in with_events)

    def _merge_game(self, row: Row, match: AnyMatch, alike: list[int], recency: int) -> None:
        """`alike` are the unclaimed games here with this header. One may be this game, sooner or
        later in its course."""
        old_id, revision, person = row[0], row[5], row[-1]
        stored = {id_: read_events(self._db, id_) for id_ in alike}
        same = [id_ for id_, known in stored.items() if one_leads_to_other(known, match.events)]
        undone = [id_ for id_ in alike if self._was_undone_since(id_, revision)]
        is_partial = moves_in(old_id, row[3]) > match.moves
        if same:
            game_id = min(same, key=lambda id_: abs(len(stored[id_]) - len(match.events)))
            alike.remove(game_id)
            self._ids[old_id] = game_id
            if len(stored[game_id]) >= len(match.events) or game_id in undone:
                for kind in set(help_in(row[3])) - set(self._help_of(game_id)):
                    Games(self._database, person).note_help(game_id, kind)
                self._result.known_games += 1
                return
            query = "SELECT revision + 1, recency FROM games WHERE id = ?"
            next_revision, recency = self._db.execute(query, (game_id,)).fetchone()
            revision = max(revision, next_revision)
            self._help_here[old_id] = self._help_of(game_id)
        else:  # If the game here went another way after an undo, this is what was undone.
            self._help_here[old_id] = [kind for id_ in undone for kind in self._help_of(id_)]
        match.help.update(self._help_here[old_id])
        header, summary = match.header, rebuild_summary(match, old_id, row[3])
        if former := None if same else deals.former_self(self._db, header, summary, person):
            self._ids[old_id] = former.game_id
            if former.was_deleted:
                self._undeleted.add(old_id)
        if self._unasked and not same and (undone or old_id in self._undeleted):
            return
        if former and former.was_finished and not match.finished:
            freeze_scores(self._db, former.game_id)
        game_id = self._ids[old_id] = self._new_id(old_id)
        summary = replace(summary, id=game_id)
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET (summary, playable, revision) = (?4, ?5, ?6)",
            (
                *(game_id, header.game, json.encode(header), json.encode(summary)),
                # A game that lost moves counts as early, so that a backup can give them back.
                *(match.turn is not None, 1 if is_partial and not same else revision, recency),
                person,
            ),
        )
        write_events(self._db, game_id, match.events, 0)
        deals.note_deal(self._db, header, summary, person)
        if match.turn is not None and header.has_guests:
            self._with_others[game_id] = match
        else:
            note_turn(self._db, game_id, match)
        self._written.add(old_id)
        self._result.games += 1
        self._result.partial_games += is_partial

    def _help_of(self, game_id: int) -> list[Help]:
        return help_in(self._one("SELECT summary FROM games WHERE id = ?", game_id))

    def _was_undone_since(self, game_id: int, revision: int) -> bool:
        is_later = self._one("SELECT revision > ? FROM games WHERE id = ?", revision, game_id)
        return bool(is_later) and "undo" in self._help_of(game_id)

    def _merge_scores(self) -> None:
        """Scores may be equal, so each one here stands for only one of those that are offered."""
        here: dict[object, list[tuple[int, Score]]] = defaultdict(list)
        of_games: dict[tuple[int | None, int | None], tuple[int, Score]] = {}
        query = "SELECT id, game_id, seat, entry, person FROM scores ORDER BY id DESC"
        for row_id, game_id, seat, entry, person in self._db.execute(query).fetchall():
            with suppress(*BAD_ROW):
                score = replace(_read_garbled_score(entry), game_id=game_id)
                here[person, _score_identity(score)].append((row_id, score))
                if game_id:
                    of_games[game_id, seat] = row_id, score
        removed_by = cache(lambda person: Preferences(self._database, person).get(REMOVED_SCORES))
        for __, old_id, seat, __, entry, person in sorted(
            _first_of_each(self._rows("scores")).values()
        ):
            removed = removed_by(person) if self._unasked else {}
            with suppress(*BAD_ROW):
                score = replace(_read_garbled_score(entry), game_id=self._ids.get(old_id))
                is_frozen = (score.game_id, None) in of_games
                rival = of_games.get((score.game_id, seat))
                if alike := here.get((person, _score_identity(score))):
                    row_id, known = alike.pop()
                    if score.game_id and known != score and (not rival or rival[0] == row_id):
                        self._mend_score(row_id, known, score, seat, person)
                elif is_frozen or score.key in removed or (rival and old_id not in self._written):
                    continue
                elif rival and _lateness(rival[1]) > _lateness(score):
                    # Its game is back as it was before.
                    freeze_scores(self._db, score.game_id or 0)
                else:
                    helped = tuple(sorted({*score.help, *self._help_here.get(old_id, ())}))
                    score = replace(score, game_id=old_id and self._new_id(old_id), help=helped)
                    write_score(self._db, score, seat, person)
                    self._result.scores += 1
                    self._written.add(old_id)

    def _mend_score(
        self, row_id: int, known: Score, score: Score, seat: int | None, person: int
    ) -> None:
        """A score that is garbled here, or lost its game, gives way to one that fits its game."""
        game = Games(self._database, person).summary(score.game_id or 0)
        told = score.variant, score.daily, sorted((score.player, *score.opponents))
        taken = self._one("SELECT 1 FROM games WHERE id = ? AND id != ?", known.game_id, game.id)
        if told == (game.variant, game.daily, sorted(game.players)) and not taken:
            query = "DELETE FROM score_index WHERE (person, game, variant, id) = (?, ?, ?, ?)"
            self._db.execute(query, (person, known.game, known.variant, row_id))
            write_score(self._db, score, seat, person, row_id)

    def _merge_the_rest(self) -> None:
        rows, add = self._rows, self._add
        present = {game_id for (game_id,) in self._db.execute("SELECT id FROM games")}
        ids = {old: new for old, new in self._ids.items() if new in present}
        written, known = self._written & ids.keys(), self._ids.keys() | self._written
        add("score_files", rows("score_files"))
        # A member who is back after being removed gets their seat in the others' games again.
        shared = {row[0] for row in rows("games") if row[-1] == NOBODY and not self._unasked}
        seated = written | (shared & ids.keys())
        add("seats_here", ((ids[r[0]], *r[1:]) for r in rows("seats_here") if r[0] in seated))
        for old, hosting in (row for row in rows("hosted") if row[0] in written):
            with suppress(*BAD_ROW):  # Deleting a game ended its links, and they stay ended.
                renewed = with_new_codes(hosting) if old in self._undeleted else hosting
                add("hosted", [(ids[old], renewed)])
        add("reviews", ((None, ids[r[1]], *r[2:]) for r in rows("reviews") if r[1] in written))
        add("drills", ((r[0], ids.get(r[1]), *r[2:]) for r in rows("drills")))
        for last_game, *rest in rows("vocabulary"):
            add("vocabulary", [(min(last_game, _MAX_ID) + self._offset, *rest)])
        add("joined", ((*r[:2], ids.get(r[2]), r[3]) for r in rows("joined")))
        for old, *rest in rows("assessments"):
            if old in known:
                add("assessments", [(self._new_id(old), *rest)])
        for old, *rest in rows("feats"):
            if old in known and not self._help_here.get(old):
                feat = self._new_id(old), *rest
                query = "DELETE FROM feats WHERE (game_id, seat, code) = (?, ?, ?) AND value < ?"
                self._db.execute(query, (*feat[:2], *feat[4:6]))  # Its game may have gone on.
                add("feats", [feat])
        for *day, old, person in rows("dailies"):
            query = "SELECT 1 FROM dailies WHERE (game, date, person) = (?, ?, ?)"
            if not self._one(query, *day, person):
                with suppress(BadInput):
                    add("dailies", [(*day, self._new_id(old), person)])
        for old, *deal in rows("deals"):
            query = "SELECT 1 FROM deals WHERE (game, seed, person) = (?, ?, ?)"
            if not (self._offset and self._one(query, *deal[:2], deal[-1])):
                with suppress(BadInput):
                    add("deals", [(self._new_id(old), *deal)])

    def _merge_what_members_share(self) -> None:
        """A challenge is left out, since it may have been answered since."""
        for game_id, match in self._with_others.items():
            note_turn(self._db, game_id, match)
        said: dict[int, list[Row]] = defaultdict(list)
        for row in sorted(_first_of_each(self._rows("messages")).values()):
            said[row[1]].append(row[2:])
        for old, new in ((old, self._ids[old]) for old in said.keys() & self._ids.keys()):
            if self._one("SELECT 1 FROM games WHERE id = ?", new):
                query = "SELECT seat, text, moves FROM messages WHERE game_id = ?"
                here = set(self._db.execute(query, (new,)))
                self._add("messages", ((None, new, *row) for row in said[old] if row not in here))

    def _merge_preferences(self) -> None:
        """Those chosen here stay. A token may have been revoked, and a network may be another."""
        for old, form, data in rows_of(self._source, "preferences"):
            if (person := NOBODY if form == SERVER else self._people.get(old, OWNER)) is None:
                continue
            with suppress(*BAD_ROW):
                values = json.decode(data, type=dict[str, str])
                if form == SERVER:
                    values = {name: values[name] for name in values.keys() & {"port"}}
                values = dict(filter(None, map(self._with_new_address, values.items())))
                # These name games' ids.
                if form not in (DRAFTS, REPLIES, COMMENTS) or not self._offset:
                    query = "SELECT value FROM preferences WHERE person = ? AND name = ?"
                    own = self._one(query, *(key := (person, form))) or "{}"
                    merged = json.encode(values | json.decode(own, type=dict[str, Any]))
                    self._db.execute("REPLACE INTO preferences VALUES (?, ?, ?)", (*key, merged))

    def _with_new_address(self, kept: tuple[str, str]) -> tuple[str, str] | None:
        """Work on a game, such as a corrected scoresheet, is kept by that game's address."""
        if not (found := re.fullmatch(r"/game/(\d+)(/.*)", kept[0])):
            return kept
        game_id = self._ids.get(int(found[1]))
        return (f"/game/{game_id}{found[2]}", kept[1]) if game_id else None

    def _new_id(self, old_id: int) -> int:
        """A game's id here. A deleted game gets one too, which no later game may take."""
        if not 0 < old_id < _MAX_ID:
            raise BadInput("That is no game's id.")
        # A dated backup is this store's own, so there an id that is free is the game's.
        is_own = self._unasked and not self._one("SELECT 1 FROM games WHERE id = ?", old_id)
        game_id = self._ids.get(old_id, old_id if is_own else old_id + self._offset)
        self._last_id = max(self._last_id, game_id)
        return game_id

    def _rows(self, table: str) -> Iterator[Row]:
        """The source's rows, each with its person's id here. A garbled one is the owner's."""
        rows = rows_of(self._source, table)
        if schema.columns()[table][-1].name != "person":
            return rows
        moved = ((*row[:-1], self._people.get(row[-1], OWNER)) for row in rows)
        return (row for row in moved if row[-1] is not None)

    def _add(self, table: str, rows: Iterable[Row]) -> None:
        marks = ", ".join("?" * len(schema.columns()[table]))
        for row in rows:
            self._db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)

    def _one(self, query: str, *parameters: object) -> Any:
        return (self._db.execute(query, parameters).fetchone() or [None])[0]


def _first_of_each(rows: Iterable[Row]) -> dict[int, Row]:
    """The first row with each id."""
    found: dict[int, Row] = {}
    for row in rows:
        found.setdefault(row[0], row)
    return found


def _replay(header: Header, rows: Iterable[Row]) -> AnyMatch:
    """The game, as far as its events are all there and obey the rules.

    Damage may have given it another game's event too. The one that lets it go further is its own.
    """
    events: dict[int, list[Event]] = {}
    for __, number, *event in dict.fromkeys(rows):
        events.setdefault(number, []).append(Event(*event))
    candidates = [events[number] for number in takewhile(events.__contains__, count())]
    readings = dict.fromkeys(tuple(each[choice] for each in candidates) for choice in (0, -1))
    return max((replay_sound_start(header, each) for each in readings), key=lambda m: len(m.events))


def _read_garbled_score(entry: bytes) -> Score:
    """A garbled key would be ignored, and its value lost. But the keys come in one order."""
    values = json.decode(entry, type=dict[str, Any])
    keys = Score.__struct_fields__[: max(len(values), _KEYS_OF_EVERY_SCORE)]
    if len(values) == len(keys) and values.keys() != set(keys):
        entry = json.encode(dict(zip(keys, values.values(), strict=True)))
    return read_score(entry)


def _score_identity(score: Score) -> object:
    """Names and other free text are left out, since they still read when they are garbled."""
    return score.game, score.score, score.won, frozenset(score.help), score.played


def _lateness(score: Score) -> tuple[float, int]:
    return score.played.timestamp() if score.played else 0, score.score


def _identity(header: Header) -> bytes:
    """Names are left out, since a hosted game gains its guests' later."""
    return json.encode(replace(header, players=(), options=rules_of(header)), order="sorted")
