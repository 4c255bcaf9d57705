import hashlib
import lzma
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import start, write
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble import lexicon, wordlists
from tilenook.games.scrabble.lexicon import read_words
from tilenook.games.scrabble.tiles import ENGLISH, ROMANIAN


def test_enable_ships_unchanged():
    packed = (files("tilenook.games.scrabble") / "data" / "enable.txt.xz").read_bytes()
    assert hashlib.sha256(lzma.decompress(packed)).hexdigest() == wordlists.ENABLE_SHA256


def test_standard_adds_the_newer_short_words():
    standard, enable = start().rules.lexicon, start(lexicon="ENABLE").rules.lexicon
    added = "DA EW FE GI KI OI OK PO QI QIS TE ZA ZAS"
    assert " ".join(sorted(standard.words ^ enable.words)) == added
    assert standard.shipped and standard.hash != enable.hash and not standard.notice


def test_everyday_words_are_graded_and_slurs_come_with_inflections():
    common, wider = wordlists.everyday_words("common"), wordlists.everyday_words("wider")
    assert "HOUSE" in common and "QAT" not in wider
    assert common < wider < start().rules.lexicon.words
    assert {"WOP", "WOPS", "GYPPED"} <= wordlists.slurs()
    assert not {"SPICES", "SPIKES", "RACCOON", "SHITAKE"} & wordlists.slurs()


def test_a_list_as_people_keep_it():
    text = 'cat\r\n\r\n  Dog a pet\rEMU,12\n"fox"\nhen/S\nCAT\na\nit\'s\nx-ray\nr2d2\n' + "z" * 16
    assert read_words(text, ENGLISH) == ({"CAT", "DOG", "EMU", "FOX", "HEN"}, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_any_usual_encoding_is_read_and_skipped_lines_are_counted(tmp_path, encoding):
    path = write(tmp_path, "pt.txt", "maçã\nkiwi\n", encoding)
    words = start(lexicon=path, tiles="portuguese").rules.lexicon
    assert words.words == {"MAÇA"} and not words.shipped
    assert "Skipped 1 line" in words.notice


def test_accents_are_folded_and_not_dropped():
    assert read_words("abordaserăți", ROMANIAN) == ({"ABORDASERATI"}, 0)


@pytest.mark.parametrize(
    ("damage", "why"),
    [(Path.unlink, "Cannot read"), (lambda path: path.write_text("dog"), "has changed")],
)
def test_a_game_opens_without_its_list_and_plays_on_once_it_is_back(tmp_path, damage, why):
    path = write(tmp_path, "mine.txt", "cat\ncats")
    match = start("ACT/S", lexicon=path)
    match.play("8G CAT")
    damage(path)
    wordlists._own_words.cache_clear()
    again = catalog.open_match(match.record())
    assert again.outcome.scores == (10, 0)
    with pytest.raises(BadInput, match=f"{why}.*Put the word list back"):
        again.play("8G CATS")
    path.write_text("cat\ncats")
    again.play("8G CATS")
    assert again.outcome.scores == (10, 6)


def test_a_useless_list_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no word that these tiles can play"):
        start(lexicon=write(tmp_path, "ru.txt", "кот"))
    with pytest.raises(BadInput, match="standard, enable or a file"):
        start(lexicon="collins")


def test_a_list_past_the_limits_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_LINES", 2)
    with pytest.raises(BadInput, match="at most 2 lines"):
        start(lexicon=write(tmp_path, "long.txt", "aa\nab\nad"))
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(65_000_000)
    with pytest.raises(BadInput, match="limit of 64 MB"):
        start(lexicon=tmp_path / "huge.txt")


@given(st.text() | st.text("abÇ \n\r'-\u0301ß"))
def test_any_text_gives_only_playable_words(text):
    words, skipped = read_words(text, ENGLISH)
    assert skipped >= 0
    assert all(2 <= len(word) <= 15 and set(word) <= set(ENGLISH.letters) for word in words)


def test_the_standard_list_never_changes_under_saved_games():
    assert wordlists.identify("standard", ENGLISH)[1][:16] == "59a1f0cd7a42862a"


def test_a_list_whose_name_cannot_be_saved_is_refused(tmp_path):
    path = tmp_path / "w\udcff.txt"
    path.write_text("cat\n")
    with pytest.raises(BadInput, match="Rename the file"):
        wordlists.identify(str(path), ENGLISH)
