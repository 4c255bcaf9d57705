"""What can be chosen before a game of Scrabble."""

import re
from typing import Annotated, Literal

from msgspec import Struct, convert

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.record import Header
from tilenook.core.settings import Meaning, Setting, check_limits
from tilenook.core.text import quoted
from tilenook.games.scrabble.board import BINGO
from tilenook.games.scrabble.layouts import premiums_of
from tilenook.games.scrabble.tiles import ENGLISH, RACK_SIZE, TILE_SETS, TileSet

MIN_PLAYERS, MAX_PLAYERS = 2, 4
AUTO = "auto"
"""The column of a word list, when the user has named none."""
ENGLISH_LISTS = ("modern", "standard", "enable")
LANGUAGE_LISTS = ("romanian", "portuguese")
"""Each is named after its tiles. A user may have added a list under the same name."""
SHIPPED = (*ENGLISH_LISTS, *LANGUAGE_LISTS)
"""The word lists that ship."""
DRAW = "draw"
PER_WORD = "five-per-word"
FILE_SETTINGS = ("lexicon", "tiles", "skip_capitalised", "column", "challenge", "board", "bingo")
"""What a user may say of a game that is read from a file."""

_CHALLENGES = (
    Meaning(
        "void", N_("Void"), N_("A word that is not in the list is refused, and you try again.")
    ),
    Meaning(
        "single",
        N_("Single"),
        N_("Any word can be played, and challenged. A wrong challenge is free."),
    ),
    Meaning(
        "double", N_("Double"), N_("Any word can be played. A wrong challenge costs your turn.")
    ),
    Meaning(
        "five", N_("5 points"), N_("Any word can be played. A wrong challenge gives away 5 points.")
    ),
    Meaning(
        "ten",
        N_("10 points"),
        N_("Any word can be played. A wrong challenge gives away 10 points."),
    ),
    Meaning(
        PER_WORD,
        N_("5 a word"),
        N_("Any word can be played. A wrong challenge gives away 5 points for each word it names."),
    ),
)
_CLOCKS = (
    Meaning("none", N_("None"), N_("Take as long as you like.")),
    Meaning(
        "25", N_("25 min"), N_("25 minutes each, as in a club. Each minute over costs 10 points.")
    ),
    Meaning("10", N_("10 min"), N_("10 minutes each. Each minute over costs 10 points.")),
    Meaning("3+5", N_("3 min + 5 s"), N_("3 minutes each, and 5 more seconds for every turn.")),
)
LANGUAGE_NAMES = {
    "english": N_("English"),
    "romanian": N_("Romanian"),
    "portuguese": N_("Portuguese"),
    "french": N_("French"),
    "german": N_("German"),
    "spanish": N_("Spanish"),
    "catalan": N_("Catalan"),
    "dutch": N_("Dutch"),
    "polish": N_("Polish"),
}
_LANGUAGES = tuple(
    Meaning(name, LANGUAGE_NAMES[name], N_("The letters and points of that language's game."))
    for name in TILE_SETS
)
_STARTERS = (
    Meaning("1", N_("Player 1"), N_("The first player starts. That is you, or the host.")),
    Meaning("2", N_("Player 2"), N_("The second player starts.")),
    Meaning(
        DRAW, N_("Draw a tile"), N_("Each draws a tile. A blank starts, or else the nearest to A.")
    ),
)


def _read_clock(text: str) -> str:
    text = "".join(text.lower().split())
    if text == "none":
        return text
    found = re.fullmatch(r"0*([0-9]{1,3})(?::00)?(?:\+0*([0-9]{1,3}))?", text)
    if not found or not int(found[1]):
        message = _(
            "A clock is 1 to 999 minutes, as in 25, with any seconds for each turn, as in 3+5, "
            "not {text}."
        )
        raise BadInput(message.format(text=quoted(text)))
    return f"{found[1]}+{found[2]}" if int(found[2] or 0) else found[1]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Annotated[
        Literal["standard"],
        Setting(
            N_("Rules"), N_("There is one rule set."), subject=N_("The rules"), not_in=("form",)
        ),
    ] = "standard"
    players: Annotated[
        int,
        Setting(
            N_("Players"),
            N_("How many play, from 2 to 4."),
            choices=("2", "3", "4"),
            metavar="N",
            subject=N_("The number of players"),
            limits=(MIN_PLAYERS, MAX_PLAYERS),
        ),
    ] = 2
    lexicon: Annotated[
        str,
        Setting(
            N_("Words"),
            N_(
                "The word list: modern, standard, enable, romanian, portuguese, one that you "
                "added, or a file."
            ),
            meanings=(
                Meaning(
                    "modern", N_("Modern"), N_("All of Standard, and new words such as EMAIL.")
                ),
                Meaning(
                    "standard", N_("Standard"), N_("Ordinary English, and short words such as QI.")
                ),
                Meaning("enable", "ENABLE", N_("The public ENABLE word list of 1997, unchanged.")),
                Meaning("romanian", N_("Romanian"), N_("Romanian words, with Romanian tiles.")),
                Meaning(
                    "portuguese", N_("Portuguese"), N_("Portuguese words, with Portuguese tiles.")
                ),
            ),
            metavar="NAME|FILE",
        ),
    ] = "modern"
    """The name of a list or, for a file that a user named on this machine, its full path."""
    lexicon_hash: str = ""
    """The SHA-256 of the list when the game began."""
    tiles: Annotated[
        TileSet,
        Setting(
            N_("Tiles"),
            N_("A language, such as french, or a file. A list that you added brings its own."),
            default=ENGLISH.name,
            meanings=_LANGUAGES,
            not_with=tuple(("lexicon", name) for name in LANGUAGE_LISTS),
            is_rare=True,
            metavar="NAME|FILE",
        ),
    ] = ENGLISH
    position: Annotated[
        str | None,
        Setting(
            N_("Position"),
            N_(
                "Start from a position that a club program or the analysis board copied (CGP). "
                "Short racks are filled from the bag."
            ),
            is_position=True,
            metavar="TEXT",
            not_in=("form", "analyse"),
        ),
    ] = None
    skip_capitalised: Annotated[
        bool,
        Setting(
            N_("Skip names"),
            N_("Leave out a word file's capitalised words, such as Paris."),
            not_with=tuple(("lexicon", name) for name in SHIPPED),
            meanings=(Meaning("no", N_("No")), Meaning("yes", N_("Yes"))),
            variant="no names",
            is_rare=True,
        ),
    ] = False
    column: Annotated[
        str,
        Setting(
            N_("Word column"),
            N_(
                "If a word file has several columns, the number or heading of the one with the "
                "words."
            ),
            metavar="N",
            not_with=tuple(("lexicon", name) for name in SHIPPED),
            is_rare=True,
        ),
    ] = ""
    """Every list of a user's has one, if only "auto", unless its layout was guessed."""
    challenge: Annotated[
        Literal["void", "single", "double", "five", "ten", "five-per-word"],
        Setting(
            N_("Challenges"),
            N_(
                "Under void an unlisted word is refused. Otherwise it stands unless it is "
                "challenged, "
                "and a wrong challenge costs nothing (single), the turn (double), five or ten "
                "points, "
                "or five for each word that it names (five-per-word)."
            ),
            meanings=_CHALLENGES,
            subject=N_("The challenge"),
            variant="{} challenge",
            is_rare=True,
        ),
    ] = "void"
    clock: Annotated[
        str,
        Setting(
            N_("Clock"),
            N_("Each player's minutes, and any seconds that a turn adds, as in 25 or 3+5."),
            meanings=_CLOCKS,
            metavar="MINUTES[+SECONDS]",
            read=_read_clock,
            variant="clock {}",
            is_rare=True,
            not_in=("analyse", "arena"),
        ),
    ] = "none"
    first: Annotated[
        str,
        Setting(
            N_("Who starts"),
            N_("A player's number, or draw, to draw tiles for it."),
            meanings=_STARTERS,
            metavar="N|draw",
            read=lambda text: text.strip().lower(),
            is_rare=True,
            not_in=("analyse",),
        ),
    ] = "1"
    board: Annotated[
        str,
        Setting(
            N_("Board"),
            N_(
                "A file with 15 rows of 15 squares: . is plain, ' and \" double and triple a "
                "letter, "
                "and - and = a word."
            ),
            metavar="FILE",
            is_rare=True,
        ),
    ] = ""
    """Its rows, joined by `/`."""
    bingo: Annotated[
        int,
        Setting(
            N_("Bingo bonus"),
            N_("The points for playing all seven tiles."),
            choices=("35", "40", "50"),
            metavar="N",
            subject=N_("The bingo bonus"),
            limits=(0, 200),
            variant="bingo {}",
            is_rare=True,
        ),
    ] = BINGO

    @property
    def allowance(self) -> tuple[int, int] | None:
        """Each player's milliseconds for the game, and those that a turn adds."""
        minutes, __, seconds = self.clock.partition("+")
        return None if self.clock == "none" else (60_000 * int(minutes), 1000 * int(seconds or 0))

    def __post_init__(self) -> None:
        check_limits(self)
        premiums_of(self.board)
        if _read_clock(self.clock) != self.clock:
            message = _("The clock {clock} is not in its standard form.")
            raise BadInput(message.format(clock=quoted(self.clock)))
        if self.first not in (DRAW, *map(str, range(1, self.players + 1))):
            message = _("Who starts is a player from 1 to {players}, or {draw}, not {first}.")
            raise BadInput(
                message.format(players=self.players, draw=DRAW, first=quoted(self.first))
            )
        if self.position and self.first != "1":
            raise BadInput(_("In a position the first player is to move, so leave out who starts."))
        if len(self.tiles.bag) < self.players * RACK_SIZE:
            message = _("{count} tiles are too few for {players} players.")
            raise BadInput(message.format(count=len(self.tiles.bag), players=self.players))


def options_of(header: Header) -> Options:
    return convert(header.options, Options)
