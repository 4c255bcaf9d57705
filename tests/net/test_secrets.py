"""If what is hidden changes and not one byte to the guest does, the bytes tell nothing of it."""

import re

import pytest

from tests.net.support import Wire, calling, caught_up, exchange, hear
from tilenook.screens.base import MakeMove
from tilenook.server import pages

EMPTY_BOARD = "/".join(["15"] * 15)


def fleet(rows):
    return ", ".join(f"{ship} {row}1 across" for ship, row in zip("54332", rows, strict=True))


def bytes_to_guest(session, own_moves, guests_moves):
    invitation = session.invitations[1]
    with Wire(invitation) as wire, calling(wire.invitation) as guest:
        hear(guest)
        for own, theirs in zip(own_moves, guests_moves, strict=True):
            caught_up(session, lambda: session.turn == 0 and not session.pending)
            session.play(own)
            after = hear(guest)["moves"]
            assert "error" in exchange(guest, MakeMove("8A ZZZ"))
            exchange(guest, MakeMove(theirs))
            assert guest.last["moves"] == after + 1
        handshake, _, frames = wire.to_guest.partition(b"\r\n\r\n")
    headers = {line.partition(b":")[0] for line in handshake.split(b"\r\n")[1:]}
    assert headers == {
        b"Date",
        b"Upgrade",
        b"Connection",
        b"Sec-WebSocket-Accept",
        b"Tilenook-Protocol",
    }
    return re.sub(rb'"id":\d+', b"", frames)


@pytest.fixture(autouse=True)
def no_pings(monkeypatch):
    monkeypatch.setattr(pages, "SECONDS_BETWEEN_PINGS", None)


def test_no_byte_depends_on_the_hosts_fleet_or_the_seed(hosting):
    def heard(seed, rows, last_shot="J3"):
        session = hosting("battleship", seed, rules="classic")
        return bytes_to_guest(session, [fleet(rows), "A1", "A2"], [fleet("ABCDE"), "A1", last_shot])

    assert heard(1, "ABCDE") == heard(2, "AIGEC")
    assert heard(1, "ABCDE", "B1") != heard(1, "AIGEC", "B1")


def test_no_byte_depends_on_the_hosts_rack_the_bag_the_seed_or_a_path(hosting, tmp_path):
    def heard(seed, rack, folder, guests_rack="DEGILOS"):
        words = tmp_path / folder / f"{folder}.txt"
        words.parent.mkdir()
        words.write_text("cat\n")
        position = f"{EMPTY_BOARD} {rack}/{guests_rack} 0/0 0"
        session = hosting("scrabble", seed, position=position, lexicon=str(words))
        return bytes_to_guest(session, ["8H CAT", f"-{rack[-2:]}"], ["-", "-"])

    usual = heard(1, "CATQXJZ", "one")
    assert usual == heard(2, "CAT??EE", "two")
    assert usual != heard(1, "CATQXJZ", "three", guests_rack="DEGILOT")
