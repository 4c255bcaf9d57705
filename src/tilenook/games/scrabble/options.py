"""What can be chosen before a game of Scrabble."""

from typing import Literal

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.text import within
from tilenook.games.scrabble.tiles import ENGLISH, RACK_SIZE, TileSet

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Literal["standard"] = "standard"
    players: int = 2
    lexicon: str = "standard"
    """The name of a list that ships, or the full path of a user's."""
    lexicon_hash: str = ""
    """The SHA-256 of the list when the game began."""
    tiles: TileSet = ENGLISH
    position: str | None = None

    def __post_init__(self) -> None:
        within(self.players, "The number of players", FEWEST_PLAYERS, MOST_PLAYERS)
        if len(self.tiles.bag) < self.players * RACK_SIZE:
            raise BadInput(f"{len(self.tiles.bag)} tiles are too few for {self.players} players.")
