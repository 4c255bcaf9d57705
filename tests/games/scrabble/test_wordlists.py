import hashlib
import lzma
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import start, write
from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.games.scrabble import lexicon, wordlists
from tilenook.games.scrabble.lexicon import read_words
from tilenook.games.scrabble.tiles import ENGLISH, ROMANIAN

MODERN = start().rules.lexicon


def test_enable_ships_unchanged():
    packed = (files("tilenook.games.scrabble") / "data" / "enable.txt.xz").read_bytes()
    assert hashlib.sha256(lzma.decompress(packed)).hexdigest() == wordlists.ENABLE_SHA256


def test_standard_adds_the_newer_short_words():
    standard, enable = (start(lexicon=name).rules.lexicon for name in ("standard", "ENABLE"))
    added = "DA EW FE GI KI OI OK PO QI QIS TE ZA ZAS"
    assert " ".join(sorted(standard.words ^ enable.words)) == added
    assert standard.shipped and standard.hash != enable.hash and not standard.notice


def test_everyday_words_are_graded_and_offensive_words_come_with_inflections():
    common, wider = (
        wordlists.everyday_words(MODERN, "common"),
        wordlists.everyday_words(MODERN, "wider"),
    )
    assert "HOUSE" in common and "QAT" not in wider
    assert common < wider < start().rules.lexicon.words
    assert {"WOP", "WOPS", "GYPPED", "FAGOT", "NAZIS"} <= wordlists.offensive_words(MODERN)
    assert not {"SPICES", "SPIKES", "RACCOON", "SHITAKE"} & wordlists.offensive_words(MODERN)


def test_a_list_as_people_keep_it():
    text = 'cat\r\n\r\n  Dog a pet\rEMU,12\n"fox"\nhen/S\nCAT\na\nit\'s\nx-ray\nr2d2\n' + "z" * 16
    assert read_words(text, ENGLISH)[:2] == ({"CAT", "DOG", "EMU", "FOX", "HEN"}, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_any_usual_encoding_is_read_and_skipped_lines_are_counted(tmp_path, encoding):
    path = write(tmp_path, "pt.txt", "maçã\nkiwi\n", encoding)
    words = start(lexicon=path, tiles="portuguese").rules.lexicon
    assert words.words == {"MAÇA"} and not words.shipped
    assert "Skipped 1 line" in words.notice


def test_accents_are_folded_and_not_dropped():
    assert read_words("abordaserăți", ROMANIAN)[:2] == ({"ABORDASERATI"}, 0)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("dog")])
def test_a_game_opens_without_its_list_and_plays_on_once_it_is_back(tmp_path, damage):
    path = write(tmp_path, "mine.txt", "cat\ncats")
    match = start("ACT/S", lexicon=path)
    match.play("8G CAT")
    damage(path)
    wordlists._own_words.cache_clear()
    again = catalog.open_match(match.record())
    assert again.outcome.scores == (10, 0)
    with pytest.raises(BadInput, match="not here as it was when this game began"):
        again.play("8G CATS")
    path.write_text("cat\ncats")
    again.play("8G CATS")
    assert again.outcome.scores == (10, 6)


def test_a_useless_list_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no word that these tiles can play"):
        start(lexicon=write(tmp_path, "ru.txt", "кот"))
    with pytest.raises(BadInput, match=r"standard, enable, .* or a file"):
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
    words, skipped, _ = read_words(text, ENGLISH)
    assert len(words) + skipped <= 1 + text.count("\n") + text.count("\r")
    assert all(2 <= len(word) <= 15 and set(word) <= set(ENGLISH.letters) for word in words)


def checksum(words):
    return hashlib.sha256(" ".join(sorted(words)).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("name", "saved_hash", "of_words"),
    [
        ("enable", "3f16130220645692", "fa55fe639b019e0c"),
        ("standard", "59a1f0cd7a42862a", "caaaf079d1af337e"),
        ("modern", "07a8eed1566e1f54", "0c446339324bd61c"),
    ],
)
def test_a_shipped_list_never_changes_under_saved_games(name, saved_hash, of_words):
    assert wordlists.identify(name, ENGLISH)["lexicon_hash"][:16] == saved_hash
    assert checksum(start(lexicon=name).rules.lexicon.words) == of_words


def test_the_gentler_bots_know_what_they_did_so_seeded_games_repeat():
    known = [checksum(wordlists.everyday_words(MODERN, grade)) for grade in ("common", "wider")]
    assert known == ["6ea633cc3f01b0f6", "d82893e16f73e713"]


def test_modern_adds_todays_words_but_no_abbreviation_name_or_slur():
    modern, standard = (start(lexicon=name).rules.lexicon.words for name in ("modern", "standard"))
    added = modern - standard
    assert standard < modern
    assert {"APP", "APPS", "ZEN", "EMOJI", "EMAILED", "ONLINE", "BLOG", "SELFIES"} <= added
    assert added.isdisjoint({"KB", "LN", "CS", "HOC", "CHRISTIAN", "PERSPEX", "DATESET"})
    assert added.isdisjoint(wordlists.offensive_words(MODERN))
    assert min(map(len, added)) == 3


def test_a_refusal_names_the_words_that_modern_has(tmp_path):
    match = start("AEILMXZ/", lexicon="standard")
    with pytest.raises(IllegalMove, match=r'list\. The "modern" lexicon has it\.$'):
        match.play("8H EMAIL")
    refusal = match.rules.lexicon.refusal
    assert refusal(["XZ"]) == "XZ is not in the word list."
    assert refusal(["XZ", "APP"]).endswith(
        'are not in the word list. The "modern" lexicon has APP.'
    )
    own = start(lexicon=write(tmp_path, "mine.txt", "cat")).rules.lexicon
    assert own.refusal(["APP"]) == "APP is not in the word list."
    match = start("AEILMXZ/", lexicon="modern")
    match.play("8H EMAIL")
    assert catalog.open_match(match.record()).outcome.scores == (16, 0)


def test_the_everyday_vocabulary_is_what_an_ordinary_adult_knows():
    everyday = wordlists.everyday_vocabulary(MODERN)
    assert {"OX", "OK", "AXE", "OATS", "HOUSES", "APP", "EMAILED", "SELFIES"} <= everyday
    assert everyday.isdisjoint({"OE", "AA", "NU", "MU", "QI", "WOT", "INION", "NIDI", "OGEES"})
    assert everyday.isdisjoint(wordlists.offensive_words(MODERN))
    assert everyday < start(lexicon="modern").rules.lexicon.words


@pytest.mark.parametrize(
    ("text", "english"), [("cat\ndog\nqat", True), ("gato\nperro\ncasa\npan", False)]
)
def test_a_users_list_is_english_if_its_words_are(tmp_path, text, english):
    assert wordlists.is_english(start().rules.lexicon)
    own = start(lexicon=write(tmp_path, "mine.txt", text)).rules.lexicon
    assert wordlists.is_english(own) == english


def test_a_list_whose_name_cannot_be_saved_is_refused(tmp_path):
    path = tmp_path / "w\udcff.txt"
    path.write_text("cat\n")
    with pytest.raises(BadInput, match="Rename the file"):
        wordlists.identify(str(path), ENGLISH)
