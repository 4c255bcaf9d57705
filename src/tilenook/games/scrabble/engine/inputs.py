"""What the learned evaluation is told of a move: its leave, the unseen tiles and the new board.

No input names a letter, so one network serves every language. Each slot gets a rough chance of
being filled and a rough score, for the next player and for the mover, and the network makes of
them what self-play shows them to be worth.
"""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.cross_checks import place
from tilenook.games.scrabble.engine.dtypes import (
    ANY_LETTER,
    EMPTY,
    KINDS,
    LINES,
    POINT,
    RACK,
    THROUGH_SEVERAL,
    KernelRecord,
    Workspace,
    WorkspaceArray,
    record,
)
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import best_move, descend
from tilenook.games.scrabble.engine.rack_subsets import face_value
from tilenook.kernels import inline, inner, kernel, lowest_bit

_THEIRS, _OURS, _OURS_ALONE = range(3)
_FIRST, _MIDDLE, _LAST = range(3)
_TO_BEAT = 14.0, 24.0, 34.0, 50.0
"""Points. A slot counts for what it would gain over a play of each of these."""
_GAINS = 3 * 3 * len(_TO_BEAT)
"""For each side, and for short plays, long ones and bingos."""
_SPELLS = 1.0, 0.25, 0.08, 0.02, 0.005, 0.001, 0.00013, 0.00001
"""The chance that a rack holds the letters that a given word needs, by their number."""
_RARE = 0.001
_SAMPLED_WORDS = 20_000

INPUTS = record(
    gains=("f4", _GAINS),  # Of all slots.
    peaks=("f4", _GAINS),  # The sum of the squares of each line's best.
    kept="f4",
    kept_worth="f4",
    kept_points="f4",
    kept_blanks="f4",
    laid="f4",
    score="f4",
    ready_score="f4",  # Of the best play that needs no new tile.
    ready_tiles="f4",
    drawn_worth="f4",  # What the next tile will add to the leave's worth.
    drawn_balance="f4",  # The same by the estimate of pairs, which has full racks too.
    their_blank="f4",
    their_dearest="f4",
    our_dearest="f4",
    words="f4",
)

SURVEY = record(
    # Of the word list: the share of each letter by its place in a word, and words by length.
    usual=("f8", (3, KINDS)),
    words=("f8", SIZE + 1),
    unseen=("f8", KINDS),
    # The rest is for each side. The chance of holding each letter, and its share of their words:
    holds=("f8", (2, KINDS)),
    shares=("f8", (2, 3, KINDS)),
    # How well a square suits a word, and the value of its tile; with last, a square that takes any.
    fits=("f8", (2, SIZE + 1, 3)),
    mean=("f8", (2, SIZE + 1)),
    dearest=("f8", (2, SIZE + 1)),
    # Along a line, up to each square: the product of the fits, and points in the word and across.
    running=("f8", (2, SIZE + 1, 3)),
    line_best=("f8", _GAINS),
)


def new_survey(lexicon: WordMap) -> NDArray[np.void]:
    survey = np.zeros(1, SURVEY)
    step = 1 + len(lexicon.words) // _SAMPLED_WORDS
    words = lexicon.words[::step]
    counts = survey["words"][0]
    counts[:] = np.bincount(lexicon.words["length"], minlength=SIZE + 1)
    for length in range(2, RACK + 2):
        letters = words["letters"][words["length"] == length]
        for at, part in enumerate(
            [letters[:, 0], letters[:, 1 : length - 1], letters[:, length - 1]]
        ):
            survey["usual"][0, at] += np.bincount(part.ravel(), minlength=KINDS) / max(part.size, 1)
    survey["usual"] = survey["usual"] / RACK + _RARE / 10
    return survey


@kernel
def describe_moves(
    array: WorkspaceArray,
    lexicon: WordMap,
    surveys: NDArray[np.void],
    plays: NDArray[np.void],
    rows: NDArray[np.void],
) -> None:
    """Fill an empty row of INPUTS for each play, in a game of two."""
    workspace, survey = array[0], surveys[0]
    root, state = workspace.states[0], workspace.states[1]
    seat, unseen = root.turn, root.in_bag + root.sizes[1 - root.turn]
    for tile in range(KINDS):
        survey.unseen[tile] = 0
    for at in range(unseen):
        tile = root.bag[at] if at < root.in_bag else root.racks[1 - seat, at - root.in_bag]
        survey.unseen[tile] += 1 / unseen
    _imagine_rack(workspace, survey, _THEIRS, state, 0, root.sizes[1 - seat])
    for number in range(len(plays)):
        play, row = plays[number], rows[number]
        descend(workspace, 0)
        kept = 0
        for at in range(root.sizes[seat]):
            state.racks[seat, kept] = root.racks[seat, at]
            kept += not play.used >> at & 1
        state.sizes[seat], spent = kept, root.sizes[seat] - kept
        if play.length:
            place(workspace, lexicon, workspace.boards[1], play)
        ready = best_move(array, lexicon, 1, False)  # It lists the new slots too.
        row.ready_score = ready.score
        for at in range(kept):
            row.ready_tiles += (ready.used >> at & 1) * (ready.length > 0)
            row.kept_blanks += state.racks[seat, at] == workspace.blank
        row.kept, row.laid, row.score = kept, spent * (play.length > 0), play.score
        row.kept_worth = play.value / POINT - play.score
        row.kept_points = face_value(workspace, state, seat)
        _weigh_draws(workspace, survey, state, row)
        _imagine_rack(workspace, survey, _OURS, state, kept, min(spent, root.in_bag))
        row.their_blank, row.words = survey.holds[_THEIRS, workspace.blank], survey.words[RACK]
        row.their_dearest = survey.dearest[_THEIRS, SIZE]
        row.our_dearest = survey.dearest[_OURS, SIZE]
        for line in range(LINES):
            _weigh_line(workspace, survey, line, row)


@inline
def _weigh_draws(
    workspace: Workspace, survey: KernelRecord, state: KernelRecord, row: KernelRecord
) -> None:
    leave, kept = state.racks[state.turn], state.sizes[state.turn]
    for drawn in range(workspace.blank + 1):
        rank = smaller = balance = 0
        for at in range(kept):
            rank += workspace.rank_steps[at + (leave[at] > drawn), leave[at]]
            smaller += leave[at] <= drawn
            balance += workspace.pairs[leave[at], drawn]
        row.drawn_balance += survey.unseen[drawn] * balance / POINT
        if workspace.learned and kept < RACK - 1:
            worth = workspace.leaves[rank + workspace.rank_steps[smaller, drawn]] / POINT
            row.drawn_worth += survey.unseen[drawn] * (worth - row.kept_worth)


@inner
def _imagine_rack(
    workspace: Workspace,
    survey: KernelRecord,
    side: int,
    state: KernelRecord,
    kept: int,
    drawn: int,
) -> None:
    """It has the mover's first `kept` tiles, and some of the unseen ones."""
    holds, shares, blank = survey.holds[side], survey.shares[side], workspace.blank
    for tile in range(blank + 1):
        lacks = 1.0
        for _ in range(drawn):
            lacks *= 1 - survey.unseen[tile]
        holds[tile] = 1 - lacks
    for at in range(kept):
        holds[state.racks[state.turn, at]] = 1
    for at in range(3):
        total = _RARE
        for tile in range(blank):
            shares[at, tile] = survey.usual[at, tile] * (holds[tile] + holds[blank] / 4)
            total += shares[at, tile]
        for tile in range(blank):
            shares[at, tile] /= total
    _weigh_square(workspace, survey, side, SIZE, ANY_LETTER)


@inner
def _weigh_square(
    workspace: Workspace, survey: KernelRecord, side: int, square: int, allowed: int
) -> None:
    shares, letters = survey.shares[side], allowed & (1 << workspace.blank) - 1
    first = middle = last = _RARE
    points = dearest = 0.0
    none_yet = 1.0
    while letters:  # The dearest come first.
        tile = lowest_bit(letters)
        letters &= letters - 1
        first, last = first + shares[_FIRST, tile], last + shares[_LAST, tile]
        middle += shares[_MIDDLE, tile]
        points += shares[_MIDDLE, tile] * workspace.values[tile]
        dearest += none_yet * survey.holds[side, tile] * workspace.values[tile]
        none_yet *= 1 - survey.holds[side, tile]
    fits = survey.fits[side, square]
    fits[_FIRST], fits[_MIDDLE], fits[_LAST] = first, middle, last
    survey.mean[side, square] = points / middle
    survey.dearest[side, square] = dearest / (1 + _RARE - none_yet)


@inner
def _weigh_line(workspace: Workspace, survey: KernelRecord, number: int, row: KernelRecord) -> None:
    board = workspace.boards[1]
    line = workspace.lines[board.home[number], number]
    if not line.count:
        return
    for side in range(2):
        fits, running = survey.fits[side], survey.running[side]
        running[0, 0] = 1
        for square in range(SIZE):
            letter, value, like = board.letters[number, square], 0.0, square
            bonus, across = workspace.letter_bonus[number, square], line.cross_weight[square]
            if letter != EMPTY:
                for at in range(3):
                    fits[square, at] = survey.usual[at, letter]
            else:
                if line.allowed[square] == ANY_LETTER:
                    fits[square, _FIRST] = fits[square, _MIDDLE] = fits[square, _LAST] = 1
                    like = SIZE
                else:
                    _weigh_square(workspace, survey, side, square, line.allowed[square])
                care = 0.6 if bonus > 1 or across > 1 else 0.1
                value = (1 - care) * survey.mean[side, like] + care * survey.dearest[side, like]
            running[square + 1, 0] = running[square, 0] * fits[square, _MIDDLE]
            running[square + 1, 1] = running[square, 1] + value * bonus
            running[square + 1, 2] = running[square, 2] + value * across
    for index in range(line.count):
        slot = line.slots[index]
        theirs, their_score = _weigh_slot(survey, _THEIRS, slot)
        ours, our_score = _weigh_slot(survey, _OURS, slot)
        _count_gains(survey, row, _THEIRS, slot, theirs, their_score)
        _count_gains(survey, row, _OURS, slot, ours, our_score)
        _count_gains(survey, row, _OURS_ALONE, slot, max(0, ours - theirs), our_score)
    for at in range(_GAINS):
        row.peaks[at] += survey.line_best[at] * survey.line_best[at]
        survey.line_best[at] = 0


@inline
def _weigh_slot(survey: KernelRecord, side: int, slot: KernelRecord) -> tuple[float, float]:
    """The chance that it can be filled, were its letters independent, and its score."""
    fits, running = survey.fits[side], survey.running[side]
    start, end = slot.start, slot.start + slot.length
    fit = fits[start, _FIRST] * fits[end - 1, _LAST] * running[end - 1, 0] / running[start + 1, 0]
    words = max(fit * survey.words[slot.length], 1.0 * (slot.through == THROUGH_SEVERAL))
    spelled = words * _SPELLS[slot.tiles]
    score = slot.base + slot.multiplier * (running[end, 1] - running[start, 1])
    return spelled / (1 + spelled), score + running[end, 2] - running[start, 2]


@inline
def _count_gains(
    survey: KernelRecord,
    row: KernelRecord,
    side: int,
    slot: KernelRecord,
    chance: float,
    score: float,
) -> None:
    if score > _TO_BEAT[0]:
        first = len(_TO_BEAT) * (3 * side + (slot.tiles > 3) + (slot.tiles == RACK))
        for at in range(len(_TO_BEAT)):
            gain = chance * max(0, score - _TO_BEAT[at] * (1 + 0.7 * (slot.tiles == RACK)))
            row.gains[first + at] += gain
            survey.line_best[first + at] = max(survey.line_best[first + at], gain)
