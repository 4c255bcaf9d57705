"""Turkish has two letters I: I is the capital of ı, and İ that of i."""

import pytest

from tests.games.scrabble.gcg.test_gcg import PLAYERS, opened
from tests.games.scrabble.support import start, write
from tests.games.scrabble.test_challenges import after
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.core.errors import IllegalMove
from tilenook.games.scrabble.drafting.move_draft import MoveDraft
from tilenook.games.scrabble.finder import find_words, read_query
from tilenook.games.scrabble.text import draw
from tilenook.games.scrabble.web import data

ALPHABET = (
    "A\ta\t1\t9\t1\nI\tı\t2\t4\t1\nİ\ti\t1\t7\t1\nK\tk\t1\t7\t0\nR\tr\t1\t6\t0\nblank\t0\t2\n"
)


@pytest.fixture
def turkish(tmp_path):
    words = write(tmp_path, "words.txt", "kır\nkir\nİKİ\nIRK\n")
    return {"tiles": str(write(tmp_path, "turkish.txt", ALPHABET)), "lexicon": str(words)}


@pytest.mark.parametrize(
    ("rack", "typed", "written", "score"),
    [
        ("Iİkr", "8h kır", "8H KIR", 8),
        ("ıikr", "8h kir", "8H KİR", 6),
        ("?IKRAAA", "8h kir", "8H KiR", 4),
        ("?İKRAAA", "8h kır", "8H KıR", 4),
        ("İİK", "8H İKİ", "8H İKİ", 6),
        ("Iİ", "-i", "-İ", 0),
    ],
)
def test_typed_moves_keep_the_two_apart(turkish, rack, typed, written, score):
    match = start(f"{rack}/", **turkish)
    match.play(typed)
    again = catalog.open_match(match.record())
    assert (next(again.steps()).move, again.outcome.scores) == (written, (score, 0))


def test_the_word_list_and_the_engine_keep_them_apart(turkish):
    match = start("AAAIKRR/", **turkish)
    rules, view = match.rules, match.view()
    with pytest.raises(IllegalMove, match="RIK is not in the word list"):
        match.play("8h rık")
    found = find_words(rules.lexicon, rules.tiles, read_query("kirik", rules.tiles))
    assert {each.word for each in found} == {"İKİ", "KİR"}
    assert catalog.make_engine(rules).rank(view, Budget(nodes=0)).moves[0].move.split()[1] in (
        "KIR",
        "IRK",
    )
    assert "Rack: AAAKRRI" in draw(rules, view, "AB")


def test_keys_lay_the_right_one(turkish):
    match = start("IİKRAAA/", **turkish)
    rules, draft = match.rules, MoveDraft(match.rules, match.view())
    draft.type("ıi")
    assert rules.write_move(draft.move()) == "8H Iİ"
    with pytest.raises(IllegalMove, match="no other İ"):
        draft.type("i")
    told = data.position(rules, match.view(), "AB", None)
    assert [told["faces"][told["keys"][key]] for key in "ıIiİ"] == list("IIİİ")


def test_records_and_challenges(turkish):
    match = opened(f"{PLAYERS}>ann: ?iikrra 8H KıRİ +6 6", **turkish)
    assert (next(match.steps()).move, match.header.warnings) == ("8H KıRİ", [])
    match = after("five-per-word", "8H KİR", "challenge kir", racks="İKR/", **turkish)
    assert match.outcome.scores == (11, 0)
