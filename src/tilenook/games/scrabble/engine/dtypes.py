"""The records that kernels work on. One `WORKSPACE` holds all, so kernels take few arguments.

A tile is a small number: letters count from 0 in falling order of value, and the blank comes
last, so that a sorted rack starts with its dearest tile. A set of letters has a bit for each.
Lines 0 to 14 are the rows and 15 to 29 the columns: every square is kept in both.
"""

from collections.abc import Callable
from math import comb
from typing import Any, TypeAlias, cast

import numpy as np

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.options import MAX_PLAYERS
from tilenook.games.scrabble.tiles import MAX_LETTERS, MAX_TILES, RACK_SIZE

Workspace: TypeAlias = Any
WorkspaceArray: TypeAlias = Any
"""An array of one workspace. Python hands that to a kernel far faster than a large record."""
KernelRecord: TypeAlias = Any

as_int64 = cast(Callable[[Any], int], np.int64)
"""A narrow field as a plain integer. Numba compiles a kernel afresh for each type of argument."""

LINES = 2 * SIZE
RACK = RACK_SIZE
KINDS = MAX_LETTERS + 1
EMPTY = 255
ANY_LETTER = -1

POINT = 8
"""Values are whole numbers of eighths of a point."""
LOWEST = -(2**28)
HIGHEST = 2**28

LEVELS = 4 * RACK + 8
"""Positions that a search may hold at once: an endgame has a play and a pass for each tile."""
MAX_PLAYS = 2**21
"""In one listing. It takes a rack of four or more blanks to have so many."""
MAX_SPELLINGS = 2**20
MAX_THREATS = 62
LEAVE_KINDS = 27
LEAVE_TABLE = comb(LEAVE_KINDS + RACK - 1, RACK - 1)

THROUGH_NOTHING = KINDS
THROUGH_SEVERAL = KINDS + 1
UNKNOWN = -1


def record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


BOARD = record(
    letters=("u1", (LINES, SIZE + 1)),  # The square past the edge is always EMPTY.
    points=("i2", (LINES, SIZE + 1)),  # A tile's value; on an empty square, the cross-word's.
    crossing=("i8", (LINES, SIZE + 1)),  # The letters that make a cross-word, or ANY_LETTER.
    block=("i4", (LINES, SIZE + 1)),  # At each end of a run of tiles, its word, or UNKNOWN.
    home=("i1", LINES),  # The level that holds each line's slots, or UNKNOWN if they are stale.
    key="i8",  # A hash of the tiles placed since it was set up.
    tiles="i2",
)

SLOT = record(  # A stretch of a line that one word could fill.
    key="i8",  # Of the letters that are there already.
    tightest="i8",  # The letters allowed on the most demanding of its empty squares.
    pivot_letters="i8",  # The same, of all its squares: a first test for each word.
    base="i4",  # The points that do not depend on the new tiles.
    squares="i2",  # A bit for each empty square.
    pivot="u1",  # How far along that square is.
    start="u1",
    length="u1",
    tiles="u1",
    through="u1",  # The one letter played through, THROUGH_NOTHING or THROUGH_SEVERAL.
    multiplier="u1",
    boosted=("u1", 2),  # How many new tiles count at least twice, and thrice, in the word.
    crossed=("u1", 3),  # How many count at least once, twice and thrice in a cross-word.
)

LINE = record(
    allowed=("i8", SIZE + 1),  # The letters that each square may hold.
    cross_weight=("u1", SIZE + 1),  # How often a new tile counts in its cross-word.
    count="i8",
    slots=(SLOT, SIZE * RACK),
)

WAITING = record(most="i4", most_value="i4", line="u1", slot="u1")  # A slot, with its bounds.
BANDS = 32

# Where `spellings` has the words that all subsets of one size spell through some letters.
WHOLE_SPAN = record(key="i8", round="i8", first="u4", end="u4")
WHOLE_SPANS = 512

SUBSET = record(  # Some of a rack's tiles.
    key="i8",  # Of its letters, without the blanks.
    letters="i8",  # ANY_LETTER if it has a blank.
    dearest=("i2", RACK + 1),  # The points of its dearest n tiles.
    worth="i4",  # What it is worth to keep these tiles.
    value="i4",  # What playing them is worth, apart from the score.
    rank="i4",  # Its place among all the leaves of its size.
    size="u1",
    blanks="u1",
    used="u1",  # A bit for each place on the sorted rack.
)

PLAY = record(  # With no length, an exchange of the tiles used, or a pass.
    value="i4",
    score="i4",
    word="i4",
    blanks="i2",  # A bit for each square of the line that gets a blank.
    line="u1",
    start="u1",
    length="u1",
    used="u1",
)

GAME_STATE = record(  # A game, apart from its board.
    racks=("u1", (MAX_PLAYERS, RACK + 1)),  # Each is sorted.
    sizes=("i8", MAX_PLAYERS),
    scores=("i8", MAX_PLAYERS),
    moves=("i8", MAX_PLAYERS),
    bag=("u1", MAX_TILES),
    in_bag="i8",
    seed="i8",  # Of the draws. If UNKNOWN, the bag is shuffled already.
    viewer="i8",  # Draws from the end of a shuffled bag, and the other seats from its start.
    draws="i8",
    seats="i8",
    turn="i8",
    scoreless="i8",
    over="?",
)

FRAME = record(  # One level of the endgame search. Values are the mover's gain in spread.
    key="i8",
    depth="i8",
    alpha="i8",
    beta="i8",
    first_alpha="i8",
    best="i8",
    gain="i8",  # Of the play being searched.
    first="i8",  # The node's plays are `workspace.plays[first:end]`, searched up to `next`.
    next="i8",
    end="i8",
    legal="i8",  # How many moves it had before any were dropped.
    best_play=PLAY,
    listed="?",  # Whether it has more than the play remembered from before.
    proven="?",  # Whether `best` owes nothing to a guess at the horizon.
    passed="?",  # Whether it was reached by a pass.
    scouting="?",  # Whether the play is being searched with a null window.
)

_MAX_OF_A_SIZE = comb(RACK, RACK // 2)

WORKSPACE = record(
    # The rules.
    blank="i8",
    bingo="i8",
    least_to_exchange="i8",  # The smallest bag that allows an exchange.
    lopsided="?",  # Whether a first word down may score otherwise than the same one across.
    values=("i2", KINDS),
    keys=("i8", KINDS),
    bag_order=("u1", KINDS),  # Where each tile comes in the rules' bag.
    letter_bonus=("u1", (LINES, SIZE + 1)),
    word_bonus=("u1", (LINES, SIZE + 1)),
    # What leaves are worth: from the table if it is learned, or else tile by tile and pair by pair.
    learned="?",
    singles=("i4", KINDS),
    pairs=("i4", (KINDS, KINDS)),
    rank_steps=("i4", (RACK + 1, KINDS)),
    # The position at each level of a search.
    states=(GAME_STATE, LEVELS),
    boards=(BOARD, LEVELS),
    lines=(LINE, (LEVELS, LINES)),
    frames=(FRAME, LEVELS),
    level="i8",  # Where the endgame search has got to.
    nodes="i8",  # How many times plays have been generated.
    deal_seed="i8",  # Of the deals in a simulation.
    shown=("u1", (MAX_PLAYERS, RACK)),  # Sorted tiles that every deal gives to each other seat.
    shown_sizes=("u1", MAX_PLAYERS),
    longest="i8",  # No slot needs more tiles than this.
    # The rack in hand, split up. Subsets of each size are listed most valuable first.
    subsets=(SUBSET, 2**RACK),
    whole="i8",  # The subset that is the whole rack.
    of_size=("u1", (RACK + 1, _MAX_OF_A_SIZE)),
    count_of_size=("i8", RACK + 1),
    # What is known of the words that each subset spells through each letter.
    alive=("i8", (THROUGH_SEVERAL + 1, RACK + 1)),  # Places in `of_size` that may spell any.
    spelled=("i8", (THROUGH_SEVERAL + 1, RACK + 1)),  # Places whose words are in `spans`.
    spans=("i4", (THROUGH_SEVERAL + 1, 2**RACK, 2)),  # Where they are in `spellings`.
    whole_spans=(WHOLE_SPAN, WHOLE_SPANS),  # A hash table, by a slot's key and tiles.
    spelling_round="i8",  # Counts how often `spellings` was emptied.
    designated=("u1", RACK + 1),
    foreign=("u1", SIZE),  # The letters of a play whose word is UNKNOWN.
    scratch=("u1", SIZE + 1),
    spelling_count="i8",
    # Ways to go out: see `going_out.py`.
    threats=(PLAY, MAX_THREATS + 1),  # Best first. The last place is spare.
    threat_count="i8",
    spoils=("i8", (LINES, SIZE)),  # A bit for each threat that a tile there would spoil.
    numbers=("u1", 2**RACK),  # Of each subset, by its `used`.
    best_of=("i4", (2**RACK, 2)),  # Where its two best plays are, by the same.
    # The plays being listed: see `generate`.
    unsorted=(WAITING, LINES * SIZE * RACK),
    queue=(WAITING, LINES * SIZE * RACK),
    band_starts=("i4", BANDS + 1),
    new_tiles=(record(key="i8", points="i4", square="u1"), RACK),
    floor="i8",
    margin="i8",
    play_count="i8",
    play_limit="i8",
    leaves=("i2", LEAVE_TABLE),
    # Only the pages in use of these take up memory. Unsigned numbers index faster.
    spellings=("u4", MAX_SPELLINGS),
    spelled_by=("u1", MAX_SPELLINGS),  # The subset of each.
    passed=("u4", MAX_SPELLINGS),  # Places in `spellings` that have passed a slot's first test.
    plays=(PLAY, 3 * MAX_PLAYS),
)
