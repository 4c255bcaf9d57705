"""Opening a port, and telling people how to reach it."""

import errno
import os
import socket
from ipaddress import ip_address

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.text import quoted

LOOPBACK = "127.0.0.1"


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
