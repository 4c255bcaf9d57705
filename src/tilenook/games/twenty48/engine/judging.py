"""How good a move was, and why not better."""

from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from tilenook.core.engine import Appraisal
from tilenook.core.text import counted
from tilenook.games.twenty48.board import (
    Board,
    Move,
    empty_cells,
    is_stuck,
    largest,
    slide,
    with_tile,
)
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.rules import GOAL, View

_NODES = 12_000
_NOISE = 0.1
"""In stakes: how far two searches of one position may differ."""
_STEEPNESS = 6
_WIN_PUT_OFF = 5


def appraise(rater: Rater, before: View, move: Move, after: View | None) -> Appraisal:
    values = rater.rate(before.board, _NODES)
    learned = pack_board(before.board) is not None
    if move not in values:
        outlook = max(values.values(), default=0) if learned else 0
        return Appraisal(None, 0, 0, "", before.score + outlook, 0)
    best = max(values, key=values.__getitem__)
    loss = round(values[best] - values[move], 1)
    stake = _stake(before.board, values[best] if learned else None)
    cost = min(_STEEPNESS * sqrt(max(loss / stake - _NOISE, 0)), 100)
    slid, points = slide(before.board, move)
    reason = _reason(before.board, move, best, rater.percent_fours) if loss else ""
    if rater.wins(before.board, best) and not rater.wins(before.board, move):
        cost = max(cost, _WIN_PUT_OFF)
        reason = f"{move.value.capitalize()} missed the win: {best.value} makes {GOAL}."
    luck = _luck(rater, slid, after.board) if after and not after.tiles_due else 0
    return Appraisal(
        best=best.value if len(values) > 1 else None,
        loss=loss,
        cost=cost,
        reason=reason,
        evaluation=before.score + (max(values[move] + luck, points) if learned else points),
        luck=luck,
    )


def _stake(board: Board, to_come: float | None) -> float:
    """What a loss is set against. It grows with the tiles, until little is left to lose."""
    tiles = sum(map(sum, board)) + 20
    # The rule of thumb, which has no `to_come`, spreads its values less than the network does.
    return tiles / 8 if to_come is None else max(min(tiles, to_come / 50), 1)


def _futures(slid: Board, percent_fours: int) -> Iterator[tuple[Board, float]]:
    """Each board that the new tile may make, with its chance."""
    cells = empty_cells(slid)
    for cell in cells:
        for tile, percent in ((2, 100 - percent_fours), (4, percent_fours)):
            yield with_tile(slid, cell, tile), percent / 100 / len(cells)


def _luck(rater: Rater, slid: Board, came: Board) -> float:
    def worth(board: Board) -> float:
        return max(rater.rate(board, 0).values(), default=0)

    usual = sum(chance * worth(board) for board, chance in _futures(slid, rater.percent_fours))
    return worth(came) - usual


def _reason(board: Board, move: Move, best: Move, percent_fours: int) -> str:
    (played, points), (better, better_points) = slide(board, move), slide(board, best)
    mine, other = move.value.capitalize(), best.value
    risk, better_risk = (
        sum(chance for future, chance in _futures(slid, percent_fours) if is_stuck(future))
        for slid in (played, better)
    )
    if risk > better_risk:
        safer = f"only {better_risk:.0%}" if better_risk else "none"
        return f"{mine} ran a {risk:.0%} risk of losing at once; {other} ran {safer}."
    big = largest(board)
    if _is_cornered(better) and not _is_cornered(played):
        if _is_cornered(board):
            return f"{mine} pulled the {big} out of its corner; {other} kept it there."
        return f"{mine} missed the chance to put the {big} in a corner, which {other} took."
    if (shifted := _largest_shifted(board, played)) > max(_largest_shifted(board, better), 16):
        return f"{mine} shifted the {shifted}, which {other} kept in its place."
    if better_points >= 2 * points + 16:
        return f"{mine} merged {points or 'nothing'} where {other} merged {better_points}."
    room, better_room = len(empty_cells(played)), len(empty_cells(better))
    if better_room > room:
        return f"{mine} kept {counted(room, 'cell')} free, where {other} kept {better_room}."
    if (pair := _largest_pair(better)) > _largest_pair(played):
        return f"{mine} did not line up the two {pair}s to merge next, as {other} did."
    return f"{mine} made the small tiles harder to merge than {other} would have."


def _is_cornered(board: Board) -> bool:
    return largest(board) in (board[0][0], board[0][-1], board[-1][0], board[-1][-1])


def _largest_shifted(board: Board, slid: Board) -> int:
    """The largest tile whose cell now holds less."""
    cells = zip(sum(board, ()), sum(slid, ()), strict=True)
    return max((old for old, new in cells if new < old), default=0)


def _largest_pair(board: Board) -> int:
    lines = (*board, *zip(*board, strict=True))
    return max((a for line in lines for a, b in pairwise(line) if a == b), default=0)
