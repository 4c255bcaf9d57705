"""From a GCG file to a record."""

import msgspec

from tilenook.core.chance import seed_from
from tilenook.core.errors import located
from tilenook.core.match import Match
from tilenook.core.record import Header, Player, Record
from tilenook.core.settings import Settings
from tilenook.games.scrabble import setup
from tilenook.games.scrabble.gcg.replay import Replay
from tilenook.games.scrabble.gcg.syntax import Sheet, read_sheet
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TILE_SETS
from tilenook.games.scrabble.wordlists import SHIPPED
from tilenook.reading import Decoded


def read_gcg(file: Decoded, settings: Settings) -> Record:
    """`settings` may choose the "tiles" and the "lexicon". An unfinished game can be played on."""
    sheet = read_sheet(file)
    game = _game_for(sheet, settings)
    # A foreign letter says more about what is wrong than the first score that differs.
    for entry in sheet.entries:
        with located(f"line {entry.line}"):
            game.tiles.check_known(entry.rack)
    told = Replay(game, sheet).run()
    header = Header(
        game.name,
        msgspec.json.decode(msgspec.json.encode(game.options)),
        seed_from(*(event.text for event in told)),
        tuple(map(Player, sheet.names)),
        tags=sheet.tags,
    )
    match = Match(game, Record(header=header, events=tuple(told)))
    if not match.finished:
        match.roll()
        if sheet.resigned is not None:
            match.resign(sheet.resigned)
    return match.record()


def _game_for(sheet: Sheet, settings: Settings) -> Scrabble:
    """The user's choices come first. A file may name what ships, but never another file."""
    chosen = {"players": str(len(sheet.names))}
    if (tiles := sheet.tags.get("tile-distribution", "").lower()) in TILE_SETS:
        chosen["tiles"] = tiles
    if (lexicon := sheet.tags.get("lexicon", "").lower()) in SHIPPED:
        chosen["lexicon"] = lexicon
    chosen |= {name: settings[name] for name in ("tiles", "lexicon") if name in settings}
    return setup.build(setup.configure(chosen))
