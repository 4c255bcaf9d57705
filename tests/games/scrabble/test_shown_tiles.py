"""What a withdrawn play shows of a rack."""

import pytest
from msgspec.structs import replace

from tests.games.scrabble.gcg.test_gcg import CAT, opened
from tests.games.scrabble.test_challenges import after
from tests.support import outside_data, tilenook
from tilenook.core.chance import Dice
from tilenook.games.scrabble.sharing import is_possible


@pytest.mark.parametrize(
    ("moves", "shown"),
    [
        ([], "?CEEQ"),
        (["-", "-"], "?CEEQ"),
        (["-", "8G SET"], "?CEQ"),
        (["-", "8G SEC", "accept"], "?EQ"),
        (["-", "8G TSE", "challenge"], "?CEEQST"),
        (["-", "-S"], "E"),
        (["-", "-ST"], None),
    ],
)
def test_they_are_known_until_they_may_have_left_the_rack(moves, shown):
    match = after("single", "8G QEECx", "challenge", *moves, racks="?CEEQST/DGIOORU")
    view = match.view(1)
    assert (view.shown or None) == (shown and (shown, ""))
    assert not match.view(0).shown
    imagined = match.rules.sample_state(view, Dice(1))
    assert match.rules.view(imagined, 1) == view


def test_a_records_later_word_on_the_rack_is_believed():
    withdrawn = CAT + ">ann: ACEEQST -- -10 0\n"
    assert opened(withdrawn).view(1).shown == ("ACT", "")
    assert opened(withdrawn + "#rack1 ABDEFGH").view(1).shown == ("A", "")


def test_a_record_is_analysed_as_the_position_that_gives_the_rack():
    record = outside_data("cases/shown-rack.gcg"), "--turn", 19
    position = (outside_data("cases/shown-rack.cgp"),)
    first, second = (tilenook("analyse", "scrabble", *each).stdout for each in (record, position))
    assert first == second


@pytest.mark.parametrize("shown", [("ZZ", ""), ("AAAAAAAA", ""), ("A",)])
def test_a_guest_does_not_believe_tiles_that_cannot_be_shown(shown):
    match = after("single", "8G CTA", "challenge")
    assert is_possible(match.rules, match.view(), match.moves)
    assert not is_possible(match.rules, replace(match.view(), shown=shown), match.moves)
