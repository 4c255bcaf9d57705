"""Finding plays: each slot is tried with the rack's subsets that could beat the best so far."""

from tilenook.games.scrabble.engine.layout import (
    BANDS,
    LINES,
    MOST_PLAYS,
    MOST_SPELLINGS,
    POINT,
    RACK,
    SIZE,
    THROUGH_NOTHING,
    THROUGH_SEVERAL,
    UNKNOWN,
    Desk,
    Record,
    wide,
)
from tilenook.games.scrabble.engine.lookup import WordMap, passes, spell
from tilenook.games.scrabble.engine.slots import list_slots, most_points
from tilenook.kernels import copy_record, inline, inner, lowest_bit

_BAND_WIDTH = 4 * POINT


@inner
def generate(desk: Desk, lexicon: WordMap, level: int, floor: int, margin: int, first: int) -> int:
    """List placements of the split rack in `desk.plays` from `first` on; return where they end.

    Each is worth more than `floor`, and more than the best before it less `margin`. So with no
    margin the last is the best, and with a wide one all are listed.
    """
    board, rack = desk.boards[level], desk.subsets[desk.whole]
    desk.floor, desk.margin, desk.play_count = floor, margin, first
    desk.play_limit = first + MOST_PLAYS
    desk.nodes += 1
    _forget_spellings(desk)
    for number in range(LINES):
        if board.home[number] == UNKNOWN:
            list_slots(desk, lexicon, level, number)
    for index in range(_queue_slots(desk, board, rack)):
        waiting = desk.queue[index]
        if waiting.most_value > desk.floor:
            line = desk.lines[board.home[waiting.line], waiting.line]
            _try_slot(desk, lexicon, line, waiting.line, line.slots[waiting.slot], waiting.most)
    return wide(desk.play_count)


@inner
def _queue_slots(desk: Desk, board: Record, rack: Record) -> int:
    """Queue the slots that the rack might fill, roughly the most promising first."""
    count = 0
    for number in range(LINES):
        line = desk.lines[board.home[number], number]
        blocked = 0
        for square in range(SIZE + 1):
            blocked |= (line.allowed[square] & rack.letters == 0) << square
        for index in range(line.count):
            slot, waiting = line.slots[index], desk.unsorted[count]
            most = POINT * most_points(slot, rack)
            most_value = most + desk.subsets[desk.of_size[slot.tiles, 0]].value
            waiting.most, waiting.most_value = most, most_value
            waiting.line, waiting.slot = number, index
            fillable = (slot.squares & blocked == 0) & (slot.tiles <= rack.size)
            count += fillable & (most_value > desk.floor)
    starts = desk.band_starts
    for band in range(BANDS + 1):
        starts[band] = 0
    for index in range(count):
        starts[_band(desk.unsorted[index]) + 1] += 1
    for band in range(BANDS):
        starts[band + 1] += starts[band]
    for index in range(count):
        band = _band(desk.unsorted[index])
        copy_record(desk.queue[starts[band]], desk.unsorted[index])
        starts[band] += 1
    return count


@inline
def _band(waiting: Record) -> int:
    return wide(BANDS - 1 - min(BANDS - 1, max(0, waiting.most_value // _BAND_WIDTH)))


@inline
def _forget_spellings(desk: Desk) -> None:
    desk.spelling_count = 0
    for size in range(RACK + 1):
        everything = (1 << desk.count_of_size[size]) - 1
        desk.alive[THROUGH_NOTHING, size] = desk.alive[THROUGH_SEVERAL, size] = everything
        desk.spelled[THROUGH_NOTHING, size] = 0
    for letter in range(desk.blank):
        for size in range(RACK + 1):
            desk.alive[letter, size] = desk.alive[THROUGH_NOTHING, size]
            desk.spelled[letter, size] = 0


@inner
def _sift(desk: Desk, lexicon: WordMap, slot: Record, most: int) -> int:
    """The places in `of_size` of subsets that may spell a word here and be worth listing.

    The tests are unpredictable, so they are combined without branches.
    """
    places = desk.alive[slot.through, slot.tiles]
    wanted = dead = 0
    while places:
        bit = places & -places
        subset = desk.subsets[desk.of_size[slot.tiles, lowest_bit(places)]]
        if most + subset.value <= desk.floor:
            break
        places ^= bit
        sieve = lexicon.blank_sieve if subset.blanks else lexicon.sieve
        spells = passes(sieve, slot.key + subset.key) | (subset.blanks > 1)
        enough = POINT * most_points(slot, subset) + subset.value > desk.floor
        wanted |= bit * (spells & enough & (subset.letters & slot.tightest != 0))
        dead |= bit * (not spells)
    desk.alive[slot.through, slot.tiles] ^= dead * (slot.through != THROUGH_SEVERAL)
    return wanted


@inline
def _try_slot(
    desk: Desk, lexicon: WordMap, line: Record, number: int, slot: Record, most: int
) -> None:
    through, size = slot.through, slot.tiles
    places = _sift(desk, lexicon, slot, wide(most))
    while places:
        place = lowest_bit(places)
        places &= places - 1
        chosen = desk.of_size[size, place]
        subset, span = desk.subsets[chosen], desk.spans[through, chosen]
        if not desk.spelled[through, size] >> place & 1:
            if desk.spelling_count > MOST_SPELLINGS // 2:
                _forget_spellings(desk)
            span[0] = desk.spelling_count
            spell(desk, lexicon, slot.key + subset.key, wide(subset.blanks))
            span[1] = desk.spelling_count
            desk.spelled[through, size] |= (through != THROUGH_SEVERAL) << place
        for spelling in range(span[0], span[1]):
            word = lexicon.words[desk.spellings[spelling]]
            if slot.pivot_letters >> word.letters[slot.pivot] & 1:
                fits = 1
                for at in range(slot.length):
                    fits &= line.allowed[slot.start + at] >> word.letters[at]
                if fits:
                    _score(desk, line, number, slot, subset, word, desk.spellings[spelling])


@inner
def _score(
    desk: Desk, line: Record, number: int, slot: Record, subset: Record, word: Record, which: int
) -> None:
    """List a word that fits, once for each way of putting the subset's blanks in it."""
    full_score, squares = wide(slot.base), wide(slot.squares)
    for tile in range(slot.tiles):
        square, new = lowest_bit(squares), desk.new_tiles[tile]
        squares &= squares - 1
        letter = word.letters[square - slot.start]
        weight = slot.multiplier * desk.letter_bonus[number, square] + line.cross_weight[square]
        new.key, new.points, new.square = desk.keys[letter], desk.values[letter] * weight, square
        full_score += new.points
    # Each choice of tiles to be the blanks is the next larger number with as many bits set.
    choice = (1 << subset.blanks) - 1
    while choice < 1 << slot.tiles and POINT * full_score + subset.value > desk.floor:
        score, key, blanks, rest = full_score, slot.key + subset.key, 0, choice
        while rest:
            new = desk.new_tiles[lowest_bit(rest)]
            rest &= rest - 1
            score, key, blanks = score - new.points, key + new.key, blanks | 1 << new.square
        value = POINT * score + subset.value
        if key == word.key and value > desk.floor:
            desk.floor = max(desk.floor, value - desk.margin)
            desk.play_count = min(desk.play_count + 1, desk.play_limit)
            play = desk.plays[desk.play_count - 1]
            play.value, play.score, play.word, play.blanks = value, score, which, blanks
            play.line, play.start, play.length = number, slot.start, slot.length
            play.used = subset.used
        if choice == 0:
            return
        carried = choice + (choice & -choice)
        choice = carried | (carried ^ choice) >> lowest_bit(choice) + 2
