import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.scrabble.support import EMPTY, board_with, start, write
from tests.support import accepted
from tilenook.core.errors import BadInput, UnreadableMove
from tilenook.games.scrabble.board import Exchange, Pass, Play
from tilenook.games.scrabble.notation import read_move, read_position, write_move, write_position
from tilenook.games.scrabble.tiles import ENGLISH

GAME = start().rules


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("8D WoR.", Play(7, 3, True, "WoR.")),
        ("O15 A", Play(14, 14, False, "A")),
        ("-", Pass()),
        ("-?AB", Exchange("?AB")),
        ("-3", Exchange("", 3)),
    ],
)
def test_moves_read_and_write(text, move):
    assert (read_move(text), write_move(move)) == (move, text)


@pytest.mark.parametrize(
    "text", ["", "WORD", "8D", "16A AT", "P1 AT", "0A AT", "8D A1", "-8", "--"]
)
def test_unreadable_moves(text):
    with pytest.raises(UnreadableMove):
        read_move(text)


@pytest.mark.parametrize(
    ("rack", "row", "typed", "meant"),
    [
        ("?DORW", "15", " 8e   word ", "8E WORD"),
        ("?DORW", "15", "8E word", "8E WORD"),
        ("?DRW", "15", "8e word", "8E WoRD"),
        ("?DORW", "15", "8e WoRD", "8E WoRD"),
        # Where a letter repeats, the real tile goes on the premium, be that first or last.
        ("?AEPR", "15", "8d paper", "8D PApER"),
        ("?AEPL", "15", "8h apple", "8H ApPLE"),
        ("?AAKY", "15", "8h kayak", "8H kAYAK"),
        ("?S", "6CAT6", "8G cats", "8G ...S"),
        ("?S", "6CAT6", "8g ...s", "8G ...S"),
        ("?S", "6CAT6", "8G ...s", "8G ...s"),
        ("ACEF", "15", "8h café", "8H CAFE"),
        ("AB", "15", "exchange b a", "-AB"),
        ("AB", "15", "Pass", "-"),
    ],
)
def test_what_a_person_means(rack, row, typed, meant):
    view = GAME.read_position(f"{board_with(row)} {rack}/ 0/0 0")
    assert write_move(GAME.read_move(typed, view)) == meant


@pytest.mark.parametrize("typed", ["8h ação", "8H AÇÃO", "8h ac\u0327a\u0303o"])
def test_pasted_accents_are_kept_or_folded_and_never_dropped(tmp_path, typed):
    match = start("AAÇO/", tiles="portuguese", lexicon=write(tmp_path, "pt.txt", "ação"))
    match.play(typed)
    assert match.view().board[7] == ".......AÇAO...."


def test_a_position_reads_and_writes():
    text = f"{board_with('3FAcET7')} ?EIIJNO/AAD -3/28 2"
    position = read_position(f"\t{text} lex NWL23; ld english;\r\n", ENGLISH)
    assert (position.board[7], position.scores) == ("...FAcET.......", (-3, 28))
    assert write_position(position) == text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (EMPTY, "A position is a board"),
        ("15/15 / 0/0 0", "this one has 2"),
        (f"{board_with('6CAT5')} / 0/0 0", "Row 8.*14 squares"),
        (f"{board_with('999999')} / 0/0 0", "Row 8"),
        (f"{board_with('6CĄT6')} / 0/0 0", "--tiles"),
        (f"{board_with('6cat6')} / 0/0 0", r"too many of \?"),
        (f"{EMPTY} Z/Z 0/0 0", "too many of Z"),
        (f"{EMPTY} AAAAAAAA/ 0/0 0", "more than 7"),
        (f"{EMPTY} A 0 0", "2 to 4 players"),
        (f"{EMPTY} A/B 0/x 0", "A score"),
        (f"{EMPTY} A/B 0/0 7", "scoreless"),
    ],
)
def test_a_bad_position_says_why(text, why):
    with pytest.raises(BadInput, match=why):
        read_position(text, ENGLISH)


@given(
    st.text()
    | st.from_regex(r"(8[g-i]|H[6-8]|-) ?[a-cA-C.?()ßİé]{0,9}", fullmatch=True)
    | st.from_regex(r"-[a-cA-C?]{1,3}|H7 [bcBC][aA.][btB]", fullmatch=True)
)
def test_any_text_is_a_move_or_an_error(text):
    match = start("??ABC/", "6CAT6")
    is_played = accepted(lambda: [match.play(text)])
    assert match.moves == bool(is_played)


@settings(max_examples=300)
@given(st.integers(0, 70), st.integers(0, 2), st.text("0159/ ?aZß²;-", max_size=2) | st.text())
def test_any_text_is_a_position_or_an_error(at, cut, extra):
    text = f"{board_with('3FAcET7')} ?EIIJNO/AAD -3/28 2"
    if position := accepted(read_position, text[:at] + extra + text[at + cut :], ENGLISH):
        assert read_position(write_position(position), ENGLISH) == position
