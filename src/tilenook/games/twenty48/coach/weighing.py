"""How much each habit weighed in a game of 2048: what it cost, and how settled a habit it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from tilenook.core.remarks import Phrase
from tilenook.games.twenty48.board import Board, Move, is_cornered, largest
from tilenook.games.twenty48.coach.comparing import flaws, leaves_corner_idly
from tilenook.games.twenty48.coach.habits import CORNER, MERGES, ORDER, ROOM, WEDGED, WIN
from tilenook.games.twenty48.coach.remarks import OutOfCorner
from tilenook.games.twenty48.rules import View

_AT_MOST = 8
"""One disaster makes no habit, so a move counts for no more than this percentage."""
_A_HABIT = 8
"""What a lesson needs to have lost in a hundred moves."""
_FEW_MOVES, _FEW_CHOICES = 100, 2
"""These are added to every game, as a short one says little."""
_USUAL = {ORDER: 0.08, WEDGED: 0.12, MERGES: 0.2, ROOM: 0.11}
"""How often a sound player, given a plain choice, makes the move that shows each habit."""
_POSITIONS = 1000
"""So many show well enough how a player chooses."""
_LASTING = {CORNER.code: 3, ORDER.code: 1.3, WEDGED.code: 0.9, MERGES.code: 2, ROOM.code: 1.2}
"""What each costs people beside the networks' players, who mend a board more easily."""
_LEAVING = 6, 30
"""What it counts for to leave a corner for nothing, and how much more if it then stays lost."""
_EXCUSED = 0.7
"""The share of the other habits that is put down to the corner, in a game played without one."""
_LARGE, _A_WHILE = 16, 15
"""One who never holds such a tile in a corner for so many moves owes every fault to that."""


def weigh(losses: dict[str, list[float]], views: Sequence[View]) -> dict[str, float]:
    boards = [view.board for view in views]
    if not boards or len(boards[0]) != 4:
        return {habit: len(each) for habit, each in losses.items()}
    held = [is_cornered(board) for board in boards if largest(board) >= _LARGE]
    moves = [
        (view.board, move)
        for view, following in pairwise(views)
        if (move := following.last_move) and move in view.legal_moves
    ]
    adrift, times_usual = 1 - sum(held) / len(held) if held else 0, _times_usual(moves)
    totals = {habit: sum(min(loss, _AT_MOST) for loss in each) for habit, each in losses.items()}
    corner = _LASTING[CORNER.code] * totals.pop(CORNER.code, 0) + adrift * sum(totals.values()) / 2
    left = sum(leaves_corner_idly(board, move) for board, move in moves)
    corner += left * (_LEAVING[0] + _LEAVING[1] * adrift)
    own = 1 - _EXCUSED * adrift**2
    lost = {
        habit: own * total * _LASTING.get(habit, 1) * times_usual.get(habit, 1) ** 2
        for habit, total in totals.items()
    }
    longest = max((len(list(run)) for is_held, run in groupby(held) if is_held), default=0)
    lost[CORNER.code] = corner + sum(lost.values()) * (longest < _A_WHILE and adrift > 0.5)
    needed = _A_HABIT * (len(boards) + _FEW_MOVES) / 100
    return {habit: total / needed for habit, total in lost.items()} | {WIN.code: 1}


def evidence(habit: str, views: Sequence[View]) -> Phrase:
    out = sum(not is_cornered(view.board) for view in views) if habit == CORNER.code else 0
    return OutOfCorner(out, len(views)).phrase if out else ""


def _times_usual(moves: Sequence[tuple[Board, Move]]) -> dict[str, float]:
    """One bad habit makes messy boards, on which anyone errs in every way. This tells it apart."""
    shown, avoided = Counter[object](), Counter[object]()
    for board, move in moves[:: len(moves) // _POSITIONS + 1]:
        own, others = flaws(board, move)
        shown.update(own)
        avoided.update(others)
    return {
        habit.code: (shown[habit] / usual + _FEW_CHOICES)
        / (shown[habit] + avoided[habit] + _FEW_CHOICES)
        for habit, usual in _USUAL.items()
    }
