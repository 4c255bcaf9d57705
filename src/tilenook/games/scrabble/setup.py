"""Making Scrabble's rules from a user's settings."""

from pathlib import Path

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.settings import Settings, read_settings
from tilenook.core.text import printable
from tilenook.games.scrabble import added_lists, cgp_options, wordlists
from tilenook.games.scrabble.board_files import read_board_file
from tilenook.games.scrabble.named_list import find_named
from tilenook.games.scrabble.notation import read_position, write_position
from tilenook.games.scrabble.options import LANGUAGE_LISTS, SHIPPED, Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tile_files import read_tile_file
from tilenook.games.scrabble.tiles import TILE_SETS, TileSet
from tilenook.reading import read_text

LISTS_BY_CODE = {"ro": "romanian", "pt": "portuguese"}
"""The lists that ship for the languages that a person can choose, apart from English."""
_LANGUAGES = {
    **dict.fromkeys(("FRA", "ODS"), "french"),
    **dict.fromkeys(("FISE", "FILE"), "spanish"),
    "RD": "german",
    "DISC": "catalan",
    "DSW": "dutch",
    "OSPS": "polish",
}
"""By the names of clubs' word lists, since a record often leaves its tiles unsaid."""


def configure(settings: Settings) -> Options:
    settings = for_position(settings.get("position", ""), settings)
    values = read_settings(Options, settings)
    tiles = _tiles_of(values)
    chosen = values.get("lexicon", wordlists.default_for(tiles))
    if "board" in values:
        values["board"] = values["board"].strip() and read_board_file(values["board"])
    skip = values.get("skip_capitalised", False)
    values |= {"tiles": tiles, **wordlists.identify(chosen, tiles, skip, values.get("column"))}
    if (text := values.get("position")) is not None:
        position = read_position(text, tiles)
        values = {"players": len(position.racks), **values}
        # What was asked for in vain is kept, so that the players can be warned.
        unheeded = cgp_options.unheeded(text, Options(**values), Path(values["lexicon"]).name)
        kept = "".join(f" {code} {printable(asked)};" for code, (_, asked, _) in unheeded.items())
        values["position"] = write_position(position, tiles) + kept
    options = Options(**values)
    if build(options).start().over:
        raise BadInput(_("The game in this position is already over."))
    return options


def build(options: Options) -> Scrabble:
    return Scrabble(options, wordlists.open_lexicon(options))


def for_new_game(settings: Settings) -> Settings:
    """Where a person chose another language's tiles and no list, the list of that language."""
    settings = for_position(settings.get("position", ""), settings)
    if "lexicon" in settings or "tiles" not in settings:
        return settings
    tiles = read_tiles(settings["tiles"])
    is_foreign = tiles.name.lower() in TILE_SETS.keys() - {"english"}
    if not is_foreign and tiles.letters.isascii():
        return settings
    if added := added_lists.largest_for(tiles):
        return {**settings, "lexicon": added.name}
    if (shipped := wordlists.default_for(tiles)) in LANGUAGE_LISTS:
        return {**settings, "lexicon": shipped}
    raise BadInput(
        _(
            "The {name} tiles need a word list in their language, and you have added none. "
            "Add one in a terminal, with `tilenook words add NAME FILE --tiles {choice}`."
        ).format(name=printable(tiles.name), choice=printable(settings["tiles"])),
        tip=_("To play English words on them, add --lexicon standard."),
    )


def for_language(settings: Settings, code: str) -> Settings:
    """Unless they name tiles, words or a position, the settings with the list for "ro" or "pt"."""
    if code not in LISTS_BY_CODE or settings.keys() & {"tiles", "lexicon", "position"}:
        return settings
    # The list brings its tiles, so on a form one choice goes back to English.
    return {**settings, "lexicon": for_new_game({"tiles": LISTS_BY_CODE[code]})["lexicon"]}


def for_position(position: str, settings: Settings) -> Settings:
    """The settings, with those that a position names. One of another game is refused."""
    found = {**named_in(position), **settings}
    if cgp_options.read(position):
        cgp_options.check_followed(position, _tiles_of(found), settings)
    return found


def named_in(position: str) -> Settings:
    named, settings = cgp_options.read(position), cgp_options.settings_named(position)
    return with_named(settings, named.get("ld", ""), named.get("lex", ""))


def _tiles_of(settings: Settings) -> TileSet:
    if "tiles" in settings:
        return read_tiles(settings["tiles"])
    if added := added_lists.find(name := settings.get("lexicon", "").strip().lower()):
        return added.tiles
    return TILE_SETS[name if name in LANGUAGE_LISTS else "english"]


def with_named(settings: Settings, tiles: str, lexicon: str) -> Settings:
    """The user's choices come first. A record may name what is here, but never a file."""
    named = {}
    implied = settings.get("tiles", tiles).lower()
    if lexicon.lower() in SHIPPED:
        named["lexicon"] = lexicon
    elif added := find_named(lexicon or (implied if implied in LANGUAGE_LISTS else "")):
        named["lexicon"] = added.name
    elif language := language_of(lexicon):
        named["tiles"] = language
    if tiles.lower() in TILE_SETS:
        named["tiles"] = tiles
    return {**named, **settings}


def language_of(lexicon: str) -> str:
    return _LANGUAGES.get(lexicon.upper().rstrip("0123456789"), "")


def read_tiles(choice: str) -> TileSet:
    if (name := choice.strip().lower()) in TILE_SETS:
        return TILE_SETS[name]
    try:
        text = read_text(choice, megabytes=1)
    except BadInput as error:
        message = _("{error} Tiles are {sets} or a file.")
        raise BadInput(message.format(error=error, sets=", ".join(TILE_SETS))) from None
    with located(printable(choice)):
        return read_tile_file(printable(Path(choice).stem), text)
