import numpy as np
import pytest

from tests.games.scrabble.engine.support import played, rules_and_engine, view_of
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget, no_progress
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.engine import leaves
from tilenook.games.scrabble.engine.evaluation import REPLY, describe, evaluate
from tilenook.games.scrabble.engine.position import KernelPosition


def set_out(racks, row_8, *moves):
    rules, _ = rules_and_engine()
    (position := KernelPosition(rules, no_progress)).load(view_of(racks, row_8))
    return position, np.array([position.play_of(rules.read_move(move)) for move in moves])


def test_a_move_is_described_by_what_it_lays_and_keeps():
    position, plays = set_out("?AEQRST/", "4PLAIN6", "8E .....S", "-Q")
    rows = describe(position, plays)
    assert rows[["score", "laid", "kept", "kept_points", "kept_blanks"]].tolist() == [
        (8, 1, 6, 14, 1),
        (0, 0, 6, 5, 1),
    ]


def test_a_move_that_opens_a_triple_word_is_expected_to_get_the_better_reply():
    position, plays = set_out("AEEORST/", "4PLAIN6", "F7 A.E", "H8 .EATER")
    replies = evaluate(position, plays)[:, REPLY]
    assert replies[0] == 0 and replies[1] > 3


def test_with_no_nodes_best_chooses_by_the_evaluation_which_is_not_hard():
    rules, engine = rules_and_engine()
    views = [step.before for step in played(["hard"] * 2, 1).steps() if step.before.bag]
    differing = 0
    for view in views:
        rules.check(view, move := engine.choose(view, "best", Dice(0), Budget(nodes=0)))
        assert move == engine.choose(view, "best", Dice(1), Budget(nodes=0))
        differing += move != engine.choose(view, "hard", Dice(0))
    assert 0 < differing < len(views) / 2


def test_a_damaged_evaluation_is_named(tmp_path, monkeypatch):
    position, plays = set_out("AEEORST/", "4PLAIN6", "F7 A.E", "-O")
    np.savez(tmp_path / "evaluation.npz", np.zeros(3))
    monkeypatch.setenv(leaves.LEAVES_VARIABLE, str(tmp_path))
    with pytest.raises(BadInput, match=r"evaluation\.npz is missing or damaged"):
        evaluate(position, plays)
