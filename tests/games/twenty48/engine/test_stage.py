import numpy as np
import pytest

from tilenook.core.engine import no_progress
from tilenook.games.twenty48.board import Move
from tilenook.games.twenty48.engine import playout
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.engine.stage import CERTAIN
from tilenook.games.twenty48.options import Options

RATER = Rater(Options("classic"), no_progress)
WALL = 16384, 8192, 4096, 2048
LATE = WALL, (16, 64, 256, 1024), (8, 4, 2, 0), (2, 0, 0, 0)


def test_a_move_that_pulls_the_wall_away_comes_last():
    values = RATER.rate(LATE, 300)
    assert values.pop(Move.DOWN) < 0.01 * CERTAIN < max(values.values()) < CERTAIN


def test_the_wall_may_be_on_any_edge_and_of_any_larger_tiles():
    values = RATER.rate(LATE, 300)
    turned = RATER.rate(tuple(zip(*LATE[::-1], strict=True)), 300)
    clockwise = {Move.UP: Move.RIGHT, Move.RIGHT: Move.DOWN, Move.DOWN: Move.LEFT}
    assert turned == {clockwise[move]: value for move, value in values.items()}
    assert RATER.rate(((32768, *WALL[1:]), *LATE[1:]), 300) == values


def test_the_goal_is_not_put_off():
    values = RATER.rate((WALL, (0, 4, 8, 2048), (0, 0, 2, 4), (0, 0, 0, 0)), 300)
    assert max(values, key=values.get) is Move.UP


def test_the_stage_makes_32768_more_often_than_the_network_alone():
    def made(searcher):
        start, values = pack_board(LATE), np.zeros(4)
        games = (playout.play_on(searcher, values, 60, 15, n, start, 0, 9999) for n in range(100))
        return sum("f" in f"{board % 2**64:x}" for board, _, _ in games)

    assert made(RATER.late_searcher) > 1.5 * made(RATER.searcher)


@pytest.mark.parametrize(("rules", "board"), [("classic", LATE[1:] + LATE[1:2]), ("course", LATE)])
def test_the_stage_is_not_unpacked_until_it_is_needed(rules, board, monkeypatch):
    monkeypatch.delattr("tilenook.games.twenty48.engine.packing.load_stage")
    assert Rater(Options(rules), no_progress).rate(board, 300)
