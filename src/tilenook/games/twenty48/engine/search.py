"""Expectimax on a 4x4 board, within a budget of nodes.

A position shares its budget among the new tiles by their chances, and then among the replies that
look nearly best. So likely lines and crowded boards are searched deepest. Values are in points,
or, with the survival network, the chance of not losing soon. A board that the solved table has is
searched no further.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import (
    Slides,
    downgraded,
    empty_cells,
    make_slides,
    slide,
    top_cells,
)
from tilenook.games.twenty48.engine.blocks import Blocks, evaluate_blocks
from tilenook.games.twenty48.engine.network import STEP, Weights
from tilenook.games.twenty48.engine.snake import later_harm, out_of_order, put_in_order
from tilenook.games.twenty48.engine.solved_table import (
    NO_TABLE,
    WALL_RANK,
    SolvedTable,
    different_walls,
    solved_chance,
    walls_in_table,
)
from tilenook.games.twenty48.engine.survival import DISCOUNT, estimate_risk, ranks_present
from tilenook.kernels import count_bits, inline, inner, kernel

Values = NDArray[np.float64]
"""One for each direction."""

IMPOSSIBLE = -np.inf
SURVIVAL_RANK = 11
"""From this tile on, the survival network takes over from the points network."""
_TABLE_BITS = 15
_NODES_A_CELL = 6
"""What looking one move further costs for each empty cell: two tiles, and about three replies."""
_LEAST = 1.0
_CLOSE, _CLOSE_RISK = 0.03, 0.3
"""A reply is searched if it is within this share of the most points, or of the least risk."""
_USUAL_CHANCE = 0.0, 0.0, 0.0, 0.0, 0.98, 0.8, 0.09
"""By the number of walls: the solved chance that is worth as much as a board with no risk."""
_NODES_BESIDE_THE_TABLE = 500
"""The most for a board with a solved move. More win no more games."""
_COST_OF_DISORDER = 0.002
"""For each large tile. The table is blind to their order, but they must merge in the end."""


class Searcher(NamedTuple):
    network: Blocks
    survival: Weights
    """Empty if the points network is to play alone."""
    table: SolvedTable
    slides: Slides
    boards: NDArray[np.int64]
    """The transposition table's keys: an afterstate, and the number of the search that saw it."""
    findings: NDArray[np.float64]
    """For each key, its value and the budget that found it."""
    searches: NDArray[np.int64]
    """One number: how many there have been. None trusts an earlier one, so answers repeat."""
    percent_fours: int


class Aim(NamedTuple):
    """What one search goes by."""

    surviving: bool
    walls: int
    """0 unless it reads the solved table."""


def make_searcher(network: Blocks, survival: Weights, percent_fours: int) -> Searcher:
    shape = 1 << _TABLE_BITS, 2
    tables = np.zeros(shape, np.int64), np.zeros(shape), np.zeros(1, np.int64)
    return Searcher(network, survival, NO_TABLE, make_slides(), *tables, percent_fours)


@kernel
def rate_moves(searcher: Searcher, board: int, nodes: int, values: Values) -> int:
    """Fill in each direction's value, and return the best direction.

    Every legal move is searched: the network alone now and then puts the best one far behind.
    """
    surviving = nodes > 0 and len(searcher.survival) > 0
    surviving &= ranks_present(board) >> SURVIVAL_RANK > 0
    if not surviving or count_bits(top_cells(board)) > 1:
        board = downgraded(board)
    searcher.searches[0] += 1
    aim = Aim(surviving, walls_in_table(board) if surviving and len(searcher.table.keys) else 0)
    # The network fears disorder more than it should, where the table has weighed the formation.
    searched = put_in_order(board) if aim.walls else board
    legal = best = 0
    for direction in range(4):
        after = slide(searcher.slides, searched, direction)[0]
        legal += after != searched
        if after != searched and _solved(searcher, aim, after):
            nodes = min(nodes, _NODES_BESIDE_THE_TABLE)
    for direction in range(4):
        after, points = slide(searcher.slides, searched, direction)
        points = 0 if surviving else points
        if after == searched:
            values[direction] = IMPOSSIBLE
        elif _affordable(after, nodes / legal):
            values[direction] = points + _expect(searcher, aim, after, nodes / legal)
        else:
            values[direction] = points + _estimate(searcher, aim, after)
        if aim.walls:
            misplaced = out_of_order(slide(searcher.slides, board, direction)[0], WALL_RANK - 1)
            values[direction] /= 1 + _COST_OF_DISORDER * misplaced
        if values[direction] > values[best]:
            best = direction
    return best


@inline
def _solved(searcher: Searcher, aim: Aim, afterstate: int) -> float:
    """Its value, or 0. The chances for another number of walls are not on this search's scale."""
    chance = solved_chance(searcher.table, afterstate) if aim.walls else 0.0
    if chance and different_walls(afterstate) == aim.walls:
        return chance / _USUAL_CHANCE[aim.walls]
    return 0.0


@inner
def _estimate(searcher: Searcher, aim: Aim, afterstate: int) -> float:
    """Not inlined: five copies take a second to compile, and search no faster."""
    if not aim.surviving:
        return max(STEP * evaluate_blocks(searcher.network, afterstate), _LEAST)
    solved = _solved(searcher, aim, afterstate)
    if solved:
        return solved
    return (1 - estimate_risk(searcher.survival, afterstate)) / (1 + later_harm(afterstate))


@inline
def _at_a_glance(searcher: Searcher, aim: Aim, board: int, direction: int) -> float:
    after, points = slide(searcher.slides, board, direction)
    if after == board:
        return IMPOSSIBLE
    return (0 if aim.surviving else points) + _estimate(searcher, aim, after)


@inline
def _affordable(afterstate: int, nodes: float) -> bool:
    return nodes >= _NODES_A_CELL * count_bits(empty_cells(afterstate))


@inner
def _expect(searcher: Searcher, aim: Aim, afterstate: int, nodes: float) -> float:
    """The mean, over the new tiles, of the best reply's value."""
    surviving = aim.surviving
    solved = _solved(searcher, aim, afterstate)
    if solved:
        return solved
    slot = afterstate * 0x2545F4914F6CDD1D >> 64 - _TABLE_BITS & (1 << _TABLE_BITS) - 1
    boards, findings, search = searcher.boards, searcher.findings, searcher.searches[0]
    if (
        boards[slot, 0] == afterstate
        and boards[slot, 1] == search
        and findings[slot, 1] >= nodes / 2
    ):
        return float(findings[slot, 0])
    empty = empty_cells(afterstate)
    cells = count_bits(empty)
    spare = nodes - _NODES_A_CELL * cells
    total = 0.0
    while empty:
        cell = empty & -empty
        empty ^= cell
        for rank in range(1, 3):
            percent = searcher.percent_fours if rank == 2 else 100 - searcher.percent_fours
            chance = percent / (100 * cells)
            board = afterstate | cell * rank
            glances = (
                _at_a_glance(searcher, aim, board, 0),
                _at_a_glance(searcher, aim, board, 1),
                _at_a_glance(searcher, aim, board, 2),
                _at_a_glance(searcher, aim, board, 3),
            )
            best = max(max(glances), 0.0)
            if best and spare * chance >= _NODES_A_CELL:
                floor = best - (_CLOSE_RISK * abs(1 - best) if surviving else _CLOSE * best)
                best, rivals = 0.0, 0
                for value in glances:
                    rivals += value >= floor
                share = spare * chance / rivals
                for direction, value in enumerate(glances):
                    if value >= floor:
                        after, points = slide(searcher.slides, board, direction)
                        if _affordable(after, share):
                            value = _expect(searcher, aim, after, share)
                            value += 0 if surviving else points
                        best = max(best, value)
            total += chance * best
    if surviving:
        total = 1 - DISCOUNT * (1 - total)
    boards[slot, 0], boards[slot, 1] = afterstate, search
    findings[slot, 0], findings[slot, 1] = total, nodes
    return total
