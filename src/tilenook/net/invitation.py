"""Opening a port, and inviting a guest to it: `127.0.0.1:40123/k7m2p9xq4tzw`."""

import errno
import os
import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.text import quoted, sentences
from tilenook.qr_code import qr_image

LOOPBACK = "127.0.0.1"

_SERVER = (
    r"(?:(?P<scheme>https?)://)?(?:\[(?P<address>[0-9a-f:.]{2,45})\]|(?P<name>[a-z0-9_.-]{1,253}))"
    r"(?::(?P<port>[0-9]{1,5}))?"
)
_USUAL_PORTS = {"http": 80, "https": 443}
_VIRTUAL_INTERFACES = "docker", "br-", "virbr", "vmnet", "vboxnet", "tun", "utun", "vEthernet"
_INVITATION = re.compile(rf"(?:tilenook\s+join\s+)?{_SERVER}/(?P<code>[a-z0-9]{{1,64}})/?")


class PortTaken(TilenookError):
    pass


class Invitation(NamedTuple):
    host: str
    port: int
    code: str
    is_secure: bool = False

    def __str__(self) -> str:
        return self.link if self.is_secure else f"{authority(self.host, self.port)}/{self.code}"

    @property
    def origin(self) -> str:
        scheme = "https" if self.is_secure else "http"
        server = authority(self.host, self.port).removesuffix(f":{_USUAL_PORTS[scheme]}")
        return f"{scheme}://{server}"

    @property
    def link(self) -> str:
        """For a browser."""
        return f"{self.origin}/{self.code}"

    @property
    def qr(self) -> str:
        return qr_image(self.link)

    @property
    def command(self) -> str:
        # A shell would take an IPv6 address's brackets for a pattern.
        return f"tilenook join '{self}'" if ":" in self.host else f"tilenook join {self}"


def read_invitation(text: str) -> Invitation:
    """The word alone, the whole command, or the link."""
    if invitation := _read(_INVITATION.fullmatch(text.replace("'", "").strip().lower())):
        return invitation
    told = _(
        "{text} is no invitation. One is an address, a port and a code, "
        "like 127.0.0.1:40123/k7m2p9xq4tzw."
    )
    raise BadInput(told.format(text=quoted(text.strip())))


def read_url(text: str) -> Invitation:
    """A server's address, as an invitation that has no code yet."""
    found = re.fullmatch(f"{_SERVER}(?P<code>)/?", text.strip().lower())
    if found and found["scheme"] and (server := _read(found)):
        return server
    told = _(
        "{text} is no server's address. Give one like https://games.example.org, with no path."
    )
    raise BadInput(told.format(text=quoted(text.strip())))


def _read(found: re.Match[str] | None) -> Invitation | None:
    port = int(found["port"] or _USUAL_PORTS.get(found["scheme"], 0)) if found else 0
    if not found or not 0 < port < 2**16:
        return None
    host = found["address"] or found["name"]
    return Invitation(host, port, found["code"], found["scheme"] == "https")


def invite(address: str, port: int, code: str, url: str = "") -> Invitation:
    """To a server that is bound to this numeric address, or is reached through this URL."""
    if url:
        return read_url(url)._replace(code=code)
    is_any = ip_address(address).is_unspecified
    return Invitation((network_address() or machine_name()) if is_any else address, port, code)


def personal_link(origin: str, secret: str) -> str:
    """What signs a browser in, as the owner or as a member."""
    return f"{origin}/?token={secret}"


def listen(bind: str, port: int) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        family, *__, address = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)[0]
    except (OSError, ValueError):
        told = _("{text} is no address. Try 127.0.0.1, or 0.0.0.0.")
        raise BadInput(told.format(text=quoted(bind))) from None
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        mend = _("Choose another with --port.")
        if error.errno == errno.EADDRINUSE:
            mend = _("tilenook may be open in another window. If not, choose another with --port.")
        elif error.errno == errno.EADDRNOTAVAIL:
            mend = _("Give --bind one of this machine's addresses.")
        told = _("Cannot listen on {address}: {why}.")
        told = told.format(address=authority(bind, port), why=os.strerror(error.errno or 0))
        kind = PortTaken if error.errno == errno.EADDRINUSE else TilenookError
        raise kind(sentences(told, mend)) from None


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def machine_name() -> str:
    return socket.gethostname().lower()


def network_address() -> str | None:
    """This machine's address on its local network. A phone seldom knows a machine's name."""
    import psutil

    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (
            name.startswith(_VIRTUAL_INTERFACES),
            not each.address.startswith("192.168."),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else None


def how_to_reach(address: str, port: int, url: str = "") -> str:
    if url:
        told = _("Have {url} pass requests on to {address}.")
        return told.format(url=read_url(url).origin, address=authority(address, port))
    if ip_address(address).is_loopback:
        return _(
            "That works on this machine. For a phone or another machine, open it to this network\n"
            "(--bind 0.0.0.0) if you trust that, or first run this there:\n"
            "ssh -N -L {port}:{address} USER@THIS-MACHINE"
        ).format(port=port, address=authority(address, port))
    return _("Traffic is not encrypted, so use this only on a network that you trust.")
