"""The kernel of the endgame solver: alpha-beta with null windows and a table of known positions.

Its stack is `workspace.frames`, so it can stop after any node and go on later. The caller sets up
frame 0 with the moves to choose from.
"""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.dtypes import (
    HIGHEST,
    LOWEST,
    MAX_PLAYS,
    PLAY,
    POINT,
    KernelRecord,
    Workspace,
    WorkspaceArray,
    as_int64,
    record,
)
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import descend, list_plays, make_move
from tilenook.games.scrabble.engine.rack_subsets import face_value
from tilenook.kernels import copy_record, count_bits, draw, inline, inner, kernel

TT_ENTRY = record(key="i8", least="i4", most="i4", depth="i4", play=PLAY)
Transpositions = NDArray[np.void]

_PROVEN = 1000
"""The depth at which a proven value is stored."""


@kernel
def search(array: WorkspaceArray, lexicon: WordMap, known: Transpositions, last_node: int) -> bool:
    """Search until frame 0 has its value (True) or `workspace.nodes` reaches a limit (False)."""
    workspace = array[0]
    while workspace.nodes < last_node:
        level = workspace.level
        frame = workspace.frames[level]
        if frame.alpha < frame.beta and frame.next < frame.end:
            _bring_forward(workspace, frame)
            frame.scouting = frame.best > LOWEST and frame.beta > frame.alpha + 1
            _enter(workspace, lexicon, known, level)
        elif frame.alpha < frame.beta and not frame.listed:
            _list_moves(array, lexicon, level)
        elif level == 0:
            return True
        else:
            if frame.depth >= 0:
                _remember(known, frame)
            workspace.level -= 1
            if _needs_a_full_window(workspace, level - 1):
                _enter(workspace, lexicon, known, level - 1)
    return False


@inline
def _bring_forward(workspace: Workspace, frame: KernelRecord) -> None:
    """Swap the most promising play that is left into `next`. The place past `end` is spare."""
    plays, best = workspace.plays, frame.next
    for other in range(frame.next + 1, frame.end):
        if plays[other].value > plays[best].value:
            best = other
    copy_record(plays[frame.end], plays[best])
    copy_record(plays[best], plays[frame.next])
    copy_record(plays[frame.next], plays[frame.end])


@inner
def _enter(workspace: Workspace, lexicon: WordMap, known: Transpositions, level: int) -> None:
    """Make a frame's next play, and open a frame for the position after it."""
    parent, frame = workspace.frames[level], workspace.frames[level + 1]
    play, before, state = (
        workspace.plays[parent.next],
        workspace.states[level],
        workspace.states[level + 1],
    )
    descend(workspace, level)
    make_move(workspace, lexicon, level + 1, play)
    parent.gain = _spread(state, before.turn) - _spread(before, before.turn)
    workspace.level = level + 1
    frame.first = frame.next = frame.end = parent.end
    frame.beta = parent.gain - parent.alpha
    frame.alpha = frame.beta - 1 if parent.scouting else parent.gain - parent.beta
    frame.first_alpha, frame.depth, frame.best = frame.alpha, parent.depth - 1, LOWEST
    frame.listed, frame.proven = False, True
    # The first pass is exempt, so that its own value is right as well as the position's.
    frame.passed = play.length == 0 and level > 0
    if state.over:
        _settle(frame, 0, True)
    elif frame.passed and parent.passed:
        # Neither could do better by waiting for the remaining scoreless turns.
        _settle(frame, _passed_out(workspace, state), True)
    else:
        rack = 0
        for at in range(state.sizes[state.turn]):
            rack += workspace.keys[state.racks[state.turn, at]]
        frame.key = workspace.boards[level + 1].key + draw(rack, 2 * state.scoreless + frame.passed)
        _recall(workspace, known, frame)


@inline
def _spread(state: KernelRecord, seat: int) -> int:
    return as_int64(state.scores[seat] - state.scores[1 - seat])


@inline
def _passed_out(workspace: Workspace, state: KernelRecord) -> int:
    return face_value(workspace, state, 1 - state.turn) - face_value(workspace, state, state.turn)


@inline
def _settle(frame: KernelRecord, value: int, proven: bool) -> None:
    """Give a frame its value without a search. Such a value is not worth remembering."""
    frame.best, frame.proven, frame.listed, frame.depth = value, proven, True, -1


@inline
def _recall(workspace: Workspace, known: Transpositions, frame: KernelRecord) -> None:
    entry = known[frame.key & len(known) - 1]
    if entry.key != frame.key:
        return
    if entry.depth >= frame.depth and (entry.least >= frame.beta or entry.least == entry.most):
        _settle(frame, as_int64(entry.least), entry.depth == _PROVEN)
    elif entry.depth >= frame.depth and entry.most <= frame.alpha:
        _settle(frame, as_int64(entry.most), entry.depth == _PROVEN)
    elif frame.depth > 1:
        copy_record(workspace.plays[frame.first], entry.play)
        frame.end += 1


@inline
def _remember(known: Transpositions, frame: KernelRecord) -> None:
    entry = known[frame.key & len(known) - 1]
    entry.key, entry.depth = frame.key, _PROVEN if frame.proven else frame.depth
    entry.least = frame.best if frame.best > frame.first_alpha else LOWEST
    entry.most = frame.best if frame.best < frame.beta else HIGHEST
    copy_record(entry.play, frame.best_play)


@inner
def _list_moves(array: WorkspaceArray, lexicon: WordMap, level: int) -> None:
    """List a frame's moves or, at the horizon, guess its value from the best static one."""
    workspace = array[0]
    frame, state = workspace.frames[level], workspace.states[level]
    frame.listed = True
    workspace.longest = max(state.sizes[0], state.sizes[1])
    horizon = frame.depth <= 1 or frame.end > MAX_PLAYS
    end = list_plays(array, lexicon, level, True, 0 if horizon else HIGHEST, frame.end)
    if not horizon:
        frame.end = end
        frame.proven &= end < workspace.play_limit
        return
    play = workspace.plays[end - 1]
    copy_record(frame.best_play, play)
    frame.best = max(play.value, workspace.subsets[0].value) // POINT
    goes_out = count_bits(as_int64(play.used)) == state.sizes[state.turn]
    frame.proven = goes_out and (frame.best >= frame.beta or state.sizes[state.turn] == 1)


@inline
def _needs_a_full_window(workspace: Workspace, level: int) -> bool:
    """Take in the value of a frame's play, unless a null window has only shown it to be better."""
    frame, child = workspace.frames[level], workspace.frames[level + 1]
    value, play = frame.gain - child.best, workspace.plays[frame.next]
    if frame.scouting and frame.alpha < value < frame.beta:
        frame.scouting = False
        return True
    frame.proven = child.proven and (frame.proven or value >= frame.beta)
    if value > frame.best:
        frame.best, frame.alpha = value, max(frame.alpha, value)
        copy_record(frame.best_play, play)
    if level == 0:
        play.value = value
    frame.next += 1
    return False
