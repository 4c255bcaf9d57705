import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.players import start
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.games.twenty48.board import DIRECTIONS, Move, empty_cells, slide, with_tile
from tilenook.games.twenty48.engine import any_size, bitboard
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View
from tilenook.kernels import kernel

SLIDES = bitboard.make_slides()


def boards(ranks, size=4):
    tiles = st.sampled_from([1 << rank & ~1 for rank in ranks])
    return st.tuples(*[st.tuples(*[tiles] * size)] * size).filter(lambda b: any(map(any, b)))


def engine_for(**settings):
    return catalog.make_engine(catalog.make_rules("2048", settings))


ENGINE = engine_for(rules="classic")


@kernel
def slide_bits(slides, board, direction):
    return bitboard.slide(slides, board, direction)


@given(boards([0, 0, 1, 1, 2, 3, 13, 14]), st.integers(0, 3))
def test_the_bitboard_slides_as_the_rules_do(board, direction):
    slid, points = slide(board, DIRECTIONS[direction])
    bits, gained = slide_bits(SLIDES, pack_board(board), direction)
    assert [1 << (bits >> 4 * cell & 15) & ~1 for cell in range(16)] == list(sum(slid, ()))
    assert gained == points


@given(st.sampled_from([3, 5, 6]).flatmap(lambda size: boards([0, 1, 1, 2, 3, 20], size)))
def test_the_search_for_any_size_slides_as_the_rules_do(board):
    levels, values = np.zeros((2, len(board) ** 2), np.int64), np.zeros(4)
    levels[0] = [(tile >> 1).bit_length() for tile in sum(board, ())]
    any_size.rate_moves(levels, any_size.make_lanes(len(board)), 10, 1, values)
    assert [DIRECTIONS[at] for at in np.flatnonzero(np.isfinite(values))] == View(board).legal_moves
    assert (1 << levels[1] & ~1).tolist() == list(sum(slide(board, Move.DOWN)[0], ()))


@given(
    boards([1, 2, 3, 4, 5, 14, 15, 16, 17])
    | st.permutations(range(2, 18)).map(
        lambda ranks: tuple(tuple(1 << rank for rank in ranks[at : at + 4]) for at in (0, 4, 8, 12))
    )
)
def test_huge_tiles_never_wrap_or_merge_wrongly(board):
    ranked = {rated.move: rated.score for rated in ENGINE.rank(View(board), Budget(200)).moves}
    assert ranked == {move.value: slide(board, move)[1] for move in View(board).legal_moves}


@pytest.mark.parametrize(("rules", "percent"), [("classic", 10), ("course", 50)])
def test_two_plies_are_the_mean_over_new_tiles_at_the_rules_odds(rules, percent):
    rater = Rater(Options(rules), lambda *_: None)
    board = ((128, 64, 32, 8), (4, 8, 16, 4), (2, 4, 8, 2), (0, 2, 4, 8))
    slid, points = slide(board, Move.LEFT)
    (cell,) = empty_cells(slid)
    two, four = (max(rater.rate(with_tile(slid, cell, t), 0).values(), default=0) for t in (2, 4))
    expected = points + (two * (100 - percent) + four * percent) / 100
    assert rater.rate(board, 2 * 6)[Move.LEFT] == pytest.approx(expected)


@pytest.mark.parametrize(("bot", "budget"), [("medium", Budget()), ("hard", Budget(60))])
def test_a_game_in_a_kernel_is_the_game_that_a_match_gives(bot, budget):
    engine, match = engine_for(), start(seed=3)
    while not match.finished:
        match.play(engine.choose(match.view(), bot, match.dice(0), budget))
    playout = engine.play_game(3, [bot], budget)
    assert (playout.outcome, playout.moves) == (match.outcome, (match.moves,))


def test_the_network_wins_nearly_always_without_searching():
    engine = engine_for()
    assert sum(bool(engine.play_game(seed, ["medium"]).outcome.winners) for seed in range(50)) > 40


def test_under_course_rules_a_win_is_never_put_off():
    view = View(((1024, 1024, 64, 2), (0, 8, 4, 0), (0, 2, 0, 0), (0, 0, 0, 0)))
    assert {rated.move for rated in engine_for().rank(view).moves[:2]} == {"left", "right"}


def test_other_sizes_are_played_well():
    engine, match = engine_for(size="5"), start(size="5")
    while not match.finished:
        match.play(engine.choose(match.view(), "hard", Dice(0), Budget(300)))
    assert match.outcome.winners == (0,)


def test_an_answer_does_not_depend_on_earlier_ones():
    view = View(((512, 256, 64, 8), (4, 8, 16, 2), (2, 0, 4, 0), (0, 0, 2, 0)))
    first = ENGINE.rank(view, Budget(2000))
    ENGINE.rank(view, Budget(90_000))
    assert ENGINE.rank(view, Budget(2000)) == first
