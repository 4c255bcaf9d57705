import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import (
    EVERY_PLAY,
    played,
    rules_and_engine,
    small_set,
    view_of,
)
from tests.support import outside_data
from tilenook.core.chance import Dice
from tilenook.games.scrabble.board import Play
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.tiles import BLANK


def assert_equal_to_the_reference(rules, engine, view):
    listed = [(rated.move, rated.score) for rated in engine.rank(view, EVERY_PLAY).moves]
    plays = legal_plays(view.board, view.rack, rules.lexicon)
    expected = [(rules.write_move(play), rules.preview(view, play).score) for play in plays]
    assert sorted(listed) == sorted(expected)
    return len(listed)


def test_counts_agree_with_another_program():
    rules, engine = rules_and_engine(lexicon="enable")
    lines = outside_data("movegen.tsv").read_text().splitlines()
    assert lines
    for line in lines:
        position, *expected, _ = line.split("\t")
        scores = [
            rated.score for rated in engine.rank(rules.read_position(position), EVERY_PLAY).moves
        ]
        assert [len(scores), sum(scores), max(scores, default=0)] == list(map(int, expected))


@pytest.mark.parametrize("tiles", ["english", "portuguese"])
def test_plays_and_scores_are_the_reference_generators(tiles):
    rules, engine = rules_and_engine(tiles=tiles)
    views = [step.before for step in played(["random", "hard"], 5, tiles=tiles).steps()][::4]
    # The reference is slow with a blank among many tiles.
    views = [replace(view, rack=view.rack[:4]) if BLANK in view.rack else view for view in views]
    assert sum(assert_equal_to_the_reference(rules, engine, view) for view in views) > 500


def test_any_number_of_blanks(tmp_path):
    settings = small_set(tmp_path, "AA AB BA ABA BAA ABBA CAB BACCA ABACABA", "AAAAABBBBCC????")
    view = view_of("????AAB/", "6CAB6", **settings)
    assert assert_equal_to_the_reference(*rules_and_engine(**settings), view) > 100


def test_a_word_on_the_board_that_is_not_in_the_list_can_still_be_extended():
    view = view_of("DRS/", "5QUIZzE4")
    assert_equal_to_the_reference(*rules_and_engine(), view)
    assert rules_and_engine()[1].rank(view, EVERY_PLAY).moves[0].move.startswith("8F ......")


def test_each_place_of_a_blank_is_a_play_of_its_own():
    scores = {
        rated.move: rated.score
        for rated in rules_and_engine()[1].rank(view_of("AEPR?/"), EVERY_PLAY).moves
    }
    assert (scores["8D pAPER"], scores["8D PApER"]) == (12, 18)


def test_bounds_never_skip_the_best_play():
    rules, engine = rules_and_engine()
    for step in played(["hard", "greedy"], 8).steps():
        listed = engine.rank(step.before, EVERY_PLAY).moves
        greedy, hard = (engine.choose(step.before, bot, Dice(0)) for bot in ("greedy", "hard"))
        if listed:
            assert rules.preview(step.before, greedy).score == max(rated.score for rated in listed)
        if isinstance(hard, Play):
            assert rules.write_move(hard) == listed[0].move
