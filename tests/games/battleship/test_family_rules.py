"""Classic rules on other maps and fleets, with a shot for each ship, or again after a hit."""

from itertools import product

import pytest

from tests.games.battleship.support import cells_of, duel, make_game, play_out, solo, start
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.games.battleship.empty_water import beside_sunk
from tilenook.games.battleship.pieces import Fire, Piece, Place, around, distinct_rotations, on_map
from tilenook.games.battleship.text import format_last_round

SPEC = catalog.spec("battleship")
NAMES = "Ann", "Bob"


def test_each_ship_that_is_lost_costs_a_shot():
    match = duel(rules="classic", salvo="ships")
    with pytest.raises(IllegalMove, match="takes 5 shots, not 1"):
        match.play("A1")
    match.play("I1, J1, E1, E2, E3")
    assert (match.view(0).shots_due, match.view(1).shots_due) == (5, 3)
    with pytest.raises(IllegalMove, match="takes 3 shots, not 5"):
        match.play("A1, A2, A3, A4, A5")
    match.play("I1, J1, J9")
    assert match.view().shots_due == 4


def test_a_loser_with_no_ship_shoots_on_one_at_a_time():
    match = start(rules="classic", ships="2,1", salvo="ships", shoot_on=True)
    for move in "2 A1 across, 1 C1 across", "2 A1 across, 1 C1 across", "A1, A2", "J9", "C1, J1":
        match.play(move)
    assert (match.outcome.winners, match.turn, match.view().shots_due) == ((0,), 1, 1)


def test_whoever_hits_shoots_again_and_the_other_is_told_the_whole_run():
    match = duel(rules="classic", again_on_hit=True)
    match.play("I1")
    assert (match.turn, format_last_round(match.view(0), NAMES)) == (
        0,
        "You hit at I1. Shoot again.",
    )
    match.play("J1")
    match.play("J2")
    assert match.turn == 1
    told = format_last_round(match.view(1), NAMES)
    assert told == "Ann made 2 hits in 3 shots, sinking a destroyer."
    match.play("J5")
    assert format_last_round(match.view(1), NAMES) == "You missed at J5."
    assert match.turn == 0


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"size": 5}, "from 6 to 20, not 5"),
        ({"size": 21}, "from 6 to 20, not 21"),
        ({"ships": ""}, "from 1 to 12 ships, not 0"),
        ({"ships": "1," * 13}, "from 1 to 12 ships, not 13"),
        ({"ships": "10"}, "from 1 to 9, not 10"),
        ({"ships": "7", "size": 6}, "7 cells is longer than a map of 6"),
        ({"ships": "6,6,6,6", "size": 6, "no_touch": True}, "cannot be fitted"),
        ({"salvo": "boats"}, "a whole number or ships"),
        ({"salvo": 2, "again_on_hit": True}, "does not go with salvos"),
        ({"salvo": "ships", "again_on_hit": True}, "does not go with salvos"),
        ({"rules": "course", "salvo": "ships"}, "needs classic rules"),
        ({"rules": "course", "ships": "5,4,3,3,2"}, "needs classic rules"),
    ],
)
def test_wrong_settings_say_why(settings, reason):
    with pytest.raises(BadInput, match=reason):
        make_game(**{"rules": "classic"} | settings)


def fits_somehow(lengths, size, barred=frozenset()):
    """By trying every place for every ship, none touching."""
    if not lengths:
        return True
    for cell, rotation in product(product(range(size), repeat=2), distinct_rotations(lengths[0])):
        cells = Piece(lengths[0], cell, rotation).cells
        if all(on_map(at, size) and at not in barred for at in cells) and fits_somehow(
            lengths[1:], size, barred | {near for at in cells for near in around(at)}
        ):
            return True
    return False


@pytest.mark.parametrize("ships", ["54332", "4444", "44432", "6633", "5533", "5544", "65322"])
def test_a_crowded_fleet_is_refused_only_if_it_cannot_fit(ships):
    settings = {"rules": "classic", "size": 6, "ships": ",".join(ships), "no_touch": True}
    if not fits_somehow(ships, 6):
        with pytest.raises(BadInput, match="cannot be fitted"):
            make_game(**settings)
        return
    match = start(**settings)
    assert len({match.view().random_placement(Dice(seed)) for seed in range(6)}) > 1
    while match.turn == 0:  # No ship that is let in leads to a dead end.
        match.play(Place(match.view().random_placement(match.dice(0)).pieces[-1:]))
    assert len(cells_of(match.view(0).fleet)) == sum(map(int, ships))


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 6, "ships": "6,3,1,1", "again_on_hit": True},
        {"size": 12, "ships": "9,8,7,6,5,4,3,2,1", "salvo": "ships", "no_touch": True},
    ],
)
def test_bots_finish_a_game_that_replays_and_that_the_coach_can_judge(settings):
    match = play_out(start(rules="classic", **settings), "best", "easy")
    assert catalog.open_match(match.record()).outcome == match.outcome
    engine, steps = catalog.make_engine(match.rules), list(match.steps())
    assert all(SPEC.network.is_possible(match.rules, step.after, step.number) for step in steps)
    for view in (step.before for step in steps[2::5]):
        chances = sum(rated.value for rated in engine.rank(view).moves)
        assert chances == pytest.approx(view.enemy_hit_points, rel=0.02)
        found = engine.appraise(view, Fire(tuple(view.untried[: view.shots_due])))
        assert bool(found.cost) == bool(found.reason and found.reason.sentence())


def test_a_placing_hint_is_a_whole_fleet_that_follows_the_dice():
    match = start(rules="classic")
    match.play("5 D3 across")
    engine = catalog.make_engine(match.rules)
    hints = {engine.hint(match.view(), "", seed).move for seed in range(5)}
    assert len(hints) == 5
    match.play(min(hints))
    assert not match.view(0).to_place


def test_a_resignation_shows_both_fleets_and_no_old_news():
    match = duel()
    match.play("10 10")
    assert format_last_round(match.view(0), NAMES) == "You missed at row 10 column 10."
    assert not match.view(0).enemy_fleet
    match.resign(1)
    assert match.view(0).enemy_fleet == match.view(1).fleet == match.view(1).enemy_fleet
    assert format_last_round(match.view(0), NAMES) == ""


@pytest.mark.parametrize("no_touch", ["yes", "no"])
def test_the_water_round_a_sunk_ship_is_empty_only_if_ships_may_not_touch(no_touch):
    match = solo("3 E5 down, 2 A1 across", rules="classic", ships="3,2", no_touch=no_touch)
    for shot in "A1", "B1", "E5", "A2":
        match.play(shot)
    assert beside_sunk(match.view()) == ({(0, 2), (1, 1), (1, 2)} if no_touch == "yes" else set())


@pytest.mark.parametrize(
    ("settings", "variant", "name", "guide"),
    [
        ({"ships": "2,4"}, "10x10 4,2", "10x10, ships of 4 2", "2 ships, of 4 and 2 cells"),
        ({"size": 8}, "8x8", "8x8", "8 by 8"),
        ({"salvo": "ships"}, "10x10 salvo ships", "10x10, a shot for each ship", "still afloat"),
        ({"again_on_hit": True}, "10x10 again-on-hit", "10x10, a hit shoots again", "shoot again"),
    ],
)
def test_each_new_option_is_named_and_explained(settings, variant, name, guide):
    rules, usual = make_game(rules="classic", **settings), make_game(rules="classic")
    assert (rules.variant, SPEC.scoring.name_variant(rules.variant)) == (
        f"classic {variant}",
        f"classic {name}",
    )
    assert guide in SPEC.guide(rules)
    assert guide not in SPEC.guide(usual)
