"""From a user's settings to a game of Scrabble."""

from pathlib import Path

from tilenook.core.errors import BadInput, located
from tilenook.core.settings import Setting, Settings
from tilenook.core.text import listed, one_of, printable, whole_number
from tilenook.games.scrabble import wordlists
from tilenook.games.scrabble.notation import read_position, write_position
from tilenook.games.scrabble.options import FEWEST_PLAYERS, MOST_PLAYERS, Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TILE_SETS, TileSet
from tilenook.reading import read_text

LEXICON = Setting(
    "lexicon",
    "Words",
    "The word list: standard, enable, or a file with a word a line.",
    "standard",
    wordlists.SHIPPED,
    "NAME|FILE",
)
TILES = Setting(
    "tiles",
    "Tiles",
    "english, romanian, portuguese, or a file of letter:count:value.",
    "english",
    tuple(TILE_SETS),
    "NAME|FILE",
)
SETTINGS = (
    Setting("rules", "Rules", "There is one rule set.", "standard", ("standard",), on_form=False),
    Setting("players", "Players", "How many play, from 2 to 4.", "2", ("2", "3", "4"), "N"),
    LEXICON,
    TILES,
    Setting(
        "position",
        "Position",
        "Start from this position, in CGP. Racks that are short are filled from the bag.",
        metavar="TEXT",
        on_form=False,
    ),
)


def configure(settings: Settings) -> Options:
    one_of(settings.get("rules", "standard"), "The rules", ("standard",))
    tiles = read_tiles(settings.get("tiles", "english"))
    position = read_position(settings["position"], tiles) if "position" in settings else None
    players = settings.get("players", str(len(position.racks)) if position else "2")
    lexicon, lexicon_hash = wordlists.identify(settings.get("lexicon", "standard"), tiles)
    options = Options(
        players=whole_number(players, "The number of players", FEWEST_PLAYERS, MOST_PLAYERS),
        lexicon=lexicon,
        lexicon_hash=lexicon_hash,
        tiles=tiles,
        position=write_position(position) if position else None,
    )
    if build(options).start().over:
        raise BadInput("The game in this position is already over.")
    return options


def build(options: Options) -> Scrabble:
    lexicon = wordlists.open_lexicon(options.lexicon, options.lexicon_hash, options.tiles)
    return Scrabble(options, lexicon)


def read_tiles(choice: str) -> TileSet:
    if (name := choice.strip().lower()) in TILE_SETS:
        return TILE_SETS[name]
    try:
        text = read_text(choice, megabytes=1)
    except BadInput as error:
        raise BadInput(f"{error} Tiles are {listed([*TILE_SETS, 'a file'])}.") from None
    with located(printable(choice)):
        tiles = TileSet(printable(Path(choice).stem), text)
    kinds = (f"{tile}:{count}:{tiles.values[tile]}" for tile, count in tiles.counts.items())
    return TileSet(tiles.name, " ".join(kinds))
