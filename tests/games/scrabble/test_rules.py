import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import EMPTY, board_with, play_out, start, write
from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import read_record, write_record
from tilenook.games.scrabble.board import tiles_on
from tilenook.games.scrabble.score_sheet import entries
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.text import draw
from tilenook.games.scrabble.tiles import ENGLISH, in_order
from tilenook.games.scrabble.web import data


def ending(tmp_path, racks):
    """The bag is empty, and CATS would go out."""
    tiles = write(tmp_path, "set.txt", "A:1:1 C:1:3 T:1:1 S:1:1 Q:1:10 D:1:2 ?:1:0 E:15:1")
    board = "/".join(["E" * 15, *["15"] * 6, "6CAT6", *["15"] * 7])
    return start(tiles=tiles, position=f"{board} {racks} {'/'.join('0' * len(racks.split('/')))} 0")


def test_a_refused_play_leaves_nothing_behind():
    match = start("AEGIJOR/")
    before = match.record(), match.view()
    with pytest.raises(IllegalMove, match="JOGAEIR is not in the word list"):
        match.play("8D JOGAEIR")
    assert (match.record(), match.view()) == before
    match.play("8G JOG")
    assert match.outcome.scores == (22, 0)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("9G DOG", "CD, AO and TG are not"),
        ("8G CATZ", "has no Z"),
        ("J6 ODDS", "has only 1 D"),
        ("8G CATs", "has no blank"),
        ("8G CATЖ", 'no "Ж" in this game'),
        ("-QQ", "has no Q"),
        ("-3", "Name the tiles"),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        start("DEGORSU/", "6CAT6").play(move)


def test_an_exchange_needs_seven_in_the_bag(tmp_path):
    def with_bag(size):
        return start("AAAAAAA/", tiles=write(tmp_path, "set.txt", f"A:14:1 B:{size}:3"))

    with pytest.raises(IllegalMove, match="it has 6"):
        with_bag(6).play("-A")
    match = with_bag(7)
    match.play("-A")
    assert match.view().bag == 7


@pytest.mark.parametrize("seed", range(5))
def test_exchanged_tiles_are_not_drawn_straight_back(tmp_path, seed):
    match = start("AAAAAAA/", tiles=write(tmp_path, "set.txt", "A:7:1 B:14:3"), seed=seed)
    match.play("-AAAAAAA")
    assert match.view(0).rack == "BBBBBBB"


def test_going_out_earns_twice_the_other_rack(tmp_path):
    match = ending(tmp_path, "S/?DQ")
    match.play("8G CATS")
    assert (match.outcome.scores, match.outcome.winners, match.turn) == ((6 + 24, 0), (0,), None)


def test_with_more_players_each_rack_goes_to_the_one_who_went_out(tmp_path):
    match = ending(tmp_path, "S/?D/Q")
    match.play("8G CATS")
    assert match.outcome.scores == (6 + 12, -2, -10)


def test_six_scoreless_turns_cost_each_their_own_rack():
    match = start("AAAAAAQ/EEEEEEE")
    for _ in range(5):
        match.play("-")
    assert not match.finished
    match.play("-")
    assert (match.outcome.scores, match.outcome.winners) == ((-16, -7), (1,))


def test_the_rack_that_a_last_exchange_draws_is_the_one_counted():
    match = start(position=f"{EMPTY} AAAAAQZ/EEEEEEE 0/0 5")
    match.play("-QZ")
    rack = match.view(0).rack
    assert match.finished and len(rack) == 7 and "Q" not in rack
    assert match.outcome.scores == (-ENGLISH.value(rack), -7)


def test_what_is_hidden_changes_no_view():
    first, second = start("AEGIJOR/AABBCCD", seed=1), start("AEGIJOR/QVVWWXZ", seed=2)
    assert first.view(0) == second.view(0)
    for match, exchange in (first, "-AB"), (second, "-QZ"):
        match.play("-")
        match.play(exchange)
    assert first.view(0) == second.view(0)
    assert first.position == second.position == f"{EMPTY} / 0/0 2"
    assert [first.view(seat).history[-1].move for seat in (0, 1)] == ["-2", "-AB"]


def test_a_partial_rack_is_unknown_to_analysis_and_filled_for_play():
    view = start().rules.read_position(f"{board_with('6CAT6')} QZ/ 0/10 0")
    assert (view.rack, view.rack_known, view.bag, len(view.unseen)) == ("QZ", False, 83, 95)
    view = start("QZ/", "6CAT6").view()
    assert view.rack_known and {"Q", "Z"} < set(view.rack)


@pytest.mark.parametrize("players", [2, 3])
def test_a_whole_game_keeps_every_tile_and_point_and_replays(players):
    match = play_out(start(players=players, seed=players))
    for step in match.steps():
        view = step.after
        assert in_order(tiles_on(view.board) + view.rack + view.unseen) == ENGLISH.bag
        assert view.rack_known and len(view.unseen) == view.bag + sum(view.rack_sizes) - len(
            view.rack
        )
        assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
    assert view.bag == 0
    for seat, score in enumerate(match.outcome.scores):
        plays = sum(turn.score for turn in view.history if turn.seat == seat)
        assert score == plays + sum(end.points for end in view.adjustments if end.seat == seat)
    again = catalog.open_match(read_record(write_record(match.record()).encode()))
    assert again.view(0) == match.view(0)


def test_undo_does_not_draw_again():
    match = start("AEGIJOR/")
    match.play("8G JOG")
    after = match.view(0)
    match.undo()
    match.play("8G JOG")
    assert match.view(0) == after


EVENTS = st.builds(
    "{} {} {}".format,
    st.sampled_from(["1", "2", "3", "end: 1"]),
    st.sampled_from(["draws", "holds", "withdraws", "gets +5 for", "gets -1 for tiles"]),
    st.sampled_from(["", "time", "challenge", "A", "ZZ", "AEINRST", "AEINRSTU", "é"]),
).map(str.strip)


@given(st.lists(EVENTS | st.sampled_from(["-", "-A", "-7", "8H AT"]) | st.text(), max_size=12))
def test_any_events_give_a_sound_state_or_an_error(texts):
    rules = start().rules
    state = rules.start()
    for text in texts:
        try:
            is_move = text.startswith(("-", "8"))
            state = (
                rules.apply(state, rules.read_move(text))
                if is_move
                else rules.apply_chance(state, text)
            )
        except BadInput:
            continue
    for seat in (0, 1):
        view = rules.view(state, seat)
        assert in_order(tiles_on(view.board) + view.rack + view.unseen) == ENGLISH.bag


@pytest.mark.parametrize("others", ["?", "?/?"])
def test_whoever_goes_out_against_a_blank_gains_nothing_and_loses_nothing(tmp_path, others):
    players = others.count("?") + 1
    tiles = write(tmp_path, "few.txt", f"A:{15 + 7 * (players - 2)}:1 T:1:1 ?:{players - 1}:0")
    rows = ["15"] * 7 + ["A" * 15] + ["15"] * 6 + ["A" * 7 + "8" if players > 2 else "15"]
    position = f"{'/'.join(rows)} T/{others} {'/'.join('0' * players)} 0"
    match = start(position=position, tiles=tiles)
    match.play("A8 .T")
    view, names = match.view(0), "ABC"[:players]
    for told in (
        draw(match.rules, view, names),
        data.position(match.rules, view, names, None)["news"],
    ):
        assert "A gains 0 for the tiles left" in told and "A loses" not in told
        assert ("B loses 0" in told) == (players > 2)
    assert entries(view)[1].what.startswith("out: ?")
