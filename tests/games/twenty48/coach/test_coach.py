from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest

from tests.coach.support import engine_for, played, reviewed
from tests.players import start
from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import judge
from tilenook.core.record import read_record
from tilenook.core.remarks import say
from tilenook.games.twenty48.board import Move, empty_cells, legal_moves, slide, with_tile
from tilenook.games.twenty48.coach import reasons
from tilenook.games.twenty48.coach.comparing import difference
from tilenook.games.twenty48.rules import View

WON = Path(__file__).parents[5] / "shared" / "data" / "won-2048.json"
CORNERS = (0, 0), (0, 3), (3, 0), (3, 3)


def test_a_move_that_ends_the_game_is_a_blunder_and_says_why():
    view = View(((512, 256, 1024, 64), (16, 64, 32, 16), (64, 4, 4, 128), (32, 16, 64, 32)))
    appraisal = engine_for("2048").appraise(view, Move.LEFT)
    assert appraisal.reason.sentence() == "Left ends the game. Right is sure to leave you a move."
    assert appraisal.cost >= 15


@pytest.mark.parametrize("times", [1, 16, 64])
def test_pulling_the_big_tile_from_its_corner_is_named_however_big_it_is(times):
    view = View(((1024 * times, 512 * times, 128, 32), (64, 16, 4, 0), (8, 2, 0, 0), (0, 0, 0, 0)))
    appraisal = engine_for("2048").appraise(view, Move.DOWN)
    assert appraisal.reason == reasons.LeftCorner(Move.DOWN, Move.RIGHT, 1024 * times)
    assert "Right keeps the largest tile in a corner." in engine_for("2048").hint(view).advice


def test_a_forced_move_is_not_judged():
    view = View(((2, 4, 8, 16), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)))
    assert engine_for("2048").appraise(view, Move.DOWN).best is None


def test_a_win_that_is_put_off_is_one_finding():
    match = start(position="1024,1024,64,2/8,16,4,0/4,2,0,0/2,8,0,0")
    for move in "down", "up", "left":
        match.play(move)
    review = reviewed(match)
    assert [(m.number, m.habit, m.later_moves) for m in review.worst(9)] == [(1, "win", 1)]
    assert review.moves[-1].evaluation == match.outcome.scores[0]


def test_the_level_follows_the_game():
    games = ("random", 999), ("hard", 100), ("hard", 999)
    levels = [reviewed(played("2048", bot, moves)).level for bot, moves in games]
    assert levels == ["newcomer", "casual", "strong"]


def test_on_another_board_only_what_is_sure_is_graded_and_the_review_says_so():
    match = start(position="16,32,16/64,8,64/32,4,4")
    match.play("right")
    review = judge(match, catalog.make_engine(match.rules))
    assert review.moves[0].reason == "Right ends the game. Left is sure to leave you a move."
    assert "grades just what is sure" in wording.warnings(match, review)[0]


@pytest.mark.skipif(not WON.exists(), reason="It needs ../shared/data.")
def test_a_persons_tidy_win_rates_highly():
    match = catalog.open_match(read_record(WON.read_text()))
    review = judge(match, catalog.make_engine(match.rules))
    assert review.players[0].accuracy >= 90
    assert sum(m.grade in ("mistake", "blunder") for m in review.moves[:100]) <= 2


def where(board, tile):
    return [(r, c) for r in range(4) for c in range(4) if board[r][c] == tile]


def top(board):
    return max(map(max, board))


def steps(board, tile, other):
    pairs = [(a, b) for a in where(board, tile) for b in where(board, other) if a != b]
    return min((abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs), default=99)


def to_corner(board, tile):
    return min(abs(r - y) + abs(c - x) for r, c in where(board, tile) for y, x in CORNERS)


def lined_up(board, tile):
    lines = ([each for each in line if each] for line in (*board, *zip(*board, strict=True)))
    return any((tile, tile) in pairwise(line) for line in lines)


def chance(board, holds):
    futures = [with_tile(board, cell, tile) for cell in empty_cells(board) for tile in (2, 4)]
    return pytest.approx(sum(map(holds, futures)) / len(futures))


def is_forced_out(board):
    futures = [slide(board, move)[0] for move in legal_moves(board)]
    return bool(futures) and all(top(b) == top(board) and to_corner(b, top(b)) for b in futures)


def beside(board, cells):
    near = ((r + y, c + x) for r, c in cells for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0)))
    return [board[r][c] for r, c in near if 0 <= r < 4 and 0 <= c < 4]


def merges(board):
    return max(len(empty_cells(slide(board, m)[0])) for m in list(Move)[:4]) - len(
        empty_cells(board)
    )


def is_true(reason, board):
    """Each claim, checked apart from the code that made it."""
    mine, other = slide(board, reason.played)[0], slide(board, reason.better)[0]
    match reason:
        case reasons.RiskedLosing(risk=risk, better_risk=less):
            stuck = [chance(each, lambda b: not legal_moves(b)) for each in (mine, other)]
            return [risk, less] == stuck and risk > less
        case reasons.LeftCorner(tile=tile):
            return (
                not to_corner(board, tile)
                and to_corner(mine, tile)
                and not to_corner(other, top(other))
            )
        case reasons.MissedCorner(tile=tile):
            return to_corner(mine, top(mine)) and tile == top(other) and not to_corner(other, tile)
        case reasons.RiskedCorner(risk=risk):
            return risk == chance(mine, is_forced_out) and chance(other, is_forced_out) == 0
        case reasons.FurtherFromCorner(tile=tile, steps=far, better_steps=near):
            return to_corner(mine, tile) == far > near == to_corner(other, tile) > 0
        case reasons.ShiftedTile(tile=tile, largest=largest):
            return where(board, tile)[0] in where(other, tile) and steps(
                mine, tile, largest
            ) > steps(board, tile, largest)
        case reasons.TilesApart(large=large, small=small):
            return steps(mine, large, small) > 1 == steps(other, large, small)
        case reasons.FurtherApart(tile=tile, partner=partner, steps=far, better_steps=near):
            return steps(mine, tile, partner) == far > near == steps(other, tile, partner)
        case reasons.SmallBesideLargest(largest=largest, beside=small, better_beside=large):
            return [max(beside(b, where(b, largest))) for b in (mine, other)] == [small, large]
        case reasons.MissedMerge(tile=tile, is_parted=is_parted):
            small = [sum(t for row in b for t in row if t <= tile) for b in (board, mine, other)]
            return small[0] == small[1] > small[2] and is_parted != lined_up(mine, tile)
        case reasons.NotLinedUp(tile=tile):
            return lined_up(other, tile) and not lined_up(mine, tile)
        case reasons.FewerMerges(ready=few, better_ready=more):
            return merges(mine) == few < more == merges(other)
        case reasons.WedgedTile(tile=tile, cell=cell, neighbours=neighbours):
            around = Counter(neighbours) <= Counter(beside(mine, [cell]))
            return cell in where(mine, tile) and around and min(neighbours) > tile
        case reasons.LessRoom(free=few, better_free=more):
            return len(empty_cells(mine)) == few < more == len(empty_cells(other))


def test_every_reason_is_true_of_its_board():
    games = [
        played("2048", bot, 300, seed) for bot in ("random", "easy", "medium") for seed in range(3)
    ]
    kinds = Counter()
    trap = (512, 0, 64, 8), (0, 16, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)
    for board in (trap, *(step.before.board for match in games for step in match.steps())):
        for pair in permutations(legal_moves(board), 2):
            if reason := difference(board, *pair, 50):
                assert is_true(reason, board), (reason, board)
                assert say(reason.phrase), reason
                kinds[type(reason)] += 1
    assert kinds.total() > 5000
    assert len(kinds) == len(reasons.Difference.__subclasses__()) - 3  # A win, and two fallbacks.


@pytest.mark.parametrize(("size", "is_between"), [(4, False), (5, True)])
def test_a_tile_in_its_own_boards_corner_is_not_between_two(size, is_between):
    wedged = reasons.WedgedTile(Move.LEFT, Move.UP, 2, (0, 3), (16, 16), size)
    assert ("between two 16s" in wedged.sentence()) == is_between
