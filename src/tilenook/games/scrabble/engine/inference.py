"""Guessing what the last player kept, from their play and nothing that is hidden.

Leaves are drawn from the unseen tiles. One is likely if the play would have been the best by static
value with it, and less so the more points the play would have given up.
"""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tilenook.games.scrabble.board import EMPTY, tiles_on
from tilenook.games.scrabble.engine.budget import NodeBudget, report_compiling
from tilenook.games.scrabble.engine.dtypes import MAX_HELD, POINT, RACK, WorkspaceArray
from tilenook.games.scrabble.engine.generator import generate
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.rack_subsets import split_rack
from tilenook.kernels import kernel

_LEAVES = 3000
_SLACK = 2.5
"""Each time that this many points are given up, a leave is e times less likely."""
_OVERSIGHT = 0.002
"""The least likelihood. So a play that no leave explains says nothing, as is right of a novice."""


def infer_leave(position: KernelPosition, node_budget: NodeBudget, seed: int) -> None:
    """Have the deals of the position that is set out give the last player likely leaves."""
    view = position.view
    last = view.history[-1] if view.history else None
    if not last or last.withdrawn or last.seat == view.seat or view.shown or not view.bag:
        return
    if not 0 < len(last.squares) < RACK:
        return
    played = position.numbered(tiles_on(tuple(view.board[r][c] for r, c in last.squares)))
    random = np.random.default_rng(seed)
    count = int(max(1, min(_LEAVES, node_budget.nodes / 8)))
    unseen = np.tile(np.array(position.numbered(view.unseen), np.uint8), (count, 1))
    leaves = np.sort(random.permuted(unseen, axis=1)[:, : RACK - len(played)])
    before = tuple(
        "".join(
            EMPTY if (row, column) in last.squares else tile for column, tile in enumerate(line)
        )
        for row, line in enumerate(view.board)
    )
    position.load(replace(view, board=before))
    report_compiling(find_regrets, node_budget.progress)
    racks = np.sort(np.hstack([leaves, np.tile(np.array(played, np.uint8), (count, 1))]))
    regrets = np.empty(count)
    position.workspace["longest"] = RACK
    find_regrets(position.array, position.lexicon, racks, np.array(played), last.score, regrets)
    position.load(view)
    likelihoods = np.exp(-regrets / _SLACK) + _OVERSIGHT
    chosen = random.choice(count, MAX_HELD, p=likelihoods / likelihoods.sum())
    position.suppose(last.seat, leaves[chosen])


@kernel
def find_regrets(
    array: WorkspaceArray,
    lexicon: WordMap,
    racks: NDArray[np.uint8],
    played: NDArray[np.int64],
    score: int,
    regrets: NDArray[np.float64],
) -> None:
    """For each sorted rack, how far playing these tiles for this score is behind its best play."""
    workspace = array[0]
    state, key = workspace.states[0], 0
    for tile in played:
        key += workspace.keys[tile] * (tile != workspace.blank)
    state.sizes[state.turn] = RACK
    for row in range(len(racks)):
        for at in range(RACK):
            state.racks[state.turn, at] = racks[row, at]
        split_rack(workspace, state, True)
        value = POINT * score
        for number in range(workspace.whole):
            subset = workspace.subsets[number]
            if subset.key == key and subset.size == len(played):
                value += subset.value
        end = generate(workspace, lexicon, 0, value, 0, 0)
        regrets[row] = (workspace.plays[end - 1].value - value) / POINT if end else 0
