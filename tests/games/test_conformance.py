"""What every game promises the rest of the program."""

from functools import cache

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.players import play_randomly, start
from tests.support import accepted
from tilenook import Game, catalog
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import Event, read_record, write_record

VARIANTS = {
    **{name: (name, {}) for name in catalog.GAMES if name != "battleship"},
    "2048 small": ("2048", {"rules": "classic", "size": "3"}),
    "scrabble for three": ("scrabble", {"players": "3"}),
    "battleship classic": ("battleship", {"rules": "classic"}),
    "battleship salvos": ("battleship", {"salvo": "40", "no_touch": "yes", "setup": "random"}),
    "battleship solo": ("battleship", {"rules": "classic", "solo": "yes", "map": "matrix"}),
}


@cache
def finished_record(variant):
    name, settings = VARIANTS[variant]
    return play_randomly(start(name, 7, **settings)).record()


each_variant = pytest.mark.parametrize("variant", VARIANTS)


@pytest.fixture(params=VARIANTS)
def finished(request):
    return catalog.open_match(finished_record(request.param))


def everything(match):
    views = [match.view(seat) for seat in range(match.rules.seats)]
    return views, match.turn, match.outcome, match.position, match.moves, list(match.events)


def test_a_game_made_from_a_view_shows_that_view_and_plays_to_its_end(finished):
    for moves in {0, 1, 2, finished.moves // 2, finished.moves - 1, finished.moves}:
        match = catalog.open_match(finished.record(moves))
        for seat in range(match.rules.seats):
            view = match.rules.with_options(match.view(seat))
            imagined = Game.from_view(view, seed=moves)
            assert (imagined.view(seat), imagined.turn) == (view, match.turn)
            assert imagined.scores == match.outcome.scores
    halfway = catalog.open_match(finished.record(finished.moves // 2))
    assert play_randomly(Game.from_view(halfway.rules.with_options(halfway.view()))._match).finished


def test_a_game_ends_with_an_outcome_for_each_seat(finished):
    outcome = finished.outcome
    assert outcome.finished
    assert len(outcome.scores) == len(outcome.metric) == finished.rules.seats
    assert set(outcome.winners) <= set(range(finished.rules.seats))
    with pytest.raises(IllegalMove, match="over"):
        finished.play(next(finished.steps()).move)


def test_a_written_record_replays_to_the_same_game(finished):
    text = write_record(finished.record())
    assert everything(catalog.open_match(read_record(text))) == everything(finished)


def test_the_seed_and_the_moves_decide_the_game(finished):
    again = catalog.open_match(finished.record(0))
    for step in finished.steps():
        assert (again.turn, again.view()) == (step.seat, step.before)
        again.play(step.move)
    assert everything(again) == everything(finished)


def test_undo_goes_back_and_redo_comes_forward(finished):
    end = everything(finished)
    for _ in range(3):
        finished.undo()
    assert everything(finished) == everything(catalog.open_match(finished.record()))
    assert finished.moves == end[4] - 3
    assert finished.help == {"undo"}
    for _ in range(3):
        finished.redo()
    assert everything(finished) == end


def test_undo_cannot_reroll(finished):
    match = catalog.open_match(finished.record(3))
    before = everything(match)
    move = list(match.steps())[-1].move
    match.undo()
    match.play(move)
    assert everything(match) == before


def test_views_travel_as_json(finished):
    for step in list(finished.steps())[::5]:
        sent = msgspec.json.encode(step.after)
        assert msgspec.json.decode(sent, type=finished.rules.view_type) == step.after


def test_moves_read_back_as_written(finished):
    rules = finished.rules
    for step in finished.steps():
        assert rules.write_move(rules.read_move(step.move)) == step.move


def test_the_first_to_resign_loses(finished):
    match = catalog.open_match(finished.record(2))
    match.resign(0)
    assert match.finished
    assert match.turn is None
    assert 0 not in match.outcome.winners
    assert everything(catalog.open_match(match.record())) == everything(match)


def test_plain_text_is_drawn_at_every_stage(finished):
    draw = catalog.spec(finished.rules.name).draw
    names = [player.name for player in finished.header.players]
    for moves in (0, 3, finished.moves):
        view = catalog.open_match(finished.record(moves)).view(0)
        lines = draw(finished.rules, view, names).split("\n")
        assert len(lines) > 3
        assert all(line.isprintable() for line in lines)


@each_variant
@given(data=st.data())
def test_any_text_is_a_move_or_is_refused_and_changes_nothing(variant, data):
    record = finished_record(variant)
    moves = st.sampled_from([each.text for each in record.events if each.seat is not None][:6])
    near = st.text("0123456789ABH ,-.?acrosdwn", max_size=12)
    text = data.draw(st.text(max_size=12) | near | moves)
    match = catalog.open_match(catalog.open_match(record).record(2))
    before = everything(match)
    try:
        match.play(text)
    except BadInput:
        assert everything(match) == before
    else:
        assert match.moves == 3


@each_variant
@given(data=st.data())
def test_a_tampered_record_opens_or_is_refused(variant, data):
    record = finished_record(variant)
    events = list(record.events[:12])
    texts = st.sampled_from([event.text for event in record.events]) | st.text(max_size=9)
    events[data.draw(st.integers(0, len(events) - 1))] = Event(
        data.draw(st.none() | st.integers(-1, 4)), data.draw(texts)
    )
    if match := accepted(catalog.open_match, msgspec.structs.replace(record, events=tuple(events))):
        assert everything(match)[-1] == events


@pytest.mark.parametrize("name", catalog.GAMES)
@given(data=st.data())
def test_tampered_options_open_or_are_refused(name, data):
    options = dict(start(name).header.options)
    assert accepted(catalog.restore_rules, name, options)
    junk = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.lists(st.integers())
    options[data.draw(st.sampled_from([*options, "other"]))] = data.draw(junk)
    rules = accepted(catalog.restore_rules, name, options)
    if rules and (state := accepted(rules.start)):
        assert not rules.outcome(state).finished
