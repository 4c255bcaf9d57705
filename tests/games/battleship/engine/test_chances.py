"""The engine's chances against a plain count of every fleet."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.battleship.support import make_game, play_out, solo, start
from tests.support import accepted
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.core.errors import BadInput
from tilenook.games.battleship.pieces import Fire, Piece, around, distinct_rotations, length, on_map

SMALL_MAPS = {
    "classic": (
        {"rules": "classic"},
        "5 A1 across, 4 B1 down, 3 B2 across, 3 C5 down, 2 E2 across",
        (5, 6),
    ),
    "classic, no touching": (
        {"rules": "classic", "no_touch": True},
        "5 A1 across, 4 C1 down, 3 C3 across, 3 E7 down, 2 F3 across",
        (7, 7),
    ),
    "long and short ships": (
        {"rules": "classic", "size": 9, "ships": "7,2,1,1"},
        "7 A1 across, 2 B2 down, 1 C3 across, 1 B7 across",
        (3, 8),
    ),
    "course": ({"pieces": "0,2,1,0,0"}, "P 2 1 0, P 2 3 0, T 5 5 180", (6, 6)),
    "course, no touching": (
        {"pieces": "1,0,0,1,1", "no_touch": True},
        "I 1 3 0, X 4 2 0, Z 6 6 0",
        (8, 8),
    ),
}


def small_map(name, seed):
    """A view in which all but a corner has been shot, and then some cells of the corner."""
    settings, fleet, (rows, columns) = SMALL_MAPS[name]
    match, dice = solo(fleet, **settings), Dice(seed)
    for row, column in match.view().untried:
        if row >= rows or column >= columns:
            match.play(Fire(((row, column),)))
    for _ in range(rows * columns * (2 + seed % 4) // 8):
        match.play(Fire((dice.choice(match.view().untried),)))
    return match.rules, match.view()


def gives_the_answers(piece, view):
    answers = [mark for cell, mark in view.shots if cell in piece.cells]
    if view.options.rules == "course":
        return answers == [piece.kind] * len(answers)
    return answers == [*"H" * (len(piece.cells) - 1), piece.kind][: len(answers)]


def brute_force(view):
    options, answers = view.options, dict(view.shots)
    hits = {cell for cell, mark in answers.items() if mark != "M"}
    water = [c for c in product(range(view.size), repeat=2) if answers.get(c) != "M"]
    places = {kind: [] for kind in options.fleet}
    for kind, cell in product(places, water):
        for piece in (Piece(kind, cell, rotation) for rotation in distinct_rotations(kind)):
            cells = set(piece.cells)
            if all(on_map(c, view.size) for c in cells) and gives_the_answers(piece, view):
                near = {n for c in cells for n in around(c)}
                places[kind].append((cells, near if options.no_touch else cells))

    def fleets(kinds, filled, barred):
        if not kinds:
            yield from [filled] if hits <= filled else []
        elif len(hits - filled) <= sum(map(length, kinds)):
            for cells, bars in places[kinds[0]]:
                if barred.isdisjoint(cells):
                    yield from fleets(kinds[1:], filled | cells, barred | bars)

    found = list(fleets(options.fleet, set(), set()))
    covered = Counter(cell for fleet in found for cell in fleet)
    return {cell: covered[cell] / len(found) for cell in view.untried}


def ranked(rules, view, nodes=None):
    ranking = catalog.make_engine(rules).rank(view, Budget(nodes))
    return {rules.read_move(r.move).cells[0]: r.value for r in ranking.moves}, ranking.exact


@pytest.mark.parametrize(("name", "seed"), list(product(SMALL_MAPS, range(6))))
def test_on_a_small_map_the_chances_are_those_of_brute_force(name, seed):
    rules, view = small_map(name, seed)
    chances, exact = ranked(rules, view, nodes=20_000_000)
    assert exact
    assert chances == pytest.approx(brute_force(view), abs=1e-8)


@pytest.mark.parametrize(
    ("settings", "fleet", "shots"),
    [
        ({"pieces": "0,0,2,0,0"}, "T 5 5 0, T 5 8 0", "4 5|4 6|4 7|5 6|12 12"),
        ({"pieces": "1,1,0,0,1"}, "P 5 5 0, Z 5 8 0, I 20 3 0", "5 5|4 7|9 9"),
        ({"pieces": "1,0,0,1,0", "no_touch": True}, "I 5 5 0, X 15 15 0", "5 5|5 6"),
    ],
)
def test_in_open_water_the_estimate_is_close_to_the_count(settings, fleet, shots):
    match = solo(fleet, **settings)
    for shot in shots.split("|"):
        match.play(shot)
    counted, exact = ranked(match.rules, match.view(), nodes=50_000_000)
    assert exact
    estimate = ranked(match.rules, match.view(), nodes=1000)
    assert estimate == (pytest.approx(counted, abs=0.04), False)


@pytest.mark.parametrize("settings", [{"rules": "classic"}, {"pieces": "3,3,3,3,3"}])
def test_the_chances_add_up_to_the_cells_left_and_no_piece_is_ruled_out(settings):
    match, dice = start(3, solo=True, **settings), Dice(3)
    rules = match.rules
    fleet = rules.read_move(match.events[0].text.split(": ")[1]).pieces
    while not match.finished:
        view = match.view()
        if match.moves % 20 == 0:
            chances, _ = ranked(rules, view)
            assert sum(chances.values()) == pytest.approx(view.enemy_hit_points, rel=0.02)
            afloat = {cell for piece in fleet for cell in piece.cells} & set(view.untried)
            assert min(chances[cell] for cell in afloat) > 0
        match.play(Fire((dice.choice(view.untried),)))


def test_a_crowd_of_like_pieces_is_still_counted_right_at_the_end():
    match = play_out(start(2, solo=True, size=40, pieces="0,64,0,0,0"), "best")
    for step in list(match.steps())[-60::6]:
        chances, _ = ranked(match.rules, step.before, nodes=4000)
        assert sum(chances.values()) == pytest.approx(step.before.enemy_hit_points, rel=0.02)


def test_the_order_of_hits_tells_which_of_them_sank():
    match = solo("2 A2 across, 3 A1 down, 3 A4 down, 4 J1 across, 5 H1 across", rules="classic")
    for shot in ("A2", "A3", "A4"):
        match.play(shot)
    chances, _ = ranked(match.rules, match.view())
    assert chances[0, 4] + chances[1, 3] >= 1


@pytest.mark.parametrize("rows", [["MHM", ".M"], ["H5M"], ["MMMM.MMMM."] * 4 + ["M" * 10] * 6])
def test_a_map_that_no_fleet_fits_is_refused(rows):
    rules = make_game(rules="classic")
    text = "/".join(row.ljust(10, ".") for row in [*rows, *[""] * (10 - len(rows))])
    with pytest.raises(BadInput, match="No fleet fits"):
        ranked(rules, rules.read_position(text))


@given(
    st.sampled_from(["course", "classic"]),
    st.booleans(),
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(0, 9)), max_size=40),
)
def test_any_map_is_ranked_or_refused(rules, no_touch, marks):
    settings = {"pieces": "3,3,3,3,3"} if rules == "course" else {}
    rules = make_game(rules=rules, no_touch="yes" if no_touch else "no", **settings)
    rows = [["."] * rules.options.size for _ in range(rules.options.size)]
    for row, column, mark in marks:
        rows[row][column] = ("MMMMMIPTXZ" if rules == "course" else "MMMMMHHH32")[mark]
    text = "/".join(map("".join, rows))
    if found := accepted(lambda: ranked(rules, rules.read_position(text), nodes=4000)):
        assert all(0 <= chance <= 1 for chance in found[0].values())
