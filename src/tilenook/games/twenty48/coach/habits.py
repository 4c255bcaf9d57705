"""The habits that lose games of 2048."""

from tilenook.core.advice import Habit

CORNER = Habit(
    "corner",
    "Keep your largest tile in a corner",
    "You let your largest tile stray from a corner",
    "Choose one corner, keep its row full, and avoid the move that pulls away from it.",
    "Watch your largest tile. Which moves leave it safe in a corner?",
)
ORDER = Habit(
    "order",
    "Keep your large tiles together",
    "You broke up your large tiles",
    "Line them up from the largest down, so that each can merge into the next.",
    "Look at your large tiles. Which move keeps them side by side?",
)
WEDGED = Habit(
    "wedged",
    "Keep small tiles out from among large ones",
    "You wedged a small tile among larger ones",
    "Before you move, see where the small tiles will land, and keep them on the open side.",
    "See where the small tiles land. Which move shuts none of them in?",
)
MERGES = Habit(
    "merges",
    "Set up your merges, and take them",
    "You let a merge slip away",
    "Look for equal tiles, and prefer the move that joins them or puts them side by side.",
    "Find two equal tiles. Which move joins them, or brings them together?",
)
ROOM = Habit(
    "room",
    "Make room when the board is crowded",
    "You left yourself short of room",
    "When few cells are free, count what each move frees before you think of anything else.",
    "Count the free cells after each move, and picture where the new tile may land.",
)
WIN = Habit(
    "win",
    "Take the win",
    "You passed over the winning move",
    "When you have two 1024s, look first for the move that joins them.",
    "Look at your two largest tiles.",
)
HABITS = CORNER, ORDER, WEDGED, MERGES, ROOM, WIN
