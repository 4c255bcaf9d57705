"""A move's value is the points still to come, so it includes the move's own."""

import pytest

from tests.games.twenty48.engine.test_engine import engine_for
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.games.twenty48.board import Move, slide

BOARDS = [
    "2,8,16384,16384/128,64,32,8/4,16,64,256/512,256,1024,512",
    "65536,65536,4,0/2,8,0,0/4,0,0,0/0,0,0,0",
    "8192,8192,2,4/4,8,16,2/2,4,8,16/4,2,4,2",
    "1024,1024,2,4/4,8,16,2/2,4,8,16/4,2,4,2",
    "256,256,2/2,64,4/128,2,32",
    "2,512,2,512,2/512,4,256,4,128/2,256,8,64,2/128,4,64,4,256/2,128,2,16,16",
]


def view_and_engine(board, rules):
    settings = {"rules": rules, "size": str(board.count("/") + 1)}
    return catalog.make_rules("2048", settings).read_position(board), engine_for(**settings)


@pytest.mark.parametrize(
    ("board", "rules"), [(b, "classic") for b in BOARDS] + [(b, "course") for b in BOARDS[3:]]
)
def test_no_value_is_below_the_moves_points(board, rules):
    view, engine = view_and_engine(board, rules)
    rankings = [engine.rank(view, Budget(nodes=nodes)) for nodes in (0, 2000)]
    for ranking in *rankings, engine.hint(view).ranking:
        assert ranking.moves and all(each.value >= each.score for each in ranking.moves)
    tables = (engine.appraise(view, move).candidates for move in view.legal_moves)
    candidates = [each for table in tables for each in table]
    assert bool(candidates) == (len(view.board) == 4)
    for each in candidates:
        assert each.value >= view.score + slide(view.board, Move(each.move))[1]


def test_a_merge_of_halved_tiles_is_worth_all_its_points():
    def best(tile):
        view, engine = view_and_engine(f"{tile},{tile},4,0/2,8,0,0/4,0,0,0/0,0,0,0", "classic")
        return engine.rank(view, Budget(nodes=0)).moves[0].value

    assert best(65536) - best(8192) == pytest.approx(2 * 65536 - 2 * 8192, abs=0.2)
