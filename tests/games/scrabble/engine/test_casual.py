"""Bots that go by a rating, and err as people do."""

from itertools import pairwise
from statistics import fmean

import pytest

from tests.games.scrabble.engine.support import played, rules_and_engine, view_of
from tilenook.core.chance import Dice
from tilenook.games.scrabble.board import Exchange
from tilenook.games.scrabble.wordlists import everyday_vocabulary


def plays_of(bot, **settings):
    matches = (played([bot] * 2, seed, **settings) for seed in range(3))
    return [turn for match in matches for turn in match.view().history if turn.squares]


def test_a_weaker_bot_scores_less_with_shorter_plays():
    ladder = [plays_of(bot) for bot in ("300", "1200", "2000")]
    for weak, strong in pairwise(ladder):
        assert fmean(turn.score for turn in weak) < fmean(turn.score for turn in strong) - 3
        assert fmean(len(turn.squares) for turn in weak) < fmean(len(t.squares) for t in strong)


@pytest.mark.parametrize(
    ("bot", "is_plain"), [("easy", True), ("1200", True), ("1800-common", True), ("1800", False)]
)
def test_some_keep_to_everyday_words_and_those_of_two_letters(bot, is_plain):
    words = {word for turn in plays_of(bot) for word in turn.words if len(word) > 2}
    assert (words <= everyday_vocabulary(rules_and_engine()[0].lexicon)) == is_plain


def test_in_another_language_it_keeps_to_that_languages_words():
    words = {word for turn in plays_of("easy", tiles="portuguese") for word in turn.words}
    assert len(words) > 20
    assert words <= everyday_vocabulary(rules_and_engine(tiles="portuguese")[0].lexicon)


@pytest.mark.parametrize("bot", ["200", "easy", "medium", "2000"])
def test_a_bad_rack_is_exchanged_and_a_good_one_is_not(bot):
    def exchanges(rack):
        view = view_of(f"{rack}/", "4PLAIN6")
        moves = (rules_and_engine()[1].choose(view, bot, Dice(seed)) for seed in range(10))
        return sum(isinstance(move, Exchange) for move in moves)

    assert (exchanges("IIIUUVW"), exchanges("AEHNRST")) == (10, 0)


@pytest.mark.parametrize(("rating", "name"), [("824", "easy"), ("2146", "hard"), ("2234", "best")])
def test_a_named_bot_is_the_bot_of_its_rating(rating, name):
    assert played([rating, "hard"], 1).events == played([name, "hard"], 1).events
