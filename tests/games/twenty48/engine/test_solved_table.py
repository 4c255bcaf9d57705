import json
import random
from functools import cache
from statistics import fmean

import numpy as np
import pytest
from click.testing import CliRunner

from scripts.table_2048 import recipe, solver
from scripts.table_2048.__main__ import entries, packed
from tilenook import catalog
from tilenook.cli.analyse import analyse
from tilenook.core.engine import Budget, no_progress
from tilenook.core.record import Player
from tilenook.games.twenty48.board import DIRECTIONS, empty_cells, is_stuck, slide
from tilenook.games.twenty48.engine import packing, playout
from tilenook.games.twenty48.engine.rater import Rater, pack_board
from tilenook.games.twenty48.engine.solved_table import SURE
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View

RATER = Rater(Options("classic"), no_progress)
RULES = catalog.make_rules("2048", {"rules": "classic"})
ENGINE = catalog.make_engine(RULES)
START = (16384, 8192, 4096, 2048), (4, 8, 512, 1024), (0, 2, 4, 2), (0, 0, 0, 2)
CROWDED = (16384, 8192, 4096, 2048), (128, 256, 512, 1024), (4, 8, 32, 64), (0, 2, 4, 2)


def written(board):
    return "/".join(",".join(map(str, row)) for row in board)


def with_new_tile(board, row, column, tile):
    rows = [list(each) for each in board]
    rows[row][column] = tile
    return tuple(map(tuple, rows))


def count(board, least):
    return sum(tile >= least for row in board for tile in row)


def makes_1024(board, bot, seed):
    """By the plain rules."""
    dice, walls = random.Random(seed), count(board, 1024)
    while count(board, 1024) == walls and not is_stuck(board):
        board = slide(board, ENGINE.choose(View(board), bot, None, Budget(300)))[0]
        cell = dice.choice(empty_cells(board))
        board = with_new_tile(board, *cell, 4 if dice.random() < 0.1 else 2)
    return count(board, 1024) != walls


def test_best_makes_the_1024_as_often_as_the_table_says_and_hard_less_often():
    chance = max(RATER.solved_chances(CROWDED).values())
    best, hard = (fmean(makes_1024(CROWDED, b, s) for s in range(300)) for b in ("best", "hard"))
    assert best == pytest.approx(chance, abs=0.04)
    assert hard < best


def test_a_chance_is_the_mean_over_the_new_tiles_of_the_best_replys():
    move, chance = max(RATER.solved_chances(START).items(), key=lambda each: each[1])
    after = slide(START, move)[0]
    replies = (
        sum(
            odds * max(RATER.solved_chances(with_new_tile(after, *cell, tile)).values())
            for tile, odds in ((2, 0.9), (4, 0.1))
        )
        for cell in empty_cells(after)
    )
    assert chance == pytest.approx(fmean(replies), abs=0.002)
    assert 0.83 < chance < 0.88


def test_it_serves_any_walls_in_any_order_and_corner():
    chances = RATER.solved_chances(START)
    assert chances
    assert RATER.solved_chances(((2048, 131072, 65536, 8192), *START[1:])) == chances
    turned = RATER.solved_chances(tuple(zip(*START[::-1], strict=True)))
    assert turned == {DIRECTIONS[(DIRECTIONS.index(m) + 1) % 4]: c for m, c in chances.items()}


@pytest.mark.parametrize(
    ("rules", "board"),
    [
        ("classic", ((16384, 8192, 4096, 1024), *START[1:])),
        ("classic", (START[0], (4, 512, 512, 1024), *START[2:])),
        ("classic", (START[0], (4, 8, 16, 256), *START[2:])),
        ("classic", ((65536, 32768, 16384, 8192), (4, 1024, 2048, 4096), *START[2:])),
        ("classic", (*((*row, 0) for row in START), (0,) * 5)),
        ("course", START),
    ],
)
def test_other_boards_are_not_looked_up(rules, board, monkeypatch):
    monkeypatch.delattr(packing, "load_solved_table")
    assert Rater(Options(rules, len(board)), no_progress).solved_chances(board) == {}


def test_a_512_stays_beside_the_smallest_wall_though_the_table_is_blind_to_which_it_is():
    board = pack_board(((16384, 8192, 4096, 1024), (2, 4, 8, 512), (0, 0, 0, 2), (0, 0, 0, 2)))
    searcher = RATER.searcher_for(16384, "best")
    ends = [playout.play_on(searcher, np.zeros(4), 300, 16, s, board, 0, 100)[0] for s in range(30)]
    assert sum(end >> 28 & 15 == 9 for end in ends) >= 28


def test_analyse_and_the_coach_give_the_chance():
    chances = {move.value: chance for move, chance in RATER.solved_chances(START).items()}
    move = max(chances, key=chances.get)
    arguments = ["2048", written(START), "--rules", "classic"]
    ranked = json.loads(CliRunner().invoke(analyse, [*arguments, "--json"]).output)["moves"]
    assert {each["move"]: each["next_1024"] for each in ranked if "next_1024" in each} == chances
    assert ranked[0]["move"] == move
    heading, first, *_ = CliRunner().invoke(analyse, arguments).output.splitlines()
    assert heading.endswith("Makes 1024, at least")
    assert first.endswith(f"{chances[move]:.1%}")
    candidates = ENGINE.appraise(View(START), RULES.read_move(move)).candidates
    assert {each.move: each.note for each in candidates}[move] == (
        f"After moving {move}, perfect play makes another 1024 "
        f"at least {chances[move]:.1%} of the time."
    )


def test_a_hint_gives_the_chance_of_its_own_move_or_none():
    assert "After moving left, perfect play makes another 1024 at least 83.1%" in (
        ENGINE.hint(View(CROWDED)).advice
    )
    board = *CROWDED[:2], (4, 16, 32, 64), (2, 2, 4, 2)
    hint = ENGINE.hint(View(board))
    assert [move.value for move in RATER.solved_chances(board)] == ["right"] != [hint.move]
    assert "1024 at least" not in hint.advice


def test_a_game_in_a_kernel_follows_it_as_a_match_does():
    rules = catalog.make_rules("2048", {"rules": "classic", "position": written(START)})
    match = catalog.new_match(rules, [Player("best")], 3)
    while match.moves < 260:
        match.play(ENGINE.choose(match.view(), "best", match.dice(0), Budget(30)))
    kit = RATER.searcher_for(16384, "best"), np.zeros(4)
    # A game from a position does not draw the two opening tiles.
    board, _, score = playout.play_on(*kit, 30, 16, 3, pack_board(START), -2, 258)
    assert (board, score) == (pack_board(match.view().board), match.view().score)
    assert count(match.view().board, 32768) == 1


@pytest.mark.parametrize(
    ("rules", "bot", "board", "nodes"),
    [
        ("classic", "hard", START, 30),
        ("classic", "best", START, 0),
        ("classic", "best", ((4096, 2048, 1024, 512), (4, 8, 128, 256), *START[2:]), 30),
        ("course", "best", START, 30),
    ],
)
def test_it_is_not_unpacked_until_it_is_needed(rules, bot, board, nodes, monkeypatch):
    monkeypatch.delattr(packing, "load_solved_table")
    engine, view = catalog.make_engine(catalog.make_rules("2048", {"rules": rules})), View(board)
    assert engine.choose(view, bot, None, Budget(nodes)) in view.legal_moves


def test_the_likeliest_boards_are_packed_with_their_chances_rounded_down(tmp_path):
    boards, chances = np.array([-5, -(2**62), 7, -9, -8]), np.array([0.5, 0.9, 0.99, 0.7, 0.1])
    table = entries(boards, chances, np.array([1e-6, 1, 0.1, 1e-9, 1]), 4)
    (tmp_path / "pack").write_bytes(packed(table))
    gaps, kept = packing.unpack(tmp_path / "pack", 8, "<i8").reshape(2, -1)
    assert gaps.cumsum().tolist() == [-(2**62), -8, -5, 7]
    assert all(0 <= lost < 0.002 for lost in [0.9, 0.1, 0.5, 0.99] - kept / SURE)


def test_the_solver_finds_what_trying_every_move_does():
    late = (16384, 8192, 4096, 2048), (128, 256, 512, 1024), (64, 4, 32, 16), (64, 8, 4, 0)
    last_sum = sum(late[0]) + 1024 + solver.LAST_SUM

    @cache
    def chance(after):
        if sum(map(sum, after)) >= last_sum:
            return 0
        if count(after, 1024) > 5:
            return 1
        return fmean(
            0.9 * best(with_new_tile(after, *cell, 2)) + 0.1 * best(with_new_tile(after, *cell, 4))
            for cell in empty_cells(after)
        )

    def best(board):
        slid = (slide(board, move)[0] for move in DIRECTIONS)
        return max((chance(after) for after in slid if after != board), default=0)

    key = recipe.start(" ".join("W" if tile > 512 else str(tile) for row in late for tile in row))
    solving = solver.Solver(5, RATER.full_searcher.survival, {key: 1})
    solving.improve(10_000, sharpness=0)
    assert 0 < solving.chance(key) == pytest.approx(chance(late))
    assert chance(late) < 1
