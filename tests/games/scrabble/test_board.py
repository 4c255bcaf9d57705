from collections import Counter

import pytest

from tests.games.scrabble.support import start
from tilenook.core.errors import IllegalMove
from tilenook.games.scrabble.board import PREMIUMS, fit, play_of, score_play, with_tiles
from tilenook.games.scrabble.notation import read_move, write_move
from tilenook.games.scrabble.tiles import ENGLISH

EMPTY = start().view().board
CAT = start("/", "6CaT6").view().board


def test_the_premiums_are_the_usual_ones():
    assert Counter("".join(PREMIUMS)) == {"=": 8, "-": 17, '"': 12, "'": 24, ".": 164}
    assert tuple(map("".join, zip(*PREMIUMS, strict=True))) == PREMIUMS


@pytest.mark.parametrize(
    ("board", "move", "words", "score"),
    [
        (EMPTY, "8G JOG", ("JOG",), 22),
        (EMPTY, "H4 JOKER", ("JOKER",), 48),
        (EMPTY, "8D pAPER", ("PAPER",), 12),
        (EMPTY, "8D PApER", ("PAPER",), 18),
        (EMPTY, "8B RETAINS", ("RETAINS",), 66),
        (CAT, "8G ...S", ("CATS",), 5),  # The centre is spent, and the blank is still worth 0.
        (CAT, "J6 BUS", ("BUS", "CATS"), 16),
        (CAT, "9H HE", ("HE", "AH", "TE"), 13),  # The doubled E counts in both of its words.
    ],
)
def test_scores(board, move, words, score):
    scored = score_play(board, fit(board, read_move(move)), ENGLISH)
    assert (scored.words, scored.score) == (words, score)


def test_word_premiums_multiply():
    board = with_tiles(EMPTY, {(0, 3): "R"})
    assert score_play(board, read_move("1A QUA.TERS"), ENGLISH).score == 17 * 9 + 50


@pytest.mark.parametrize("move", ["8G CATS", "8G CaTS", "8G ...S", "8J S", "J8 S", "8G (CAT)S"])
def test_a_play_has_one_standard_form(move):
    assert write_move(fit(CAT, read_move(move))) == "8G ...S"


@pytest.mark.parametrize(
    ("board", "move", "why"),
    [
        (EMPTY, "8A CAT", "must cover the centre"),
        (EMPTY, "8H A", "at least two letters"),
        (CAT, "1A CAT", "not connected"),
        (CAT, "8G COTS", "H8 already holds A"),
        (CAT, "8G CAT", "at least one tile"),
        (CAT, "8F .CAT", "no tile on F8"),
        (CAT, "8G CATASTROPHE", "runs off the board"),
    ],
)
def test_a_play_that_does_not_fit_says_why(board, move, why):
    with pytest.raises(IllegalMove, match=why):
        fit(board, read_move(move))


@pytest.mark.parametrize("other", [(7, 11), (8, 10)])
def test_loose_tiles_must_make_one_line(other):
    with pytest.raises(IllegalMove, match="one line"):
        play_of(CAT, {(7, 9): "S", other: "O"})
