"""Reading a GCG file into a record."""

from msgspec.structs import replace

from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, located, without_tip
from tilenook.core.language import _
from tilenook.core.match import Match
from tilenook.core.record import WARNINGS_TAG, Header, Player, Record
from tilenook.core.settings import Settings, write_options
from tilenook.core.text import quoted, sentences
from tilenook.games.scrabble import setup
from tilenook.games.scrabble.gcg.replay import Replay
from tilenook.games.scrabble.gcg.syntax import GcgFile, parse_gcg
from tilenook.games.scrabble.named_list import CHOSEN, ORIGINAL_TAG, find_named
from tilenook.games.scrabble.options import FILE_SETTINGS
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TILE_SETS
from tilenook.reading import Decoded


def read_gcg(file: Decoded, settings: Settings) -> Record:
    """`settings` may choose the tiles and the word list. An unfinished game can be played on."""
    gcg_file = parse_gcg(file)
    rules = _game_for(gcg_file, settings)
    try:
        # A foreign letter says more about what is wrong than the first score that differs.
        for entry in gcg_file.entries:
            with located(entry.line):
                rules.tiles.check_known(rules.tiles.read(entry.rack))
        return record_of(rules, gcg_file, is_list_chosen="lexicon" in settings)
    except BadInput as error:
        named = gcg_file.tags.get("tile-distribution", "")
        if named and named.lower() not in TILE_SETS and "tiles" not in settings:
            message = _("{error} The file names the tiles {named}, which do not ship.")
            told = message.format(error=without_tip(error), named=quoted(named))
            error.args = (sentences(told, error.tip),)
        raise


def record_of(rules: Scrabble, gcg_file: GcgFile, *, is_list_chosen: bool = False) -> Record:
    replay = Replay(rules, gcg_file)
    told = replay.run()
    tags = gcg_file.tags | {ORIGINAL_TAG: "\n".join(gcg_file.lines.values())}
    if replay.warnings:
        tags[WARNINGS_TAG] = "\n".join(replay.warnings)
    if is_list_chosen:
        tags[CHOSEN] = "yes"
    header = Header(
        rules.name,
        write_options(rules.options),
        seed_from(*(event.text for event in told)),
        tuple(map(Player, gcg_file.names)),
        tags=tags,
    )
    match = Match(rules, Record(header=header, events=tuple(told)))
    if not match.finished:
        match.roll()
        if gcg_file.resigned is not None:
            match.resign(gcg_file.resigned)
    return match.record()


def _game_for(gcg_file: GcgFile, settings: Settings) -> Scrabble:
    chosen = {name: settings[name] for name in FILE_SETTINGS if name in settings}
    chosen["players"] = str(len(gcg_file.names))
    tags, noted = gcg_file.tags, dict(gcg_file.options)
    tiles, lexicon = (tags.get(name, "") for name in ("tile-distribution", "lexicon"))
    line, layout = gcg_file.other_board or (0, "")
    if "super" in layout.lower() or (layout and "board" not in chosen):
        with located(line):
            message = _(
                "This game is on the board {layout}, which tilenook lacks. "
                "If it is 15 by 15, give it with --board."
            )
            raise BadInput(message.format(layout=quoted(layout)))
    if "super" in tiles.lower():
        message = _("The tiles {tiles} are for a larger board, which tilenook lacks.")
        raise BadInput(message.format(tiles=quoted(tiles)))
    if find_named(lexicon):  # Only with its own list can a review tell a phony.
        noted.setdefault("challenge", _likely_challenge_rule(gcg_file))
    board = noted.pop("board", "")  # It is the squares themselves: a record never names a file.
    options = setup.configure(setup.with_named(noted | chosen, tiles, lexicon))
    return setup.build(options if "board" in chosen else replace(options, board=board))


def _likely_challenge_rule(gcg_file: GcgFile) -> str:
    bonuses = [e.points for e in gcg_file.entries if e.action.lower() == "(challenge)"]
    return {0: "single", 10: "ten"}.get(min(bonuses), "five") if bonuses else "double"
