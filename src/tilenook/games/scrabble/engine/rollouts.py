"""The kernel of simulation: what follows a move, with the unseen tiles dealt at random."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.cross_checks import place
from tilenook.games.scrabble.engine.dtypes import (
    LOWEST,
    POINT,
    KernelRecord,
    Workspace,
    WorkspaceArray,
    as_int64,
)
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import best_move, descend, make_move, refill, take_turn
from tilenook.kernels import copy_record, draw, inline, kernel

THEIRS, OURS = 0, 1


@kernel
def roll_out(
    array: WorkspaceArray,
    lexicon: WordMap,
    play: KernelRecord,
    to_the_end: bool,
    first: int,
    results: NDArray[np.float64],
) -> None:
    """Fill a row of `results` for each deal from number `first` on. Every move gets the same deals.

    THEIRS is the mean static value of the others' replies, and OURS that of the mover's next
    move. With `to_the_end`, they are the best of the others' final scores, and the mover's.
    """
    workspace = array[0]
    root = workspace.states[0]
    descend(workspace, 0)
    if play.length:
        place(workspace, lexicon, workspace.boards[1], play)
    for row in range(len(results)):
        _deal_unseen(workspace, workspace.states[1], first + row)
        take_turn(workspace, workspace.states[1], play)
        # A move that ends the game generates no plays, yet must use up the budget.
        workspace.nodes += workspace.states[1].over
        results[row, THEIRS] = results[row, OURS] = 0
        # The first reply is found at level 1, so that its slots serve every deal.
        level = 1
        while not workspace.states[level].over:
            ours = workspace.states[level].turn == root.turn
            reply = best_move(array, lexicon, level, True)
            value = 0 if reply.value == LOWEST else reply.value / POINT
            results[row, OURS if ours else THEIRS] += value if ours else value / (root.seats - 1)
            if ours and not to_the_end:
                break
            if level == 1:
                descend(workspace, 1)
                level = 2
            make_move(workspace, lexicon, level, reply)
        if to_the_end:
            state = workspace.states[level]
            results[row, OURS] = state.scores[root.turn]
            results[row, THEIRS] = _best_other_score(state, root.turn)


@inline
def _deal_unseen(workspace: Workspace, state: KernelRecord, number: int) -> None:
    """Copy the first table, with the others' racks put back in the bag and drawn again.

    Tiles that they are known to hold stay with them.
    """
    copy_record(state, workspace.states[0])
    for seat in range(state.seats):
        if seat != state.turn:
            for at in range(state.sizes[seat]):
                state.bag[state.in_bag] = state.racks[seat, at]
                state.in_bag += 1
    for seat in range(state.seats):
        for spot in range(workspace.shown_sizes[seat]):
            tile = state.racks[seat, spot] = workspace.shown[seat, spot]
            at = 0
            while state.bag[at] != tile:
                at += 1
            state.in_bag -= 1
            state.bag[at] = state.bag[state.in_bag]
    dice = draw(workspace.deal_seed, number)
    for last in range(state.in_bag - 1, 0, -1):
        other = (draw(dice, last) >> 31) * (last + 1) >> 32
        state.bag[last], state.bag[other] = state.bag[other], state.bag[last]
    for seat in range(state.seats):
        if seat != state.turn:
            state.sizes[seat] = workspace.shown_sizes[seat]
            refill(state, seat, workspace.states[0].sizes[seat])


@inline
def _best_other_score(state: KernelRecord, seat: int) -> int:
    best = state.scores[(seat + 1) % state.seats]
    for other in range(state.seats):
        if other != seat:
            best = max(best, state.scores[other])
    return as_int64(best)
