import numba
import numpy as np
import pytest

from tilenook import catalog
from tilenook.core.engine import Budget, no_progress
from tilenook.core.record import Player
from tilenook.games.twenty48.board import Move
from tilenook.games.twenty48.engine import playout
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.engine.snake import later_harm
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View
from tilenook.kernels.compiler import KernelCompiler

RATER = Rater(Options("classic"), no_progress)
RULES = catalog.make_rules("2048", {"rules": "classic"})
LATE = (16384, 8192, 4096, 2048), (16, 64, 256, 1024), (8, 4, 2, 0), (2, 0, 0, 0)


@numba.njit(pipeline_class=KernelCompiler, _nrt=False)
def harm_of(bitboard):
    return later_harm(bitboard)


def play_on(searcher, *arguments):
    return playout.play_on(searcher, np.zeros(4), *arguments)


def shares(board):
    values = RATER.rate_for_a_long_game(board, 300, "hard")
    return {move: pytest.approx(value / max(values.values())) for move, value in values.items()}


def test_a_move_that_pulls_the_large_tiles_from_their_edge_comes_last():
    values = RATER.rate_for_a_long_game(LATE, 300, "hard")
    assert min(values, key=values.get) is Move.DOWN


def test_the_safest_move_is_worth_the_points_that_are_still_to_come():
    values = RATER.rate_for_a_long_game(LATE, 300, "hard")
    assert max(values.values()) == pytest.approx(max(RATER.rate(LATE, 200).values()))


def test_a_lost_board_is_worth_nothing():
    lost = (2048, 1024, 512, 256), (16, 32, 64, 128), (128, 256, 512, 1024), (8, 16, 32, 0)
    assert set(RATER.rate_for_a_long_game(lost, 300, "hard").values()) == {0}


def test_large_tiles_count_by_their_order_and_on_any_edge():
    assert shares(((32768, *LATE[0][1:]), *LATE[1:])) == shares(LATE)
    clockwise = {Move.UP: Move.RIGHT, Move.RIGHT: Move.DOWN, Move.DOWN: Move.LEFT}
    turned = shares(tuple(zip(*LATE[::-1], strict=True)))
    assert turned == {clockwise[move]: share for move, share in shares(LATE).items()}


@pytest.mark.parametrize(
    ("top", "second", "harm"),
    [
        ((16384, 8192, 4096, 2048), (2, 256, 512, 1024), 0),
        ((16384, 8192, 4096, 1024), (2, 4, 8, 1024), 0),
        ((16384, 8192, 4096, 2048), (1024, 4, 8, 2), 0.03),
        ((16384, 8192, 4096, 2), (4, 8, 1024, 2048), 0.06),
        ((8192, 4096, 2, 2048), (4, 8, 16, 32), 0.005),
        ((2, 4096, 4, 2048), (1024, 8, 16, 32), 0),
    ],
)
def test_a_tile_out_of_the_snake_harms_by_the_crowd_that_it_will_be_in(top, second, harm):
    board = top, second, (2, 0, 0, 0), (0, 0, 0, 0)
    for image in (board, board[::-1], tuple(zip(*board, strict=True))):
        assert harm_of(pack_board(image)) == pytest.approx(harm)


def test_two_tiles_of_32768_can_merge():
    board = (32768, 32768, 4, 2), (2, 4, 8, 16), (4, 8, 16, 32), (8, 16, 32, 64)
    assert RATER.rate_for_a_long_game(board, 300, "hard").keys() == {Move.LEFT, Move.RIGHT}


def test_it_makes_32768_far_more_often_than_the_points_network():
    def made(searcher):
        games = (play_on(searcher, 20, 15, n, pack_board(LATE), 0, 9999) for n in range(100))
        return sum("f" in f"{board % 2**64:x}" for board, _, _ in games)

    assert made(RATER.full_searcher) > 1.5 * made(RATER.searcher)


def test_a_long_game_in_a_kernel_is_the_game_that_a_match_gives():
    engine, match = catalog.make_engine(RULES), catalog.new_match(RULES, [Player("hard")], 3)
    while match.moves < 1500:
        match.play(engine.choose(match.view(), "hard", match.dice(0), Budget(30)))
    board, _, score = play_on(RATER.full_searcher, 30, 16, 3, 0, 0, 1500)
    assert (board, score) == (pack_board(match.view().board), match.view().score)
    assert score > 25_000


@pytest.mark.parametrize(
    ("rules", "board"), [("classic", ((256, 64, 8, 2), *LATE[2:], LATE[2])), ("course", LATE)]
)
def test_it_is_not_unpacked_until_it_is_needed(rules, board, monkeypatch):
    monkeypatch.delattr("tilenook.games.twenty48.engine.packing.load_survival")
    engine = catalog.make_engine(catalog.make_rules("2048", {"rules": rules}))
    assert engine.rank(View(board), Budget(300)).moves


def test_the_coach_never_needs_it(monkeypatch):
    monkeypatch.delattr("tilenook.games.twenty48.engine.packing.load_survival")
    assert catalog.make_engine(RULES).appraise(View(LATE), Move.DOWN).cost > 0
