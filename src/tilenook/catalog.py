"""The games' specs, and rules, engines and matches made from them by name."""

import secrets
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tilenook.core.chance import MAX_SEED
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch, Match
from tilenook.core.record import CHOSEN_SEED_TAG, Header, Help, Player, Record, write_record
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Settings, one_for_each_name, settings_of, write_options
from tilenook.core.text import described, listed, one_of, printable, quoted, within
from tilenook.game_spec import AnySpec
from tilenook.games.battleship.spec import BattleshipSpec
from tilenook.games.scrabble.spec import ScrabbleSpec
from tilenook.games.twenty48.spec import Twenty48Spec

_SPECS: list[AnySpec] = [Twenty48Spec(), ScrabbleSpec(), BattleshipSpec()]
GAMES = {spec.name: spec for spec in _SPECS}


def spec(name: str) -> AnySpec:
    return GAMES.get(name) or GAMES[one_of(name, "The game", list(GAMES))]


def file_formats() -> dict[str, str]:
    """Other programs' formats: by the name that `export` takes, the name that people know."""
    specs = list(reversed(GAMES.values()))
    return {k: v for each in specs for k, v in (each.game_formats | each.score_formats).items()}


def make_rules(name: str, settings: Settings) -> AnyRules:
    """The rules for a user's settings. This may read the files that they name."""
    found = spec(name)
    options_type: type[msgspec.Struct] = found.options_type
    known = [setting.name for setting in one_for_each_name(settings_of(options_type))]
    for unknown in settings.keys() - set(known):
        raise BadInput(f"{found.title} has no option {quoted(unknown)}. Try {listed(known)}.")
    return cast(AnyRules, found.rules(found.configure(settings)))


def restore_rules(name: str, options: dict[str, Any]) -> AnyRules:
    """The rules for the options in a header."""
    try:
        return cast(AnyRules, spec(name).rules(msgspec.convert(options, spec(name).options_type)))
    except msgspec.ValidationError as error:
        raise BadInput(f"The game's options are wrong: {printable(str(error))}") from None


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
    seed = new_seed() if seed is None else within(seed, "The seed", 0, MAX_SEED)
    players = players or [Player(f"Player {seat + 1}") for seat in range(rules.seats)]
    tags = {CHOSEN_SEED_TAG: "yes"} if is_chosen else {}
    header = Header(rules.name, write_options(rules.options), seed, tuple(players), daily, tags)
    is_set_up = any(map(header.options.get, spec(rules.name).position_settings))
    help_had: tuple[Help, ...] = ("position",) if is_set_up else ()
    return Match(rules, Record(header=header, help=help_had))


def open_match(record: Record) -> AnyMatch:
    header = spec(record.header.game).header_to_open(record.header)
    rules = restore_rules(header.game, header.options)
    return Match(rules, replace(record, header=header))


def portable(header: Header) -> Header:
    """The header with names in place of paths, as it goes to another machine or comes from one."""
    return replace(header, options=spec(header.game).without_paths(header.options))


def export(match: AnyMatch) -> str:
    """The text of a record's file."""
    return write_record(replace(match.record(), header=portable(match.header)))


def with_chosen_files(match: AnyMatch, settings: Settings) -> AnyMatch:
    """The match or, if the settings supply a file that it names, a copy that uses it."""
    header = spec(match.rules.name).with_chosen_files(match.header, settings)
    return match if header == match.header else open_match(replace(match.record(), header=header))


def for_review(match: AnyMatch, lexicon: str = "") -> AnyMatch:
    """The match to judge. Raises WordListNeeded if its list is absent and no other is chosen."""
    match = with_chosen_files(match, {"lexicon": lexicon} if lexicon else {})
    spec(match.rules.name).check_can_judge(match.header)
    return match


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED)


@lru_cache(maxsize=8)
def _shared_rules(found: AnySpec, options: msgspec.Struct, thread: int) -> AnyRules:
    """A bot may look ahead in thousands of games. They share an engine, for one thread's use."""
    return cast(AnyRules, found.rules(options))
