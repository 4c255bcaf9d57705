"""What a game with a friend needs in order to outlive its programs."""

from msgspec import Struct, json

from tilenook.core.match import AnyMatch
from tilenook.core.record import Header
from tilenook.store.database import Database
from tilenook.store.games import Games


class Hosting(Struct, frozen=True):
    bind: str
    port: int
    codes: dict[int, str]
    """By seat."""
    joined: frozenset[int] = frozenset()
    """The seats that have been taken at least once."""
    served: frozenset[int] = frozenset()
    """The seats that have saved the finished record."""

    @property
    def owed(self) -> frozenset[int]:
        return self.joined - self.served


class Visit(Struct, frozen=True):
    """What a guest keeps of an invitation."""

    position: bytes
    """The host's last message."""
    game_id: int | None
    """Of the record, once the game is over."""


class Friends:
    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def hosting(self, game_id: int) -> Hosting | None:
        with self._database.reading() as db:
            found = db.execute("SELECT hosting FROM hosted WHERE game_id = ?", (game_id,))
            return next((json.decode(data, type=Hosting) for (data,) in found), None)

    def keep_hosting(self, game_id: int, hosting: Hosting, header: Header) -> None:
        """The header is kept again because it gains a guest's name."""
        with self._database.writing() as db:
            db.execute("REPLACE INTO hosted VALUES (?, ?)", (game_id, json.encode(hosting)))
            db.execute("UPDATE games SET header = ? WHERE id = ?", (json.encode(header), game_id))

    def last_hosted(self, game: str) -> int | None:
        """The most recent with a move still to make, or a record still to hand over."""
        query = (
            "SELECT id, playable, hosting FROM games JOIN hosted ON id = game_id "
            "WHERE game = ? ORDER BY recency DESC"
        )
        with self._database.reading() as db:
            for game_id, playable, data in db.execute(query, (game,)).fetchall():
                if playable or json.decode(data, type=Hosting).owed:
                    return int(game_id)
        return None

    def visit(self, code: str) -> Visit | None:
        with self._database.reading() as db:
            query = "SELECT position, game_id FROM joined WHERE code = ?"
            found = db.execute(query, (code,)).fetchone()
        return Visit(*found) if found else None

    def keep_visit(self, code: str, position: bytes, finished: AnyMatch | None) -> int | None:
        """Returns the id of the finished game, which is added only once."""
        with self._database.writing() as db:
            before = self.visit(code)
            game_id = before.game_id if before else None
            if finished and game_id is None:
                players = enumerate(finished.header.players)
                game_id = self._games.add(finished, [s for s, who in players if not who.remote]).id
            db.execute("REPLACE INTO joined VALUES (?, ?, ?)", (code, position, game_id))
        return game_id
