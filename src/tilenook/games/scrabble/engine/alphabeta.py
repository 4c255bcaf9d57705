"""The kernel of the endgame solver: alpha-beta with null windows and a table of known positions.

Its stack is `desk.frames`, so it can stop after any node and go on later. The caller sets up
frame 0 with the moves to choose from.
"""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.layout import (
    HIGHEST,
    LOWEST,
    MOST_PLAYS,
    PLAY,
    POINT,
    Boxed,
    Desk,
    Record,
    record,
    wide,
)
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import descend, list_plays, make_move
from tilenook.games.scrabble.engine.rack import face_value
from tilenook.kernels import copy_record, count_bits, draw, inline, inner, kernel

KNOWN = record(key="i8", least="i4", most="i4", depth="i4", play=PLAY)
Known = NDArray[np.void]

_PROVEN = 1000
"""The depth at which a proven value is stored."""


@kernel
def search(boxed: Boxed, lexicon: WordMap, known: Known, last_node: int) -> bool:
    """Search until frame 0 has its value, and say so, or until `desk.nodes` reaches a limit."""
    desk = boxed[0]
    while desk.nodes < last_node:
        level = desk.level
        frame = desk.frames[level]
        if frame.alpha < frame.beta and frame.next < frame.end:
            _bring_forward(desk, frame)
            frame.scouting = frame.best > LOWEST and frame.beta > frame.alpha + 1
            _enter(desk, lexicon, known, level)
        elif frame.alpha < frame.beta and not frame.listed:
            _list_moves(boxed, lexicon, level)
        elif level == 0:
            return True
        else:
            if frame.depth >= 0:
                _remember(known, frame)
            desk.level -= 1
            if _needs_a_full_window(desk, level - 1):
                _enter(desk, lexicon, known, level - 1)
    return False


@inline
def _bring_forward(desk: Desk, frame: Record) -> None:
    """Swap the most promising play that is left into `next`. The place past `end` is spare."""
    plays, best = desk.plays, frame.next
    for other in range(frame.next + 1, frame.end):
        if plays[other].value > plays[best].value:
            best = other
    copy_record(plays[frame.end], plays[best])
    copy_record(plays[best], plays[frame.next])
    copy_record(plays[frame.next], plays[frame.end])


@inner
def _enter(desk: Desk, lexicon: WordMap, known: Known, level: int) -> None:
    """Make a frame's next play, and open a frame for the position after it."""
    parent, frame = desk.frames[level], desk.frames[level + 1]
    play, before, table = desk.plays[parent.next], desk.tables[level], desk.tables[level + 1]
    descend(desk, level)
    make_move(desk, lexicon, level + 1, play)
    parent.gain = _spread(table, before.turn) - _spread(before, before.turn)
    desk.level = level + 1
    frame.first = frame.next = frame.end = parent.end
    frame.beta = parent.gain - parent.alpha
    frame.alpha = frame.beta - 1 if parent.scouting else parent.gain - parent.beta
    frame.first_alpha, frame.depth, frame.best = frame.alpha, parent.depth - 1, LOWEST
    frame.listed, frame.proven = False, True
    # The first pass is exempt, so that its own value is right as well as the position's.
    frame.passed = play.length == 0 and level > 0
    if table.over:
        _settle(frame, 0, True)
    elif frame.passed and parent.passed:
        # Neither could do better by waiting for the remaining scoreless turns.
        _settle(frame, _passed_out(desk, table), True)
    else:
        rack = 0
        for at in range(table.sizes[table.turn]):
            rack += desk.keys[table.racks[table.turn, at]]
        frame.key = desk.boards[level + 1].key + draw(rack, 2 * table.scoreless + frame.passed)
        _recall(desk, known, frame)


@inline
def _spread(table: Record, seat: int) -> int:
    return wide(table.scores[seat] - table.scores[1 - seat])


@inline
def _passed_out(desk: Desk, table: Record) -> int:
    return face_value(desk, table, 1 - table.turn) - face_value(desk, table, table.turn)


@inline
def _settle(frame: Record, value: int, proven: bool) -> None:
    """Give a frame its value without a search. Such a value is not worth remembering."""
    frame.best, frame.proven, frame.listed, frame.depth = value, proven, True, -1


@inline
def _recall(desk: Desk, known: Known, frame: Record) -> None:
    entry = known[frame.key & len(known) - 1]
    if entry.key != frame.key:
        return
    if entry.depth >= frame.depth and (entry.least >= frame.beta or entry.least == entry.most):
        _settle(frame, wide(entry.least), entry.depth == _PROVEN)
    elif entry.depth >= frame.depth and entry.most <= frame.alpha:
        _settle(frame, wide(entry.most), entry.depth == _PROVEN)
    elif frame.depth > 1:
        copy_record(desk.plays[frame.first], entry.play)
        frame.end += 1


@inline
def _remember(known: Known, frame: Record) -> None:
    entry = known[frame.key & len(known) - 1]
    entry.key, entry.depth = frame.key, _PROVEN if frame.proven else frame.depth
    entry.least = frame.best if frame.best > frame.first_alpha else LOWEST
    entry.most = frame.best if frame.best < frame.beta else HIGHEST
    copy_record(entry.play, frame.best_play)


@inner
def _list_moves(boxed: Boxed, lexicon: WordMap, level: int) -> None:
    """List a frame's moves or, at the horizon, guess its value from the best static one."""
    desk = boxed[0]
    frame, table = desk.frames[level], desk.tables[level]
    frame.listed = True
    desk.longest = max(table.sizes[0], table.sizes[1])
    horizon = frame.depth <= 1 or frame.end > MOST_PLAYS
    end = list_plays(boxed, lexicon, level, True, 0 if horizon else HIGHEST, frame.end)
    if not horizon:
        frame.end = end
        frame.proven &= end < desk.play_limit
        return
    play = desk.plays[end - 1]
    copy_record(frame.best_play, play)
    frame.best = max(play.value, desk.subsets[0].value) // POINT
    goes_out = count_bits(wide(play.used)) == table.sizes[table.turn]
    frame.proven = goes_out and (frame.best >= frame.beta or table.sizes[table.turn] == 1)


@inline
def _needs_a_full_window(desk: Desk, level: int) -> bool:
    """Take in the value of a frame's play, unless a null window has only shown it to be better."""
    frame, child = desk.frames[level], desk.frames[level + 1]
    value, play = frame.gain - child.best, desk.plays[frame.next]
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
