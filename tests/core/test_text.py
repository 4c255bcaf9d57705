import re

from hypothesis import given
from hypothesis import strategies as st

from tilenook.core import text
from tilenook.games.scrabble.lexicon import read_words
from tilenook.games.scrabble.tiles import TILE_SETS


@given(st.text("ab1 \r\n", max_size=60))
def test_a_text_that_is_read_in_parts_has_the_same_lines_and_words(written):
    usual, words = text._PART, read_words(written, TILE_SETS["english"])
    lines = enumerate(map(str.strip, re.split("\r\n|\r|\n", written)), 1)
    try:
        text._PART = 2
        assert list(text.numbered_lines(written)) == [each for each in lines if each[1]]
        assert read_words(written, TILE_SETS["english"]) == words
    finally:
        text._PART = usual
