from functools import cache
from itertools import combinations
from statistics import fmean

import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import played, rules_and_engine, small_set
from tests.games.scrabble.support import board_with
from tests.support import outside_data
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.games.scrabble.board import Pass
from tilenook.games.scrabble.engine.winning import result
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.state import State
from tilenook.games.scrabble.tiles import without

WORDS = "AT TA TAT QAT TO OAT TOT TAO ZA ZOO OO"


def minimax(rules, view, in_bag=""):
    """Each move's final spread, by the rules alone."""

    def after(state, move):
        state = rules.apply(state, move)
        if draw := rules.roll(state, Dice(0)):
            state = rules.apply_chance(state, draw)
        return replace(state, history=(), before_play=None)

    plays = cache(legal_plays)

    def moves(state):
        return [*plays(state.board, state.racks[state.mover], rules.lexicon), Pass()]

    @cache
    def value(state):
        if state.over:
            return state.scores[0] - state.scores[1]
        return (min if state.mover else max)(value(after(state, move)) for move in moves(state))

    racks = view.rack, without(view.unseen, in_bag)
    root = State(view.board, racks, view.rack_sizes, view.scores, scoreless=view.scoreless)
    return {rules.write_move(move): value(after(root, move)) for move in moves(root)}


@pytest.mark.parametrize(
    ("racks", "scoreless"),
    [
        ("AO/OT", 3),
        ("QT/OZ", 1),
        ("AO/QT", 4),
        ("Z?/Q", 0),
        ("Z?/Q", 1),
        ("Z?/Q", 5),
    ],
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


def test_with_one_tile_in_the_bag_every_value_is_that_of_a_plain_minimax(tmp_path):
    racks = "AOTVVVV", "ZQTOWWWW"
    rules, engine = rules_and_engine(**small_set(tmp_path, "AT ZA TO", "AT" + "".join(racks)))
    view = rules.read_position(f"{board_with('7AT6')} {racks[0]}/ 0/3 0")
    ranking = engine.rank(view)
    truths = {tile: minimax(rules, view, tile) for tile in set(view.unseen)}
    spreads = {move: [truths[tile][move] for tile in view.unseen] for move in truths["Q"]}
    wins = {move: fmean(map(result, each)) for move, each in spreads.items()}
    assert view.bag == 1 and ranking.exact and len(set(wins.values())) > 1
    assert ranking.moves[0].win == pytest.approx(max(wins.values()), abs=0.001)
    for rated in ranking.moves:
        assert rated.win == pytest.approx(wins[rated.move], abs=0.001)
        assert rated.value == pytest.approx(fmean(spreads[rated.move]), abs=0.01)
    for move in engine.choose(view, "best", Dice(0)), rules.read_move(engine.hint(view).move):
        assert wins[rules.write_move(move)] == max(wins.values())
    worst = engine.appraise(view, rules.read_move(min(wins, key=wins.get)), level="expert")
    assert worst.cost > 0 and worst.evaluation == 100 * min(wins.values())


def test_with_two_tiles_in_the_bag_a_move_that_draws_both_has_its_exact_chance(tmp_path):
    racks = "AOTVVVV", "ZQTOWWWWW"
    rules, engine = rules_and_engine(**small_set(tmp_path, "TOAT ZA", "AT" + "".join(racks)))
    view = rules.read_position(f"{board_with('7AT6')} {racks[0]}/ 0/3 0")
    bags = list(map("".join, combinations(sorted(view.unseen), 2)))
    truths = {bag: minimax(rules, view, bag) for bag in set(bags)}
    drawing_both = [rated for rated in engine.rank(view).moves if len(rated.squares) >= 2]
    wins = [fmean(result(truths[bag][rated.move]) for bag in bags) for rated in drawing_both]
    assert view.bag == 2 and 0 < wins[0] < 1
    assert [rated.win for rated in drawing_both] == pytest.approx(wins, abs=0.01)


def test_endgames_solved_by_another_program():
    rules, engine = rules_and_engine(lexicon="enable")
    lines = outside_data("endgames.tsv").read_text().splitlines()
    assert lines
    for line in lines:
        position, spread, *_ = line.split("\t")
        ranking = engine.rank(rules.read_position(position))
        assert (ranking.exact, ranking.moves[0].value) == (True, int(spread))


def test_a_search_that_is_cut_short_says_so_and_still_moves():
    rules, engine = rules_and_engine()
    views = (step.before for seed in range(9) for step in played(["hard"] * 2, seed).steps())
    view = next(view for view in views if view.bag == 0 and min(view.rack_sizes) >= 5)
    assert not engine.rank(view, Budget(nodes=1)).exact
    rules.check(view, engine.choose(view, "best", Dice(0), Budget(nodes=1)))
