"""The habits that lose games of 2048, and how much each weighed in a game."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, starmap
from statistics import fmean

from tilenook.core.advice import Habit
from tilenook.core.language import N_
from tilenook.games.twenty48.board import Board, is_cornered, largest, legal_moves, slide
from tilenook.games.twenty48.rules import View

CORNER = Habit(
    "corner",
    N_("Keep your largest tile in a corner"),
    N_("You let your largest tile stray from a corner."),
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

_AT_MOST = 8
"""One disaster makes no habit, so a move counts for no more than this percentage."""
_USUAL = {ORDER.code: 1.8, WEDGED.code: 0.7, MERGES.code: 1.0}
"""What a sound player loses to each in a hundred moves."""
_A_HABIT = 2.6
"""A lesson needs this much more than that."""
_FEW_MOVES = 100
"""These are added to every game, as a short one says little."""
_LASTING = {ORDER.code: 1.2, ROOM.code: 1.5}
"""These cost people more than the networks' players, who mend a board more easily."""
_LEAVING = 5
"""What it counts for to leave a corner, if the whole game is then spent out of one."""
_LARGE, _A_WHILE = 16, 20
"""One who never holds such a tile in a corner for so many moves owes every fault to that."""


def weigh(losses: dict[str, list[float]], views: Sequence[View]) -> dict[str, float]:
    boards = [view.board for view in views]
    if not boards or len(boards[0]) != 4:
        return {habit: len(each) for habit, each in losses.items()}
    lost = Counter[str]()
    for habit, each in losses.items():
        lost[habit] = round(_LASTING.get(habit, 1) * sum(min(loss, _AT_MOST) for loss in each))
    held = [is_cornered(board) for board in boards if largest(board) >= _LARGE]
    adrift = 1 - fmean(held or [1])
    longest = max((len(list(run)) for is_held, run in groupby(held) if is_held), default=0)
    if longest < _A_WHILE and adrift > 0.5:
        lost[CORNER.code] = lost.total()
    lost[CORNER.code] += round(_LEAVING * adrift * sum(starmap(_left_by_choice, pairwise(boards))))
    hundreds = (len(boards) + _FEW_MOVES) / 100
    weights = {h: (total / hundreds - _USUAL.get(h, 0)) / _A_HABIT for h, total in lost.items()}
    return weights | {WIN.code: 1}


def _left_by_choice(board: Board, following: Board) -> bool:
    if not is_cornered(board) or is_cornered(following):
        return False
    could_stay = any(is_cornered(slide(board, move)[0]) for move in legal_moves(board))
    return could_stay and largest(board) == largest(following) > _LARGE
