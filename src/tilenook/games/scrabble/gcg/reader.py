"""Reading a GCG file into a record."""

import msgspec

from tilenook.core.chance import seed_from
from tilenook.core.errors import located
from tilenook.core.match import Match
from tilenook.core.record import Header, Player, Record
from tilenook.core.settings import Settings
from tilenook.games.scrabble import setup
from tilenook.games.scrabble.gcg.replay import Replay
from tilenook.games.scrabble.gcg.syntax import GcgFile, parse_gcg
from tilenook.games.scrabble.options import SHIPPED
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TILE_SETS
from tilenook.reading import Decoded


def read_gcg(file: Decoded, settings: Settings) -> Record:
    """`settings` may choose the "tiles" and the "lexicon". An unfinished game can be played on."""
    gcg_file = parse_gcg(file)
    rules = _game_for(gcg_file, settings)
    # A foreign letter says more about what is wrong than the first score that differs.
    for entry in gcg_file.entries:
        with located(entry.line):
            rules.tiles.check_known(entry.rack)
    told = Replay(rules, gcg_file).run()
    header = Header(
        rules.name,
        msgspec.json.decode(msgspec.json.encode(rules.options)),
        seed_from(*(event.text for event in told)),
        tuple(map(Player, gcg_file.names)),
        tags=gcg_file.tags,
    )
    match = Match(rules, Record(header=header, events=tuple(told)))
    if not match.finished:
        match.roll()
        if gcg_file.resigned is not None:
            match.resign(gcg_file.resigned)
    return match.record()


def _game_for(gcg_file: GcgFile, settings: Settings) -> Scrabble:
    """The user's choices come first. A file may name what ships, but never another file."""
    chosen = {"players": str(len(gcg_file.names))}
    if (tiles := gcg_file.tags.get("tile-distribution", "").lower()) in TILE_SETS:
        chosen["tiles"] = tiles
    if (lexicon := gcg_file.tags.get("lexicon", "").lower()) in SHIPPED:
        chosen["lexicon"] = lexicon
    chosen |= {name: settings[name] for name in ("tiles", "lexicon") if name in settings}
    return setup.build(setup.configure(chosen))
