"""What plays that go out say about an endgame, before any move is searched.

A play that would take the other player out is a threat. A move that leaves one standing can do no
better than its score less that play's, so most moves need no search at all. And a move whose leave
goes out next turn is likely to be good, so it is searched first.
"""

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.cross_checks import other_way, run_around
from tilenook.games.scrabble.engine.dtypes import (
    EMPTY,
    HIGHEST,
    LINES,
    LOWEST,
    MAX_THREATS,
    POINT,
    UNKNOWN,
    KernelRecord,
    Workspace,
    as_int64,
)
from tilenook.games.scrabble.engine.generator import generate
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.rack_subsets import face_value, split_rack
from tilenook.games.scrabble.state import MAX_SCORELESS
from tilenook.kernels import copy_record, inline, inner, lowest_bit

_TURN = 10
"""Roughly the points that a turn is worth. It affects only the order of the search."""


@inner
def list_outs(workspace: Workspace, lexicon: WordMap, level: int, margin: int, first: int) -> int:
    """`generate`, for only the plays that use the whole rack."""
    split_rack(workspace, workspace.states[level], False)
    for number in range(workspace.whole):
        workspace.subsets[number].value = LOWEST
    return generate(workspace, lexicon, level, -1, margin, first)


@inner
def find_threats(workspace: Workspace, lexicon: WordMap, level: int, first: int) -> None:
    """Note the other player's best ways out, and the squares on which a tile would spoil each."""
    state, plays, threats = workspace.states[level], workspace.plays, workspace.threats
    state.turn = 1 - state.turn
    end = list_outs(workspace, lexicon, level, HIGHEST, first)
    state.turn = 1 - state.turn
    count, best = 0, first
    for number in range(first, end):
        if plays[number].score > plays[best].score:
            best = number
        # The plays of a slot are listed together, and the same squares spoil them all.
        if number + 1 == end or not _same_slot(plays[number], plays[number + 1]):
            at = count
            while at and threats[at - 1].score < plays[best].score:
                copy_record(threats[at], threats[at - 1])
                at -= 1
            copy_record(threats[at], plays[best])
            count, best = min(count + 1, MAX_THREATS), number + 1
    workspace.threat_count = count
    if count:
        for line in range(LINES):
            for square in range(SIZE):
                workspace.spoils[line, square] = 0
    for number in range(count):
        _mark_threat(workspace, workspace.boards[level], threats[number], 1 << number)


@inline
def _same_slot(one: KernelRecord, other: KernelRecord) -> bool:
    return bool(one.line == other.line and one.start == other.start and one.length == other.length)


@inline
def _mark_threat(workspace: Workspace, board: KernelRecord, play: KernelRecord, bit: int) -> None:
    """Its own squares, and those at the ends of every word that it makes."""
    line, start = as_int64(play.line), as_int64(play.start)
    for square in range(start - 1, start + play.length + 1):
        _mark(workspace, board, line, square, bit)
        if start <= square < start + play.length and board.letters[line, square] == EMPTY:
            across, at = other_way(line, square)
            first, end = run_around(board, across, at)
            _mark(workspace, board, across, first - 1, bit)
            _mark(workspace, board, across, end, bit)


@inline
def _mark(workspace: Workspace, board: KernelRecord, line: int, square: int, bit: int) -> None:
    if 0 <= square < SIZE and board.letters[line, square] == EMPTY:
        across, at = other_way(line, square)
        workspace.spoils[line, square] |= bit
        workspace.spoils[across, at] |= bit


@inner
def weigh_moves(workspace: Workspace, state: KernelRecord, frame: KernelRecord, end: int) -> int:
    """Value the plays from `frame.end` for ordering, and drop those that cannot beat alpha.

    Returns where the rest end. Plays that go out are dropped too, as the best is counted already.
    """
    plays, first = workspace.plays, as_int64(frame.end)
    _find_best_of_each_subset(workspace, first + 1, end)
    theirs = face_value(workspace, state, 1 - state.turn)
    for number in range(first, end):
        play = plays[number]
        kept = workspace.subsets[workspace.whole - workspace.numbers[play.used]]
        left, threat = kept.dearest[kept.size], _standing_threat(workspace, play)
        may_end = play.length == 0 and (frame.passed or state.scoreless == MAX_SCORELESS - 1)
        if kept.size == 0:
            play.value = LOWEST
        elif threat != UNKNOWN and not may_end:
            most = play.score - 2 * left - threat
            play.value = POINT * most
            if most <= frame.alpha:
                frame.best, play.value = max(frame.best, most), LOWEST
        else:
            ways = score = 0
            for other in workspace.best_of[kept.used]:
                if other != UNKNOWN and not _near(play, plays[other]):
                    ways, score = ways + 1, max(score, plays[other].score)
            later = score + theirs + _TURN * (ways - 1) if ways else -_TURN - 3 * left - kept.size
            play.value = POINT * (play.score + later - 2 * _TURN * (play.length == 0))
    rest = first
    for number in range(first, end):
        if plays[number].value != LOWEST:
            copy_record(plays[rest], plays[number])
            rest += 1
    return rest


@inline
def _standing_threat(workspace: Workspace, play: KernelRecord) -> int:
    """The score of the best threat that a play does not spoil, or UNKNOWN."""
    standing = (1 << workspace.threat_count) - 1
    if standing:
        for square in range(play.start, play.start + play.length):
            standing &= ~workspace.spoils[play.line, square]
    return as_int64(workspace.threats[lowest_bit(standing)].score) if standing else UNKNOWN


@inline
def _find_best_of_each_subset(workspace: Workspace, first: int, end: int) -> None:
    """Each one's best play and, roughly, its best in another part of the board."""
    plays = workspace.plays
    for number in range(workspace.whole + 1):
        used = workspace.subsets[number].used
        workspace.numbers[used] = number
        workspace.best_of[used, 0] = workspace.best_of[used, 1] = UNKNOWN
    for number in range(first, end):
        play, best = plays[number], workspace.best_of[plays[number].used]
        if best[0] == UNKNOWN or play.score > plays[best[0]].score:
            if best[0] != UNKNOWN and not _near(play, plays[best[0]]):
                best[1] = best[0]
            best[0] = number
        elif (best[1] == UNKNOWN or play.score > plays[best[1]].score) and not _near(
            play, plays[best[0]]
        ):
            best[1] = number


@inline
def _near(one: KernelRecord, other: KernelRecord) -> bool:
    """Whether two plays overlap or touch."""
    line, start, end = as_int64(one.line), as_int64(one.start), as_int64(one.start + one.length)
    its_line, its_start = as_int64(other.line), as_int64(other.start)
    its_end = its_start + as_int64(other.length)
    if (line < SIZE) == (its_line < SIZE):
        return abs(line - its_line) <= 1 and start <= its_end and its_start <= end
    return start - 1 <= its_line % SIZE <= end and its_start - 1 <= line % SIZE <= its_end
