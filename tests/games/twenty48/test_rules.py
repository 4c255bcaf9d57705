import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.players import play_randomly, start
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.games.twenty48.board import DIRECTIONS, Move, roomiest_move, slide, tile_moves
from tilenook.games.twenty48.notation import read_board

EMPTY_ROWS = "/0,0,0,0" * 3
tiles = st.sampled_from([0, 0, 2, 2, 4, 8, 65536])
boards = st.integers(3, 6).flatmap(lambda size: st.tuples(*[st.tuples(*[tiles] * size)] * size))


@pytest.mark.parametrize(
    ("row", "move", "result", "points"),
    [
        ("2,2,2,2", Move.LEFT, (4, 4, 0, 0), 8),
        ("2,2,4,0", Move.RIGHT, (0, 0, 4, 4), 4),
        ("0,4,4,4", Move.RIGHT, (0, 0, 4, 8), 8),
        ("4,0,4,8", Move.LEFT, (8, 8, 0, 0), 8),
        ("65536,0,0,65536", Move.LEFT, (131072, 0, 0, 0), 131072),
    ],
)
def test_the_pair_nearest_the_wall_merges_first_and_once(row, move, result, points):
    board, gained = slide(read_board(row + EMPTY_ROWS), move)
    assert (board[0], gained) == (result, points)


@given(boards, st.sampled_from(DIRECTIONS))
def test_a_slide_keeps_the_sum_and_matches_the_tiles_journeys(board, move):
    slid, _ = slide(board, move)
    assert sum(map(sum, slid)) == sum(map(sum, board))
    arrived = [[0] * len(board) for _ in board]
    for tile, _, (row, column) in tile_moves(board, move):
        arrived[row][column] += tile
    assert tuple(map(tuple, arrived)) == slid


@pytest.mark.parametrize(("rules", "share"), [("course", 0.5), ("classic", 0.1)])
def test_new_tiles_are_fours_as_often_as_the_rules_say(rules, share):
    matches = [play_randomly(start(seed=seed, rules=rules)) for seed in range(20)]
    new = [int(event.text[0]) for match in matches for event in match.events if event.seat is None]
    assert new.count(4) / len(new) == pytest.approx(share, abs=0.03)
    assert sum(new) == sum(sum(map(sum, match.view().board)) for match in matches)


def test_a_move_that_changes_nothing_adds_no_tile():
    match = start(position="2,4,0,0" + EMPTY_ROWS)
    with pytest.raises(IllegalMove, match="Nothing can move left"):
        match.play("left")
    assert (match.events, match.help) == ([], {"position"})


def test_course_rules_stop_at_2048_until_the_player_goes_on():
    match = start(position="1024,1024,0,0" + EMPTY_ROWS)
    match.play("a")
    assert (match.finished, match.outcome.winners, match.outcome.scores) == (True, (0,), (2048,))
    match.play("continue")
    assert (match.finished, match.outcome.winners) == (False, (0,))


def test_classic_rules_play_on():
    match = start(position="1024,1024,0,0" + EMPTY_ROWS, rules="classic")
    match.play("left")
    assert (match.finished, match.outcome.winners) == (False, (0,))


def test_the_move_that_makes_2048_wins_even_if_it_fills_the_board():
    match = start(position="1024,1024,8,16/8,16,32,64/16,32,64,128/32,64,128,256")
    match.play("left")
    assert (match.turn, match.outcome.winners) == (None, (0,))


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("2,2,0,0/4,0,0,0/0,0,0,0/0,0,0,0", Move.LEFT),
        ("2,2,8,0/0,0,8,0/0,0,0,0/0,0,0,0", Move.UP),
        ("2,0,0,0" + EMPTY_ROWS, Move.RIGHT),
    ],
)
def test_the_idle_move_frees_most_cells_then_scores_most_then_comes_first(position, move):
    assert roomiest_move(read_board(position)) is move


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("2,2", "rows joined by /"),
        ("2,2,2" + EMPTY_ROWS, "needs 4 numbers"),
        ("3,0,0,0" + EMPTY_ROWS, '"3" is no tile'),
        ("262144,0,0,0" + EMPTY_ROWS, '"262144" is no tile'),
        ("0,0,0,0" + EMPTY_ROWS, "at least one tile"),
    ],
)
def test_a_bad_position_names_its_fault(position, cause):
    with pytest.raises(BadInput, match=cause):
        read_board(position)
