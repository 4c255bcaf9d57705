"""Expectimax on a 4x4 board, within a budget of nodes.

A position shares its budget among the new tiles by their chances, and then among the replies that
look nearly best. So likely lines and crowded boards are searched deepest. Values are in points,
except in the last stage, where they are its chance of success.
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
)
from tilenook.games.twenty48.engine.blocks import Blocks, evaluate_blocks
from tilenook.games.twenty48.engine.network import STEP, Weights
from tilenook.games.twenty48.engine.stage import (
    CERTAIN,
    NOT_THE_STAGE,
    STAGE_MOVES,
    evaluate_stage,
    find_turn,
    is_through,
    turned,
)
from tilenook.kernels import count_bits, inline, inner, kernel

Values = NDArray[np.float64]
"""One for each direction."""

IMPOSSIBLE = -np.inf
_TABLE_BITS = 15
_NODES_A_CELL = 6
"""What looking one move further costs for each empty cell: two tiles, and about three replies."""
_TOP_ROW = 0xFFFF
_LEAST = 1.0
_THROUGH = 1.05 * CERTAIN
"""A little more than the stage's highest estimates, so that its goal is not put off."""
_CLOSE = 0.03
"""A reply is searched if the network puts it within this share of the best."""


class Searcher(NamedTuple):
    network: Blocks
    stage: Weights
    """Empty if the network is to play alone."""
    slides: Slides
    boards: NDArray[np.int64]
    """The transposition table's keys: an afterstate, and the number of the search that saw it."""
    findings: NDArray[np.float64]
    """For each key, its value and the budget that found it."""
    searches: NDArray[np.int64]
    """One number: how many there have been. None trusts an earlier one, so answers repeat."""
    percent_fours: int


def make_searcher(network: Blocks, stage: Weights, percent_fours: int) -> Searcher:
    shape = 1 << _TABLE_BITS, 2
    tables = np.zeros(shape, np.int64), np.zeros(shape), np.zeros(1, np.int64)
    return Searcher(network, stage, make_slides(), *tables, percent_fours)


@kernel
def rate_moves(searcher: Searcher, board: int, nodes: int, values: Values) -> int:
    """Fill in each direction's expected further points, and return the best direction.

    Every legal move is searched: the network alone now and then puts the best one far behind.
    """
    turn = find_turn(board) if nodes and len(searcher.stage) else NOT_THE_STAGE
    staged = turn != NOT_THE_STAGE
    if not staged:
        board, turn = downgraded(board), 0
    searcher.searches[0] += 1
    legal = best = 0
    for direction in range(4):
        legal += slide(searcher.slides, board, direction)[0] != board
    for direction in range(4):
        after, points = slide(searcher.slides, board, direction)
        image, points = turned(after, turn), 0 if staged else points
        if after == board:
            values[direction] = IMPOSSIBLE
        elif staged and (image ^ turned(board, turn)) & _TOP_ROW:
            values[direction] = _THROUGH if is_through(image) else _LEAST
        elif _affordable(image, nodes / legal):
            values[direction] = points + _expect(searcher, staged, image, nodes / legal)
        else:
            values[direction] = points + _estimate(searcher, staged, image)
        if values[direction] > values[best]:
            best = direction
    return best


@inline
def _estimate(searcher: Searcher, staged: bool, afterstate: int) -> float:
    if not staged:
        return max(STEP * evaluate_blocks(searcher.network, afterstate), _LEAST)
    if is_through(afterstate):
        return _THROUGH
    return max(STEP * evaluate_stage(searcher.stage, afterstate), _LEAST)


@inline
def _at_a_glance(searcher: Searcher, staged: bool, board: int, direction: int) -> float:
    after, points = slide(searcher.slides, board, direction)
    if after == board or (staged and direction >= STAGE_MOVES):
        return IMPOSSIBLE
    return (0 if staged else points) + _estimate(searcher, staged, after)


@inline
def _affordable(afterstate: int, nodes: float) -> bool:
    return nodes >= _NODES_A_CELL * count_bits(empty_cells(afterstate))


@inner
def _expect(searcher: Searcher, staged: bool, afterstate: int, nodes: float) -> float:
    """The mean, over the new tiles, of the best reply's value."""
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
                _at_a_glance(searcher, staged, board, 0),
                _at_a_glance(searcher, staged, board, 1),
                _at_a_glance(searcher, staged, board, 2),
                _at_a_glance(searcher, staged, board, 3),
            )
            best = max(max(glances), 0.0)
            if best and spare * chance >= _NODES_A_CELL:
                floor, best, rivals = best * (1 - _CLOSE), 0.0, 0
                for value in glances:
                    rivals += value >= floor
                share = spare * chance / rivals
                for direction, value in enumerate(glances):
                    if value >= floor:
                        after, points = slide(searcher.slides, board, direction)
                        if _affordable(after, share) and not (staged and is_through(after)):
                            value = _expect(searcher, staged, after, share)
                            value += 0 if staged else points
                        best = max(best, value)
            total += chance * best
    boards[slot, 0], boards[slot, 1] = afterstate, search
    findings[slot, 0], findings[slot, 1] = total, nodes
    return total
