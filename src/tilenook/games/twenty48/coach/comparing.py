"""Finding what, on the board, tells two moves apart."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from tilenook.core.advice import Habit
from tilenook.games.twenty48.board import (
    Board,
    Cell,
    Move,
    Row,
    empty_cells,
    is_cornered,
    is_stuck,
    largest,
    legal_moves,
    slide,
    tile_moves,
    with_tile,
)
from tilenook.games.twenty48.coach import habits, reasons
from tilenook.games.twenty48.coach.reasons import Difference

_LARGE = 16
_TIGHT, _CROWDED = 2, 4
"""With more free cells than the second, one more is no reason."""
_remembered = lru_cache(32)
"""Each of a position's moves is compared with every other, both ways round."""
_slide = _remembered(slide)


def chance_that(holds: Callable[[Board], bool], slid: Board, percent_fours: int) -> float:
    """The chance that something is true of a board once its new tile has come."""
    cells, tiles = empty_cells(slid), ((2, 100 - percent_fours), (4, percent_fours))
    percents = (p for at in cells for tile, p in tiles if holds(with_tile(slid, at, tile)))
    return sum(percents) / (100 * len(cells))


def risk_of_losing(slid: Board, percent_fours: int) -> float:
    return chance_that(is_stuck, slid, percent_fours) if len(empty_cells(slid)) == 1 else 0


def difference(board: Board, played: Move, better: Move, percent_fours: int) -> Difference | None:
    """Of the ways in which `better` is better, the one that concerns the largest tiles."""
    mine, other = _slide(board, played)[0], _slide(board, better)[0]
    risk, better_risk = (risk_of_losing(slid, percent_fours) for slid in (mine, other))
    if risk > better_risk:
        return reasons.RiskedLosing(played, better, risk, better_risk)
    if found := _about_the_corner(board, played, better, percent_fours):
        return found
    weighted = list(_about_other_tiles(board, played, better)) or _lesser(board, played, better)
    return max(weighted, key=lambda pair: pair[0], default=(0, None))[1]


def merit(board: Board, reason: Difference) -> Difference | None:
    """What the move that was played had to be said for it, if that is as much at first sight."""
    if reason.habit in (habits.CORNER, habits.WIN) or isinstance(reason, reasons.RiskedLosing):
        return None
    (against, _), (in_favour, found) = (
        max(_about_other_tiles(board, *moves), key=lambda pair: pair[0], default=(0, None))
        for moves in ((reason.played, reason.better), (reason.better, reason.played))
    )
    return found if in_favour >= max(against, 1) else None


def _about_the_corner(board: Board, played: Move, better: Move, fours: int) -> Difference | None:
    mine, other = _slide(board, played)[0], _slide(board, better)[0]
    if largest(other) < _LARGE or not is_cornered(other):
        return None
    if not is_cornered(mine):
        if is_cornered(board) and largest(mine) == largest(board):
            return reasons.LeftCorner(played, better, largest(board))
        # A merge elsewhere may outgrow the corner's tile without moving it.
        is_outgrown = is_cornered(board) and largest(mine) > largest(other)
        return None if is_outgrown else reasons.MissedCorner(played, better, largest(other))
    risk = chance_that(_must_leave_corner, mine, fours)
    if risk and not chance_that(lambda b: is_stuck(b) or _must_leave_corner(b), other, fours):
        return reasons.RiskedCorner(played, better, largest(mine), risk)
    return None


def _must_leave_corner(board: Board) -> bool:
    futures = [_slide(board, move)[0] for move in legal_moves(board)]
    return bool(futures) and all(
        largest(b) == largest(board) and not is_cornered(b) for b in futures
    )


def _about_other_tiles(
    board: Board, played: Move, better: Move
) -> Iterator[tuple[int, Difference]]:
    """Each reason that holds, with the size of what is at stake."""
    mine, other = _slide(board, played)[0], _slide(board, better)[0]
    merged, better_merged = _merged(board, played), _merged(board, better)
    pairs, better_pairs, ready = _neighbours(mine), _neighbours(other), _ready_to_merge(mine)
    for tile in better_merged - merged:
        is_parted = tile not in ready
        if tile >= 4:
            yield (
                tile * (2 if is_parted else 1),
                reasons.MissedMerge(played, better, tile, is_parted),
            )
    for tile in _ready_to_merge(other) - ready - merged:
        yield tile, reasons.NotLinedUp(played, better, tile)
    tiles, better_tiles = _counts(mine), _counts(other)
    for large, small in sorted(better_pairs - pairs):
        alone = tiles[large] == tiles[small] == better_tiles[large] == better_tiles[small] == 1
        if alone and small >= _LARGE and large <= 4 * small:
            yield 4 * small + 1, reasons.TilesApart(played, better, large, small)
    for tile in _slid_away(board, played, better):
        yield 2 * tile, reasons.ShiftedTile(played, better, tile, largest(board))
    wedged, better_wedged = _wedged(mine), _wedged(other)
    if sum(map(min, wedged.values())) > sum(map(min, better_wedged.values())):
        for (row, column), around in wedged.items():
            if (row, column) not in better_wedged:
                found = reasons.WedgedTile(
                    played, better, mine[row][column], (row, column), around, len(board)
                )
                yield 3 * min(around) if found.is_between else min(around) // 2, found
    free, better_free = tiles[0], better_tiles[0]
    if better_free > free and (free <= _CROWDED or better_free > free + 1):
        stake = (64 if free <= _TIGHT else 16) * (better_free - free) // free
        yield stake, reasons.LessRoom(played, better, free, better_free)


def _lesser(board: Board, played: Move, better: Move) -> Iterator[tuple[int, Difference]]:
    """Reasons that say less, for when there is no other."""
    mine, other = _slide(board, played)[0], _slide(board, better)[0]
    cells, better_cells = _cells_by_tile(mine), _cells_by_tile(other)
    top, last = largest(mine), len(board) - 1
    corners = [(0, 0), (0, last), (last, 0), (last, last)]
    if top == largest(other) >= _LARGE:
        steps, fewer = _steps(cells[top], corners), _steps(better_cells[top], corners)
        if steps > fewer > 0:
            yield top, reasons.FurtherFromCorner(played, better, top, steps, fewer)
        beside, larger = (
            max((small for large, small in _neighbours(each) if large == top), default=0)
            for each in (mine, other)
        )
        if larger > max(beside, 4):
            yield larger, reasons.SmallBesideLargest(played, better, top, beside, larger)
    for tile in cells.keys() & better_cells.keys():
        partner = tile if cells[tile][1:] else 2 * tile
        if tile >= 8 and len(cells[tile]) == len(better_cells[tile]):
            steps, fewer = (_steps(at[tile], at.get(partner, [])) for at in (cells, better_cells))
            if steps > fewer > 0:
                yield tile, reasons.FurtherApart(played, better, tile, partner, steps, fewer)
    ready, more = _merges_ready(mine), _merges_ready(other)
    free, better_free = len(empty_cells(mine)), len(empty_cells(other))
    if more > ready and better_free >= free:
        yield 8 * (more - ready), reasons.FewerMerges(played, better, ready, more)
    if better_free > free:
        yield 4, reasons.LessRoom(played, better, free, better_free)


def _cells_by_tile(board: Board) -> dict[int, list[Cell]]:
    cells: dict[int, list[Cell]] = {}
    for r, row in enumerate(board):
        for c, tile in enumerate(row):
            cells.setdefault(tile, []).append((r, c))
    return cells


def _steps(cells: list[Cell], others: list[Cell]) -> int:
    """Between the nearest two, or 0 if there are not two. A cell may be its own corner."""
    pairs = ((a, b) for a in cells for b in others if a != b or cells is not others)
    return min((_distance(*pair) for pair in pairs), default=0)


def _merges_ready(board: Board) -> int:
    free = len(empty_cells(board))
    return max(len(empty_cells(_slide(board, move)[0])) - free for move in (Move.LEFT, Move.UP))


@_remembered
def _merged(board: Board, move: Move) -> set[int]:
    """The tiles of which a move joins two. `board.merges` also finds where, which is slower."""
    lanes = zip(*board, strict=True) if move in (Move.UP, Move.DOWN) else board
    return {a for lane in lanes for a, b in pairwise(filter(None, lane)) if a == b}


@_remembered
def _counts(board: Board) -> Counter[int]:
    return Counter(sum(board, ()))


@_remembered
def _trips(board: Board, move: Move) -> list[tuple[int, Cell, Cell]]:
    return list(tile_moves(board, move))


@_remembered
def _ready_to_merge(board: Board) -> set[int]:
    return _merged(board, Move.LEFT) | _merged(board, Move.UP)


@_remembered
def _neighbours(board: Board) -> set[tuple[int, int]]:
    """The tiles that lie side by side, the larger first."""
    lines = (*board, *zip(*board, strict=True))
    return {(max(pair), min(pair)) for line in lines for pair in pairwise(line) if all(pair)}


def _slid_away(board: Board, played: Move, better: Move) -> Iterator[int]:
    """The large tiles that one move takes further from the largest, and the other leaves alone."""
    trips, counts = _trips(board, played), (_counts(board), _counts(_slide(board, played)[0]))
    top, top_start, top_end = max(trips)
    for tile, start, end in trips:
        if (
            tile >= _LARGE
            and start != end
            and _distance(end, top_end) > _distance(start, top_start)
            and (tile, start, start) in _trips(board, better)
            and all(each[tile] <= 1 and each[top] <= 1 for each in counts)
        ):
            yield tile


def _distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


@_remembered
def _wedged(board: Board) -> dict[Cell, tuple[int, ...]]:
    """Each tile that is shut in, with the tiles that shut it in."""
    found: dict[Cell, tuple[int, ...]] = {}
    columns = list(zip(*board, strict=True))
    for r, row in enumerate(board):
        for c, tile in enumerate(row):
            across, down = _beside(row, c), _beside(columns[c], r)
            if not tile or max(across + down) <= tile:
                continue
            flanks = [pair for pair in (across, down) if len(pair) == 2 and min(pair) >= 4 * tile]
            if flanks:
                found[r, c] = max(flanks, key=min)
            elif min(across + down) > tile and max(across + down) >= _LARGE:
                found[r, c] = across + down
    return found


def _beside(lane: Row, at: int) -> tuple[int, ...]:
    return lane[at - 1 : at + 2 : 2] if at else lane[1:2]


def flaws(board: Board, played: Move) -> tuple[set[Habit], set[Habit]]:
    """The habits that a move plainly shows beside some other, and those that it plainly avoids.

    Only moves that do as well by the corner are compared.
    """
    holds = is_cornered(_slide(board, played)[0])
    shown, avoided = set[Habit](), set[Habit]()
    for other in legal_moves(board):
        if other != played and is_cornered(_slide(board, other)[0]) == holds:
            against, in_favour = (
                {
                    reason.habit
                    for stake, reason in _about_other_tiles(board, *moves)
                    if stake >= _LARGE and reason.habit
                }
                for moves in ((played, other), (other, played))
            )
            shown |= set() if in_favour else against
            avoided |= set() if against else in_favour
    return shown, avoided


def leaves_corner_idly(board: Board, played: Move) -> bool:
    """Whether a large tile left its corner, though a move as good in every plain way held it."""
    slid = _slide(board, played)[0]
    if is_cornered(slid) or not is_cornered(board) or not largest(slid) == largest(board) > _LARGE:
        return False
    holding = (move for move in legal_moves(board) if is_cornered(_slide(board, move)[0]))
    return any(not any(_about_other_tiles(board, move, played)) for move in holding)
