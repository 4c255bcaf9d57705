from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from tests.games.battleship.support import make_game, start
from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.games.battleship.options import allowance
from tilenook.games.battleship.pieces import Piece, Place, around, on_map, rotations
from tilenook.games.battleship.placing import FreeCells


@pytest.mark.parametrize("no_touch", ["no", "yes"])
def test_a_random_piece_is_uniform_among_the_places_open_to_it(no_touch):
    options = make_game(rules="classic", no_touch=no_touch).options
    placed = [Piece("5", (1, 0)), Piece("4", (4, 9), 90)]
    barred = {cell for piece in placed for cell in piece.cells}
    if options.no_touch:
        barred = {near for cell in barred for near in around(cell)}
    anywhere = (Piece("3", c, r) for c in product(range(10), repeat=2) for r in rotations("3"))
    legal = {p for p in anywhere if all(on_map(c, 10) and c not in barred for c in p.cells)}
    room, dice = FreeCells.beside(placed, options), Dice(1)
    drawn = Counter(room.any_place("3", dice) for _ in range(60 * len(legal)))
    assert set(drawn) == legal
    assert 30 < min(drawn.values()) < max(drawn.values()) < 95


@pytest.mark.parametrize("size", [20, 22, 26, 30, 38, 40])
def test_the_largest_fleets_can_be_placed_without_touching(size):
    for first, second in combinations_with_replacement(range(5), 2):
        counts = [0] * 5
        counts[first] += allowance(size) // 2
        counts[second] += allowance(size) - counts[first]
        match = start(size=size, pieces=",".join(map(str, counts)), no_touch=True, solo=True)
        assert match.view().phase == "shooting"


def test_a_placement_that_would_strand_the_rest_is_refused():
    match = start(pieces="0,0,0,16,0", no_touch=True)
    wasteful = [Piece("X", cell) for cell in product((4, 11, 18), repeat=2)]
    with pytest.raises(IllegalMove, match="too little room"):
        match.play(Place(tuple(wasteful)))


@pytest.mark.parametrize("seed", range(6))
def test_placing_by_hand_never_dead_ends(seed):
    match, dice, refused = start(pieces="4,0,0,12,0", no_touch=True), Dice(seed), 0
    while match.turn == 0:
        view = match.view()
        match.rules.check(view, view.random_placement(dice))
        piece = FreeCells.beside(view.fleet, view.options).any_place(view.to_place[0], dice)
        try:
            match.play(Place((piece,)))
        except IllegalMove:
            refused += 1
            assert refused < 500
    assert len(match.view(0).fleet) == 16
