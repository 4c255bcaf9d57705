"""The habits that waste shots."""

from tilenook.core.advice import Habit
from tilenook.core.language import N_

FIT = Habit(
    "fit",
    N_("Shoot only where a ship can fit"),
    N_("You shot where no ship could be."),
    N_("Before you fire, check that one of the ships that are left has room there."),
    N_("Which ships are left, and where is there still room for them?"),
)
FINISH = Habit(
    "finish",
    N_("Finish a ship that you have hit"),
    N_("You left a wounded ship to search elsewhere."),
    N_("After a hit, keep shooting around it until the ship is sunk."),
    N_("One of your hits is on a ship that is still afloat. Where could the rest of it be?"),
)
FOLLOW = Habit(
    "follow",
    N_("Follow a hit on its likeliest side"),
    N_("You tried an unlikely side of a wounded ship."),
    N_("Picture each way that the ship could lie, and shoot where most of them overlap."),
    N_("In which ways could the wounded ship lie? Shoot where most of them overlap."),
)
PATTERN = Habit(
    "pattern",
    N_("Space out your search"),
    N_("You searched too near an earlier miss."),
    N_(
        "While the smallest ship is 2 cells long, shoot at every other cell, like one colour of a "
        "chessboard. When it is 3 long, shoot at every third."
    ),
    N_("How small is the smallest ship that is left? Keep that far from your misses."),
)
OPEN_WATER = Habit(
    "open-water",
    N_("Search open water first"),
    N_("You searched a cramped part of the map."),
    N_("Search first where most ships can fit, with untried water on every side."),
    N_("Where is the widest stretch of water that you have not tried?"),
)
HABITS = FINISH, FOLLOW, FIT, PATTERN, OPEN_WATER
_A_LESSON = 0.5
"""In shots."""
_GAPS = 1.5
"""Spacing a search wins back this many times as much of its losses as the other cures do."""


def weigh(losses: dict[str, list[float]], views: object) -> dict[str, float]:
    weights = {habit: sum(each) / _A_LESSON for habit, each in losses.items()}
    if weights.get(PATTERN.code, 0) >= 1:
        weights[PATTERN.code] *= _GAPS
    return weights


def evidence(habit: str, views: object) -> str:
    told = N_("Such shots also leave awkward gaps, which cost more shots later.")
    return told if habit == PATTERN.code else ""
