"""Laying tiles on a kernel's board, and keeping its cross-checks up to date."""

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.dtypes import (
    EMPTY,
    LINES,
    UNKNOWN,
    KernelRecord,
    Workspace,
    WorkspaceArray,
    as_int64,
)
from tilenook.games.scrabble.engine.lookup import BACK, FRONT, WordMap, find_word
from tilenook.kernels import draw, inline, inner, kernel, lowest_bit, shared


@inline
def other_way(line: int, square: int) -> tuple[int, int]:
    """The same square, in the line that crosses it."""
    return (SIZE + square, line) if line < SIZE else (square, line - SIZE)


@kernel
def check_whole_board(array: WorkspaceArray, lexicon: WordMap) -> None:
    """Work out the cross-checks of the first board, given its letters and their points."""
    workspace = array[0]
    board = workspace.boards[0]
    for line in range(LINES):
        for square in range(SIZE):
            if board.letters[line, square] != EMPTY and board.letters[line, square + 1] == EMPTY:
                _name_block(workspace, lexicon, board, line, square)


@shared
def place(workspace: Workspace, lexicon: WordMap, board: KernelRecord, play: KernelRecord) -> None:
    line, start = as_int64(play.line), as_int64(play.start)
    letters = workspace.foreign if play.word == UNKNOWN else lexicon.words[play.word].letters
    for square in range(start, start + play.length):
        if board.letters[line, square] == EMPTY:
            letter = letters[square - start]
            points = 0 if play.blanks >> square & 1 else workspace.values[letter]
            across, at = other_way(line, square)
            board.letters[line, square] = board.letters[across, at] = letter
            board.points[line, square] = board.points[across, at] = points
            board.tiles += 1
            board.key += draw(
                workspace.keys[letter] + points, min(line, across) * LINES + max(line, across)
            )
            _name_block(workspace, lexicon, board, across, at)
    _name_block(workspace, lexicon, board, line, start)


@inline
def run_around(board: KernelRecord, line: int, square: int) -> tuple[int, int]:
    """Where the tiles on both sides of a square start and end."""
    start, end = square, square + 1
    while start > 0 and board.letters[line, start - 1] != EMPTY:
        start -= 1
    while board.letters[line, end] != EMPTY:
        end += 1
    return start, end


@shared
def _name_block(
    workspace: Workspace, lexicon: WordMap, board: KernelRecord, line: int, square: int
) -> None:
    """Look up the run of tiles that holds a square, and check the squares at its ends."""
    start, end = run_around(board, line, square)
    key = 0
    for at in range(start, end):
        workspace.scratch[at] = board.letters[line, at]
        key += workspace.keys[board.letters[line, at]]
    word = find_word(lexicon, key, workspace.scratch, start, end - start)
    board.block[line, start] = board.block[line, end - 1] = word
    board.home[line] = UNKNOWN
    for gap in (start - 1, end):
        if 0 <= gap < SIZE:
            _check_gap(workspace, lexicon, board, line, gap)


@inner
def _check_gap(
    workspace: Workspace, lexicon: WordMap, board: KernelRecord, line: int, gap: int
) -> None:
    """Which letters make a word of this line's tiles around an empty square, and for how much."""
    start, end = run_around(board, line, gap)
    key = points = 0
    for at in range(start, end):
        if at != gap:
            workspace.scratch[at] = board.letters[line, at]
            key += workspace.keys[board.letters[line, at]]
            points += board.points[line, at]
    fitting = (1 << workspace.blank) - 1
    settled = start == gap or end == gap + 1
    for side, tile in ((BACK, gap - 1), (FRONT, gap + 1)):
        if start <= tile < end:
            if board.block[line, tile] == UNKNOWN:
                settled = False
            else:
                word = lexicon.words[board.block[line, tile]]
                fitting &= word.hooks[side] if settled else word.neighbours[side]
    doubtful = 0 if settled else fitting
    while doubtful:
        letter = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        workspace.scratch[gap] = letter
        if (
            find_word(lexicon, key + workspace.keys[letter], workspace.scratch, start, end - start)
            == UNKNOWN
        ):
            fitting ^= 1 << letter
    across, at = other_way(line, gap)
    if fitting or board.crossing[across, at]:
        board.home[across] = UNKNOWN
    board.crossing[across, at], board.points[across, at] = fitting, points
