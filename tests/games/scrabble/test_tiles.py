from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import start, write
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.tiles import ENGLISH, PORTUGUESE, ROMANIAN, TileSet


def test_the_sets_that_ship():
    assert [len(tiles.bag) for tiles in (ENGLISH, ROMANIAN, PORTUGUESE)] == [100, 100, 120]
    assert ENGLISH.value(ENGLISH.bag) == 187


def test_only_accents_that_the_set_lacks_are_folded():
    assert ROMANIAN.fold("abordaserăți") == "abordaserati"
    assert PORTUGUESE.fold("Ação") == "Açao"
    assert ENGLISH.fold("Łódź œuf straße") == "Lodz oeuf strasse"


def test_folding_is_the_same_among_many_accents():
    greek = "".join(map(chr, range(0x1F00, 0x1F70)))
    assert PORTUGUESE.fold("Ação" + greek).startswith("Açaoα")


def test_a_tile_file_as_people_write_it_outlives_the_file(tmp_path):
    text = "\ufeff# Mine\r\n\r\na : 9 : 1, ż:5:7\r\n?:2:0  # blanks\r\n"
    path = write(tmp_path, "mine.txt", text)
    match = start(tiles=path)
    path.unlink()
    tiles = catalog.open_match(match.record()).rules.tiles
    assert tiles == TileSet("mine", "A:9:1 Ż:5:7 ?:2:0")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("A:9:1\nB:9", "line 2: A tile is letter:count:value"),
        ("A:9:1\n\na:9:1", "line 3: A is listed twice"),
        ("CH:9:1", "one letter"),
        ("A:x:1", "The count of A"),
        ("A:9:1 B:9:1 ?:2:5", r"The value of \?"),
        ("A:2:1 B:2:1", "The number of tiles"),
        ("", "The number of letters"),
    ],
)
def test_a_bad_tile_file_says_where_and_why(tmp_path, text, why):
    with pytest.raises(BadInput, match=f"set.txt.*{why}"):
        start(tiles=write(tmp_path, "set.txt", text))


@given(st.text() | st.from_regex(r"(\S:[0-9]{1,2}:[0-9]\s){1,3}", fullmatch=True))
def test_any_text_is_a_tile_set_or_an_error(text):
    with suppress(BadInput):
        tiles = TileSet("any", f"A:9:1 B:9:1 {text}")
        assert tiles.letters.lower().upper() == tiles.letters
