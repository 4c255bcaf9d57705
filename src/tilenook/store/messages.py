"""The short messages that a game's players write to each other."""

from msgspec import Struct, convert

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.store.database import Database

MAX_LENGTH, MAX_FROM_A_SEAT = 200, 200


class ChatMessage(Struct, frozen=True, array_like=True):
    seat: int
    text: str
    moves: int
    """How many had been made when it was written."""


class Messages:
    """It asks nobody's right to a game, so its callers must have opened that first."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of_game(self, game_id: int, players: int) -> tuple[ChatMessage, ...]:
        """The oldest first."""
        query = "SELECT seat, text, moves FROM messages WHERE game_id = ? AND seat < ? ORDER BY id"
        found = self._database.select(
            lambda *row: convert(row, ChatMessage), query, game_id, players
        )
        return tuple(found)

    def add(self, game_id: int, seat: int, text: str, moves: int) -> None:
        if not 0 < len(text := printable(" ".join(text.split()))) <= MAX_LENGTH:
            told = _("A message has from 1 to {most} characters.")
            raise IllegalMove(told.format(most=MAX_LENGTH))
        with self._database.writing() as db:
            query = "SELECT count(*) FROM messages WHERE game_id = ? AND seat = ?"
            if db.execute(query, (game_id, seat)).fetchone()[0] >= MAX_FROM_A_SEAT:
                told = _("You have written {most} messages in this game, which is the most.")
                raise IllegalMove(told.format(most=MAX_FROM_A_SEAT))
            db.execute(
                "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)", (game_id, seat, text, moves)
            )
