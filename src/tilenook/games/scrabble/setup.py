"""Making Scrabble's rules from a user's settings."""

from pathlib import Path

from tilenook.core.errors import BadInput, located
from tilenook.core.settings import Settings, read_settings
from tilenook.core.text import listed, printable
from tilenook.games.scrabble import wordlists
from tilenook.games.scrabble.notation import read_position, write_position
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TILE_SETS, TileSet
from tilenook.reading import read_text


def configure(settings: Settings) -> Options:
    values = read_settings(Options, settings)
    tiles = values["tiles"] = read_tiles(values.get("tiles", "english"))
    if "position" in values:
        position = read_position(values["position"], tiles)
        values = {"players": len(position.racks), **values, "position": write_position(position)}
    chosen = values.get("lexicon", "standard")
    values["lexicon"], values["lexicon_hash"] = wordlists.identify(chosen, tiles)
    options = Options(**values)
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
