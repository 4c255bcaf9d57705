from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import accepted
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.finder import find_words, read_query
from tilenook.games.scrabble.lexicon import Lexicon, read_words
from tilenook.games.scrabble.tiles import ENGLISH

WORDS = read_words("at\nact\ncat\ntact\ntab\nbanana\nab\n" + "a" * 15, ENGLISH)
LEXICON = Lexicon("few", "1", ENGLISH, lambda: WORDS, shipped=False)


def found(*query):
    return [(each.word, each.points) for each in find_words(LEXICON, ENGLISH, *query)]


def test_letters_make_words_longest_first():
    assert found("TCA") == [("ACT", 5), ("CAT", 5), ("AT", 2)]


def test_a_blank_is_shown_and_worth_nothing():
    assert found("TCA?")[:4] == [("TACt", 5), ("ACT", 5), ("CAT", 5), ("TAb", 2)]


def test_the_letters_of_a_pattern_come_free():
    assert found("AT", "*B") == [("TAB", 5), ("AB", 4)]


def test_a_query_is_folded_and_checked():
    assert read_query(" ca fé", ENGLISH) == "CAFE"
    for query, why in ("", "1 to 30"), ("a" * 31, "1 to 30"), ("a(b", "only"), ("a?", "only"):
        with pytest.raises(BadInput, match=why):
            read_query(query, ENGLISH)


@given(st.text("ABNT?*", min_size=1, max_size=30))
def test_patterns_match_as_the_shell_would(pattern):
    expected = {word for word in LEXICON.words if fnmatchcase(word, pattern)}
    assert {word for word, _ in found(None, pattern)} == expected


@given(st.text() | st.text("aetsQé?.* ", max_size=7))
def test_any_text_is_a_query_or_an_error(text):
    if query := accepted(read_query, text, ENGLISH, "?.*"):
        for word, _ in accepted(found, query, query) or ():
            assert fnmatchcase(word.upper(), query.replace(".", "?"))
