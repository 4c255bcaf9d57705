"""What a game with a friend needs in order to outlive its programs."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct, convert, field, json
from msgspec.structs import replace

from tilenook.core.match import AnyMatch
from tilenook.core.record import Header
from tilenook.store.database import Database
from tilenook.store.games import Games
from tilenook.store.schema import NOBODY

# None of these is easily misread as another.
_CODE_ALPHABET, _CODE_LENGTH = "23456789abcdefghjkmnpqrstuvwxyz", 12


class Hosting(Struct, frozen=True):
    bind: str
    port: Annotated[int, Meta(ge=0, lt=2**16)]
    codes: dict[int, str]
    """Each guest's code, by seat."""
    joined: frozenset[int] = frozenset()
    """The seats that have been taken at least once."""
    has_record: frozenset[int] = field(default=frozenset(), name="served")
    """The seats that have saved the finished record."""
    url: str = ""
    """Where guests call, if that is a tunnel or a proxy."""
    rematch: int | None = None
    """The id of the game that follows this one."""

    @property
    def awaiting_record(self) -> frozenset[int]:
        return self.joined - self.has_record


class JoinedGame(Struct, frozen=True, array_like=True):
    """What a guest keeps of an invitation."""

    snapshot: bytes
    """The host's last message."""
    game_id: int | None
    """The saved game's id, once the game is over."""


class Friends:
    def __init__(self, database: Database, games: Games, person: int) -> None:
        self._database, self._person = database, person
        self._games = games

    def hosting(self, game_id: int) -> Hosting | None:
        query = "SELECT hosting FROM hosted WHERE game_id = ?"
        return self._database.first(_read_hosting, query, game_id)

    def save_hosting(self, game_id: int, hosting: Hosting, header: Header) -> None:
        """The header is kept again because it gains a guest's name."""
        with self._database.writing() as db:
            db.execute("REPLACE INTO hosted VALUES (?, ?)", (game_id, json.encode(hosting)))
            db.execute("UPDATE games SET header = ? WHERE id = ?", (json.encode(header), game_id))

    def hostings(self) -> dict[int, Hosting]:
        """Every hosted game's, by its id."""
        query = "SELECT game_id, hosting FROM hosted"
        return dict(self._database.select(lambda id_, data: (id_, _read_hosting(data)), query))

    def host_of(self, game_id: int) -> int | None:
        query = "SELECT person FROM games WHERE id = ?"
        return self._database.first(int, query, game_id)

    def games_with_others(self) -> set[int]:
        """The ids of this person's games under way with a guest or a member."""
        query = (
            f"SELECT id FROM games WHERE playable AND {self._games.visible} "
            f"AND (person = {NOBODY} OR id IN (SELECT game_id FROM hosted))"
        )
        return set(self._database.select(int, query))

    def last_hosted(self, game: str) -> int | None:
        """The most recent with a move still to make, or a record still to hand over."""
        for saved in self._games.where("game = ? AND id IN (SELECT game_id FROM hosted)", game):
            if not saved.finished or (
                (found := self.hosting(saved.id or 0)) and found.awaiting_record
            ):
                return saved.id
        return None

    def joined(self, code: str) -> JoinedGame | None:
        query = "SELECT position, game_id FROM joined WHERE code = ? AND person = ?"
        return self._database.first(lambda *r: convert(r, JoinedGame), query, code, self._person)

    def save_joined(self, code: str, snapshot: bytes, finished: AnyMatch | None) -> int | None:
        """Returns the id of the finished game, which is added only once."""
        with self._database.writing() as db:
            before = self.joined(code)
            game_id = before.game_id if before else None
            if finished and game_id is None:
                players = enumerate(finished.header.players)
                game_id = self._games.add(finished, [s for s, who in players if not who.remote]).id
            db.execute(
                "REPLACE INTO joined VALUES (?, ?, ?, ?)", (code, snapshot, game_id, self._person)
            )
        return game_id


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))


def with_new_codes(data: bytes) -> bytes:
    """A stored `Hosting`, to which no earlier invitation leads."""
    hosting = _read_hosting(data)
    codes = {seat: new_code() for seat in hosting.codes}
    return json.encode(replace(hosting, codes=codes, joined=hosting.has_record))


def _read_hosting(data: bytes) -> Hosting:
    return json.decode(data, type=Hosting)
