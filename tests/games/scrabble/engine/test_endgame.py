from functools import cache

import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import played, small_set, table
from tests.games.scrabble.support import board_with
from tests.support import outside_data
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.games.scrabble.board import Pass
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.state import State

WORDS = "AT TA TAT QAT TO OAT TOT TAO ZA ZOO OO"


def minimax(game, view):
    """Each move's final spread, by the rules alone."""

    def after(state, move):
        return replace(game.apply(state, move), history=(), before_play=None)

    plays = cache(legal_plays)

    def moves(state):
        return [*plays(state.board, state.racks[state.mover], game.lexicon), Pass()]

    @cache
    def value(state):
        if state.over:
            return state.scores[0] - state.scores[1]
        return (min if state.mover else max)(value(after(state, move)) for move in moves(state))

    racks = view.rack, view.unseen
    root = State(view.board, racks, view.rack_sizes, view.scores, scoreless=view.scoreless)
    return {game.write_move(move): value(after(root, move)) for move in moves(root)}


@pytest.mark.parametrize(
    ("racks", "scoreless"), [("QT/OZ", 1), ("AO/QT", 4), ("Z?/Q", 0), ("Z?/Q", 1), ("Z?/Q", 5)]
)
def test_every_value_is_that_of_a_plain_minimax(tmp_path, racks, scoreless):
    game, engine = table(**small_set(tmp_path, WORDS, "BBBBBBBBBBAT" + racks.replace("/", "")))
    board = board_with("7AT6").replace("15", "BBBBBBBBBB5", 1)
    view = game.read_position(f"{board} {racks} 10/5 {scoreless}")
    ranking, truth = engine.rank(view), minimax(game, view)
    assert ranking.exact
    assert [rated.value for rated in ranking.moves] == sorted(truth.values(), reverse=True)[:10]
    assert all(truth[rated.move] == rated.value for rated in ranking.moves)


def test_endgames_solved_by_another_program():
    game, engine = table(lexicon="enable")
    for line in outside_data("endgames.tsv").read_text().splitlines():
        position, spread, *_ = line.split("\t")
        ranking = engine.rank(game.read_position(position))
        assert (ranking.exact, ranking.moves[0].value) == (True, int(spread))


def test_a_search_that_is_cut_short_says_so_and_still_moves():
    game, engine = table()
    views = (step.before for seed in range(9) for step in played(["hard"] * 2, seed).steps())
    view = next(view for view in views if view.bag == 0 and min(view.rack_sizes) >= 5)
    assert not engine.rank(view, Budget(nodes=1)).exact
    game.check(view, engine.choose(view, "best", Dice(0), Budget(nodes=1)))
