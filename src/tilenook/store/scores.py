"""The score history."""

import sqlite3
from collections import defaultdict
from datetime import date, datetime
from functools import partial
from typing import TypeVar

from msgspec import UNSET, Struct, UnsetType, convert, json

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch
from tilenook.store import limits
from tilenook.store.counting import Mark, marks_of, people_at
from tilenook.store.database import Database
from tilenook.store.feats import write_feats
from tilenook.store.preferences import REMOVED_SCORES, Preferences
from tilenook.store.schema import NOBODY
from tilenook.store.summary import Summary

Key = TypeVar("Key")
_RUNNERS_UP = 20
"""So many are fetched with a best, in case its row is damaged."""


class Score(Struct, frozen=True):
    game: str
    variant: str
    """Only scores of one variant are compared."""
    score: int
    """The outcome's `metric`, such as points."""
    won: bool | None = None
    """Unknown for an imported score."""
    player: str = ""
    opponents: tuple[str, ...] = ()
    help: tuple[Mark, ...] = ()
    daily: str | None = None
    played: datetime | None = None
    game_id: int | None = None
    drawn: bool | UnsetType = UNSET
    """A draw is `won` too. Release 1 did not tell them apart."""

    @property
    def key(self) -> str:
        return f"{self.game} {self.score} {self.played}"

    @property
    def result(self) -> str:
        if self.won is None:
            return _("imported")
        return _("drawn") if self.drawn is True else _("won") if self.won else _("lost")

    @property
    def marks(self) -> str:
        helped = [f"* {', '.join(_(_MARK_NAMES[mark]) for mark in self.help)}"] if self.help else []
        return " ".join([*helped, *([_("daily")] if self.daily else [])])


HELPED = N_("A score marked * counts in no best, mean, plot or rating.")
_MARK_NAMES: dict[Mark, str] = {
    "hint": N_("hint"),
    "undo": N_("undo"),
    "autoplay": N_("autoplay"),
    "position": N_("position"),
    "repeat": N_("repeat"),
    "walkover": N_("walkover"),
    "seed": N_("seed"),
    "unplayed": N_("unplayed"),
}
_SCORES = json.Decoder(Score)


class Totals(Struct, frozen=True, array_like=True):
    """The scores of one variant of a game, added up."""

    game: str
    variant: str
    count: int
    won: int
    helped: int
    measured: int
    """How many the mean is of."""
    mean: float | None


class Scores:
    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person, self._mine = database, person, f"person = {person}"
        self._variant = f"{self._mine} AND game = ? AND variant = ?"

    def note(self, match: AnyMatch, summary: Summary) -> None:
        """Enter a finished game's results, once. If it then goes on, its entries follow it.

        Help that comes later must not spoil a score that counts, so that one stays as it stands.
        """
        game_id = summary.id or 0
        with self._database.writing() as db:
            query = "SELECT seat, entry FROM scores WHERE game_id = ?"
            entered = dict(self._database.select(_read_with_key, query, game_id))
            if None in entered or not (summary.finished or (entered and summary.winners)):
                return
            if summary.help and not all(score.help for score in entered.values()):
                freeze_scores(db, game_id)
                return
            outcome = match.outcome
            for seat, person in people_at(self._database, game_id, match.rules.seats).items():
                won, marks = seat in outcome.winners, marks_of(db, match, game_id, seat, person)
                score = Score(
                    summary.game,
                    summary.variant,
                    outcome.metric[seat],
                    won,
                    summary.players[seat],
                    summary.players[:seat] + summary.players[seat + 1 :],
                    marks,
                    summary.daily,
                    summary.played,
                    game_id,
                    won and len(outcome.winners) > 1 if match.rules.seats > 1 else UNSET,
                )
                write_score(db, score, seat, person)
                if not marks:
                    write_feats(db, summary, seat, person, lambda: match)

    def remove(self, score_id: int) -> None:
        """Take a score out of the history, with all that it gave. Its seat is then nobody's."""
        with self._database.writing() as db:
            query = f"SELECT game_id, seat FROM scores WHERE {self._mine} AND id = ?"
            if not (found := db.execute(query, (score_id,)).fetchone()):
                message = _("There is no score {id}.")
                raise BadInput(message.format(id=score_id), tip=_("`tilenook scores` lists them."))
            query = f"SELECT 1 FROM deals WHERE game_id = ? AND person = {NOBODY}"
            if db.execute(query, found[:1]).fetchone():
                raise BadInput(_("This score is part of someone else's record too, so it stays."))
            query = "SELECT entry FROM scores WHERE id = ?"
            for score in self._database.select(read_score, query, score_id):
                Preferences(self._database, self._person).update(REMOVED_SCORES, {score.key: ""})
            for table in "scores", "score_index":
                db.execute(f"DELETE FROM {table} WHERE id = ?", (score_id,))
            others = "SELECT ifnull(seat, -1) FROM scores WHERE game_id = ?1"
            for table in "feats", "assessments", "seats_here":
                db.execute(
                    f"DELETE FROM {table} WHERE game_id = ?1 "
                    f"AND (seat = ?2 OR NOT EXISTS ({others}))",
                    found,
                )

    def remove_of_game(self, game_id: int) -> None:
        query = f"SELECT id FROM scores WHERE {self._mine} AND game_id = ?"
        for score_id in self._database.select(int, query, game_id):
            self.remove(score_id)

    def history(self, game: str | None = None) -> list[Score]:
        """The scores, oldest first."""
        return list(self.by_id(game).values())

    def by_id(self, game: str | None = None) -> dict[int, Score]:
        self._database.retrying(partial(self._database.check, "scores"))
        query = f"SELECT id, entry FROM scores WHERE {self._mine} AND game = ifnull(?, game)"
        return dict(self._database.select(_read_with_key, f"{query} ORDER BY id", game))

    def has(self, game_id: int) -> bool:
        query = "SELECT 1 FROM scores WHERE game_id = ?"
        return bool(self._database.select(int, query, game_id))

    def against_others(self) -> dict[tuple[int, str], list[Score]]:
        """By another member and the game, this person's scores in the games that both played."""
        query = (
            "SELECT other.person, own.entry FROM scores own JOIN scores other USING (game_id) "
            f"WHERE own.{self._mine} AND own.game_id IS NOT NULL AND other.person != own.person"
        )
        found = defaultdict(list)
        for person, score in self._database.select(_read_with_key, query):
            found[person, score.game].append(score)
        return found

    def latest_of_everyone(self) -> dict[int, tuple[int, Score]]:
        """By person, how many games they have finished here, and the score of the last."""
        query = (
            "SELECT s.person, games, entry FROM scores s JOIN (SELECT count(*) AS games, "
            "max(id) AS id FROM scores WHERE game_id IS NOT NULL GROUP BY person) USING (id)"
        )
        return dict(
            self._database.select(lambda who, n, entry: (who, (n, read_score(entry))), query)
        )

    def of_daily_games(self, day: date) -> dict[tuple[int, str], Score]:
        """By person and game, everyone's score in their first attempt at a day's game."""
        query = (
            "SELECT person, entry FROM dailies CROSS JOIN scores USING (game_id, person) "
            "WHERE date = ?"
        )
        found = self._database.select(_read_with_key, query, f"{day}")
        return {(person, score.game): score for person, score in found}

    def totals(self) -> list[Totals]:
        """For each variant, the one most recently played first."""
        measured = _is_measured()
        query = (
            f"SELECT game, variant, count(*), sum(won), sum(helped), sum({measured}), "
            f"avg(CASE WHEN {measured} THEN score END) FROM score_index WHERE {self._mine} "
            "GROUP BY game, variant ORDER BY max(id) DESC"
        )
        return self._database.select(_read_totals, query)

    def latest(self, game: str, variant: str, skip: int, limit: int) -> list[tuple[int, Score]]:
        """Some scores with their ids, newest first."""
        query = (
            "SELECT id, entry FROM scores WHERE id IN (SELECT id FROM score_index "
            f"WHERE {self._variant} ORDER BY id DESC LIMIT ? OFFSET ?) ORDER BY id DESC"
        )
        return self._database.select(_read_with_key, query, game, variant, limit, skip)

    def unhelped(self, game: str, variant: str) -> list[int]:
        """The scores of the games played without help, oldest first, whether or not they count."""
        query = (
            "SELECT score, (SELECT entry FROM scores WHERE helped AND id = i.id) "
            f"FROM score_index i WHERE {self._variant} ORDER BY id"
        )

        def read(score: int, entry: bytes | None) -> int | None:
            marks = read_score(entry).help if entry else ()
            return int(score) if set(marks) <= {"seed", "unplayed"} else None

        found = self._database.select(read, query, game, variant)
        return [score for score in found if score is not None]

    def trend(self, totals: Totals, limit: int) -> list[float]:
        """The measured scores, oldest first. If there are over `limit`, means of runs of them."""
        run, means, last = -(-totals.measured // limit) or 1, [], -1
        query = (
            "SELECT max(id), avg(score) FROM (SELECT id, score FROM score_index "
            f"WHERE {self._variant} AND id > ? AND {_is_measured()} ORDER BY id LIMIT {run})"
        )
        with self._database.reading() as db:
            for __ in range(-(-totals.measured // run)):
                last, mean = db.execute(query, (totals.game, totals.variant, last)).fetchone()
                means.append(mean or 0)
        return means

    def best(self, game: str, variant: str, other_than: int = 0) -> Score | None:
        """Without help, and in any game but that one. Where fewer is better, it must be a win."""
        fewest = catalog.GAMES[game].scoring.fewer_is_better
        order = f"ORDER BY score {'ASC' if fewest else 'DESC'}, id"
        query = (
            "SELECT entry FROM (SELECT id, score FROM score_index "
            f"WHERE {self._variant} AND helped = 0 AND typeof(score) = 'integer' AND won >= ? "
            f"AND id NOT IN (SELECT id FROM scores WHERE game_id = ?) {order} LIMIT {_RUNNERS_UP}) "
            f"CROSS JOIN scores USING (id) {order}"
        )
        return self._database.first(read_score, query, game, variant, fewest, other_than)

    def add_file(self, game: str, variant: str, scores: list[int]) -> int:
        """Add a file's scores, less any that open it as they opened an earlier file or the history.

        Such files only ever grow at the end. Returns how many were new.
        """
        with self._database.writing() as db:
            read = partial(json.decode, type=list[int])
            query = f"SELECT scores FROM score_files WHERE {self._mine}"
            known = self._database.select(read, query)
            known.append(self.unhelped(game, variant))
            # The file may hold every score of the game, as those that release 1 wrote do.
            query = f"SELECT score FROM score_index WHERE {self._mine} AND game = ? ORDER BY id"
            known.append(self._database.select(int, query, game))
            overlaps = ((old, min(len(old), len(scores))) for old in known)
            seen = max((n for old, n in overlaps if old[:n] == scores[:n]), default=0)
            db.execute(
                "INSERT OR IGNORE INTO score_files VALUES (?, ?)",
                (json.encode(scores), self._person),
            )
            first = db.execute("SELECT coalesce(max(id), 0) + 1 FROM scores").fetchone()[0]
            new = scores[seen:]
            limits.check_room_for_scores(db, self._person, len(new))
            # SQLite makes the rows, which is quicker and leaves Python free for other threads.
            before, __, after = json.encode(Score(game, variant, 0)).rpartition(b'"score":0')
            given = json.encode(new).decode(), first, game
            db.execute(
                "INSERT INTO scores SELECT ?2 + key, NULL, NULL, ?3, "
                f"""CAST(?4 || '"score":' || value || ?5 AS BLOB), {self._person} """
                "FROM json_each(?1)",
                (*given, before.decode(), after.decode()),
            )
            db.execute(
                f"REPLACE INTO score_index SELECT {self._person}, ?3, ?4, ?2 + key, value, 0, 0 "
                "FROM json_each(?1)",
                (*given, variant),
            )
        return len(new)


def read_score(entry: bytes) -> Score:
    score = _SCORES.decode(entry)
    if score.game not in catalog.GAMES or abs(score.score) >= 2**63:
        raise ValueError("No game has such a score.")
    return score


def _read_with_key(key: Key, entry: bytes) -> tuple[Key, Score]:
    return key, read_score(entry)


def freeze_scores(db: sqlite3.Connection, game_id: int) -> None:
    """Stop a game's scores from following it. It then gets no others."""
    db.execute("UPDATE scores SET seat = NULL WHERE game_id = ?", (game_id,))


def write_score(
    db: sqlite3.Connection, score: Score, seat: int | None, person: int, row_id: int | None = None
) -> None:
    """Add a score, or replace the one that this seat has in its game, or else the row named."""
    query = "SELECT id FROM scores WHERE game_id = ? AND seat = ?"
    old = db.execute(query, (score.game_id, seat)).fetchone() or (row_id,)
    row = *old, score.game_id, seat, score.game, json.encode(score), person
    score_id = db.execute("REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid
    won = bool(score.won) and score.drawn is not True
    db.execute(
        "REPLACE INTO score_index VALUES (?, ?, ?, ?, ?, ?, ?)",
        (person, score.game, score.variant, score_id, score.score, won, bool(score.help)),
    )


def _is_measured() -> str:
    """In SQL, whether a score counts in means: it had no help and, where fewer is better, won."""
    games = ", ".join(
        f"'{name}'" for name, spec in catalog.GAMES.items() if spec.scoring.fewer_is_better
    )
    return f"(NOT helped AND (won OR game NOT IN ({games})))"


def _read_totals(*row: object) -> Totals:
    totals = convert(row, Totals)
    catalog.spec(totals.game)
    return totals
