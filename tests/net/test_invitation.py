import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilenook.core.errors import BadInput
from tilenook.net import protocol
from tilenook.net.invitation import Invitation, how_to_reach, invite, read_invitation
from tilenook.store.friends import new_code


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "my-laptop.local"])
def test_an_invitation_is_read_alone_or_as_its_command_in_any_case(host):
    invitation = Invitation(host, 4000, new_code())
    for text in str(invitation), invitation.command, f" {invitation.command.upper()}\r\n":
        assert read_invitation(text) == invitation


@pytest.mark.parametrize("text", ["", "host/code", "host:0/code", "host:65536/code", "host:80/"])
def test_what_is_no_invitation_is_refused(text):
    with pytest.raises(BadInput, match="is no invitation"):
        read_invitation(text)


def test_directions_suit_the_address():
    assert "ssh -N -L 4000:127.0.0.1:4000" in how_to_reach("127.0.0.1", 4000)
    assert "not encrypted" in how_to_reach("0.0.0.0", 4000)
    assert invite("127.0.0.1", 80, "c").link == "http://127.0.0.1/c"
    assert invite("0.0.0.0", 4000, "c").host != "0.0.0.0"
    behind = invite("127.0.0.1", 4000, "c", "HTTPS://Games.example.org/")
    assert behind.link == "https://games.example.org/c"
    assert read_invitation(behind.command) == behind


HOSTS = st.from_regex(r"[a-z0-9.-]{1,12}", fullmatch=True) | st.ip_addresses().map(str)


@given(HOSTS, st.integers(1, 65535), st.from_regex(r"[a-z0-9]{1,12}", fullmatch=True))
def test_an_invitation_reads_back_as_written(host, port, code):
    invitation = Invitation(host, port, code)
    assert read_invitation(str(invitation)) == read_invitation(invitation.command) == invitation


@given(st.text().filter(lambda text: "/" not in text))
def test_text_without_a_code_is_refused(text):
    with pytest.raises(BadInput, match="is no invitation"):
        read_invitation(text)


@given(st.binary() | st.text('{}[]":,\\ud80129e-typemovafrx').map(lambda t: '{"type":"move",' + t))
def test_bytes_that_are_no_message_are_refused(data):
    for kind in protocol.Request, protocol.ToTerminal:
        with pytest.raises(BadInput):
            protocol.read(data, kind)
