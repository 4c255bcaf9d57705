"""The one table that names the games. Their parts are imported only when they are needed."""

import reprlib
import secrets
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any, cast

import msgspec
from msgspec import Struct

from tilenook.core.chance import LARGEST_SEED
from tilenook.core.dialogue import AnyDialogue, Console
from tilenook.core.engine import AnyEngine, Report, unreported
from tilenook.core.errors import BadInput
from tilenook.core.game import AnyGame
from tilenook.core.match import AnyMatch, Match
from tilenook.core.record import Header, Help, Player, Record
from tilenook.core.settings import Setting, Settings
from tilenook.core.text import listed, one_of, printable, quoted, within

LEVELS = ("random", "easy", "medium", "hard", "best")


class Units(Struct, frozen=True):
    """How a review words an engine's figures. `loss` and `luck` are formats."""

    loss: str
    luck: str
    evaluation: str
    highest: float | None = 100
    """Of the evaluation, if it has a limit."""


class Entry(Struct, frozen=True):
    name: str
    title: str
    package: str
    blurb: str
    units: Units
    bots: tuple[str, ...] = LEVELS
    opponent: str | None = None
    """Who plays the other seats in line mode, unless the user says: a bot or "human"."""
    figure: str = "points"
    fewer_is_better: bool = False

    def part(self, module: str) -> Any:
        return import_module(f"tilenook.games.{self.package}.{module}")

    @property
    def settings(self) -> tuple[Setting, ...]:
        return cast(tuple[Setting, ...], self.part("setup").SETTINGS)

    def dialogue(self, console: Console) -> AnyDialogue:
        return cast(AnyDialogue, self.part("dialogue").Dialogue(console))


GAMES = {
    entry.name: entry
    for entry in (
        Entry(
            "2048",
            "2048",
            "twenty48",
            "Slide and merge tiles to reach 2048.",
            Units(
                "{:,.0f} expected points",
                "{:+,.0f}",
                "Outlook with strong play, points",
                None,
            ),
        ),
        Entry(
            "scrabble",
            "Scrabble",
            "scrabble",
            "Cross words for points, with two to four players.",
            Units("{:.1f} points", "{:+.0f}", "Chance of winning, %"),
            bots=("random", "easy", "medium", "greedy", "hard", "best"),
            opponent="medium",
        ),
        Entry(
            "battleship",
            "Battleship",
            "battleship",
            "Find and sink the other fleet first.",
            Units("{:.1f} points of hit chance", "{:+.1f} hits", "Share of the fleet hit, %"),
            opponent="human",
            figure="shots",
            fewer_is_better=True,
        ),
    )
}


def entry(name: str) -> Entry:
    return GAMES[one_of(name, "The game", list(GAMES))]


def make_game(name: str, settings: Settings) -> AnyGame:
    """A game from a user's settings. This may read the files that they name."""
    found = entry(name)
    known = [setting.name for setting in found.settings]
    for unknown in settings.keys() - set(known):
        raise BadInput(f"{found.title} has no option {quoted(unknown)}. Try {listed(known)}.")
    setup = found.part("setup")
    return cast(AnyGame, setup.build(setup.configure(settings)))


def restore_game(name: str, options: dict[str, Any]) -> AnyGame:
    """A game from the options in a header."""
    found = entry(name)
    try:
        typed = msgspec.convert(options, found.part("options").Options)
    except msgspec.ValidationError as error:
        raise BadInput(f"The game's options are wrong: {printable(str(error))}") from None
    return cast(AnyGame, found.part("setup").build(typed))


def game_of_view(view: Any) -> AnyGame:
    """The rules of a view that `with_options` gave."""
    for name, found in GAMES.items():
        if isinstance(getattr(view, "options", None), found.part("options").Options):
            return _built(name, view.options, threading.get_ident())
    raise BadInput(f"{printable(reprlib.repr(view))} is not a view that a game gave.")


@lru_cache(maxsize=8)
def _built(name: str, options: Struct, thread: int) -> AnyGame:
    """A bot may imagine thousands of games. They share an engine, which one thread may use."""
    return cast(AnyGame, entry(name).part("setup").build(options))


def make_engine(game: AnyGame, report: Report = unreported) -> AnyEngine:
    return cast(AnyEngine, entry(game.name).part("engine.advisor").Engine(game, report))


def new_match(
    game: AnyGame, players: Sequence[Player], seed: int | None = None, daily: str | None = None
) -> AnyMatch:
    seed = new_seed() if seed is None else within(seed, "The seed", 0, LARGEST_SEED)
    options = msgspec.json.decode(msgspec.json.encode(game.options))
    header = Header(game.name, options, seed, tuple(players), daily)
    help_had: tuple[Help, ...] = ("position",) if options.get("position") else ()
    return Match(game, Record(header=header, help=help_had))


def open_match(record: Record) -> AnyMatch:
    return Match(restore_game(record.header.game, record.header.options), record)


def new_seed() -> int:
    return secrets.randbelow(LARGEST_SEED)
