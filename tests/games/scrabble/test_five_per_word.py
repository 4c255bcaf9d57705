"""Under five-per-word the challenger names the words."""

import pytest

from tests.games.scrabble.test_challenges import after
from tests.games.scrabble.test_club_options import from_gcg
from tests.support import tilenook
from tilenook import Game, catalog
from tilenook.coach.review import judge
from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.games.scrabble.board import Challenge
from tilenook.games.scrabble.text import format_news

RULE = "five-per-word"
GOOD = "8G CAT", "9H DO"  # DO, AD and TO, for 10.
PHONY = "8G CAT", "9H DU"  # Only AD is a word.


@pytest.mark.parametrize(
    ("moves", "typed", "score", "news"),
    [
        (GOOD, "challenge", 25, "A challenged DO, AD and TO, but the play is good. B gains 15."),
        (GOOD, "Challenge to, ad to", 20, "A challenged TO and AD, and was wrong. B gains 10."),
        (PHONY, "challenge AD", 15, "A challenged AD, and was wrong. B gains 5."),
        (PHONY, "challenge AD TU", 0, "A challenged AD and TU, and was right."),
    ],
)
def test_only_the_named_words_are_looked_up_and_paid_for(moves, typed, score, news):
    match = after(RULE, *moves, typed)
    for each in match, catalog.open_match(match.record()), from_gcg(match):
        assert (each.outcome.scores, each.turn) == ((10, score), 0)
        assert format_news(each.rules, each.view(), "AB").startswith(news)
        assert each.rules.options.challenge == RULE


@pytest.mark.parametrize(
    ("rule", "why"), [(RULE, 'made DO, AD and TO, not "CAT"'), ("five", "name no word")]
)
def test_a_word_that_cannot_be_named_is_refused(rule, why):
    with pytest.raises(IllegalMove, match=why):
        after(rule, *GOOD, "challenge cat")


def test_a_word_with_a_tile_of_two_letters_can_be_named():
    moves = "8G [CH]AT", "challenge chat"
    match = after(RULE, *moves, racks="[CH]AT/DGIOORU", tiles="spanish")
    assert "challenge [CH]AT" in [event.text for event in from_gcg(match).events]


def test_bots_and_hints_name_only_what_they_doubt():
    match = after(RULE, *PHONY)
    engine, view = catalog.make_engine(match.rules), match.view()
    assert engine.choose(view, "hard", Dice(0)) == Challenge(("DU", "TU"))
    assert engine.hint(view).move == "challenge DU TU"
    moves = {engine.choose(view, "medium", Dice(seed)) for seed in range(20)}
    assert {move.words for move in moves if isinstance(move, Challenge)} == {("DU", "TU")}


@pytest.mark.parametrize(
    ("moves", "best", "reason"),
    [
        ((*GOOD, "challenge DO TO"), "accept", "the challenge cost 10 points"),
        ((*PHONY, "challenge AD"), "challenge DU TU", "DU and TU are not in the word list"),
    ],
)
def test_a_review_judges_the_words_that_were_named(moves, best, reason):
    match = after(RULE, *moves)
    graded = judge(match, catalog.make_engine(match.rules)).moves[-1]
    assert graded.best == best and reason in graded.reason


def test_line_mode_and_the_api_take_the_words():
    position = after(RULE).rules.options.position
    game = Game("scrabble", challenge=RULE, position=position)
    for move in *GOOD, "challenge ad":
        game.play(move)
    assert game.history[-1] == "challenge AD"
    flags = "--challenge", RULE, "--position", position, "--vs", "human"
    told = tilenook("scrabble", *flags, typed="\n".join(game.history), check=False).stdout
    assert "as in: challenge TO" in told and "challenged AD, and was wrong" in told
