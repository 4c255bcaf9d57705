from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilenook.core.errors import BadInput
from tilenook.net import messages
from tilenook.net.invitation import Invitation, new_code, read_invitation
from tilenook.net.listening import how_to_reach, public_name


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
    assert public_name("127.0.0.1") == "127.0.0.1" and public_name("0.0.0.0") != "0.0.0.0"


@given(st.text() | st.from_regex(r"[a-z.\[\]:]{0,5}:[0-9]{0,6}/\w{0,4}", fullmatch=True))
def test_any_text_is_an_invitation_or_is_refused(text):
    with suppress(BadInput):
        invitation = read_invitation(text)
        assert read_invitation(str(invitation)) == invitation


@given(st.binary() | st.text('{}[]":,\\ud80129e-typemovafrx').map(lambda t: '{"type":"move",' + t))
def test_any_bytes_are_a_message_or_are_refused(data):
    for read in messages.read_hello, messages.read_request, messages.read_reply:
        with suppress(BadInput):
            message = read(data)
            assert read(messages.write(message)) == message
