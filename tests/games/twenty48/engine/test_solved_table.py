import random

import numpy as np
import pytest

from tilenook import catalog
from tilenook.core.engine import Budget, no_progress
from tilenook.core.record import Player
from tilenook.games.twenty48.board import DIRECTIONS, empty_cells, slide
from tilenook.games.twenty48.engine import playout
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.engine.solved_table import list_rows
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View

RATER = Rater(Options("classic"), no_progress)
RULES = catalog.make_rules("2048", {"rules": "classic"})
START = (8192, 4096, 2048, 1024), (4, 8, 256, 512), (0, 2, 4, 2), (0, 0, 0, 2)


def boards_of_a_game(seed):
    """By the plain rules, for as long as the table has a move."""
    dice, boards = random.Random(seed), [START]
    while move := RATER.solved_move(boards[-1]):
        rows = [list(row) for row in slide(boards[-1], move)[0]]
        row, column = dice.choice(empty_cells(rows))
        rows[row][column] = 4 if dice.random() < 0.1 else 2
        boards.append(tuple(map(tuple, rows)))
    return boards


def test_it_nearly_always_makes_a_256_that_can_merge_and_never_moves_the_snake():
    ends = [boards_of_a_game(seed)[-1] for seed in range(200)]
    assert {(end[0], end[1][2:]) for end in ends} == {(START[0], START[1][2:])}
    assert sum(end[1][1] == 256 for end in ends) >= 190


def test_it_serves_any_six_in_any_corner():
    for board in boards_of_a_game(0)[:-1]:
        move = RATER.solved_move(board)
        larger = (32768, 8192, 4096, 2048), (*board[1][:3], 1024), *board[2:]
        assert RATER.solved_move(larger) is move
        turned = tuple(zip(*board[::-1], strict=True))
        assert RATER.solved_move(turned) is DIRECTIONS[(DIRECTIONS.index(move) + 1) % 4]


@pytest.mark.parametrize(
    ("top", "second", "bottom"),
    [
        ((8192, 2048, 4096, 1024), START[1], START[3]),
        ((8192, 4096, 2048, 512), START[1], START[3]),
        ((16384, 8192, 4096, 2048), (4, 8, 512, 1024), START[3]),
        ((16384, 8192, 4096, 2048), (4, 256, 512, 1024), START[3]),
        (START[0], (4, 8, 128, 512), START[3]),
        (START[0], START[1], (0, 0, 0, 32)),
    ],
)
def test_other_boards_are_left_to_the_search(top, second, bottom):
    assert RATER.solved_move((top, second, START[2], bottom)) is None


def test_best_and_analyse_follow_it_where_hard_would_not():
    engine, boards, budget = catalog.make_engine(RULES), boards_of_a_game(0)[:-1], Budget(300)
    solved = [RATER.solved_move(board) for board in boards]
    assert [engine.choose(View(board), "best", None, budget) for board in boards] == solved
    assert [engine.rank(View(board), budget).moves[0].move for board in boards] == solved
    assert [engine.choose(View(board), "hard", None, budget) for board in boards] != solved


def test_a_game_in_a_kernel_follows_it_as_a_match_does():
    position = "/".join(",".join(map(str, row)) for row in START)
    rules = catalog.make_rules("2048", {"rules": "classic", "position": position})
    engine, match = catalog.make_engine(rules), catalog.new_match(rules, [Player("best")], 3)
    while match.moves < 150:
        match.play(engine.choose(match.view(), "best", match.dice(0), Budget(30)))
    kit = RATER.full_searcher, RATER.table, list_rows(), np.zeros(4)
    # A game from a position does not draw the two opening tiles.
    board, _, score = playout.play_on(*kit, 30, 16, 3, pack_board(START), -2, 148)
    assert (board, score) == (pack_board(match.view().board), match.view().score)
    assert match.view().board[0][0] == 16384


@pytest.mark.parametrize(
    ("rules", "bot", "board", "nodes"),
    [
        ("classic", "hard", START, 30),
        ("classic", "best", START, 0),
        ("classic", "best", (START[0], (4, 8, 128, 512), *START[2:]), 30),
        ("course", "best", START, 30),
    ],
)
def test_it_is_not_solved_until_it_is_needed(rules, bot, board, nodes, monkeypatch):
    monkeypatch.delattr("tilenook.games.twenty48.engine.packing.load_solved_table")
    engine, view = catalog.make_engine(catalog.make_rules("2048", {"rules": rules})), View(board)
    assert engine.choose(view, bot, None, Budget(nodes)) in view.legal_moves
