"""Battleship's model players, as benchmarks/habits.py asks for them."""

from collections import Counter
from collections.abc import Collection
from functools import cache

from benchmarks import players_battleship
from benchmarks.habits import Played
from tilenook import catalog
from tilenook.core.engine import AnyEngine
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player

LEVEL, GAMES, PLAYOUTS = "", 50, 1000
HABITS = tuple(players_battleship.HABITS)
MIXES = (
    ("finish", "fit"),
    ("finish", "pattern"),
    ("follow", "open-water"),
    ("fit", "open-water"),
    ("follow", "fit", "pattern"),
    ("finish", "follow", "open-water"),
)
_RULES = catalog.make_rules("battleship", {"rules": "classic", "solo": "yes"})


@cache
def engine() -> AnyEngine:
    return catalog.make_engine(_RULES)


def play(habits: Collection[str], seed: int) -> Played:
    """A habit cost something if the shots that it spoiled add up to a whole one."""
    match, spoiled = catalog.new_match(_RULES, [Player("Model")], seed), Counter()
    while not match.finished:
        shot, habit, share = players_battleship.choose_with_habits(
            habits, match.view(), match.dice(0)
        )
        match.play(shot)
        spoiled[habit] += share
    return Played(match, [habit for habit in habits if spoiled[habit] >= 1])


def result(habits: Collection[str], seed: int) -> float:
    return -play(habits, seed).match.moves


def follow_hints(seed: int) -> AnyMatch:
    match = catalog.new_match(_RULES, [Player("Model")], seed)
    while not match.finished:
        match.play(engine().hint(match.view()).move)
    return match
