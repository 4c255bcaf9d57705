import msgspec
import pytest

from tests.games.battleship.support import (
    CLASSIC_FLEET,
    COURSE_FLEET,
    cells_of,
    duel,
    play_out,
    solo,
    start,
)
from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import Event
from tilenook.games.battleship.pieces import Fire, Piece, Place
from tilenook.games.battleship.text import draw

VARIANTS = [
    {},
    {"setup": "random", "first": 2, "salvo": 7},
    {"rules": "classic", "no_touch": True, "shoot_on": True},
    {"rules": "classic", "solo": True, "salvo": 3},
]


def marks(match, *shots):
    for shot in shots:
        match.play(shot)
    return "".join(shot.mark for shot in match.view(0).shots)


def test_player_one_places_first_and_the_first_attacker_then_shoots():
    match = start(first=2, pieces="1,0,1,0,0")
    seen = []
    for move in ["I 1 3 0", "T 5 5 90", "T 9 9 0, I 3 1 270", "1 1", "1 1"]:
        seen.append((match.turn, match.view().phase, match.view().to_place))
        match.play(move)
    assert seen == [
        (0, "placing", "IT"),
        (0, "placing", "T"),
        (1, "placing", "IT"),
        (1, "shooting", ""),
        (0, "shooting", ""),
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("P 1 5 0", "off the map"),
        ("T 20 20 0", "off the map"),
        ("X 6 6 0", "overlapping"),
        ("X 7 8 0", "touching"),
        ("I 9 9 0", "no I piece left"),
        ("T 9 9 0, T 15 15 0", "no T piece left"),
        (Place((Piece("T", (9, 9), 45),)), "Bad angle"),
        (Place(()), "pieces to place"),
        (Fire(((1, 1),)), "pieces to place"),
    ],
)
def test_a_wrong_placement_is_refused_and_changes_nothing(move, reason):
    match = start(no_touch=True)
    match.play("I 5 4 0")
    before = match.view()
    with pytest.raises(IllegalMove, match=reason):
        match.play(move)
    assert match.view() == before


def test_pieces_may_touch_and_their_bitmaps_may_hang_off_the_map():
    match = start()
    match.play("I 1 3 0, P 3 1 0")
    assert [row[:6] for row in match.view(0).own_map[:4]] == [
        "IIIII.",
        "PP....",
        "PP....",
        "P.....",
    ]


def test_a_course_hit_names_the_piece_and_no_sinking_is_told():
    match = solo(COURSE_FLEET)
    assert marks(match, "1 1", "1 2", "1 3", "1 4", "1 5", "1 6", "12 12") == "IIIIIMX"
    assert match.view().enemy_left == {"I": 0, "P": 5, "T": 5, "X": 4, "Z": 5}


def test_a_classic_ship_is_named_only_by_the_shot_that_sinks_it():
    match = solo(CLASSIC_FLEET, rules="classic")
    assert marks(match, "E1", "e3", "I1", "B7", "5 2", "J1") == "HHHM32"
    assert match.view().enemy_left == {"5": 1, "4": 1, "3": 1, "2": 0}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("0 1, 5 5", "off the map"),
        ("5 5, 1 21", "off the map"),
        ("5 5, 1 1", "already tried"),
        ("5 5, 5 5", "already in this salvo"),
        ("5 5", "takes 2 shots, not 1"),
        ("5 5, 6 6, 7 7", "takes 2 shots, not 3"),
        (Place((Piece("T", (9, 9)),)), "time to shoot"),
    ],
)
def test_a_wrong_shot_costs_no_turn(move, reason):
    match = duel(salvo=2)
    match.play("1 1, 1 2")
    match.play("2 1, 2 2")
    with pytest.raises(IllegalMove, match=reason):
        match.play(move)
    assert (match.turn, match.outcome.metric, match.outcome.scores) == (0, (2, 2), (2, 0))


def test_the_last_salvo_takes_the_cells_that_are_left():
    fleet = CLASSIC_FLEET.replace("2 I1 down", "2 J9 across")
    match = play_out(solo(fleet, rules="classic", salvo=7))
    assert (match.outcome.metric, len(match.view().last_shots)) == ((100,), 2)


@pytest.mark.parametrize(("shoot_on", "figures"), [("no", (17, 17)), ("yes", (18, 17))])
def test_the_first_to_sink_a_fleet_wins_even_if_the_loser_shoots_on(shoot_on, figures):
    match = duel(rules="classic", shoot_on=shoot_on)
    cells = cells_of(match.view().fleet)
    for first, second in zip([(9, 9), *cells], cells, strict=False):
        match.play(Fire((first,)))
        match.play(Fire((second,)))
    assert (match.outcome.winners, match.finished) == ((1,), shoot_on == "no")
    if not match.finished:
        assert match.view(0).enemy_fleet == ()
        match.play(Fire((cells[-1],)))
    assert (match.outcome.winners, match.outcome.metric, match.turn) == ((1,), figures, None)
    assert match.view(0).enemy_fleet == match.view(1).fleet


def test_nothing_that_a_player_sees_depends_on_the_hidden_fleet():
    seen = []
    for hidden in (COURSE_FLEET, "I 1 3 0, P 14 4 90, T 18 8 0, X 2 12 0, Z 6 16 0"):
        match = start()
        for move in (COURSE_FLEET, hidden, "1 1", "4 4", "20 20", "9 9"):
            match.play(move)
        view = match.view(0)
        seen.append((view, match.position, match.outcome, draw(match.rules, view, ["A", "B"])))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("settings", VARIANTS)
def test_records_replay_and_views_travel(settings):
    match = play_out(start(**settings))
    again = catalog.open_match(match.record())
    assert (again.outcome, again.view(0)) == (match.outcome, match.view(0))
    assert max(match.outcome.scores) == match.rules.options.hit_points
    for step in list(match.steps())[::40]:
        sent = msgspec.json.encode(step.after)
        assert msgspec.json.decode(sent, type=match.rules.view_type) == step.after


def test_a_game_resumes_in_the_middle_of_placing():
    match = start()
    match.play("I 1 3 0")
    assert catalog.open_match(match.record()).view().to_place == "PTXZ"


@pytest.mark.parametrize(
    ("setup", "events", "reason"),
    [
        ("manual", [Event(None, f"fleet 1: {COURSE_FLEET}")], "cannot appear"),
        ("random", [Event(None, f"fleet 2: {COURSE_FLEET}")], "cannot appear"),
        ("random", [Event(None, "fleet 1: I 1 3 0")], "cannot appear"),
        ("random", [Event(None, "fleet 1: 1 1")], "is written like"),
        ("random", [Event(0, COURSE_FLEET)], "not that player's turn"),
        ("manual", [Event(0, "I 1 3 0, P 2 3 0")], "overlapping"),
        ("manual", [Event(0, COURSE_FLEET), Event(1, COURSE_FLEET), Event(0, "0 0")], "off the"),
    ],
)
def test_a_damaged_record_is_refused(setup, events, reason):
    record = msgspec.structs.replace(start(setup=setup).record(), events=tuple(events))
    with pytest.raises(BadInput, match=reason):
        catalog.open_match(record)


def test_a_game_in_progress_is_drawn_without_secrets():
    match = duel(rules="classic")
    match.play("A1")
    public = draw(match.rules, match.view(1), ["Ann", "Bob"], secrets=False)
    assert public.splitlines()[:3] == [
        "Attack map of Ann (1 shot, 1 of 17 cells hit)",
        "      1  2  3  4  5  6  7  8  9 10",
        " 1 A  H  .  .  .  .  .  .  .  .  .",
    ]
    assert "5  5" not in public
    assert " 1 A  5  5  5  5  5  ." in draw(match.rules, match.view(1), ["Ann", "Bob"])
