from itertools import permutations

import pytest

from tests.games.scrabble.support import board_with, start
from tests.support import outside_data
from tilenook.core.errors import IllegalMove
from tilenook.games.scrabble.board import SQUARES, play_of, step, tile_at
from tilenook.games.scrabble.notation import write_move
from tilenook.games.scrabble.plays import legal_plays

GAME = start(lexicon="enable").rules


def scores(position):
    view = GAME.read_position(position)
    plays = legal_plays(view.board, view.rack, GAME.lexicon)
    return {write_move(play): GAME.preview(view, play).score for play in plays}


def test_on_the_empty_board_only_plays_across_count():
    assert scores(f"{board_with('15')} AX/ 0/0 0") == {"8G AX": 18, "8H AX": 18}


def test_each_place_of_a_blank_counts():
    found = scores(f"{board_with('15')} ?AEPR/ 0/0 0")
    assert (found["8D pAPER"], found["8D PApER"]) == (12, 18)


def test_it_finds_just_what_the_rules_allow():
    rows = ["15"] * 6 + ["8A6", "6CaT6", "8E6"] + ["15"] * 5 + ["12ZOO"]
    view = GAME.read_position(f"{'/'.join(rows)} EHS/ 0/0 0")
    allowed = set()
    for start_at in SQUARES:
        for across in (True, False):
            lane = [step(start_at, across, n) for n in range(15 - start_at[across])]
            free = [square for square in lane if not tile_at(view.board, square)]
            for tiles in (each for n in (1, 2, 3) for each in permutations(view.rack, n)):
                try:
                    play = play_of(view.board, dict(zip(free, tiles, strict=False)))
                    GAME.check(view, play)
                except IllegalMove:
                    continue
                allowed.add(play)
    plays = legal_plays(view.board, view.rack, GAME.lexicon)
    assert len(plays) == len(allowed) > 30
    assert set(plays) == allowed


@pytest.mark.parametrize("row", range(0, 200, 20))
def test_a_sample_of_positions_agrees_with_another_program(row):
    line = outside_data("movegen.tsv").read_text().splitlines()[row]
    position, count, total, top, _ = line.split("\t")
    found = scores(position).values()
    assert (len(found), sum(found), max(found)) == (int(count), int(total), int(top))
