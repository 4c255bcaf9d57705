"""How much each habit weighed in a game of 2048: what it cost, and how settled a habit it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, starmap
from statistics import fmean

from tilenook.core.remarks import Phrase
from tilenook.games.twenty48.board import Board, is_cornered, largest, legal_moves, slide
from tilenook.games.twenty48.coach.comparing import flaws
from tilenook.games.twenty48.coach.habits import CORNER, MERGES, ORDER, ROOM, WEDGED, WIN
from tilenook.games.twenty48.coach.remarks import OutOfCorner
from tilenook.games.twenty48.rules import View

_AT_MOST = 8
"""One disaster makes no habit, so a move counts for no more than this percentage."""
_A_HABIT = 5
"""What a lesson needs to have lost in a hundred moves."""
_FEW_MOVES, _FEW_CHOICES = 100, 5
"""These are added to every game, as a short one says little."""
_USUAL = {ORDER: 0.08, WEDGED: 0.12, MERGES: 0.2, ROOM: 0.11}
"""How often a sound player, given a plain choice, makes the move that shows each habit."""
_MAX_TIMES_USUAL = 4
_POSITIONS = 300
"""So many show well enough how a player chooses."""
_LASTING = {CORNER.code: 2.5, ORDER.code: 1.2, MERGES.code: 1.2, ROOM.code: 1.5}
"""These cost people more than the networks' players, who mend a board more easily."""
_LEAVING = 10
"""What it counts for to leave a corner, if the whole game is then spent out of one."""
_LARGE, _A_WHILE = 16, 20
"""One who never holds such a tile in a corner for so many moves owes every fault to that."""


def weigh(losses: dict[str, list[float]], views: Sequence[View]) -> dict[str, float]:
    boards = [view.board for view in views]
    if not boards or len(boards[0]) != 4:
        return {habit: len(each) for habit, each in losses.items()}
    times_usual, lost = _times_usual(views), {CORNER.code: 0.0}
    for habit, each in losses.items():
        total = sum(min(loss, _AT_MOST) for loss in each)
        lost[habit] = total * _LASTING.get(habit, 1) * times_usual.get(habit, 1)
    held = [is_cornered(board) for board in boards if largest(board) >= _LARGE]
    adrift = 1 - fmean(held or [1])
    longest = max((len(list(run)) for is_held, run in groupby(held) if is_held), default=0)
    if longest < _A_WHILE and adrift > 0.5:
        lost[CORNER.code] = sum(lost.values())
    lost[CORNER.code] += _LEAVING * adrift * sum(starmap(_left_by_choice, pairwise(boards)))
    needed = _A_HABIT * (len(boards) + _FEW_MOVES) / 100
    return {habit: total / needed for habit, total in lost.items()} | {WIN.code: 1}


def evidence(habit: str, views: Sequence[View]) -> Phrase:
    out = sum(not is_cornered(view.board) for view in views) if habit == CORNER.code else 0
    return OutOfCorner(out, len(views)).phrase if out else ""


def _times_usual(views: Sequence[View]) -> dict[str, float]:
    """One bad habit makes messy boards, on which anyone errs in every way. This tells it apart."""
    shown, avoided = Counter[object](), Counter[object]()
    for view, following in list(pairwise(views))[:: len(views) // _POSITIONS + 1]:
        if following.last_move and following.last_move in view.legal_moves:
            own, others = flaws(view.board, following.last_move)
            shown.update(own)
            avoided.update(others)
    times = {}
    for habit, usual in _USUAL.items():
        choices = shown[habit] + avoided[habit] + _FEW_CHOICES
        times[habit.code] = min((shown[habit] / usual + _FEW_CHOICES) / choices, _MAX_TIMES_USUAL)
    return times


def _left_by_choice(board: Board, following: Board) -> bool:
    if not is_cornered(board) or is_cornered(following):
        return False
    could_stay = any(is_cornered(slide(board, move)[0]) for move in legal_moves(board))
    return could_stay and largest(board) == largest(following) > _LARGE
