"""What a guest does with what a host sends."""

import copy
import threading
from contextlib import closing, contextmanager, suppress
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.net.support import caught_up
from tests.players import play_randomly, start
from tests.support import accepted, locked
from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.games.scrabble import list_files
from tilenook.net import protocol
from tilenook.net.client import Client
from tilenook.net.guest import join_game
from tilenook.net.invitation import Invitation
from tilenook.net.snapshots import checked, finished_match, guest_rules


def join(store, invitation):
    client = Client(invitation, "Bo")
    return closing(join_game(store, client, client.first_message()))


@cache
def honest(game, moves):
    match = play_randomly(start(game, **({"salvo": "40"} if game == "battleship" else {})), moves)
    position = protocol.Snapshot(
        *("", game, match.header.options, 1, ("Al", "Bo"), match.moves),
        *(match.turn, match.outcome, None, match.view(1)),
        match.record() if match.finished else None,
    )
    return protocol.write(position)


def told(game="scrabble", moves=1):
    return msgspec.json.decode(honest(game, moves))


@contextmanager
def false_host(*replies):
    def answer(connection):
        with suppress(ConnectionClosed):
            for reply in replies:
                connection.send(msgspec.json.encode(reply).decode())
            list(connection)

    def name_version(connection, request, response):
        response.headers[protocol.VERSION_HEADER] = protocol.VERSION

    with serve(answer, "127.0.0.1", 0, process_response=name_version) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Invitation("127.0.0.1", server.socket.getsockname()[1], "code")


def test_the_hosts_word_list_decides(hosting, store_of, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("xq\n")
    position = "/".join(["15"] * 15) + " DOG/CATXQ 0/0 0"
    host, store = hosting("scrabble", lexicon=str(words), position=position), store_of("bo")
    with join(store, host.invitations[1]) as guest:
        host.play("-")
        caught_up(guest, lambda: guest.turn == 1)
        with pytest.raises(IllegalMove, match="CAT is not in the word list"):
            guest.play("8H CAT")
            caught_up(guest, lambda: not guest.pending)
        guest.play("8H XQ")
        caught_up(host, lambda: host.outcome.scores == (0, 36))
        host.resign(0)
        caught_up(guest, lambda: guest.game_id)
    match, _ = store.games.load(guest.game_id)
    assert (match.header.options["lexicon"], match.outcome.scores) == ("the host's words", (0, 36))


def test_a_guests_dice_are_its_own(hosting, store_of):
    def seeds():
        host = hosting(seed=5)
        with join(store_of("bo"), host.invitations[1]) as guest:
            return host.dice(0).seed, guest.dice(1).seed

    first, second = seeds(), seeds()
    assert first[0] == second[0] and first[1] != second[1]


def test_a_wrong_code_and_an_absent_host_are_told_apart(hosting, store_of):
    host = hosting()
    with pytest.raises(BadInput, match="That code is wrong"):
        join(store_of("bo"), host.invitations[1]._replace(code="wrong"))
    host.close()
    with pytest.raises(TilenookError, match=r"Cannot join at 127\.0\.0\.1"):
        join(store_of("bo"), host.invitations[1])


def test_no_file_that_the_host_names_is_read(store_of, tmp_path, monkeypatch):
    monkeypatch.setattr(list_files, "read_file", lambda path, limit: pytest.fail(f"Read {path}"))
    during, after, store = told(), told(moves=None), store_of("bo")
    for options in during["options"], after["options"], after["record"]["header"]["options"]:
        options["lexicon"] = str(tmp_path / "diary.txt")
    with false_host(during, after) as invitation, join(store, invitation) as guest:
        assert "ANYTHING" in guest.rules.lexicon
        caught_up(guest, lambda: guest.game_id)
    assert store.games.load(guest.game_id)[0].header.options["lexicon"] == "diary.txt"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"names": ["\x1b]0;x\x07", "Bo"]}, "control character"),
        ({"names": ["A" * 41, "Bo"]}, "malformed"),
        ({"turn": 7}, "impossible"),
        ({"seat": 0}, "another game"),
        ({"type": "Gone", "reason": "Bye\x9b2J"}, "control character"),
        ({"record": told(moves=None)["record"]}, "impossible"),
    ],
)
def test_a_false_position_ends_the_call_and_changes_nothing(change, complaint, store_of):
    store = store_of("bo")
    with false_host(told(), told() | change) as invitation, join(store, invitation) as guest:
        with pytest.raises(TilenookError, match=complaint):
            caught_up(guest, lambda: False)
        assert (guest.turn, guest.players[0].name, store.games.all()) == (1, "Al", [])


def test_an_oversized_position_is_not_read(store_of):
    huge = told() | {"padding": ["x" * 1000] * 1001}
    with false_host(huge) as invitation, pytest.raises(TilenookError, match="Cannot join"):
        join(store_of("bo"), invitation)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 45)
    | st.integers()
    | st.text("AMH5.? é", max_size=3),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("game", ["scrabble", "battleship"])
@settings(max_examples=150)
@given(data=st.data())
def test_any_position_is_refused_or_can_be_drawn(game, data):
    position = copy.deepcopy(told(game, data.draw(st.sampled_from([0, 3, None]))))
    parent, key = position, data.draw(st.sampled_from(["view"] * 12 + list(position)))
    while isinstance(child := parent[key], dict | list) and child and data.draw(st.integers(0, 5)):
        keys = list(child) if isinstance(child, dict) else range(len(child))
        parent, key = child, data.draw(st.sampled_from(keys))
    parent[key] = data.draw(VALUES)

    def take():
        read = protocol.read(msgspec.json.encode(position), protocol.Snapshot)
        rules = guest_rules(read)
        view = checked(rules, read, read).view
        finished_match(read)
        return rules, view, read.names

    if taken := accepted(take):
        assert catalog.spec(game).draw(*taken)


@pytest.mark.parametrize("next_step", ["try_again", "close"])
def test_a_guest_saves_the_finished_game_once_a_lock_has_gone(hosting, store_of, next_step):
    host, store = hosting(), store_of("bo")
    with join(store, host.invitations[1]) as guest:
        with locked(store):
            host.resign(0)
            caught_up(guest, lambda: guest.outcome.finished)
            assert "locked" in guest.save_error
        getattr(guest, next_step)()
        assert (guest.save_error, store.games.summary(guest.game_id).winners) == (None, (2,))
        caught_up(host, lambda: not host.pending)


def test_a_guest_has_only_its_own_seat_and_only_while_it_is_open(hosting, store_of):
    with join(store_of("bo"), hosting().invitations[1]) as guest:
        for command in guest.view, guest.dice, guest.resign:
            with pytest.raises(BadInput, match="not yours"):
                command(0)
    with pytest.raises(BadInput, match="has been closed"):
        guest.resign(1)
