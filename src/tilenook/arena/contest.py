"""Who plays whom, on which seeds. A game is known by its number, wherever it is played."""

import secrets
from collections.abc import Sequence
from itertools import combinations
from typing import Any, TypeAlias

from msgspec import Struct

from tilenook import catalog
from tilenook.api import as_budget, whole
from tilenook.arena.bots import Entrant, pack
from tilenook.core.chance import MAX_SEED, seed_from
from tilenook.core.engine import USUAL, Budget
from tilenook.core.errors import BadInput
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Settings, write_options

MAX_BOTS = 32
MAX_GAMES = 10**9
_USUAL_GAMES, _USUAL_SPRT_GAMES = 100, 20_000
MAX_MOVE_SECONDS = 86_400

Lineup: TypeAlias = tuple[int, ...]
"""Which entrant is in each seat."""


class Contest(Struct, frozen=True):
    """A round is one game for each lineup, all on one seed. Only the last round can be short."""

    id: str
    game: str
    options: dict[str, Any]
    variant: str
    entrants: tuple[Entrant, ...]
    lineups: tuple[Lineup, ...]
    games: int
    seed: int
    budget: Budget
    move_time: float
    keeps_records: bool
    sprt: bool = False

    @property
    def rounds(self) -> int:
        return -(-self.games // len(self.lineups))

    def games_of(self, first_round: int, rounds: int) -> range:
        size = len(self.lineups)
        return range(first_round * size, min((first_round + rounds) * size, self.games))

    def round_of(self, number: int) -> int:
        return number // len(self.lineups)

    def lineup_of(self, number: int) -> Lineup:
        return self.lineups[number % len(self.lineups)]

    def seed_of(self, number: int) -> int:
        return seed_from("arena", self.seed, self.round_of(number))


class Turn(Struct, frozen=True):
    """A request for one move of a game that is refereed elsewhere."""

    game: int
    """The same for every turn of a game."""
    seat: int
    move: int
    view: Any
    dice_seed: int


class Fault(Struct, frozen=True):
    seat: int
    move: int
    reason: str
    traceback: str = ""


class Played(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """How a game went, seat by seat. After a fault there are no figures."""

    number: int
    metric: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    max_tile: int = 0
    moves: tuple[int, ...] = ()
    seconds: tuple[float, ...] = ()
    fault: Fault | None = None
    record: str = ""


def plan_contest(
    name: str,
    bots: Sequence[object],
    settings: Settings,
    *,
    games: int | None,
    seed: int | None,
    nodes: int | None,
    move_time: float,
    keeps_records: bool,
    sprt: bool = False,
) -> Contest:
    spec = catalog.spec(name)
    whole(len(bots), "The number of bots", 1, MAX_BOTS)
    if not 0 < move_time <= MAX_MOVE_SECONDS:
        raise BadInput(f"The move time must be above 0 and at most {MAX_MOVE_SECONDS:,} seconds.")
    if sprt and len(bots) != 2:
        raise BadInput(f"--sprt tells which of two bots is better. Name two, not {len(bots)}.")
    if games is None:
        games = _USUAL_SPRT_GAMES if sprt else _USUAL_GAMES
    rules = catalog.make_rules(name, spec.programs.arena_settings(settings, len(bots)))
    lineups, turns = _lineups(len(bots), rules.seats)
    return Contest(
        id=secrets.token_hex(8),
        game=spec.name,
        options=write_options(rules.options),
        variant=rules.variant,
        entrants=tuple(pack(bot, rules) for bot in bots),
        lineups=tuple(lineup[n:] + lineup[:n] for n in range(turns) for lineup in lineups),
        games=whole(games, "The number of games", 1, MAX_GAMES) * len(lineups),
        seed=secrets.randbelow(10**9) if seed is None else whole(seed, "The seed", 0, MAX_SEED),
        budget=as_budget(nodes),
        move_time=float(move_time),
        keeps_records=keeps_records,
        sprt=bool(sprt),
    )


def contest_of_turns(entrant: Entrant, rules: AnyRules, move_time: float) -> Contest:
    """One with no games of its own, for a worker that answers each Turn for this bot."""
    options = write_options(rules.options)
    return Contest("", rules.name, options, "", (entrant,), (), 0, 0, USUAL, move_time, False)


def _lineups(bots: int, seats: int) -> tuple[list[Lineup], int]:
    """The groups that meet, and how many ways each is rotated through the seats."""
    if bots == 1:
        return [(0,) * seats], 1
    if bots < seats:
        raise BadInput(f"A game for {seats} needs one bot, or {seats} or more. Name a bot twice.")
    return list(combinations(range(bots), seats)), seats
