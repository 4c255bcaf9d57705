"""Listing the slots of a line: the stretches that a word could fill, whatever the rack."""

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.dtypes import (
    ANY_LETTER,
    EMPTY,
    RACK,
    THROUGH_NOTHING,
    THROUGH_SEVERAL,
    UNKNOWN,
    KernelRecord,
    Workspace,
    as_int64,
)
from tilenook.games.scrabble.engine.lookup import BACK, FAR, FRONT, WordMap
from tilenook.kernels import count_bits, inline, inner, lowest_bit

_CENTRE = SIZE // 2


@inner
def list_slots(workspace: Workspace, lexicon: WordMap, level: int, number: int) -> None:
    board, line = workspace.boards[level], workspace.lines[level, number]
    board.home[number] = level
    line.count = 0
    filled = anchors = 0
    for square in range(SIZE):
        if board.letters[number, square] != EMPTY:
            filled |= 1 << square
            line.allowed[square] = 1 << board.letters[number, square]
        else:
            line.allowed[square] = board.crossing[number, square]
            crossed = board.crossing[number, square] != ANY_LETTER
            anchors |= crossed << square
            bonus = workspace.letter_bonus[number, square] * workspace.word_bonus[number, square]
            line.cross_weight[square] = crossed * bonus
    opens_here = number == _CENTRE or (number == SIZE + _CENTRE and workspace.lopsided)
    if board.tiles == 0 and opens_here:
        anchors = 1 << _CENTRE
    _narrow_beside_tiles(lexicon, board, line, number, filled)
    for start in range(SIZE - 1):
        ahead = (filled | anchors) >> start
        if ahead and lowest_bit(ahead) <= workspace.longest and not filled << 1 >> start & 1:
            _list_from(workspace, lexicon, board, line, number, start, filled, anchors)


@inline
def _narrow_beside_tiles(
    lexicon: WordMap, board: KernelRecord, line: KernelRecord, number: int, filled: int
) -> None:
    """A square next to a word takes only letters that stand there in some longer word."""
    for side, edges, step in (
        (FRONT, filled & ~(filled << 1), -1),
        (BACK, filled & ~(filled >> 1), 1),
    ):
        while edges:
            square = lowest_bit(edges)
            edges &= edges - 1
            word = board.block[number, square]
            if word != UNKNOWN and square + step >= 0:
                line.allowed[square + step] &= lexicon.words[word].neighbours[side]


@inline
def _list_from(
    workspace: Workspace,
    lexicon: WordMap,
    board: KernelRecord,
    line: KernelRecord,
    number: int,
    start: int,
    filled: int,
    anchors: int,
) -> None:
    """Grow a slot square by square, noting it wherever a word could end."""
    key = tiles = squares = through_points = cross_points = 0
    doubled = tripled = crossed = crossed_twice = crossed_thrice = 0
    multiplier, through, tightest = 1, THROUGH_NOTHING, ANY_LETTER
    pivot = start
    ends = -1  # A bit for each square that the word could stop short of.
    end = start
    while end < SIZE and ends >> end + 1:
        if filled >> end & 1:
            word, before, pivot = board.block[number, end], end - start, end
            while filled >> end & 1:
                letter = as_int64(board.letters[number, end])
                key += workspace.keys[letter]
                through_points += board.points[number, end]
                through = letter if through == THROUGH_NOTHING else THROUGH_SEVERAL
                end += 1
            if word != UNKNOWN:
                after = lexicon.words[word].reach >> 8 * min(before, FAR) & 255
                ends &= (after | -(after >> FAR) << FAR) << end
        else:
            allowed, weight = line.allowed[end], line.cross_weight[end]
            if allowed == 0 or tiles == workspace.longest:
                return
            if count_bits(allowed) < count_bits(tightest):
                tightest = allowed
                pivot = end if through == THROUGH_NOTHING else pivot
            tiles += 1
            squares |= 1 << end
            multiplier *= workspace.word_bonus[number, end]
            doubled += workspace.letter_bonus[number, end] >= 2
            tripled += workspace.letter_bonus[number, end] >= 3
            cross_points += board.points[number, end] * workspace.word_bonus[number, end]
            crossed += weight >= 1
            crossed_twice += weight >= 2
            crossed_thrice += weight >= 3
            end += 1
        joined = through != THROUGH_NOTHING or squares & anchors != 0
        # One tile that makes two words is listed across only.
        repeated = tiles == 1 and crossed == 1 and number >= SIZE
        if joined and tiles and end > start + 1 and (ends & ~filled) >> end & 1 and not repeated:
            slot = line.slots[line.count]
            line.count += 1
            slot.key, slot.tightest, slot.squares = key, tightest, squares
            slot.pivot, slot.pivot_letters = pivot - start, line.allowed[pivot]
            bonus = workspace.bingo * (tiles == RACK)
            slot.base = through_points * multiplier + cross_points + bonus
            slot.start, slot.length, slot.tiles = start, end - start, tiles
            slot.through, slot.multiplier = through, multiplier
            slot.boosted[0], slot.boosted[1] = doubled, tripled
            slot.crossed[0], slot.crossed[1] = crossed, crossed_twice
            slot.crossed[2] = crossed_thrice


@inline
def most_points(slot: KernelRecord, subset: KernelRecord) -> int:
    """A bound on the score: the subset's dearest tiles on the slot's best squares."""
    dearest = subset.dearest
    word = dearest[slot.tiles] + dearest[slot.boosted[0]] + dearest[slot.boosted[1]]
    crosses = dearest[slot.crossed[0]] + dearest[slot.crossed[1]] + dearest[slot.crossed[2]]
    return as_int64(slot.base + slot.multiplier * word + crosses)
