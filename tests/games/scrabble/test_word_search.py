"""Searches against a plain count, in tile sets with accents and with tiles of several letters."""

import json
import math
import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import tilenook
from tilenook.core.errors import BadInput
from tilenook.games.scrabble import study
from tilenook.games.scrabble.lexicon import Lexicon, read_words
from tilenook.games.scrabble.tiles import ENGLISH, PORTUGUESE, SPANISH, TileSet

ORDER = ["A", "C", "Ç", "CH", "E", "S"]


def book(words, tiles=ENGLISH):
    loaded = read_words("\n".join(words), tiles)
    return study.WordBook(Lexicon("few", "1", tiles, lambda: loaded, shipped=False), tiles)


def everything(found):
    return found.entries(0, len(found))


def found(words, tiles=ENGLISH, **search):
    return [each.word for each in everything(book(words.split(), tiles).search(search))]


def written(tiles):
    return "".join(f"[{tile}]" if tile[1:] else tile for tile in tiles)


@given(
    st.sets(st.lists(st.sampled_from(ORDER), min_size=2, max_size=4).map(tuple), min_size=1),
    st.lists(st.integers(2, 4), min_size=6, max_size=6),
    st.data(),
)
def test_hooks_and_probabilities_agree_with_a_plain_count(seeds, counts, data):
    bag = [tile for tile, count in zip(ORDER, counts, strict=True) for _ in range(count)]
    tiles = TileSet("few", " ".join(f"{tile}:{bag.count(tile)}:1" for tile in ORDER) + " ?:2:0")
    # Words at random would seldom be each other's hooks.
    words = seeds | {data.draw(st.sampled_from([w, w[1:], w[:-1]])) for w in sorted(seeds) if w[2:]}
    draws = Counter(draw for length in (2, 3, 4) for draw in combinations(bag, length))
    alphagram = {word: tuple(sorted(word, key=ORDER.index)) for word in words}

    def rank(word):
        rivals = {alphagram[other] for other in words if len(other) == len(word)}
        ranked = sorted(rivals, key=lambda each: (-draws[each], list(map(ORDER.index, each))))
        return ranked.index(alphagram[word]) + 1

    expected = {
        "".join(word): (
            written(alphagram[word]),
            rank(word),
            written(tile for tile in ORDER if (tile, *word) in words),
            written(tile for tile in ORDER if (*word, tile) in words),
        )
        for word in words
    }
    entries = everything(book(expected, tiles).search({}))
    assert {
        e.word: (e.alphagram, e.probability, e.front_hooks, e.back_hooks) for e in entries
    } == expected


def test_the_ranks_of_a_whole_list_agree_with_a_plain_count():
    modern = study.open_book({})
    sevens = {"".join(sorted(word)) for word in modern.lexicon.words if len(word) == 7}

    def ways(tiles):
        return math.prod(math.comb(ENGLISH.counts[tile], n) for tile, n in Counter(tiles).items())

    ranked = sorted(sevens, key=lambda tiles: (-ways(tiles), tiles))
    for first in 1, 5000, len(ranked) - 99:
        search = {"length": "7", "probability": f"{first}-{first + 99}"}
        assert list(modern.search(search).questions()) == ranked[first - 1 : first + 99]


WORDS = st.sets(st.text("ABET", min_size=2, max_size=5), min_size=1)


@given(
    WORDS, st.lists(st.sampled_from(["A", "T", "?", "*", "[AB]", "[^AE]"]), min_size=1, max_size=7)
)
def test_a_pattern_matches_as_a_regular_expression_would(words, parts):
    fits = re.compile("".join(parts).replace("?", ".").replace("*", ".*")).fullmatch
    assert set(found(" ".join(words), pattern="".join(parts))) == set(filter(fits, words))


@given(WORDS, st.text("ABET?", min_size=1, max_size=5))
def test_searches_by_tiles_agree_with_a_plain_count(words, tiles):
    def lacking(word):
        return (Counter(word) - Counter(tiles)).total()

    blanks, letters = tiles.count("?"), tiles.replace("?", "") or "A"
    for search, fits in [
        ({"rack": tiles}, lambda w: lacking(w) <= blanks),
        ({"anagram": tiles}, lambda w: lacking(w) <= blanks and len(w) == len(tiles)),
        ({"stem": tiles}, lambda w: lacking(w) <= blanks + 1 and len(w) == len(tiles) + 1),
        ({"holds": letters}, lambda w: Counter(letters) <= Counter(w)),
        ({"consonants": "0-1"}, lambda w: w.count("B") + w.count("T") <= 1),
    ]:
        assert set(found(" ".join(words), **search)) == set(filter(fits, words))


def test_words_come_in_a_dictionarys_order_and_any_page_of_them_can_be_had():
    assert found("dama aça acz ada", PORTUGUESE, length="3-4") == ["ACZ", "AÇA", "ADA", "DAMA"]
    pages = book(["at", "be", "cat", "dog", "emus"]).search({"length": "2-4"})
    assert [each.word for each in pages.entries(1, 3)] == ["BE", "CAT", "DOG"]
    assert found("ate bat tab eat", stem="at") == ["BAT", "TAB", "ATE", "EAT"]
    assert found("at cat tact", rack="cat") == ["CAT", "AT"]


def test_a_tile_of_several_letters_is_one_tile_in_a_search_and_on_a_card():
    words = "chino cano hilo lino"
    assert found(words, SPANISH, length="4", pattern="[ch]*") == ["CHINO"]
    assert found(words, SPANISH, pattern="[[ch]l]*") == ["CHINO", "LINO"]
    assert found(words, SPANISH, pattern="[chl]*") == ["CANO", "HILO", "LINO"]
    card = book(words.split(), SPANISH).card("CHINO", "deck")
    assert (card.tiles, card.key) == (("CH", "I", "N", "O"), "few [CH]INO")


def test_the_ready_sets_follow_the_tiles():
    assert book(["at"]).sets()[2].title == "Short words with J, Q, X or Z"
    for tiles in SPANISH, PORTUGUESE:
        few = book(["zas", "aaia"], tiles)
        assert [len(few.search(each.search)) for each in few.sets()] == [0, 1, 1, 1, 0, 0]


def test_a_quiz_asks_for_no_offensive_word():
    modern = study.open_book({})
    assert modern.search({"pattern": "wops"}).questions() == {}
    card = modern.card("POWS", "deck")
    assert card.unasked == ("WOPS",) and "WOPS" not in [each.word for each in card.words]


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        ({"length": "1"}, "The length must be from 2 to 15"),
        ({"length": "7-"}, "The length must be a whole number"),
        ({"probability": "0-5"}, "The probability must be from 1"),
        ({"pattern": "[ab"}, "do not pair up"),
        ({"pattern": "a[]"}, "A class needs letters"),
        ({"pattern": "[a-z]"}, "Use only letters"),
        ({"pattern": "[a]?" * 16}, "Give from 1 to 30 letters, not 32"),
        ({"holds": "q?"}, "Use only letters"),
    ],
)
def test_a_bad_search_names_its_cause(search, cause):
    with pytest.raises(BadInput, match=cause):
        found("at", **search)


def test_the_command_line_searches_and_matches_classes():
    result = tilenook("words", "search", "--anagram", "iq", "--json")
    (entry,) = json.loads(result.stdout)
    assert entry.pop("probability") > 50
    assert entry == {
        "word": "QI",
        "alphagram": "IQ",
        "front_hooks": "",
        "back_hooks": "S",
        "definition": "the life force, in Chinese thought",
    }
    result = tilenook("words", "match", "[jqxz][^aeou]", "--json")
    assert [each["word"] for each in json.loads(result.stdout)] == ["QI", "XI"]


def test_a_quiz_in_line_mode_takes_quit_for_a_word(tmp_path):
    (path := tmp_path / "few.txt").write_text("quit\ncat\nact\n")
    typed = "cat\ntca\n?\n!\nquit\nact\ncat\n"
    said = tilenook("words", "quiz", "--length", "3-4", "--lexicon", str(path), typed=typed).stdout
    for text in "1 of 2: A C T", "TCA is not a word.", "begins with A", "Again: 1 of 1: A C T":
        assert text in said
    assert "You solved 1 of 2 at the first try. You have now met every question" in said
