"""Opening a port, and inviting a guest to it: `127.0.0.1:40123/k7m2p9xq4tzw`."""

import errno
import os
import re
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.text import quoted

LOOPBACK = "127.0.0.1"

# None of these is easily misread as another.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 12
_INVITATION = re.compile(
    r"(?:tilenook\s+join\s+)?"
    r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9_.-]{1,253})):([0-9]{1,5})/([a-z0-9]{1,64})"
)


class Invitation(NamedTuple):
    host: str
    port: int
    code: str

    def __str__(self) -> str:
        return f"{authority(self.host, self.port)}/{self.code}"

    @property
    def command(self) -> str:
        # A shell would take an IPv6 address's brackets for a pattern.
        return f"tilenook join '{self}'" if ":" in self.host else f"tilenook join {self}"


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))


def read_invitation(text: str) -> Invitation:
    """The word alone, or the whole command."""
    found = _INVITATION.fullmatch(text.replace("'", "").strip().lower())
    if not found or not 0 < int(found[3]) < 2**16:
        raise BadInput(
            f"{quoted(text.strip())} is no invitation. "
            "One is an address, a port and a code, like 127.0.0.1:40123/k7m2p9xq4tzw."
        )
    return Invitation(found[1] or found[2], int(found[3]), found[4])


def listen(bind: str, port: int) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        family, *_, address = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)[0]
    except (OSError, ValueError):
        raise BadInput(f"{quoted(bind)} is no address. Try {LOOPBACK}, or 0.0.0.0.") from None
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        mend = "Choose another with --port."
        if error.errno == errno.EADDRINUSE:
            mend = "Stop the program that has it, or choose another with --port."
        elif error.errno == errno.EADDRNOTAVAIL:
            mend = "Give --bind one of this machine's addresses."
        reason = os.strerror(error.errno or 0)
        raise TilenookError(f"Cannot listen on {authority(bind, port)}: {reason}. {mend}") from None


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def public_name(address: str) -> str:
    """What others should call a socket that is bound to this numeric address."""
    return socket.gethostname().lower() if ip_address(address).is_unspecified else address


def how_to_reach(address: str, port: int) -> str:
    if ip_address(address).is_loopback:
        return (
            "That works on this machine. For another, use --bind 0.0.0.0 on a network\n"
            "that you trust, or first run this there:\n"
            f"ssh -N -L {port}:{authority(address, port)} USER@THIS-MACHINE"
        )
    caution = "Traffic is not encrypted, so use this only on a network that you trust."
    if ip_address(address).is_unspecified:
        return f"If that name is unknown there, put this machine's address for it.\n{caution}"
    return caution
