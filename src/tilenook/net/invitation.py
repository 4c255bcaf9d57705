"""Where a game is, and the code for a seat at it: `127.0.0.1:40123/k7m2p9xq4tzw`."""

import re
import secrets
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.text import quoted
from tilenook.net.listening import authority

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
