"""Word lists as people have them: in any layout, as KWG, and added under a name."""

import bz2
import gzip
import json
import random
import struct

import pytest

from tests.games.scrabble.gcg.test_gcg import CAT, opened
from tests.games.scrabble.support import start, write
from tests.support import outside_data, tilenook
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.record import write_record
from tilenook.games.scrabble import added_lists, wordlists
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.kwg import read_kwg
from tilenook.games.scrabble.tiles import ENGLISH, SPANISH

LAST, ENDS = 1 << 22, 1 << 23
SPEC = catalog.spec("scrabble")


def packed(*nodes):
    return struct.pack(f"<{len(nodes)}I", *nodes)


def kwg(words, tiles=ENGLISH):
    order, nodes = " " + "".join(tiles.counts), [LAST | 2, LAST]

    def add(endings):
        firsts = sorted({ending[0] for ending in endings if ending}, key=order.index)
        start = len(nodes)
        nodes.extend([0] * len(firsts))
        for at, first in enumerate(firsts, start):
            rest = [ending[1:] for ending in endings if ending[:1] == first]
            flags = ENDS * ("" in rest) | LAST * (first == firsts[-1])
            nodes[at] = order.index(first) << 24 | flags | add(rest)
        return start if firsts else 0

    add(tiles.read(words, join=True).split())
    return packed(*nodes)


def lexicon_of(folder, data, **settings):
    (folder / "list").write_bytes(data if isinstance(data, bytes) else data.encode())
    return start(lexicon=folder / "list", **settings).rules.lexicon


def add(folder, name, data, tiles=ENGLISH):
    (folder / "secret.kwg").write_bytes(data)
    wordlists.add_list(name, str(folder / "secret.kwg"), tiles, skip_capitalised=False)
    (folder / "secret.kwg").unlink()


@pytest.mark.parametrize(
    ("text", "words", "told"),
    [
        ("cat\ndog", "CAT DOG", '"list" has 2 words.'),
        ("900 QI\n800 CAT", "CAT QI", "2 words"),
        ("rank,word\n1,qi\n2,cat", "CAT QI", 'heading "rank,word"'),
        ("sep=;\nOur list\n\nid;word;score\nx1;qi;11\nx2;cat;5", "CAT QI", "heading"),
        pytest.param("," * 200_000 + "x\ncat", "CAT", "Skipped 1 line", id="commas"),
        ("10 euro\ncat\ndog", "CAT DOG", "Skipped 1 line"),
        ("Club word list, second edition\n\nCAT", "CAT", 'heading "Club word list'),
        ("CLUB WORDS\nSECOND EDITION\n\nCAT\nDOG", "CAT DOG", "heading"),
        ("Club words\nAA\ta rock\nAB\ta muscle", "AA AB", "heading"),
        ("Word\ncat\ndog", "CAT DOG", "heading"),
        ("Word,Score\nQI,11\nCAT,5\nTotal,16\n,\n", "CAT QI", 'last row, "Total,16"'),
        ("Word;Score\nQI;11\nCAT;5\nTOTAL;16", "CAT QI", "last row"),
        ("Qi\nCat\nTotal words: 2", "CAT QI", "last row"),
        ("word,score\nqi,11\ncat,5\ntotal,5", "CAT QI TOTAL", "3 words"),
        ("Qi\nCat\nTotal", "CAT QI TOTAL", "3 words"),
        ("cat a pet\n\ndog a friend", "CAT DOG", "the rest is its meaning"),
        ("cat a pet\ndog\nemu", "CAT DOG EMU", "3 words"),
        ("cat,dog, tower", "CAT DOG TOWER", "3 words"),
        ("cat dog\nemu fox", "CAT EMU", "Only the first word of a line"),
        ("Paris\nIBM\ncat", "CAT IBM PARIS", "2 capitalised words"),
        ("2\nfrumos/Q\ncasă/A", "CASA FRUMOS", "only a spell checker's stems"),
        ("col·la\ncat", "CAT", "Skipped 1 line"),
        (b"ol\xe9\ncat", "CAT OLE", "read as Latin-1"),
    ],
)
def test_layouts_are_understood_and_announced(tmp_path, text, words, told):
    lexicon = lexicon_of(tmp_path, text)
    assert " ".join(sorted(lexicon.words)) == words and told in lexicon.notice


def test_names_can_be_left_out_and_the_game_remembers(tmp_path):
    path = write(tmp_path, "list.txt", "Paris\nIBM\ncat\nÉmile")
    match = start(lexicon=path, skip_capitalised="yes")
    assert catalog.open_match(match.record()).rules.lexicon.words == {"CAT"}
    assert match.rules.lexicon.hash != start(lexicon=path).rules.lexicon.hash
    assert "skip_capitalised" not in SPEC.shared_options(match.header.options)
    assert "skip_capitalised" not in start(skip_capitalised="yes").header.options
    assert lexicon_of(tmp_path, "CAT\nDOG", skip_capitalised="yes").words == {"CAT", "DOG"}


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"cat\n"),
        bz2.compress(random.Random(1).randbytes(300)).replace(b"\0", b""),
        b"cat\n" * 5000 + b"\0",
    ],
    ids=["gzip", "bzip2", "nul"],
)
def test_a_binary_file_is_not_text(tmp_path, data):
    with pytest.raises(BadInput, match="not text"):
        lexicon_of(tmp_path, data)


def test_a_kwg_numbers_its_letters_as_its_tiles_do(tmp_path):
    assert lexicon_of(tmp_path, kwg("A AT CAT CATS ZA")).words == {"AT", "CAT", "CATS", "ZA"}
    words = lexicon_of(tmp_path, data := kwg("CHINO AÑO ZORRO", SPANISH), tiles="spanish").words
    assert set(map(SPANISH.spell, words)) == {"CHINO", "AÑO", "ZORRO"}
    with pytest.raises(BadInput, match=r"more letters.*--tiles"):
        lexicon_of(tmp_path, data)


def test_a_real_kwg_is_enable():
    words = start(lexicon=outside_data("enable.kwg")).rules.lexicon.words
    assert words == start(lexicon="enable").rules.lexicon.words


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (packed(LAST | 2, LAST, 1 << 24 | LAST | ENDS | 2), "loop"),
        (kwg("CAT DOG")[:-4], "cut short"),
        (kwg("CAT DOG")[:-1], "cut short"),
        # Two choices at each of 40 steps.
        (
            packed(
                *(LAST | 2, LAST),
                *(t << 24 | LAST * (t - 1) | 2 * n + 4 for n in range(40) for t in (1, 2)),
                1 << 24 | LAST | ENDS,
            ),
            "at most 5,000,000 words",
        ),
    ],
    ids=["loop", "node", "byte", "vast"],
)
def test_a_damaged_kwg_is_refused(tmp_path, data, why):
    with pytest.raises(BadInput, match=why):
        lexicon_of(tmp_path, data)


def test_any_damage_to_a_kwg_gives_words_or_an_error():
    dice, sound, refused = random.Random(1), kwg("AT CAT CATS DOG DOGS ZA ZAS"), 0
    for _ in range(500):
        data = bytearray(sound)
        data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        try:
            assert set("".join(read_kwg(bytes(data), ENGLISH).playable)) <= set(ENGLISH.letters)
        except BadInput:
            refused += 1
    assert 0 < refused < 500


def test_a_list_is_added_listed_and_removed(tmp_path):
    path = write(tmp_path, "mine.txt", "Paris\nchino\nzorro")
    assert "2 words" in tilenook("words", "add", "FISE2", path, "--skip-capitalised").stdout
    path.unlink()
    listed = json.loads(tilenook("words", "lists", "--json").stdout)
    assert listed == [{"name": "FISE2", "words": 2, "tiles": "spanish"}]
    assert "worth 8" in tilenook("words", "check", "chino", "--lexicon", "fise2").stdout
    tilenook("words", "remove", "fise2")
    assert tilenook("words", "remove", "fise2", check=False).returncode == 2


@pytest.mark.parametrize(
    ("name", "why"), [("../x", "plain letters"), ("Modern", "ships"), ("csw24", "already")]
)
def test_a_name_must_be_plain_and_free(tmp_path, name, why):
    add(tmp_path, "CSW24", kwg("CAT"))
    with pytest.raises(BadInput, match=why):
        add(tmp_path, name, kwg("DOG"))


def test_an_added_list_is_offered_and_is_known_by_name_alone(tmp_path):
    add(tmp_path, "CSW24", kwg("CAT ZO"))
    assert "CSW24" in next(each for each in SPEC.settings if each.name == "lexicon").choices
    match = start("ZO/", lexicon="csw24")
    match.play("8H ZO")
    told = SPEC.shared_options(match.header.options)
    assert SPEC.guest_options(told)["lexicon"] == "CSW24"
    assert "#lexicon CSW24\n" in write_gcg(match.record())
    assert tmp_path.name not in write_record(match.record()) + str(told)


def test_an_import_takes_its_list_once_that_is_added(tmp_path):
    match = opened(f"#lexicon CSW24\n{CAT}")
    chosen = opened(f"#lexicon CSW24\n{CAT}", lexicon="standard")
    assert "grades flatter" in SPEC.review_warnings(match.header, 0)[0]
    add(tmp_path, "csw24", kwg("CAT ZO"))
    for each in catalog.open_match(match.record()), opened(f"#lexicon CSW24\n{CAT}"):
        assert "ZO" in each.rules.lexicon and not SPEC.review_warnings(each.header, 0)
    assert catalog.open_match(chosen.record()).rules.lexicon.name == "standard"


@pytest.mark.parametrize("is_added", [True, False])
def test_a_game_whose_list_has_gone_is_reviewed_with_a_warning_on_top(tmp_path, is_added):
    add(tmp_path, "Club", b"cat\nzo")
    path = write(tmp_path, "Other.txt", "cat\nzo")
    match = start("CATEEEE/", lexicon="Club" if is_added else path)
    match.play("8H CAT")
    added_lists.remove("Club")
    path.unlink()
    record = write(tmp_path, "game.json", write_record(match.record()))
    assert "grades flatter" in " ".join(tilenook("review", record).stdout.split("\n\n")[1].split())


def test_nobody_plays_on_without_the_list(tmp_path):
    add(tmp_path, "Club", b"cat\nzo")
    record = start("CAT/", lexicon="Club").record()
    added_lists.remove("Club")
    with pytest.raises(BadInput, match="tilenook words add Club FILE"):
        catalog.open_match(record).play("8H CAT")
