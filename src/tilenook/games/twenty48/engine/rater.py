"""What each move is worth, from whichever search suits the board."""

import math
from functools import cached_property

import numpy as np

from tilenook.core.engine import Progress
from tilenook.games.twenty48.board import (
    DIRECTIONS,
    Board,
    Move,
    empty_cells,
    largest,
    most_points,
    slide,
)
from tilenook.games.twenty48.engine import any_size, packing, search, solved_table
from tilenook.games.twenty48.engine.bitboard import DOWNGRADED_RANK, TOP_RANK
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import GOAL
from tilenook.kernels import compile_for, reporting

NODES = {"medium": 0, "hard": 5_000, "best": 80_000}
_NODES_FOR_POINTS = 200
"""Enough to see that a board is lost, which the network alone may not."""
_BRANCHES_A_CELL = 7


class Rater:
    def __init__(self, options: Options, progress: Progress) -> None:
        self.percent_fours = options.percent_fours
        self._rules = options.rules
        self.values = np.zeros(4)
        self._progress = progress

    @cached_property
    def searcher(self) -> search.Searcher:
        """With the points network alone."""
        network = packing.load_network(packing.weights_in_use(self._rules), self._progress)
        searcher = search.make_searcher(network, packing.NO_WEIGHTS, self.percent_fours)
        with reporting(self._progress, search.rate_moves):
            compile_for(search.rate_moves, searcher, 0, 0, self.values)
        return searcher

    @cached_property
    def full_searcher(self) -> search.Searcher:
        """With the survival network too, which knows the classic odds only."""
        if self._rules != "classic":
            return self.searcher
        return self.searcher._replace(survival=packing.load_survival(self._progress))

    @cached_property
    def _table(self) -> solved_table.SolvedTable:
        return packing.load_solved_table(self._progress)

    def searcher_for(self, top_tile: int, bot: str) -> search.Searcher:
        """Only `best` has the solved table, and waits for it only once a game comes near it."""
        searcher = self.full_searcher
        if bot == "best" and top_tile >= solved_table.LEAST_TOP_TILE and searcher.survival.size:
            return searcher._replace(table=self._table)
        return searcher

    def solved_chances(self, board: Board) -> dict[Move, float]:
        """Of making the next 1024, after each move that the table has. They are rounded down."""
        if (
            self._rules != "classic"
            or len(board) != 4
            or largest(board) < solved_table.LEAST_TOP_TILE
        ):
            return {}
        if not solved_table.walls_in_table(_walls_lowered(board)):
            return {}
        slid = {move: after for move in DIRECTIONS if (after := slide(board, move)[0]) != board}
        chances = {
            move: solved_table.solved_chance(self._table, _walls_lowered(after))
            for move, after in slid.items()
        }
        return {move: math.floor(1000 * found) / 1000 for move, found in chances.items() if found}

    def rate(self, board: Board, nodes: int) -> dict[Move, float]:
        """The points still to come after each legal move, in the order of DIRECTIONS."""
        packed = pack_board(board)
        if packed is None:
            self._rate_any_size(board, nodes)
        else:
            search.rate_moves(self.searcher, packed, nodes, self.values)
            self.values += points_lost_by_halving(board, DOWNGRADED_RANK - 1)
        rated = legal_values(self.values)
        # The network plays for points, and is in no hurry to win.
        top = max(rated.values(), default=0)
        return rated | {move: top + 1 for move in DIRECTIONS if self.wins(board, move)}

    def rate_for_a_long_game(self, board: Board, nodes: int, bot: str) -> dict[Move, float]:
        """As `rate`, but late in a game each move loses points in step with its added risk."""
        packed, is_late = pack_board(board), largest(board) >= 1 << search.SURVIVAL_RANK
        if packed is None or not (nodes and is_late and self.full_searcher.survival.size):
            return self.rate(board, nodes)
        points = max(self.rate(board, _NODES_FOR_POINTS).values(), default=0)
        search.rate_moves(self.searcher_for(largest(board), bot), packed, nodes, self.values)
        chances = legal_values(self.values)
        # The points that lie ready on the board are at no risk.
        ready, safest = most_points(board), max(chances.values(), default=1)
        # Even where no more points are in sight, the safest move must come first.
        later = max(points - ready, min(points, 1))
        return {move: ready + later * chance / safest for move, chance in chances.items()}

    def wins(self, board: Board, move: Move) -> bool:
        """Whether the move ends the game in victory."""
        near = self._rules == "course" and largest(board) == GOAL // 2
        return near and largest(slide(board, move)[0]) == GOAL

    def _rate_any_size(self, board: Board, nodes: int) -> None:
        boards = np.zeros((any_size.MAX_DEPTH + 1, len(board) ** 2), np.int64)
        boards[0] = _ranks(board)
        branches = _BRANCHES_A_CELL * (len(empty_cells(board)) + 1)
        depth = 1
        while depth < any_size.MAX_DEPTH and branches**depth <= nodes:
            depth += 1
        lanes = any_size.make_lanes(len(board))
        any_size.rate_moves(boards, lanes, self.percent_fours, depth, self.values)


def legal_values(values: search.Values) -> dict[Move, float]:
    rated = zip(DIRECTIONS, values.tolist(), strict=True)
    return {move: value for move, value in rated if value != search.IMPOSSIBLE}


def pack_board(board: Board, top_rank: int = TOP_RANK) -> int | None:
    """A bitboard that plays alike, if there is one."""
    if len(board) != 4 or not (ranks := _halved_ranks(board, top_rank)):
        return None
    return _as_bits(ranks)


def _walls_lowered(board: Board) -> int:
    """A bitboard with walls in the same cells, however large they are."""
    ranks, least = _ranks(board), solved_table.WALL_RANK
    above = (len({other for other in ranks if other > rank}) for rank in ranks)
    return _as_bits(
        [min(rank, max(TOP_RANK - n, least)) for rank, n in zip(ranks, above, strict=True)]
    )


def _as_bits(ranks: list[int]) -> int:
    bits = sum(rank << 4 * cell for cell, rank in enumerate(ranks))
    return bits - (bits >> 63 << 64)


def points_lost_by_halving(board: Board, top_rank: int) -> int:
    """How much less the best merge scores on a 4x4 board whose large tiles are halved.

    A move that leaves the merge for later is short of the same points.
    """
    if largest(board) <= 1 << top_rank or not (ranks := _halved_ranks(board, top_rank)):
        return 0
    tiles = [1 << rank & ~1 for rank in ranks]
    halved = tuple(tuple(tiles[at : at + 4]) for at in range(0, 16, 4))
    return most_points(board) - most_points(halved)


def raised_to_points(board: Board, values: dict[Move, float]) -> dict[Move, float]:
    """The values, all raised alike until none is below its move's points.

    The rule of thumb for other boards has no zero of its own.
    """
    short = max([0.0, *(slide(board, move)[1] - value for move, value in values.items())])
    return {move: value + short for move, value in values.items()}


def _halved_ranks(board: Board, top_rank: int) -> list[int] | None:
    """Tiles past the top are halved down to a gap. None if they still do not fit a bitboard."""
    ranks = _ranks(board)
    while max(ranks) >= top_rank:
        gap = max(set(range(max(ranks) + 1)) - set(ranks), default=0)
        if not gap and max(ranks) >= TOP_RANK:
            return None
        if max(ranks) == top_rank or not gap:
            break
        ranks = [rank - (rank > gap) for rank in ranks]
    return ranks


def _ranks(board: Board) -> list[int]:
    return [(tile >> 1).bit_length() for row in board for tile in row]
