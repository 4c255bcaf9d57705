"""The score history."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from msgspec import Struct, json

from tilenook import catalog
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help
from tilenook.store.database import Database
from tilenook.store.summary import Summary


class Score(Struct, frozen=True):
    game: str
    variant: str
    """Only scores of one variant are compared."""
    score: int
    """Points, or in Battleship the shots fired."""
    won: bool | None = None
    """Unknown for an imported score."""
    player: str = ""
    opponents: tuple[str, ...] = ()
    help: tuple[Help, ...] = ()
    daily: str | None = None
    played: datetime | None = None
    game_id: int | None = None

    @property
    def result(self) -> str:
        return "imported" if self.won is None else "won" if self.won else "not won"

    @property
    def marks(self) -> str:
        helped = [f"* {', '.join(self.help)}"] if self.help else []
        return " ".join([*helped, *(["daily"] if self.daily else [])])


class Scores:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, match: AnyMatch, summary: Summary, seats: Collection[int]) -> None:
        """Enter a finished game's results. If it then goes on, its entries follow it.

        Help that comes later must not spoil a clean score, so that one is left as it stands.
        """
        with self._database.writing() as db:
            query = "SELECT entry FROM scores WHERE game_id = ? AND seat IS NOT NULL"
            entered = db.execute(query, (summary.id,)).fetchone()
            if (
                entered
                and summary.help
                and set(json.decode(entered[0], type=Score).help) <= {"walkover"}
            ):
                db.execute("UPDATE scores SET seat = NULL WHERE game_id = ?", (summary.id,))
                entered = None
            if not (summary.finished or (entered and summary.winners)):
                return
            outcome = match.outcome
            for seat in seats:
                won = seat in outcome.winners
                # Shots count for something only if they sank the fleet.
                walkover = won and match.resigned is not None and match.game.seats > 1
                score = Score(
                    summary.game,
                    summary.variant,
                    outcome.figures[seat],
                    won,
                    summary.players[seat],
                    summary.players[:seat] + summary.players[seat + 1 :],
                    (*summary.help, "walkover") if walkover else summary.help,
                    summary.daily,
                    summary.played,
                    summary.id,
                )
                db.execute(
                    "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?) "
                    "ON CONFLICT (game_id, seat) DO UPDATE SET entry = excluded.entry",
                    (summary.id, seat, summary.game, json.encode(score)),
                )

    def history(self, game: str | None = None) -> list[Score]:
        """Oldest first."""
        query = "SELECT entry FROM scores WHERE ?1 IS NULL OR game = ?1 ORDER BY id"
        with self._database.reading() as db:
            return [json.decode(entry, type=Score) for (entry,) in db.execute(query, (game,))]

    def best(self, game: str, variant: str) -> int | None:
        found = bests(self.history(game)).get((game, variant))
        return found.score if found else None

    def add_file(self, game: str, variant: str, scores: Sequence[int]) -> int:
        """Add a file's scores, less any that open it as they opened an earlier file or the history.

        Such files only ever grow at the end. Returns how many were new.
        """
        with self._database.writing() as db:
            files = db.execute("SELECT scores FROM score_files")
            known = [json.decode(data, type=list[int]) for (data,) in files]
            known.append([score.score for score in self.history(game)])
            overlaps = ((old, min(len(old), len(scores))) for old in known)
            seen = max((n for old, n in overlaps if old[:n] == list(scores[:n])), default=0)
            db.execute("INSERT OR IGNORE INTO score_files VALUES (?)", (json.encode(scores),))
            db.executemany(
                "INSERT INTO scores (game, entry) VALUES (?, ?)",
                ((game, json.encode(Score(game, variant, score))) for score in scores[seen:]),
            )
        return len(scores) - seen


def bests(history: Iterable[Score]) -> dict[tuple[str, str], Score]:
    """By game and variant, of the games played without help."""
    found: dict[tuple[str, str], Score] = {}
    for score in history:
        sign = -1 if catalog.GAMES[score.game].fewer_is_better else 1
        key = score.game, score.variant
        counts = not score.help and (sign > 0 or score.won)
        if counts and (key not in found or sign * score.score > sign * found[key].score):
            found[key] = score
    return found
