import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.players import play_randomly, start
from tests.support import accepted
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.record import Event, Player, read_record, write_record
from tilenook.reading import decode

RECORD = play_randomly(start(), 5).record()
TEXT = write_record(RECORD)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + TEXT.encode(),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.encode("utf-16"),
    ],
)
def test_it_reads_as_editors_save_it(data):
    assert read_record(decode(data).text) == RECORD


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(BadInput, match="format 2, from a newer tilenook"):
        read_record(TEXT.replace('"version":1', '"version":2'))


def test_an_impossible_event_is_named():
    events = (*RECORD.events[:2], Event(0, "sideways"))
    with pytest.raises(BadInput, match='Event 3, "sideways"'):
        catalog.open_match(replace(RECORD, events=events))


def test_controls_in_names_are_written_as_escapes():
    record = replace(RECORD, header=replace(RECORD.header, players=(Player("\x1b[2J\x9bé"),)))
    text = write_record(record)
    assert "\x1b" not in text
    assert "\x9b" not in text
    assert read_record(text) == record


def test_deep_nesting_is_refused():
    with pytest.raises(BadInput, match="not a whole tilenook record"):
        read_record('{"a":' + "[" * 100_000)


@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.binary(max_size=5))
def test_damage_gives_a_game_or_a_complaint(at, lost, added):
    data = TEXT.encode()
    damaged = decode(data[:at] + added + data[at + lost :]).text
    if match := accepted(lambda: catalog.open_match(read_record(damaged))):
        assert match.moves <= 5
