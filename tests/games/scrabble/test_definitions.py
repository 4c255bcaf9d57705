import lzma
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.word_data.__main__ import build
from scripts.word_data.shortening import shortened
from tests.games.scrabble.support import start, write
from tilenook.games.scrabble.definitions import MAX_LENGTH, define
from tilenook.games.scrabble.wordlists import DATA, everyday_vocabulary, offensive_words

MODERN = start(lexicon="modern").rules.lexicon
SCOWL, WORDNET = Path("/usr/share/dict/scowl"), Path("/usr/share/wordnet")


def definitions_in(folder):
    with zipfile.ZipFile(folder / "definitions.zip") as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    return dict(line.split("\t") for line in text.splitlines())


@pytest.mark.parametrize(
    ("word", "beginning"),
    [
        ("recooked", "cooked again"),
        ("CATS", "plural of CAT: feline mammal"),
        ("WOMEN", "plural of WOMAN: "),
        ("RAN", "past of RUN: to move fast"),
        ("SINGED", "past of SINGE: "),
        ("SEED", "a small hard fruit"),
        ("PEATIER", "comparative of PEATY: "),
        ("UNPITIED", "not pitied"),
        ("RUER", "one that RUES: to regret"),
        ("THE", "the word that points"),
        ("AR", "the letter R"),
        ("DE", "of or from"),
        ("EMU", "a large flightless bird"),
        ("TURKEY", "large gallinaceous bird"),
        ("TACO", "a tortilla"),
        ("ESTRUS", "a state or period"),
        ("HEAVE", "to lift or throw"),
        ("FAITOURS", "plural of FAITOUR: a cheat"),
        ("CHINK", "a narrow crack"),
        ("WOPS", "an offensive word"),
    ],
)
def test_a_word_gets_its_ordinary_sense(word, beginning):
    assert define(word, MODERN).startswith(beginning)


@pytest.mark.parametrize("word", ["", "ZZZQ", "PARIS", "ÇA", "CAT\tfeline", "A.*"])
def test_what_is_no_word_has_no_definition(word):
    assert define(word, MODERN) is None


def test_the_data_is_small_short_clean_and_covers_the_words_that_matter():
    shipped = definitions_in(DATA)
    assert (DATA / "definitions.zip").stat().st_size <= 2_000_000
    assert {word for word in MODERN.words if len(word) == 2} <= shipped.keys() <= MODERN.words
    assert len(everyday_vocabulary(MODERN) & shipped.keys()) > 0.95 * len(
        everyday_vocabulary(MODERN)
    )
    assert [text for text in shipped.values() if not 0 < len(text) <= MAX_LENGTH] == []
    assert [text for text in shipped.values() if text.endswith("...")] == []
    assert {word for word in MODERN.words if len(word) == 3} <= shipped.keys()
    edges = [word for a, b in pairwise(shipped) if a[0] != b[0] for word in (a, b)]
    assert all(define(word, MODERN) == shipped[word] for word in [*shipped][::50] + edges)
    harmless = (text for word, text in shipped.items() if word not in offensive_words(MODERN))
    used = {word for text in harmless for word in text.upper().replace(":", " ").split()}
    assert [
        word for word in used & offensive_words(MODERN) if shipped.get(word) == "an offensive word"
    ] == []


def test_a_users_definitions_come_first(tmp_path):
    text = 'cat  my\tcafé \x1b[2Jpet\ndog\n"hen","a bird"\nfox,12\nemu/SM\ncow - ' + "moo " * 80
    own = start(lexicon=write(tmp_path, "mine.txt", text)).rules.lexicon
    assert define("CAT", own) == "my café \ufffd[2Jpet"
    assert define("HEN", own) == "a bird"
    assert define("COW", own) == "moo " * 60 + "moo..."
    for word in "DOG", "FOX", "EMU":
        assert define(word, own) == define(word, MODERN) is not None


def test_a_list_in_another_language_has_only_its_own(tmp_path):
    path = write(tmp_path, "pt.txt", "ação ato de agir\ngato\npão\ncasa\nmar")
    own = start(lexicon=path, tiles="portuguese").rules.lexicon
    assert (define("AÇAO", own), define("MAR", own)) == ("ato de agir", None)


def test_a_list_that_has_gone_defines_nothing(tmp_path):
    path = write(tmp_path, "mine.txt", "cat a pet")
    own = start(lexicon=path).rules.lexicon
    Path(path).unlink()
    assert define("CAT", own) is None


@given(st.lists(st.sampled_from(["a", "especially", "word;", "x" * 120])).map(" ".join))
def test_any_text_is_made_short_enough(text):
    assert bool(text) <= len(shortened(text)) <= MAX_LENGTH
    assert text.startswith(shortened(text).removesuffix("..."))


def test_the_licences_ship_beside_the_data():
    assert "Princeton University" in (DATA / "WORDNET-LICENSE.txt").read_text("utf-8")
    assert "Kevin Atkinson" in (DATA / "SCOWL-COPYRIGHT.txt").read_text("utf-8")


@pytest.mark.skipif(not (SCOWL.is_dir() and WORDNET.is_dir()), reason="needs scowl, wordnet-base")
def test_the_script_rebuilds_what_ships(tmp_path):
    build(SCOWL, WORDNET, tmp_path)
    assert definitions_in(tmp_path) == definitions_in(DATA)
    for name in "common", "wider", "modern", "everyday", "offensive":
        made, shipped = ((folder / f"{name}.txt.xz").read_bytes() for folder in (tmp_path, DATA))
        assert lzma.decompress(made) == lzma.decompress(shipped), name
