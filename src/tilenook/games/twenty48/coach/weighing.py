"""How much each habit weighed in a game of 2048: what it cost, and how settled a habit it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from tilenook.core.remarks import Phrase
from tilenook.games.twenty48.board import empty_cells, is_cornered, largest
from tilenook.games.twenty48.coach.comparing import flaws
from tilenook.games.twenty48.coach.habits import CORNER, MERGES, ORDER, ROOM, WEDGED, WIN
from tilenook.games.twenty48.coach.remarks import OutOfCorner
from tilenook.games.twenty48.rules import View

_AT_MOST = 8
"""One disaster makes no habit, so a move counts for no more than this percentage."""
_A_HABIT = 6
"""What a lesson needs to have lost in a hundred moves."""
_FEW_MOVES, _FEW_CHOICES = 100, 2
"""These are added to every game, as a short one says little."""
_USUAL = {ORDER: 0.08, WEDGED: 0.12, MERGES: 0.2, ROOM: 0.11}
"""How often a sound player, given a plain choice, makes the move that shows each habit."""
_SETTLED = 1.5
"""The power of how much more often a player makes it. That says more than the losses do."""
_POSITIONS = 300
"""So many show well enough how a player chooses."""
_LASTING = {CORNER.code: 2.5, ORDER.code: 1.3, MERGES.code: 2, ROOM.code: 1.4}
"""These cost people more than the networks' players, who mend a board more easily."""
_EXCUSED = 0.7
"""The share of the other habits that is put down to the corner, in a game played without one."""
_LARGE, _A_WHILE = 16, 15
"""One who never holds such a tile in a corner for so many moves owes every fault to that."""


def weigh(losses: dict[str, list[float]], views: Sequence[View]) -> dict[str, float]:
    boards = [view.board for view in views]
    if not boards or len(boards[0]) != 4:
        return {habit: len(each) for habit, each in losses.items()}
    held = [is_cornered(board) for board in boards if largest(board) >= _LARGE]
    adrift, times_usual = 1 - sum(held) / len(held) if held else 0, _times_usual(views)
    totals = {habit: sum(min(loss, _AT_MOST) for loss in each) for habit, each in losses.items()}
    corner = _LASTING[CORNER.code] * totals.pop(CORNER.code, 0) + adrift * sum(totals.values())
    own = 1 - _EXCUSED * adrift**2
    lost = {
        habit: own * total * _LASTING.get(habit, 1) * times_usual.get(habit, 1) ** _SETTLED
        for habit, total in totals.items()
    }
    longest = max((len(list(run)) for is_held, run in groupby(held) if is_held), default=0)
    lost[CORNER.code] = corner + sum(lost.values()) * (longest < _A_WHILE and adrift > 0.5)
    needed = _A_HABIT * (len(boards) + _FEW_MOVES) / 100
    return {habit: total / needed for habit, total in lost.items()} | {WIN.code: 1}


def evidence(habit: str, views: Sequence[View]) -> Phrase:
    out = sum(not is_cornered(view.board) for view in views) if habit == CORNER.code else 0
    return OutOfCorner(out, len(views)).phrase if out else ""


def _times_usual(views: Sequence[View]) -> dict[str, float]:
    """One bad habit makes messy boards, on which anyone errs in every way. This tells it apart."""
    shown, avoided, step = Counter[object](), Counter[object](), len(views) // _POSITIONS + 1
    for number, (view, following) in enumerate(pairwise(views)):
        # A choice about room comes too seldom to skip any.
        counted = {ROOM} if len(empty_cells(view.board)) <= 1 else set()
        counted |= set() if number % step else {ORDER, WEDGED, MERGES}
        if counted and following.last_move and following.last_move in view.legal_moves:
            own, others = flaws(view.board, following.last_move)
            shown.update(own & counted)
            avoided.update(others & counted)
    return {
        habit.code: (shown[habit] / usual + _FEW_CHOICES)
        / (shown[habit] + avoided[habit] + _FEW_CHOICES)
        for habit, usual in _USUAL.items()
    }
