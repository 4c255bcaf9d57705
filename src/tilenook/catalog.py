"""The games' specs, and rules, engines and matches made from them by name."""

import re
import secrets
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import msgspec
from msgspec.structs import replace

from tilenook.core.chance import MAX_SEED
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch, Match
from tilenook.core.measures import Ladder, ladder_for
from tilenook.core.record import CHOSEN_SEED_TAG, Header, Help, Player, Record, write_record
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Setting, Settings, one_for_each_name, settings_of, write_options
from tilenook.core.strength import Strength
from tilenook.core.text import described, listed, one_of, printable, quoted, within
from tilenook.game_modules import BrowserBoard
from tilenook.game_parts import FilesPart
from tilenook.game_spec import AnySpec
from tilenook.games.battleship.spec import BattleshipSpec
from tilenook.games.scrabble.spec import ScrabbleSpec
from tilenook.games.twenty48.spec import Twenty48Spec

if TYPE_CHECKING:
    from tilenook.drawing.board import AnyBoard

_SPECS: list[AnySpec] = [Twenty48Spec(), ScrabbleSpec(), BattleshipSpec()]
GAMES = {spec.name: spec for spec in _SPECS}


def spec(name: str) -> AnySpec:
    return GAMES.get(name) or GAMES[one_of(name, N_("The game"), list(GAMES))]


def file_parts() -> dict[str, FilesPart[Any]]:
    """By game, for those that read other programs' files."""
    return {name: each.files for name, each in GAMES.items() if each.files}


def file_formats() -> dict[str, str]:
    """Other programs' formats: by the name that `export` takes, the name that people know."""
    parts = reversed(file_parts().values())
    return {k: v for each in parts for k, v in (each.game_formats | each.score_formats).items()}


def file_settings() -> list[Setting]:
    """Those that a user may give for reading a file."""
    return [
        s
        for name, part in file_parts().items()
        for s in spec(name).settings
        if s.name in part.settings
    ]


def only_in_line_mode(name: str) -> BadInput:
    told = _("{game} is played only in line mode: tilenook {name} --plain")
    return BadInput(told.format(game=_(spec(name).title), name=name))


def terminal_board(name: str) -> "type[AnyBoard]":
    if (load := spec(name).terminal) is None:
        raise only_in_line_mode(name)
    return load()


def browser_board(name: str) -> BrowserBoard[Any, Any, Any]:
    if (load := spec(name).browser) is None:
        raise BadInput(_("{game} cannot be played in a browser.").format(game=_(spec(name).title)))
    return load()


def nearest_bot(name: str, wanted: str) -> str:
    """The bot of this level or, in a game that lacks it, the strongest."""
    return wanted if wanted in spec(name).bots else spec(name).bots[-1]


def is_bot(name: str, bot: str) -> bool:
    """Whether a record's bot is one of the game's, by name or by rating."""
    return bot in spec(name).bots or bool(Strength.read(bot))


def bot_ladder(name: str, chosen: Mapping[str, object]) -> Ladder | None:
    """The ratings that a game's bots can have under these options or settings, if any."""
    measures = spec(name).scoring.measures()
    return ladder_for(measures.LADDERS, chosen) if measures else None


def checked_bot(rules: AnyRules, text: str, others: Sequence[str] = ()) -> str:
    """A built-in bot's name or rating, as records have it. `others` are only for the complaint."""
    bots, bot = spec(rules.name).bots, re.sub(r"^([0-9]),", r"\1", text.strip().lower())
    if bot in bots:
        return bot
    ladder = bot_ladder(rules.name, msgspec.structs.asdict(rules.options))
    strength = Strength.read(bot)
    if ladder and strength and (ratings := ladder.ratings(is_common=strength.is_common)):
        what = N_("With common words, a rating") if strength.is_common else N_("A bot's rating")
        within(strength.rating, what, ratings[0], ratings[-1])
        return bot
    choices = listed([*others, *bots, *[_("a rating such as 1200")] * bool(ladder)])
    told = _("There is no bot {text}. Choose {choices}.")
    raise BadInput(told.format(text=quoted(text.strip()), choices=choices))


def position_settings(name: str) -> set[str]:
    options_type: type[msgspec.Struct] = spec(name).options_type
    return {each.name for each in settings_of(options_type) if each.is_position}


def make_rules(name: str, settings: Settings) -> AnyRules:
    """The rules for a user's settings. This may read the files that they name."""
    found = spec(name)
    options_type: type[msgspec.Struct] = found.options_type
    known = [setting.name for setting in one_for_each_name(settings_of(options_type))]
    for unknown in settings.keys() - set(known):
        told = _("{game} has no option {name}. Try {known}.")
        raise BadInput(told.format(game=_(found.title), name=quoted(unknown), known=listed(known)))
    return cast(AnyRules, found.rules(found.configure(settings)))


def restore_rules(name: str, options: dict[str, Any]) -> AnyRules:
    """The rules for the options in a header."""
    try:
        return cast(AnyRules, spec(name).rules(msgspec.convert(options, spec(name).options_type)))
    except msgspec.ValidationError as error:
        message = _("The game's options are wrong: {error}")
        raise BadInput(message.format(error=printable(str(error)))) from None


def rules_of_view(view: Any) -> AnyRules:
    """The rules of a view that `Rules.with_options` gave."""
    for found in GAMES.values():
        if isinstance(getattr(view, "options", None), found.options_type):
            return _shared_rules(found, view.options, threading.get_ident())
    raise BadInput(f"{described(view)} is not a view that a game gave. Pass game.view().")


def make_engine(rules: AnyRules, progress: Progress = no_progress) -> AnyEngine:
    return spec(rules.name).engine(rules, progress)


def new_match(
    rules: AnyRules,
    players: Sequence[Player] = (),
    seed: int | None = None,
    daily: str | None = None,
    *,
    is_chosen: bool = False,
) -> AnyMatch:
    """Unless `players` are given, they are Player 1, Player 2 and so on.

    A seed that `is_chosen` is one that the player could have tried before.
    """
    seed = new_seed() if seed is None else within(seed, N_("The seed"), 0, MAX_SEED)
    players = players or [Player(f"Player {seat + 1}") for seat in range(rules.seats)]
    tags = {CHOSEN_SEED_TAG: "yes"} if is_chosen else {}
    header = Header(rules.name, write_options(rules.options), seed, tuple(players), daily, tags)
    is_set_up = any(map(header.options.get, position_settings(rules.name)))
    help_had: tuple[Help, ...] = ("position",) if is_set_up else ()
    return Match(rules, Record(header=header, help=help_had))


def open_match(record: Record) -> AnyMatch:
    lists = spec(record.header.game).word_list
    header = lists.with_added_list(record.header) if lists else record.header
    rules = restore_rules(header.game, header.options)
    return Match(rules, replace(record, header=header))


def variant_of(match: AnyMatch) -> str:
    """What a game is listed and scored under: the rules' variant, with an import's own list."""
    lists, variant = spec(match.rules.name).word_list, match.rules.variant
    return lists.with_named_list(variant, match.header) if lists else variant


def portable(header: Header) -> Header:
    """The header with names in place of paths, as it goes to another machine or comes from one."""
    return replace(header, options=without_paths(header.game, header.options))


def without_paths(name: str, options: dict[str, Any]) -> dict[str, Any]:
    return lists.without_path(options) if (lists := spec(name).word_list) else options


def keep_files(name: str, options: dict[str, Any]) -> None:
    """Have the store keep a copy of any file that a saved game needs."""
    if lists := spec(name).word_list:
        lists.keep_copy(options)


def export(match: AnyMatch) -> str:
    """The text of a record's file."""
    return write_record(replace(match.record(), header=portable(match.header)))


def with_chosen_files(match: AnyMatch, settings: Settings) -> AnyMatch:
    """The match or, if the settings supply a file that it names, a copy that uses it."""
    lists = spec(match.rules.name).word_list
    header = lists.with_chosen_list(match.header, settings) if lists else match.header
    return match if header == match.header else open_match(replace(match.record(), header=header))


def for_review(match: AnyMatch, lexicon: str = "") -> AnyMatch:
    """The match to judge. Raises WordListNeeded if its list is absent and no other is chosen."""
    match = with_chosen_files(match, {"lexicon": lexicon} if lexicon else {})
    if lists := spec(match.rules.name).word_list:
        lists.check_can_judge(match.header)
    return match


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED)


@lru_cache(maxsize=8)
def _shared_rules(found: AnySpec, options: msgspec.Struct, thread: int) -> AnyRules:
    """A bot may look ahead in thousands of games. They share an engine, for one thread's use."""
    return cast(AnyRules, found.rules(options))
