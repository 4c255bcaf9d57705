"""Tiles of several letters. No inner symbol may reach a person or a file."""

import json
import re

import pytest

from tests.games.scrabble.gcg.test_gcg import opened, story
from tests.games.scrabble.support import board_with, start, write
from tests.support import tilenook
from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import read_record, write_record
from tilenook.drawing.theme import THEMES
from tilenook.games.scrabble import text
from tilenook.games.scrabble.drafting.move_draft import MoveDraft
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.tiles import CATALAN, SPANISH
from tilenook.games.scrabble.widget import cell_styles

SYMBOL = re.compile("[\u2c00-\u2c5f]")
WORDS = (
    "chino un país\nchinos\ncalle\nperro\ncarro\nchorro\nocho\nolla\ncol·la\nque\nany\ncolla\nla"
)


@pytest.fixture
def words(tmp_path):
    return write(tmp_path, "mine.txt", WORDS)


def test_reading_and_spelling():
    word = SPANISH.read("CHUrrO", join=True)
    assert (len(word), SPANISH.value(word)) == (4, 7)
    assert (SPANISH.spell(word), SPANISH.spell(word, brackets=True)) == ("CHUrrO", "[CH]U[rr]O")
    assert len(SPANISH.read("CH[CH]")) == 3
    assert {CATALAN.read(each) for each in ("L·L", "[L.L]", "[LL]")} == {CATALAN.read("[L·L]")}
    assert CATALAN.read("LL", join=True) == "LL"


@pytest.mark.parametrize(
    ("tiles", "rack", "typed", "written"),
    [
        ("spanish", "[CH]CHINO", "8g chino", "8G [CH]INO"),
        ("spanish", "[CH]INO", "8G [CH]INO", "8G [CH]INO"),
        ("spanish", "?CHINO", "8g chino", "8G [ch]INO"),
        ("spanish", "[CH]CHINO", "-ch", "-CH"),
        ("spanish", "[CH]INO", "exchange ch", "-[CH]"),
        ("spanish", "[CH]CHINO", "-[ch]", "-[CH]"),
        ("catalan", "[L·L]LLCOA", "8g col·la", "8G CO[L·L]A"),
        ("catalan", "[L·L]LLCOA", "8g colla", "8G COLLA"),
        ("catalan", "QUE", "8g qüe", "8G [QU]E"),
    ],
)
def test_a_typed_move(words, tiles, rack, typed, written):
    match = start(f"{rack}/", tiles=tiles, lexicon=words)
    match.play(typed)
    assert [step.move for step in catalog.open_match(match.record()).steps()] == [written]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("h7 ocho", "H8 already holds I"),
        ("g8 ola", r"G8 already holds \[CH\]"),
        ("j8 olla", "The rack has no LL"),
        ("g8 .A", "CHA is not in the word list"),
        ("g8 .[NY]", r'"\[NY\]" is not one of the "spanish" tiles'),
    ],
)
def test_refusals_spell_the_tiles(words, move, why):
    with pytest.raises(BadInput, match=why):
        start("AEIOLLS/", "6[CH]INO5", tiles="spanish", lexicon=words).play(move)


def test_a_position_spells_its_tiles():
    assert start("A/", "6[ch]I[RR]O5", tiles="spanish").position.startswith(
        board_with("6[ch]I[RR]O5")
    )
    with pytest.raises(BadInput, match=r"too many of \[CH\]"):
        start("[CH]/", "6[CH]INO5", tiles="spanish")


@pytest.mark.parametrize(
    ("tiles", "rack", "keys", "laid"),
    [
        ("spanish", "[CH]CHINO", "chino", "[CH]INO"),
        ("spanish", "[CH]INOAAA", "chino", "[CH]INO"),
        ("spanish", "?INOAAA", "chino", "[ch]INO"),
        ("spanish", "[LL]CAEAAA", "calle", "CA[LL]E"),
        ("catalan", "[QU]EAAAAA", "que", "[QU]E"),
        ("catalan", "[L·L]LLCOAA", "col·la", "CO[L·L]A"),
        ("catalan", "[L·L]LLCOAA", "colla", "COLLA"),
    ],
)
def test_keys_join_into_a_tile(words, tiles, rack, keys, laid):
    match = start(f"{rack}/", tiles=tiles, lexicon=words)
    draft = MoveDraft(match.rules, match.view())
    for key in keys:
        draft.type(key)
    assert match.rules.write_move(draft.move()) == f"8H {laid}"
    assert draft.describe().startswith(f"{keys.upper()} for")


def test_two_tiles_do_not_stand_for_one(words):
    match = start("CHINOAA/", tiles="spanish", lexicon=words)
    draft = MoveDraft(match.rules, match.view())
    draft.type("chino")
    assert draft.describe() == "CHINO is not in the word list. It is spelled [CH]INO."
    with pytest.raises(IllegalMove, match="no CH"):
        match.play("8g chino")


def test_boards_stay_in_columns_and_never_cut_a_value_short():
    view = start("A/", "6[L·L][NY]A6", tiles="catalan").view()
    lines = text.draw_board(view.board, CATALAN)
    assert [lines[8].index(tile) for tile in ("L·L", "NY", "A")] == [*map(lines[0].index, "GHI")]
    tile = CATALAN.read("NY")
    assert [cell_styles.tile_text(tile, CATALAN, width) for width in (3, 4)] == ["NY", "NY₁₀"]
    play = start(tiles="catalan").rules.read_move("8H [NY]")
    marked = cell_styles.marked_styles(play, CATALAN, THEMES["dark"], 3, played=True)
    assert marked[7, 7].text == "NY)"


def test_the_word_finder(words):
    flags = "--tiles", "spanish", "--lexicon", words
    found = json.loads(tilenook("words", "make", "chin?", "--json", *flags).stdout)
    assert found == [{"word": "CHINo", "points": 7}]
    assert tilenook("words", "define", "chino", *flags).stdout == "CHINO: un país\n"


def test_a_game_is_hinted_saved_reviewed_and_exported_in_letters(words, tmp_path):
    position = f"{board_with('15')} [CH][LL][RR]OOIN/ACELOPS 0/0 0"
    flags = "--tiles", "spanish", "--lexicon", words, "--position", position, "--seed", 1
    typed = "hint\nunseen\n8g chino\nmoves\n-[rr]\nresign\ny\n"
    said = tilenook("scrabble", *flags, "--vs", "hard", typed=typed).stdout
    assert re.search(r"Hint: Play \w+ CHORRO", said) and "played 8G CHINO for 16" in said
    review = tilenook("review", "last", "--json", "--html", tmp_path / "page.html").stdout
    first = json.loads(review)["moves"][0]
    assert (first["move"], first["options"][0]["word"]) == ("8G [CH]INO", "CHORRO")
    tilenook("export", "--out", record := tmp_path / "game.json")
    match = catalog.open_match(read_record(record.read_text("utf-8")))
    assert story(opened(write_gcg(match.record()))) == story(match)
    shown = [said, str(json.loads(review)), tilenook("review", "last", "--all").stdout]
    shown += [(tmp_path / "page.html").read_text("utf-8"), write_record(match.record())]
    assert not SYMBOL.search("".join(shown))
