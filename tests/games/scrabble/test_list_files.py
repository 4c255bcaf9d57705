"""Word lists as people have them: in any layout, as KWG, and added under a name."""

import bz2
import gzip
import hashlib
import json
import random
import struct

import pytest

from tests.games.scrabble.gcg.test_gcg import CAT, opened
from tests.games.scrabble.support import EMPTY, start, write
from tests.players import resumed
from tests.support import outside_data, tilenook
from tilenook import Game, catalog
from tilenook.core.errors import BadInput, WordListNeeded
from tilenook.core.record import write_record
from tilenook.games.scrabble import added_lists, wordlists
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.kwg import read_kwg
from tilenook.games.scrabble.tiles import ENGLISH, POLISH, ROMANIAN, SPANISH, TILE_SETS
from tilenook.session.plan import Plan, new_match
from tilenook.store import Store
from tilenook.store.files import read_game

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
        ("# Our words\n1. qi\n2. cat", "CAT QI", "2 words"),
        ("rank,word\n1,qi\n2,cat", "CAT QI", 'heading "rank, word"'),
        ("sep=;\nOur list\n\nid;word;score\nx1;qi;11\nx2;cat;5", "CAT QI", "heading"),
        ('sens,mot\n"a pet, or\nnot",cat\nlife force,qi', "CAT QI", "2 words"),
        ("SÕNA\tPIKKUS\nkass\t4\nkoer\t4", "KASS KOER", "heading"),
        ("Ord;Betydelse\nkatt;ett djur\nhund;en vän", "HUND KATT", "heading"),
        ("word,a unit of speech\ncat,a small pet", "CAT WORD", "2 words"),
        pytest.param("," * 200_000 + "x\ncat", "CAT", "Skipped 1 line", id="commas"),
        ("10 euro\ncat\ndog", "CAT DOG", "1 phrase"),
        ("Club word list, second edition\n\nCAT", "CAT", 'title "Club word list'),
        ("Title: Club words\ncat\ndog", "CAT DOG", 'title "Title: Club words"'),
        ("Title:Club\nWritten by: Bo\n\nCAT\nDOG", "CAT DOG", "title"),
        ("Title: Club words\nCompiled by Bo Smith\n\nCAT\nDOG", "CAT DOG", "title"),
        ("Qi: life force\nZa: pizza\ncat\ndog\nemu", "CAT DOG EMU QI ZA", "5 words"),
        ("Title: a name\ncat: a pet\ndog: a friend", "CAT DOG TITLE", "3 words"),
        ("Name: a name\nKatze\nHund", "HUND KATZE NAME", "3 words"),
        ("CLUB WORDS\nSECOND EDITION\n\nCAT\nDOG", "CAT DOG", "2 phrases"),
        ("cat\ta small pet\n\ndog\ta friend", "CAT DOG", "2 words"),
        ("AA rough lava\nAB a muscle\n\nCAT", "AA AB CAT", "3 words"),
        ("CAT a pet that\n   purrs a lot\nDOG a friend", "CAT DOG", "2 words"),
        ("cat: a pet\nice cream: a sweet\nhot dog: a snack", "CAT", "2 phrases"),
        ("cat - a pet\nhot dog - a sausage\nemu - a bird", "CAT EMU", "1 phrase"),
        ("the,500\nof,400\ncat,unknown\ndog,20\nemu,10", "CAT DOG EMU OF THE", "5 words"),
        ("aa\tlava rock\nAaron\tA priest\naback\tby surprise", "AA AARON ABACK", "3 words"),
        ("Term,Notes\nCAT,a small pet\nDOG,a friend", "CAT DOG", "heading"),
        ("word,meaning\nWort,Bedeutung\ncat,a small pet", "CAT", "heading"),
        ("noun,cat\nverb,run\nnoun,dog", "CAT DOG RUN", "3 words"),
        ("ACT ACT CAT\nDGO DOG GOD", "ACT CAT DOG GOD", "4 words"),
        ("  s CAT s\nbcf AT et\n    TOWER sy", "AT CAT TOWER", "3 words"),
        ("Club words\nAA\ta rock\nAB\ta muscle", "AA AB", "title"),
        ("Word\ncat\ndog", "CAT DOG", "heading"),
        ("Word,Score\nQI,11\nCAT,5\nTotal,16\n,\n", "CAT QI", 'last row, "Total, 16"'),
        ("Word;Score\nQI;11\nCAT;5\nTOTAL;16", "CAT QI", "last row"),
        ("word,score\nqi,11\ncat,5\ntotal,5", "CAT QI TOTAL", "3 words"),
        ("Qi\nCat\nTotal", "CAT QI TOTAL", "3 words"),
        ("cat a pet\n\ndog a friend", "CAT DOG", "the rest is its meaning"),
        ("cat a pet\ndog\nemu", "CAT DOG EMU", "3 words"),
        ("CAT a pet, furry\nDOG a friend, loyal", "CAT DOG", "2 words"),
        ("kot\nstary dom\nlas\nnad rzeka\npies", "KOT LAS PIES", '2 phrases, such as "stary dom"'),
        ("cat,dog, tower", "CAT DOG TOWER", "3 words"),
        ("Paris\nIBM\ncat", "CAT IBM PARIS", "2 capitalised words"),
        ("2\n\tFree to use\nfrumos/Q\ncasă/A", "CASA FRUMOS", "only a spell checker's stems"),
        ("col·la\ncat", "CAT", "Skipped 1 line"),
        (b"ol\xe9\ncat", "CAT OLE", "read as cp1252"),
        # As Zyzzyva exports them.
        ("AEMT   MATE\n       TEAM\nOPT    OPT\n       TOP", "MATE OPT TEAM TOP", "4 words"),
        ("AT   bce ·AT  et  to a place\n     ps  ·TA· bd  thanks", "AT TA", "2 words"),
        ("Q: OPT\nA: OPT\nA: s TOP es\nQ: AEMT\nA: TEAM", "OPT TEAM TOP", "3 words"),
        ("bce\t·AT \tet\nps\t TO·\tde\n\t ZA#\tps", "AT TO ZA", "3 words"),
        ("AEMT\tTEAM\t1\nOPT\tTOP\t2", "TEAM TOP", "2 words"),
    ],
)
def test_layouts_are_understood_and_announced(tmp_path, text, words, told):
    lexicon = lexicon_of(tmp_path, text)
    assert " ".join(sorted(lexicon.words)) == words and told in lexicon.notice


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("cat dog\nemu fox", "2", "DOG FOX"),
        ("cat,gato\ndog,perro", "1", "CAT DOG"),
        ("a small pet,cat\na loyal pet,dog", "2", "CAT DOG"),
        ("cat a pet, furry\ndog a friend, loyal", "1", "CAT DOG"),
        ("English;Spanish\ncat;gato\ndog;perro", "spanish", "GATO PERRO"),
        ("AEMT\nDGO\nEORTW", "1", "AEMT DGO EORTW"),
        ("AA AB AD\nBA BE BI", "1", "AA BA"),
        ("noun,cat (pet)\nverb,run (go)\nnoun,dog (pet)", "1", "NOUN VERB"),
    ],
)
def test_a_layout_with_two_readings_is_refused_until_one_is_chosen(tmp_path, text, column, words):
    with pytest.raises(BadInput, match="--column"):
        lexicon_of(tmp_path, text)
    assert " ".join(sorted(lexicon_of(tmp_path, text, column=column).words)) == words
    with pytest.raises(BadInput, match="no column"):
        lexicon_of(tmp_path, text, column="9")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('cat,a pet\nditto,"the same\ndog,a friend\ninch,1" long\nowl,a bird', "quotation marks"),
        ("cat a small pet\n\nemu\nfox", "could be a title"),
        ('["cat","dog","tower"]', "JSON"),
        ("word,definition,count", "a heading and no words"),
        ("ACT CAT a pet\nDGO DOG a pet\nEM? EMU a bird\nLOW OWL wise", "alphagrams"),
    ],
)
def test_a_file_that_would_lose_words_or_gain_false_ones_is_refused(tmp_path, text, why):
    with pytest.raises(BadInput, match=why):
        lexicon_of(tmp_path, text)


def test_a_meaning_is_its_own_column_and_links_in_it_are_followed(tmp_path):
    table = lexicon_of(tmp_path, 'count,word,definition\n1,hen,"a bird, kept"\n2,fox,a thief')
    assert define("HEN", table) == "a bird, kept"
    text = "HEN to hide [v] / a bird [n -S]\nHENS <hen=n> [n]\nBIDDY a {hen=n} [n]\nOO a {oo=n} [n]"
    linked = lexicon_of(tmp_path, text)
    assert [define(word, linked) for word in ("HENS", "BIDDY")] == [
        "HEN, a bird [n]",
        "a hen (a bird) [n]",
    ]
    assert define("OO", linked).startswith("a oo (a oo")


def test_a_code_page_is_that_of_the_tiles_and_a_list_that_does_not_fit_is_refused(tmp_path):
    text = "być\nmąka\nżyć"
    assert lexicon_of(tmp_path, text.encode("cp1250"), tiles="polish").words == set(
        text.upper().split()
    )
    assert lexicon_of(tmp_path, "casă".encode("cp1250"), tiles="romanian").words == {"CASA"}
    for data, tiles in (
        (text.encode("cp1250"), "english"),
        (text.encode("iso8859_2"), "polish"),
        ("café\n".encode() + "olé".encode("latin_1"), "french"),
    ):
        with pytest.raises(BadInput, match=r"not in UTF-8, nor in cp125.*Save it as UTF-8"):
            lexicon_of(tmp_path, data, tiles=tiles)


@pytest.mark.parametrize(
    ("name", "tiles", "words"),
    [
        ("pl-cp1250.txt", "polish", "BYĆ DOM KOŃ RĘKA ŁĄKA ŚNIEG ŻABA"),
        ("zyzzyva-two-column.txt", "english", "ACT CAT DOG GOD TOWER WROTE"),
        ("zyzzyva-links.txt", "english", "CAT CATS PUSS"),
        ("columns.csv", "english", "CAT DOG GARDEN TOWER"),
        ("meaning-first.csv", "english", "CAT DOG"),
        ("heading-fr.tsv", "french", "CHAT CHIEN"),
        ("phrases.txt", "polish", "DOM KOT LAS"),
        ("comment.dic", "german", "BAUM HAUS UND"),
        ("headed-list.txt", "english", "CAT"),
        ("ranked-list.txt", "english", "CAT QI"),
    ],
)
def test_peoples_lists_give_their_words(name, tiles, words):
    lexicon = start(lexicon=outside_data(f"cases/{name}"), tiles=tiles).rules.lexicon
    assert " ".join(sorted(lexicon.words)) == words


def test_a_list_that_was_added_or_played_with_before_columns_keeps_its_words(tmp_path, home):
    data = "kot\nstary dom\nbyć".encode("cp1250")
    add(tmp_path, "Old", data, POLISH)
    (home / "words/Old.json").write_text((home / "words/Old.json").read_text().replace("auto", ""))
    (path := tmp_path / "old.txt").write_bytes(data)
    played = start(lexicon=path, tiles="polish")
    assert played.rules.lexicon.words == {"KOT", "BYĆ"}
    del played.header.options["column"]
    for match in start(lexicon="Old"), catalog.open_match(played.record()):
        assert match.rules.lexicon.words == {"KOT", "STARY", "BYAE"}


def test_names_can_be_left_out_and_the_game_remembers(tmp_path):
    path = write(tmp_path, "list.txt", "Paris\nIBM\ncat\nÉmile")
    match = start(lexicon=path, skip_capitalised="yes")
    assert catalog.open_match(match.record()).rules.lexicon.words == {"CAT"}
    assert match.rules.lexicon.hash != start(lexicon=path).rules.lexicon.hash
    assert "skip_capitalised" not in SPEC.network.shared_options(match.header.options)
    assert not start(skip_capitalised="yes").rules.options.skip_capitalised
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


def test_a_graph_of_alphagrams_is_refused(tmp_path):
    with pytest.raises(BadInput, match="alphagrams, and not words"):
        lexicon_of(tmp_path, kwg("ACT DGO"))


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
    told = SPEC.network.shared_options(match.header.options)
    assert SPEC.word_list.without_path(told)["lexicon"] == "CSW24"
    assert "#lexicon CSW24\n" in write_gcg(match.record())
    assert tmp_path.name not in write_record(match.record()) + str(told)


def test_an_import_takes_its_list_once_that_is_added(tmp_path):
    match = opened(f"#lexicon CSW24\n{CAT}")
    chosen = opened(f"#lexicon CSW24\n{CAT}", lexicon="standard")
    with pytest.raises(WordListNeeded, match="tilenook words add CSW24 FILE") as needed:
        catalog.for_review(match)
    assert catalog.for_review(match, needed.value.choices[0]).rules.lexicon.name == "modern"
    add(tmp_path, "csw24", kwg("CAT ZO"))
    for each in catalog.open_match(match.record()), opened(f"#lexicon CSW24\n{CAT}"):
        assert "ZO" in catalog.for_review(each).rules.lexicon
        assert not SPEC.coach.review_warnings(each.header, 0)
    assert catalog.open_match(chosen.record()).rules.lexicon.name == "standard"


@pytest.mark.parametrize("other_words", [b"", b"cat\ndog"])
def test_nothing_is_graded_or_stored_by_the_wrong_list(tmp_path, other_words):
    add(tmp_path, "Club", b"cat\nzo")
    match = start("CATEEEE/", lexicon="Club")
    match.play("8H CAT")
    match.resign(1)
    (store := Store()).games.add(match, [0])
    added_lists.remove("Club")
    if other_words:
        add(tmp_path, "Club", other_words)
    refused = tilenook("review", 1, check=False)
    assert refused.returncode == 2 and "--lexicon modern" in refused.stderr
    report = " ".join(tilenook("review", 1, "--lexicon", "modern").stdout.split())
    assert 'used the word list "Club" but is judged with another, "modern"' in report
    assert (store.reviews.unassessed("everyday"), store.drills.counts("everyday")) == ([1], {})
    with pytest.raises(BadInput, match="tilenook words add NAME FILE"):
        store.games.load(1)[0].rules.lexicon.words  # noqa: B018
    own = write(tmp_path, "any name", "cat\nzo")
    assert "judged with another" not in tilenook("review", 1, "--lexicon", own).stdout
    assert store.reviews.unassessed("everyday") == []


def test_a_record_holds_a_files_name_and_hash_and_the_list_is_supplied(tmp_path):
    path = write(tmp_path, "mine.txt", "cat\nzo")
    Game("scrabble", lexicon=path, position=f"{EMPTY} ZO/ 0/0 0").save(
        record := tmp_path / "g.json"
    )
    options = json.loads(record.read_text())["header"]["options"]
    assert (options["lexicon"], options["lexicon_hash"]) == (
        "mine.txt",
        hashlib.sha256(b"cat\nzo").hexdigest(),
    )
    with pytest.raises(BadInput, match="not here"):
        Game.load(record).play("8H ZO")
    with pytest.raises(BadInput, match="the one given is another"):
        Game.load(record, lexicon=write(tmp_path, "other.txt", "zo"))
    (game := Game.load(record, lexicon=path)).play("8H ZO")
    assert game.scores == (22, 0)


def test_a_path_in_a_record_from_elsewhere_is_never_opened(tmp_path):
    match = start("ZO/", lexicon=(path := write(tmp_path, "mine.txt", "cat\nzo")))
    assert str(path) in write_record(match.record())
    imported = read_game(write_record(match.record()).encode(), "g.json", {})
    with pytest.raises(BadInput, match="not here"):
        imported.play("8H ZO")


def test_another_languages_tiles_get_its_list_or_a_refusal(tmp_path):
    refused = tilenook("scrabble", "--tiles", "french", check=False)
    assert refused.returncode == 2 and "words add NAME FILE --tiles french" in refused.stderr
    assert Game("scrabble", tiles="french").view().options.lexicon == "modern"
    named = new_match(Plan("scrabble", {"tiles": "romanian", "lexicon": "standard"}))
    add(tmp_path, "DEX", b"casa", ROMANIAN)
    found = new_match(Plan("scrabble", {"tiles": "romanian"}))
    assert (named.rules.lexicon.name, found.rules.lexicon.name) == ("standard", "DEX")


def test_a_game_keeps_its_column_when_its_list_is_added_again_with_another(tmp_path):
    path = str(write(tmp_path, "two.csv", "cat,chat\ndog,chien"))
    wordlists.add_list("Two", path, ENGLISH, skip_capitalised=False, column="1")
    record = start(lexicon="Two").record()
    added_lists.remove("Two")
    wordlists.add_list("Two", path, ENGLISH, skip_capitalised=False, column="2")
    assert catalog.open_match(record).rules.lexicon.words == {"CAT", "DOG"}


def test_an_import_with_foreign_tiles_and_no_lists_name_is_not_judged_in_english(tmp_path):
    record = opened(f"#tile-distribution french\n{CAT}").record()
    with pytest.raises(WordListNeeded):
        catalog.for_review(catalog.open_match(record))
    add(tmp_path, "Mots", b"chat", TILE_SETS["french"])
    assert catalog.for_review(catalog.open_match(record)).rules.lexicon.words == {"CHAT"}


def test_a_game_whose_list_is_absent_is_not_played_on(tmp_path):
    add(tmp_path, "Club", b"cat\nzo")
    (store := Store()).games.add(start(lexicon="Club"), [0])
    added_lists.remove("Club")
    add(tmp_path, "Club", b"dog")
    with pytest.raises(BadInput, match=r"has other words\. It cannot go on"):
        resumed(store, 1)
