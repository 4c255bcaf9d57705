"""What can be chosen before a game of Scrabble."""

from typing import Annotated, Literal

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.settings import Meaning, Setting, check_limits
from tilenook.games.scrabble.tiles import ENGLISH, RACK_SIZE, TILE_SETS, TileSet

MIN_PLAYERS, MAX_PLAYERS = 2, 4
SHIPPED = ("modern", "standard", "enable")
"""The word lists that ship."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Annotated[
        Literal["standard"], Setting("Rules", "There is one rule set.", not_in=("form",))
    ] = "standard"
    players: Annotated[
        int,
        Setting(
            "Players",
            "How many play, from 2 to 4.",
            choices=("2", "3", "4"),
            metavar="N",
            subject="The number of players",
            limits=(MIN_PLAYERS, MAX_PLAYERS),
        ),
    ] = 2
    lexicon: Annotated[
        str,
        Setting(
            "Words",
            "The word list: modern, standard, enable, one that you added, or a file.",
            meanings=(
                Meaning("modern", "Modern", "English with today's words, such as EMAIL and BLOG."),
                Meaning("standard", "Standard", "The ENABLE list, with short words such as QI."),
                Meaning("enable", "ENABLE", "The public ENABLE word list of 1997, unchanged."),
            ),
            form_default="modern",
            metavar="NAME|FILE",
        ),
    ] = "standard"
    """The name of a list that ships or was added, or the full path of a file."""
    lexicon_hash: str = ""
    """The SHA-256 of the list when the game began."""
    tiles: Annotated[
        TileSet,
        Setting(
            "Tiles",
            "A language, such as french, or a file. A list that you added brings its own.",
            default=ENGLISH.name,
            choices=tuple(TILE_SETS),
            is_rare=True,
            metavar="NAME|FILE",
        ),
    ] = ENGLISH
    position: Annotated[
        str | None,
        Setting(
            "Position",
            "Start from this position, in CGP. Racks that are short are filled from the bag.",
            is_position=True,
            metavar="TEXT",
            not_in=("form", "analyse"),
        ),
    ] = None
    skip_capitalised: Annotated[
        bool,
        Setting(
            "Skip names",
            "Leave out a word file's capitalised words, such as Paris.",
            not_with=tuple(("lexicon", name) for name in SHIPPED),
            variant="no names",
            is_rare=True,
            since=2,
        ),
    ] = False

    def __post_init__(self) -> None:
        check_limits(self)
        if len(self.tiles.bag) < self.players * RACK_SIZE:
            raise BadInput(f"{len(self.tiles.bag)} tiles are too few for {self.players} players.")
