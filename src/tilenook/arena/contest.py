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
from tilenook.core.engine import Budget
from tilenook.core.errors import BadInput
from tilenook.core.settings import Settings, write_options

MAX_BOTS = 32
MAX_GAMES = 10**9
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
    games: int,
    seed: int | None,
    nodes: int | None,
    move_time: float,
    keeps_records: bool,
) -> Contest:
    spec = catalog.spec(name)
    whole(len(bots), "The number of bots", 1, MAX_BOTS)
    if not 0 < move_time <= MAX_MOVE_SECONDS:
        raise BadInput(f"The move time must be above 0 and at most {MAX_MOVE_SECONDS:,} seconds.")
    rules = catalog.make_rules(name, spec.programs.arena_settings(settings, len(bots)))
    lineups, turns = _lineups(len(bots), rules.seats)
    return Contest(
        id=secrets.token_hex(8),
        game=spec.name,
        options=write_options(rules.options),
        variant=rules.variant,
        entrants=tuple(pack(bot, spec.bots) for bot in bots),
        lineups=tuple(lineup[n:] + lineup[:n] for n in range(turns) for lineup in lineups),
        games=whole(games, "The number of games", 1, MAX_GAMES) * len(lineups),
        seed=secrets.randbelow(10**9) if seed is None else whole(seed, "The seed", 0, MAX_SEED),
        budget=as_budget(nodes),
        move_time=float(move_time),
        keeps_records=keeps_records,
    )


def _lineups(bots: int, seats: int) -> tuple[list[Lineup], int]:
    """The groups that meet, and how many ways each is rotated through the seats."""
    if bots == 1:
        return [(0,) * seats], 1
    if bots < seats:
        raise BadInput(f"A game for {seats} needs one bot, or {seats} or more. Name a bot twice.")
    return list(combinations(range(bots), seats)), seats
