"""Finding plays: each slot is tried with the rack's subsets that could beat the best so far."""

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.dtypes import (
    BANDS,
    HIGHEST,
    LINES,
    MAX_PLAYS,
    MAX_SPELLINGS,
    POINT,
    RACK,
    THROUGH_NOTHING,
    THROUGH_SEVERAL,
    UNKNOWN,
    WHOLE_SPANS,
    KernelRecord,
    Workspace,
    as_int64,
)
from tilenook.games.scrabble.engine.lookup import WordMap, ask_for, passes, spell
from tilenook.games.scrabble.engine.slots import list_slots, most_points
from tilenook.kernels import copy_record, inline, inner, lowest_bit, shared

_BAND_WIDTH = 4 * POINT
_FEW_BLANKS = 2
"""With more, the words of one size may not fit in `spellings`."""


@shared
def generate(
    workspace: Workspace, lexicon: WordMap, level: int, floor: int, margin: int, first: int
) -> int:
    """List the split rack's placements in `workspace.plays` from `first`; return where they end.

    Each is worth more than `floor`, and more than the best before it less `margin`. So with no
    margin the last is the best, and with a wide one all are listed.
    """
    board, rack = workspace.boards[level], workspace.subsets[workspace.whole]
    workspace.floor, workspace.margin, workspace.play_count = floor, margin, first
    workspace.play_limit = first + MAX_PLAYS
    workspace.nodes += 1
    _forget_spellings(workspace)
    for number in range(LINES):
        if board.home[number] == UNKNOWN:
            list_slots(workspace, lexicon, level, number)
    wants_all = margin == HIGHEST and rack.blanks <= _FEW_BLANKS
    for index in range(_queue_slots(workspace, board, rack)):
        waiting = workspace.queue[index]
        if waiting.most_value > workspace.floor:
            line = workspace.lines[board.home[waiting.line], waiting.line]
            slot = line.slots[waiting.slot]
            if wants_all:
                _try_every_word(workspace, lexicon, line, waiting.line, slot)
            else:
                _try_slot(workspace, lexicon, line, waiting.line, slot, waiting.most)
    return as_int64(workspace.play_count)


@inner
def _queue_slots(workspace: Workspace, board: KernelRecord, rack: KernelRecord) -> int:
    """Queue the slots that the rack might fill, roughly the most promising first."""
    count = 0
    for number in range(LINES):
        line = workspace.lines[board.home[number], number]
        blocked = 0
        for square in range(SIZE + 1):
            blocked |= (line.allowed[square] & rack.letters == 0) << square
        for index in range(line.count):
            slot, waiting = line.slots[index], workspace.unsorted[count]
            most = POINT * most_points(slot, rack)
            most_value = most + workspace.subsets[workspace.of_size[slot.tiles, 0]].value
            waiting.most, waiting.most_value = most, most_value
            waiting.line, waiting.slot = number, index
            fillable = (slot.squares & blocked == 0) & (slot.tiles <= rack.size)
            count += fillable & (most_value > workspace.floor)
    starts = workspace.band_starts
    for band in range(BANDS + 1):
        starts[band] = 0
    for index in range(count):
        starts[_band(workspace.unsorted[index]) + 1] += 1
    for band in range(BANDS):
        starts[band + 1] += starts[band]
    for index in range(count):
        band = _band(workspace.unsorted[index])
        copy_record(workspace.queue[starts[band]], workspace.unsorted[index])
        starts[band] += 1
    return count


@inline
def _band(waiting: KernelRecord) -> int:
    return as_int64(BANDS - 1 - min(BANDS - 1, max(0, waiting.most_value // _BAND_WIDTH)))


@inline
def _forget_spellings(workspace: Workspace) -> None:
    workspace.spelling_count = 0
    workspace.spelling_round += 1
    for size in range(RACK + 1):
        everything = (1 << workspace.count_of_size[size]) - 1
        workspace.alive[THROUGH_NOTHING, size] = workspace.alive[THROUGH_SEVERAL, size] = everything
        workspace.spelled[THROUGH_NOTHING, size] = 0
    for letter in range(workspace.blank):
        for size in range(RACK + 1):
            workspace.alive[letter, size] = workspace.alive[THROUGH_NOTHING, size]
            workspace.spelled[letter, size] = 0


@inline
def _may_spell(lexicon: WordMap, slot: KernelRecord, subset: KernelRecord) -> bool:
    bloom = lexicon.blank_bloom if subset.blanks else lexicon.bloom
    return passes(bloom, slot.key + subset.key) | bool(subset.blanks > 1)


@inner
def _sift(workspace: Workspace, lexicon: WordMap, slot: KernelRecord, most: int) -> int:
    """The places in `of_size` of subsets that may spell a word here and be worth listing.

    The tests are unpredictable, so they are combined without branches.
    """
    places = workspace.alive[slot.through, slot.tiles]
    wanted = dead = 0
    while places:
        bit = places & -places
        subset = workspace.subsets[workspace.of_size[slot.tiles, lowest_bit(places)]]
        if most + subset.value <= workspace.floor:
            break
        places ^= bit
        spells = _may_spell(lexicon, slot, subset)
        enough = POINT * most_points(slot, subset) + subset.value > workspace.floor
        wanted |= bit * (spells & enough & (subset.letters & slot.tightest != 0))
        dead |= bit * (not spells)
    workspace.alive[slot.through, slot.tiles] ^= dead * (slot.through != THROUGH_SEVERAL)
    return wanted


@inline
def _try_slot(
    workspace: Workspace,
    lexicon: WordMap,
    line: KernelRecord,
    number: int,
    slot: KernelRecord,
    most: int,
) -> None:
    through, size = slot.through, slot.tiles
    places = _sift(workspace, lexicon, slot, as_int64(most))
    while places:
        place = lowest_bit(places)
        places &= places - 1
        chosen = workspace.of_size[size, place]
        subset, span = workspace.subsets[chosen], workspace.spans[through, chosen]
        if not workspace.spelled[through, size] >> place & 1:
            if workspace.spelling_count > MAX_SPELLINGS // 2:
                _forget_spellings(workspace)
            span[0] = workspace.spelling_count
            spell(workspace, lexicon, slot.key + subset.key, as_int64(subset.blanks))
            span[1] = workspace.spelling_count
            workspace.spelled[through, size] |= (through != THROUGH_SEVERAL) << place
        for spelling in range(span[0], span[1]):
            which = workspace.spellings[spelling]
            word = lexicon.words[which]
            if slot.pivot_letters >> word.letters[slot.pivot] & 1 and _fits(line, slot, word):
                _score(workspace, line, number, slot, subset, word, which)


@inner
def _try_every_word(
    workspace: Workspace, lexicon: WordMap, line: KernelRecord, number: int, slot: KernelRecord
) -> None:
    """With no bounds to heed, all subsets of a size are spelled, and then sifted at once."""
    key = slot.key + slot.tiles
    span = workspace.whole_spans[(key >> 32) + slot.tiles & WHOLE_SPANS - 1]
    if (span.key != key) | (span.round != workspace.spelling_round):
        if workspace.spelling_count > MAX_SPELLINGS // 2:
            _forget_spellings(workspace)
        span.key, span.round, span.first = key, workspace.spelling_round, workspace.spelling_count
        _spell_every_subset(workspace, lexicon, slot)
        span.end = workspace.spelling_count
    words, passed = lexicon.words, workspace.passed
    count = fitting = 0
    letters, pivot = slot.pivot_letters, slot.pivot
    for spelling in range(span.first, span.end):
        passed[count] = spelling
        count += letters >> words[workspace.spellings[spelling]].letters[pivot] & 1
    for at in range(count):
        passed[fitting] = passed[at]
        fitting += _fits(line, slot, words[workspace.spellings[passed[at]]])
    for at in range(fitting):
        which = workspace.spellings[passed[at]]
        subset = workspace.subsets[workspace.spelled_by[passed[at]]]
        _score(workspace, line, number, slot, subset, words[which], which)


@inline
def _spell_every_subset(workspace: Workspace, lexicon: WordMap, slot: KernelRecord) -> None:
    listed, places = workspace.of_size[slot.tiles], 0
    for place in range(workspace.count_of_size[slot.tiles]):
        places |= _may_spell(lexicon, slot, workspace.subsets[listed[place]]) << place
    waiting = places
    while waiting:
        subset = workspace.subsets[listed[lowest_bit(waiting)]]
        if not subset.blanks:
            ask_for(lexicon, slot.key + subset.key)
        waiting &= waiting - 1
    while places:
        chosen, first = listed[lowest_bit(places)], workspace.spelling_count
        places &= places - 1
        subset = workspace.subsets[chosen]
        spell(workspace, lexicon, slot.key + subset.key, as_int64(subset.blanks))
        for spelling in range(first, workspace.spelling_count):
            workspace.spelled_by[spelling] = chosen


@inline
def _fits(line: KernelRecord, slot: KernelRecord, word: KernelRecord) -> int:
    fits = 1
    for at in range(slot.length):
        fits &= line.allowed[slot.start + at] >> word.letters[at]
    return fits


@inner
def _score(
    workspace: Workspace,
    line: KernelRecord,
    number: int,
    slot: KernelRecord,
    subset: KernelRecord,
    word: KernelRecord,
    which: int,
) -> None:
    """List a word that fits, once for each way of putting the subset's blanks in it."""
    full_score, squares = as_int64(slot.base), as_int64(slot.squares)
    for tile in range(slot.tiles):
        square, new = lowest_bit(squares), workspace.new_tiles[tile]
        squares &= squares - 1
        letter = word.letters[square - slot.start]
        weight = (
            slot.multiplier * workspace.letter_bonus[number, square] + line.cross_weight[square]
        )
        new.key, new.points, new.square = (
            workspace.keys[letter],
            workspace.values[letter] * weight,
            square,
        )
        full_score += new.points
    # Each choice of tiles to be the blanks is the next larger number with as many bits set.
    choice = (1 << subset.blanks) - 1
    while choice < 1 << slot.tiles and POINT * full_score + subset.value > workspace.floor:
        score, key, blanks, rest = full_score, slot.key + subset.key, 0, choice
        while rest:
            new = workspace.new_tiles[lowest_bit(rest)]
            rest &= rest - 1
            score, key, blanks = score - new.points, key + new.key, blanks | 1 << new.square
        value = POINT * score + subset.value
        if key == word.key and value > workspace.floor:
            workspace.floor = max(workspace.floor, value - workspace.margin)
            workspace.play_count = min(workspace.play_count + 1, workspace.play_limit)
            play = workspace.plays[workspace.play_count - 1]
            play.value, play.score, play.word, play.blanks = value, score, which, blanks
            play.line, play.start, play.length = number, slot.start, slot.length
            play.used = subset.used
        if choice == 0:
            return
        carried = choice + (choice & -choice)
        choice = carried | (carried ^ choice) >> lowest_bit(choice) + 2
