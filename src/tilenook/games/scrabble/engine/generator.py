"""Finding plays: each slot is tried with the rack's subsets that could beat the best so far."""

import numpy as np

from tilenook.games.scrabble.engine.layout import (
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
)
from tilenook.games.scrabble.engine.lookup import WordMap, passes, spell
from tilenook.games.scrabble.engine.slots import list_slots, most_points
from tilenook.kernels import inline, inner, lowest_bit


@inner
def generate(desk: Desk, lexicon: WordMap, level: int, floor: int, margin: int, first: int) -> int:
    """List placements of the split rack in `desk.plays` from `first` on; return where they end.

    Each is worth more than `floor`, and more than the best before it less `margin`. So with no
    margin the last is the best, and with a wide one all are listed.
    """
    board, rack = desk.boards[level], desk.subsets[desk.whole]
    desk.floor, desk.margin, desk.play_count = floor, margin, first
    desk.nodes += 1
    _forget_spellings(desk)
    for number in range(LINES):
        if board.home[number] == UNKNOWN:
            list_slots(desk, lexicon, level, number)
        line = desk.lines[board.home[number], number]
        blocked = 0
        for square in range(SIZE + 1):
            blocked |= (line.allowed[square] & rack.letters == 0) << square
        for index in range(line.count):
            slot = line.slots[index]
            if slot.squares & blocked == 0 and desk.alive[slot.through, slot.tiles]:
                most = POINT * most_points(slot, rack)
                if most + desk.subsets[desk.of_size[slot.tiles, 0]].value > desk.floor:
                    _try_slot(desk, lexicon, line, number, slot, most)
    return np.int64(desk.play_count)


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


@inline
def _try_slot(
    desk: Desk, lexicon: WordMap, line: Record, number: int, slot: Record, most: int
) -> None:
    through, size = slot.through, slot.tiles
    remembered = through != THROUGH_SEVERAL
    places = desk.alive[through, size]
    while places:
        place = lowest_bit(places)
        places &= places - 1
        chosen = desk.of_size[size, place]
        subset = desk.subsets[chosen]
        if most + subset.value <= desk.floor:
            return
        key = slot.key + subset.key
        sieve = lexicon.blank_sieve if subset.blanks else lexicon.sieve
        if subset.blanks < 2 and not passes(sieve, key):
            desk.alive[through, size] &= ~(remembered << place)
            continue
        if subset.letters & slot.tightest == 0:
            continue
        if POINT * most_points(slot, subset) + subset.value <= desk.floor:
            continue
        span = desk.spans[through, chosen]
        if not desk.spelled[through, size] >> place & 1:
            if desk.spelling_count > MOST_SPELLINGS // 2:
                _forget_spellings(desk)
            span[0] = desk.spelling_count
            spell(desk, lexicon, key, np.int64(subset.blanks))
            span[1] = desk.spelling_count
            desk.spelled[through, size] |= remembered << place
        for spelling in range(span[0], span[1]):
            word = lexicon.words[desk.spellings[spelling]]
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
    missing = word.key - slot.key - subset.key
    squares = np.int64(slot.squares)
    # Each choice of squares for the blanks, as the next larger number with as many bits set.
    choice = (1 << subset.blanks) - 1
    while choice < 1 << slot.tiles:
        score, key, blanks, rest = np.int64(slot.base), 0, 0, squares
        for tile in range(slot.tiles):
            square = lowest_bit(rest)
            rest &= rest - 1
            letter, is_blank = word.letters[square - slot.start], choice >> tile & 1
            weight = slot.multiplier * desk.letter_bonus[number, square] + line.cross_weight[square]
            score += (1 - is_blank) * desk.values[letter] * weight
            key += is_blank * desk.keys[letter]
            blanks |= is_blank << square
        value = POINT * score + subset.value
        if key == missing and value > desk.floor:
            desk.floor = max(desk.floor, value - desk.margin)
            desk.play_count = min(desk.play_count + 1, MOST_PLAYS)
            play = desk.plays[desk.play_count - 1]
            play.value, play.score, play.word, play.blanks = value, score, which, blanks
            play.line, play.start, play.length = number, slot.start, slot.length
            play.used = subset.used
        if choice == 0:
            return
        carried = choice + (choice & -choice)
        choice = carried | (carried ^ choice) >> lowest_bit(choice) + 2
