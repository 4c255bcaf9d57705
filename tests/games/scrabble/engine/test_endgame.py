from functools import cache

import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import played, rules_and_engine, small_set
from tests.games.scrabble.support import board_with
from tests.support import outside_data
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.games.scrabble.board import Pass
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.state import State

WORDS = "AT TA TAT QAT TO OAT TOT TAO ZA ZOO OO"


def minimax(rules, view):
    """Each move's final spread, by the rules alone."""

    def after(state, move):
        return replace(rules.apply(state, move), history=(), before_play=None)

    plays = cache(legal_plays)

    def moves(state):
        return [*plays(state.board, state.racks[state.mover], rules.lexicon), Pass()]

    @cache
    def value(state):
        if state.over:
            return state.scores[0] - state.scores[1]
        return (min if state.mover else max)(value(after(state, move)) for move in moves(state))

    racks = view.rack, view.unseen
    root = State(view.board, racks, view.rack_sizes, view.scores, scoreless=view.scoreless)
    return {rules.write_move(move): value(after(root, move)) for move in moves(root)}


@pytest.mark.parametrize(
    ("racks", "scoreless"), [("QT/OZ", 1), ("AO/QT", 4), ("Z?/Q", 0), ("Z?/Q", 1), ("Z?/Q", 5)]
)
def test_every_value_is_that_of_a_plain_minimax(tmp_path, racks, scoreless):
    rules, engine = rules_and_engine(
        **small_set(tmp_path, WORDS, "BBBBBBBBBBAT" + racks.replace("/", ""))
    )
    board = board_with("7AT6").replace("15", "BBBBBBBBBB5", 1)
    view = rules.read_position(f"{board} {racks} 10/5 {scoreless}")
    ranking, truth = engine.rank(view), minimax(rules, view)
    assert ranking.exact
    assert [rated.value for rated in ranking.moves] == sorted(truth.values(), reverse=True)[:10]
    assert all(truth[rated.move] == rated.value for rated in ranking.moves)


def test_endgames_solved_by_another_program():
    rules, engine = rules_and_engine(lexicon="enable")
    for line in outside_data("endgames.tsv").read_text().splitlines():
        position, spread, *_ = line.split("\t")
        ranking = engine.rank(rules.read_position(position))
        assert (ranking.exact, ranking.moves[0].value) == (True, int(spread))


def test_a_search_that_is_cut_short_says_so_and_still_moves():
    rules, engine = rules_and_engine()
    views = (step.before for seed in range(9) for step in played(["hard"] * 2, seed).steps())
    view = next(view for view in views if view.bag == 0 and min(view.rack_sizes) >= 5)
    assert not engine.rank(view, Budget(nodes=1)).exact
    rules.check(view, engine.choose(view, "best", Dice(0), Budget(nodes=1)))
