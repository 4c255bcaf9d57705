"""The kernels of training: trying racks on the boards of a game, and averaging over draws."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.dtypes import LEAVE_KINDS, RACK, WorkspaceArray
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import best_move, make_move
from tilenook.kernels import copy_record, kernel


@kernel
def try_racks(
    array: WorkspaceArray,
    lexicon: WordMap,
    racks: NDArray[np.uint8],
    scores: NDArray[np.float32],
    kept: NDArray[np.int32],
) -> None:
    """Play the game at level 1 and, before move n, find the best move of each of `racks[n]`.

    Notes its score, and the place in the table of the tiles that it keeps. Should the bag run
    low, the game stays where it is.
    """
    workspace = array[0]
    state, real = workspace.states[1], workspace.states[2]
    for move in range(len(racks)):
        copy_record(real, state)
        for trial in range(racks.shape[1]):
            for at in range(RACK):
                state.racks[state.turn, at] = racks[move, trial, at]
            play = best_move(array, lexicon, 1, True)
            scores[move, trial] = play.score
            for number in range(workspace.whole + 1):
                if workspace.subsets[number].used == play.used:
                    kept[move, trial] = workspace.subsets[workspace.whole - number].rank
        copy_record(state, real)
        if state.in_bag >= 2 * RACK and not state.over:
            make_move(workspace, lexicon, 1, best_move(array, lexicon, 1, True))


@kernel
def average_over_draws(
    leaves: NDArray[np.uint8],
    first: int,
    counts: NDArray[np.int64],
    rank_steps: NDArray[np.int32],
    worths: NDArray[np.float32],
) -> None:
    """Give leaves of one size, whose places start at `first`, their mean worth after a draw."""
    size = leaves.shape[1]
    for number in range(len(leaves)):
        leave, total, tiles = leaves[number], 0.0, 0
        for drawn in range(LEAVE_KINDS):
            rank = smaller = 0
            left = counts[drawn]
            for at in range(size):
                rank += rank_steps[at + (leave[at] > drawn), leave[at]]
                smaller += leave[at] <= drawn
                left -= leave[at] == drawn
            total += max(0, left) * worths[rank + rank_steps[smaller, drawn]]
            tiles += max(0, left)
        worths[first + number] = total / tiles
