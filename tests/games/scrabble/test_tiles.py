import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import start, write
from tests.support import accepted, outside_data
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.tiles import ENGLISH, PORTUGUESE, ROMANIAN, TILE_SETS, TileSet


def test_the_sets_that_ship():
    assert [len(tiles.bag) for tiles in (ENGLISH, ROMANIAN, PORTUGUESE)] == [100, 100, 120]
    sizes = [len(tiles.bag) for tiles in list(TILE_SETS.values())[3:]]
    assert sizes == [102, 102, 100, 100, 102, 100]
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
        ("SCHT:9:1", "up to three letters"),
        ("A:9:1 B:x:1", "The count of B"),
        ("?,?,2,0,0\nA,a,9,1,1\nB,b,9", "line 3: A tile is"),
        ("?,?,n/a,0,0\nA,a,9,1,1\nB,b,9,1,0", "line 1: The count of"),
        ("A,a,9,1,1\nB,b,,3,0", "line 2: The count of B"),
        ("A,a,9,1,1\n\nA,a,9,1,1", "line 3: A is listed twice"),
        ("A:9:1 B:9:1 ?:2:5", r"The value of \?"),
        ("A:2:1 B:2:1", "The number of tiles"),
        ("", "The number of letters"),
    ],
)
def test_a_bad_tile_file_says_where_and_why(tmp_path, text, why):
    with pytest.raises(BadInput, match=f"set.txt.*{why}"):
        start(tiles=write(tmp_path, "set.txt", text))


@pytest.mark.parametrize(
    "text",
    [
        "A:9:1 ch:5:4 L·L:1:10 ?:2:0",
        "?,?,2,0,0\nA,a,9,1,1\nCH,ch,5,4,0\nL·L,l·l,1,10,0",
        "?,2,0,0\r\nA,9,1,1\r\n[CH],5,4,0\r\n[L·L],1,10,0\r\n",
        "# Mine\nA\ta\t1\t9\t1\nCH\tch\t4\t5\t0\nL·L\tl·l\t10\t1\t0\nblank\t0\t2",
        "?\t2\t0\nA\t9\t1\nCH\t5\t4\nL·L\t1\t10",
        'Our set\n;;\nLetter;Points;Count\n"A";1;9\nCH;4;5\nL·L;10;1\n?;0;2\n;;',
    ],
)
def test_other_programs_tile_files(tmp_path, text):
    tiles = start(tiles=write(tmp_path, "set.csv", text)).rules.tiles
    assert tiles.listing.replace("?:2:0", "").strip() == "A:9:1 CH:5:4 L·L:1:10"
    assert tiles.counts["?"] == 2


def test_the_sets_that_ship_are_those_of_other_programs_in_the_same_order():
    paths = [path for path in outside_data("tiles").iterdir() if path.stem in TILE_SETS]
    assert len(paths) == 7
    for path in paths:
        theirs, ours = start(tiles=path).rules.tiles, TILE_SETS[path.stem]
        assert (theirs.counts, theirs.values) == (ours.counts, ours.values)
        assert "".join(theirs.counts).strip("?") == "".join(ours.counts).strip("?")


@given(st.text() | st.from_regex(r"(\S:[0-9]{1,2}:[0-9]\s){1,3}", fullmatch=True))
def test_any_text_is_a_tile_set_or_an_error(text):
    if tiles := accepted(TileSet, "any", f"A:9:1 B:9:1 {text}"):
        assert tiles.letters.lower().upper() == tiles.letters
