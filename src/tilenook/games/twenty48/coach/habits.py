"""The habits that lose games of 2048."""

from tilenook.core.advice import Habit
from tilenook.core.language import N_

CORNER = Habit(
    "corner",
    N_("Keep your largest tile in a corner"),
    N_("You did not keep your largest tile in a corner."),
    N_("Choose one corner, keep its row full, and avoid the move that pulls away from it."),
    N_("Watch your largest tile. Which moves leave it safe in a corner?"),
)
ORDER = Habit(
    "order",
    N_("Keep your large tiles together"),
    N_("You broke up your large tiles."),
    N_("Line them up from the largest down, so that each can merge into the next."),
    N_("Look at your large tiles. Which move keeps them side by side?"),
)
WEDGED = Habit(
    "wedged",
    N_("Keep small tiles out from among large ones"),
    N_("You wedged a small tile among larger ones."),
    N_("Before you move, see where the small tiles will land, and keep them on the open side."),
    N_("See where the small tiles land. Which move shuts none of them in?"),
)
MERGES = Habit(
    "merges",
    N_("Set up your merges, and take them"),
    N_("You let a merge slip away."),
    N_("Look for equal tiles, and prefer the move that joins them or puts them side by side."),
    N_("Find two equal tiles. Which move joins them, or brings them together?"),
)
ROOM = Habit(
    "room",
    N_("Make room when the board is crowded"),
    N_("You left yourself short of room."),
    N_("When few cells are free, count what each move frees before you think of anything else."),
    N_("Count the free cells after each move, and picture where the new tile may land."),
)
WIN = Habit(
    "win",
    N_("Take the win"),
    N_("You passed over the winning move."),
    N_("When you have two 1024s, look first for the move that joins them."),
    N_("Look at your two largest tiles."),
)
HABITS = CORNER, MERGES, ORDER, WEDGED, ROOM, WIN
