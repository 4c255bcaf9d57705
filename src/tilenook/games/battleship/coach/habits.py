"""The habits that waste shots."""

from tilenook.core.advice import Habit

FIT = Habit(
    "fit",
    "Shoot only where a ship can fit",
    "You shot where no ship could be",
    "Before you fire, check that one of the ships that are left has room there.",
    "Which ships are left, and where is there still room for them?",
)
FINISH = Habit(
    "finish",
    "Finish a ship that you have hit",
    "You left a wounded ship to search elsewhere",
    "After a hit, keep shooting around it until the ship is sunk.",
    "One of your hits is on a ship that is still afloat.",
)
FOLLOW = Habit(
    "follow",
    "Follow a hit on its likeliest side",
    "You tried an unlikely side of a wounded ship",
    "Picture each way that the ship could lie, and shoot where most of them overlap.",
    "In which ways could the wounded ship lie? Shoot where most of them overlap.",
)
PATTERN = Habit(
    "pattern",
    "Space out your search",
    "You searched too near an earlier miss",
    "While the smallest ship is 2 cells long, shoot at every other cell, like one colour of a "
    "chessboard. When it is 3 long, shoot at every third.",
    "How small is the smallest ship that is left? Keep that far from your misses.",
)
OPEN_WATER = Habit(
    "open-water",
    "Search open water first",
    "You searched a cramped part of the map",
    "Try the middle of the widest untried water first, and leave edges and corners until last.",
    "Where is the widest stretch of water that you have not tried?",
)
HABITS = FIT, FINISH, FOLLOW, PATTERN, OPEN_WATER
