"""The kinds of player that the coach can judge for, and their networks."""

from typing import NamedTuple

from tilenook.core.engine import no_progress
from tilenook.games.twenty48.engine import packing
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.human_network import PATTERNS, TABLE_SIZE, Habits, Person
from tilenook.games.twenty48.engine.network import STEP
from tilenook.games.twenty48.options import Options

FINENESS = 8
"""These values are smaller than the engine's, so they are packed in steps this much finer."""


class Level(NamedTuple):
    habits: Habits
    games: int
    """How many the shipped network learned from."""


LEVELS = {
    "beginner": Level(Habits(by_thumb=0.8, slips=0.03), 60_000),
    "casual": Level(Habits(by_thumb=0.5, slips=0.02), 40_000),
    "freestyle": Level(Habits(by_thumb=0.0, slips=0.2), 25_000),
    "strong": Level(Habits(by_thumb=0.2, slips=0.005), 30_000),
}
STRONG = "strong"


def file_name(rules: str, level: str) -> str:
    return packing.file_name(f"coach-{rules}-{level}")


def load_person(options: Options, level: str) -> Person:
    name = file_name(options.rules, level)
    own = packing.weights_in_use(options.rules).with_name(name)
    # A user's folder may have the engine's weights only.
    source = own if own.exists() else packing.SHIPPED / name
    network = packing.load_network(source, no_progress, PATTERNS * TABLE_SIZE)
    return Person(
        network, STEP / FINENESS, make_slides(), LEVELS[level].habits, options.percent_fours
    )
