"""The Romanian and Portuguese lists that ship."""

import hashlib
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from benchmarks.daily import check_scrabble
from tests.games.scrabble.support import start, write
from tests.games.scrabble.test_list_files import add
from tilenook import Game, catalog
from tilenook.coach.daily.solving import Solving, puzzle_of
from tilenook.core.errors import WordListNeeded
from tilenook.games.scrabble import added_lists, named_list, setup, wordlists
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.options import LANGUAGE_LISTS
from tilenook.games.scrabble.tiles import PORTUGUESE, ROMANIAN
from tilenook.store import Store
from tilenook.store.files import read_game

DAY = date(2026, 3, 14)
SPEC = catalog.spec("scrabble")


def lexicon_of(name):
    return start(lexicon=name).rules.lexicon


def imported(text):
    return read_game(text.encode(), "game.gcg", {})


@pytest.mark.parametrize("name", LANGUAGE_LISTS)
def test_a_list_is_what_its_hash_says_so_saved_games_keep_their_words(name):
    words = " ".join(sorted(lexicon_of(name).words))
    assert (
        hashlib.sha256(words.encode()).hexdigest() == start(lexicon=name).rules.options.lexicon_hash
    )


@pytest.mark.parametrize(
    ("name", "words", "others"),
    [
        (
            "romanian",
            "NU UNU ROSU METROU CASELOR ABORDASERATI REVINE REFOLOSESC NEFOLOSIT",
            "BUCURESTI IOAN DVS ETC XIV SSHD DINTR OMU MERGANDU RERECITIT NESPLENDID THE",
        ),
        (
            "portuguese",
            "AÇAO FACTO FATO ONIBUS AUTOCARRO CAJA REGISTROS PLANEJAVAM EI",
            "LISBOA CAMILA SR ETC XIV HTTPS CONSEGUO MANTE PLANEJAMO THE",
        ),
    ],
)
def test_a_list_has_inflections_but_no_name_abbreviation_or_fragment(name, words, others):
    assert lexicon_of(name).words & set(f"{words} {others}".split()) == set(words.split())


@pytest.mark.parametrize(
    ("name", "usual", "rare", "offensive"),
    [
        ("romanian", "CASA DUPA CAPUL OU CACI CUM", "IC BIV HELICON", "JIDANILOR CURVA FUTE"),
        ("portuguese", "CASA DEUS AVO PE ONIBUS", "XO PSI PANASCAL", "CARALHO PUTAS FODEU"),
    ],
)
def test_words_are_graded(name, usual, rare, offensive):
    lexicon = lexicon_of(name)
    common, wider = (wordlists.everyday_words(lexicon, grade) for grade in ("common", "wider"))
    everyday, banned = wordlists.everyday_vocabulary(lexicon), wordlists.offensive_words(lexicon)
    assert set(usual.split()) < common < everyday < wider < lexicon.words - banned
    assert set(rare.split()) < lexicon.words - everyday
    assert set(offensive.split()) < banned


@pytest.mark.parametrize("name", LANGUAGE_LISTS)
def test_no_english_meaning_or_advice_is_given(name):
    lexicon = lexicon_of(name)
    assert "MARE" in lexicon and define("MARE", lexicon) is None
    assert lexicon.refusal(["EMOJIS"]) == "EMOJIS is not in the word list."


def test_the_lists_with_their_grades_and_leaves_take_under_four_megabytes():
    files = [path for name in LANGUAGE_LISTS for path in wordlists.DATA.parent.rglob(f"*{name}*")]
    assert len(files) == 12 and sum(path.stat().st_size for path in files) < 4_000_000


@pytest.mark.parametrize("chosen", [{"tiles": "Portuguese"}, {"lexicon": "Portuguese"}])
def test_the_tiles_and_their_list_bring_each_other(chosen):
    options = Game("scrabble", **chosen).view().options
    assert (options.lexicon, options.tiles) == ("portuguese", PORTUGUESE)


def test_a_language_chooses_the_list_unless_the_player_has(tmp_path):
    assert SPEC.setup.for_language({"clock": "10"}, "pt") == {
        "clock": "10",
        "lexicon": "portuguese",
    }
    for settings, code in ({}, "en"), ({"tiles": "english"}, "ro"), ({"lexicon": "modern"}, "ro"):
        assert SPEC.setup.for_language(settings, code) == settings
    assert catalog.spec("2048").setup.for_language({}, "ro") == {}
    add(tmp_path, "LOC", b"casa", ROMANIAN)
    assert SPEC.setup.for_language({}, "ro") == {"lexicon": "LOC"}


def test_a_list_added_under_the_same_name_stays_the_users_and_each_game_keeps_its_own(tmp_path):
    before = start(tiles="romanian").record()
    add(tmp_path, "romanian", b"casa\nzzz", ROMANIAN)
    after = start(tiles="romanian").record()
    assert lexicon_of("romanian").words == {"CASA", "ZZZ"}
    assert wordlists.choices().count("romanian") == 1
    assert catalog.open_match(before).rules.lexicon.shipped
    assert "ZZZ" in catalog.open_match(after).rules.lexicon
    assert puzzle_of("scrabble", DAY - timedelta(1), "ro").rules.lexicon.shipped
    added_lists.remove("romanian")
    with pytest.raises(WordListNeeded, match="not here"):
        named_list.check_can_judge(after.header)


def test_a_game_of_english_words_on_these_tiles_keeps_them():
    record = start(tiles="romanian", lexicon="modern").record()
    for match in catalog.open_match(record), imported(write_gcg(record)):
        lexicon = match.rules.lexicon
        assert "THE" in lexicon and define("CAT", lexicon)
        assert "HOUSE" in wordlists.everyday_vocabulary(lexicon)


def test_a_users_own_list_in_the_language_is_graded_too(tmp_path):
    own = start(
        lexicon=write(tmp_path, "ro.txt", "casă\nțară\nzzz"), tiles="romanian"
    ).rules.lexicon
    assert wordlists.language_of(own) == "romanian"
    assert "CURVA" in wordlists.offensive_words(own)


def test_a_record_that_names_no_list_takes_the_users_or_else_the_shipped_one(tmp_path):
    text = "#tile-distribution romanian\n#player1 A A\n#player2 B B\n>A: AACS 8H CASA +8 8\n"
    header = imported(text).record().header
    assert header.options["lexicon"] == "romanian"
    english = wordlists.identify("modern", ROMANIAN)  # As an earlier release imported it.
    earlier = named_list.with_added_list(replace(header, options=header.options | english))
    assert earlier.options == header.options
    with pytest.raises(WordListNeeded, match="LOC5"):
        named_list.check_can_judge(imported(f"#lexicon LOC5\n{text}").record().header)
    exported = write_gcg(start(tiles="romanian").record())
    add(tmp_path, "LOC", b"casa", ROMANIAN)
    assert [imported(each).rules.lexicon.name for each in (text, exported)] == ["LOC", "romanian"]


@pytest.mark.parametrize(
    ("code", "checksum"), [("ro", "77a6dd6a9be7480c"), ("pt", "fccffe067fdff14e")]
)
def test_each_language_has_its_own_puzzles_which_never_change(code, checksum):
    made = [puzzle_of("scrabble", DAY + timedelta(n), code) for n in range(2)]
    assert hashlib.sha256(" ".join(p.position for p in made).encode()).hexdigest()[:16] == checksum
    assert setup.configure({"position": made[0].position}).lexicon == setup.LISTS_BY_CODE[code]
    assert check_scrabble(made[0])["points"] == made[0].target


def test_a_puzzle_that_was_begun_keeps_its_language():
    store = Store()
    (begun := Solving(store, "scrabble", DAY, "ro")).play(begun.puzzle.steps()[1].move)
    again = Solving(store, "scrabble", DAY, "en")
    assert (again.puzzle.position, again.phase) == (begun.puzzle.position, "failed")


def test_a_person_is_rated_apart_in_each_language():
    rated = set()
    for name in "modern", *LANGUAGE_LISTS:
        ladder = catalog.bot_ladder("scrabble", {"lexicon": name, "players": 2})
        assert start(lexicon=name).rules.variant in ladder.variants
        rated.add(ladder.variants)
    assert len(rated) == 3
