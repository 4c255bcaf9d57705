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
from tilenook.games.scrabble.engine.going_out import find_threats, list_outs, weigh_moves
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import descend, list_plays, make_move
from tilenook.games.scrabble.engine.rack_subsets import face_value
from tilenook.kernels import copy_record, draw, inline, inner, kernel

TT_ENTRY = record(key="i8", least="i4", most="i4", depth="i4", play=PLAY)
Transpositions = NDArray[np.void]

_PROVEN = 1000
"""The depth at which a proven value is stored."""
_TRUSTED_DEPTH = 4
"""The best play of a shallower search is often good enough, but slow to prove."""
_SORTED = 32
"""Plays tried in order of promise. If none is good enough, the rest are unlikely to be."""
_FEW_PLAYS, _PREVIEWED = 4, 24
_FEW_REPLIES = 30
"""Percent of the legal ones."""


@kernel
def search(array: WorkspaceArray, lexicon: WordMap, known: Transpositions, last_node: int) -> bool:
    """Search until frame 0 has its value (True) or `workspace.nodes` reaches a limit (False)."""
    workspace = array[0]
    while workspace.nodes < last_node:
        level = workspace.level
        frame, state = workspace.frames[level], workspace.states[level]
        if frame.alpha < frame.beta and frame.next < frame.end:
            if level and frame.next < frame.first + _SORTED:
                _bring_forward(workspace, frame)
            frame.scouting = frame.best > LOWEST and frame.beta > frame.alpha + 1
            _enter(workspace, lexicon, known, level)
        elif frame.alpha < frame.beta and not frame.listed:
            workspace.longest = max(state.sizes[0], state.sizes[1])
            if frame.depth <= 1 or frame.end > MAX_PLAYS:
                _guess(array, lexicon, level)
            else:
                _list_moves(array, lexicon, level)
                if frame.end - frame.next > _FEW_PLAYS and frame.beta == frame.alpha + 1:
                    _prefer_short_proofs(array, lexicon, known, level)
        elif level == 0:
            return True
        else:
            if frame.depth >= 0:
                _remember(known, frame)
            workspace.level -= 1
            if _needs_a_full_window(workspace, level - 1):
                _enter(workspace, lexicon, known, level - 1)
    return False


@inner
def _bring_forward(workspace: Workspace, frame: KernelRecord) -> None:
    """Swap the most promising play that is left into `next`."""
    plays, best = workspace.plays, frame.next
    for other in range(frame.next + 1, frame.end):
        if plays[other].value > plays[best].value:
            best = other
    _swap(workspace, best, frame.next)


@inline
def _swap(workspace: Workspace, one: int, other: int) -> None:
    plays = workspace.plays
    copy_record(plays[-1], plays[one])
    copy_record(plays[one], plays[other])
    copy_record(plays[other], plays[-1])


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
    _make_pass(frame.best_play)
    # The first pass is exempt, so that its own value is right as well as the position's.
    frame.passed = play.length == 0 and level > 0
    if state.over:
        _settle(frame, 0, True)
    elif frame.passed and parent.passed:
        # Neither could do better by waiting for the remaining scoreless turns.
        _settle(frame, _passed_out(workspace, state), True)
    else:
        racks = 2 * state.scoreless + frame.passed
        for seat in state.turn, 1 - state.turn:
            for at in range(state.sizes[seat]):
                racks += workspace.keys[state.racks[seat, at]]
            racks = draw(racks, 0)
        frame.key = workspace.boards[level + 1].key + racks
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
    elif frame.depth > 1 and entry.least > LOWEST and entry.depth >= _TRUSTED_DEPTH:
        copy_record(workspace.plays[frame.first], entry.play)
        frame.end += 1


@inline
def _remember(known: Transpositions, frame: KernelRecord) -> None:
    entry = known[frame.key & len(known) - 1]
    if not (frame.proven and entry.key == frame.key and entry.depth == _PROVEN):
        entry.least, entry.most = LOWEST, HIGHEST
    entry.key, entry.depth = frame.key, _PROVEN if frame.proven else frame.depth
    if frame.best < frame.beta:
        entry.most = frame.best
    if frame.best > frame.first_alpha:
        entry.least = frame.best
        copy_record(entry.play, frame.best_play)


@inner
def _list_moves(array: WorkspaceArray, lexicon: WordMap, level: int) -> None:
    """Count the best way out, and list the other moves that might do better."""
    workspace = array[0]
    frame, state = workspace.frames[level], workspace.states[level]
    frame.listed, frame.legal = True, 1
    if not state.in_bag:
        end = list_outs(workspace, lexicon, level, 0, frame.end)
        if end > frame.end:
            out = workspace.plays[end - 1]
            value = out.score + 2 * face_value(workspace, state, 1 - state.turn)
            if value > frame.best:
                frame.best, frame.alpha = value, max(frame.alpha, value)
                copy_record(frame.best_play, out)
            if value >= frame.beta:
                frame.proven = True
                return
        elif state.sizes[state.turn] == 1:
            _make_pass(workspace.plays[frame.end])
            frame.end += 1
            return
        find_threats(workspace, lexicon, level, frame.end)
    end = list_plays(array, lexicon, level, True, HIGHEST, frame.end)
    frame.proven &= end < workspace.play_limit
    frame.legal = end - frame.end
    frame.end = end if state.in_bag else weigh_moves(workspace, state, frame, end)


@inline
def _make_pass(play: KernelRecord) -> None:
    play.value = play.score = play.length = play.used = 0


@inline
def _prefer_short_proofs(
    array: WorkspaceArray, lexicon: WordMap, known: Transpositions, level: int
) -> None:
    """Any move that beats a null window will do, so look for one that leaves few replies."""
    workspace = array[0]
    frame, child = workspace.frames[level], workspace.frames[level + 1]
    first, frame.scouting = frame.next, False
    while frame.next < min(frame.end, first + _PREVIEWED):
        _bring_forward(workspace, frame)
        _enter(workspace, lexicon, known, level)
        percent = 0
        if not child.listed:
            _list_moves(array, lexicon, level + 1)
            percent = 100 * (child.end - child.first) // child.legal
        if child.best >= child.beta:
            workspace.plays[frame.next].value -= 100 * POINT
        elif percent > _FEW_REPLIES:
            workspace.plays[frame.next].value += (100 - percent) * POINT // 2
        else:  # Its frame is open already, so the search goes on from there.
            _swap(workspace, frame.next, first)
            frame.next = first
            return
        frame.next += 1
    frame.next, workspace.level = first, level


@inline
def _guess(array: WorkspaceArray, lexicon: WordMap, level: int) -> None:
    """At the horizon, both players finish the game by static value."""
    workspace = array[0]
    frame, state = workspace.frames[level], workspace.states[level]
    descend(workspace, level)
    later, moves = workspace.states[level + 1], 0
    while not later.over:
        play = workspace.plays[list_plays(array, lexicon, level + 1, True, 0, frame.end) - 1]
        if not moves:
            copy_record(frame.best_play, play)
        make_move(workspace, lexicon, level + 1, play)
        moves += 1
    frame.listed, frame.best = True, _spread(later, state.turn) - _spread(state, state.turn)
    frame.proven = moves == 1 and frame.best >= frame.beta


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
