"""What every request's handler shares, and who is asking."""

import asyncio
import re
import socket
import unicodedata
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any, NamedTuple, TypeVar

from aiohttp import web
from msgspec import json

from tilenook.core.errors import BadInput, TilenookError, without_tip
from tilenook.core.record import Header
from tilenook.core.text import printable
from tilenook.net.invitation import Invitation, invite
from tilenook.net.referee import tell_guest
from tilenook.session.engine_client import EngineClient
from tilenook.store import Store
from tilenook.web.access import Access
from tilenook.web.open_games import OpenGames
from tilenook.web.uploads import Uploads

Body = TypeVar("Body")


class Site:
    def __init__(
        self, games: OpenGames, listener: socket.socket, url: str, *, has_owner: bool
    ) -> None:
        self.games, self.url, self.has_owner = games, url, has_owner
        self.store: Store = games.store
        self.address, self.port = listener.getsockname()[:2]
        games.port = self.port
        self.access = Access(self.store, self.port, url, has_owner=has_owner)
        self.engine, self.reviewer = EngineClient(), EngineClient()
        """Reviews have a process of their own, so that no bot waits for one."""
        self.uploads = Uploads()
        self.sockets: dict[web.WebSocketResponse, web.Request] = {}
        self.heard_from = set[object]()
        """The connections that have made a request."""
        self.network: str | None = None
        """The address on the local network at which the owner has chosen to listen too."""
        self.use_network: Callable[[bool], Awaitable[None]]
        self._tasks: set[asyncio.Future[Any]] = set()

    @property
    def network_choice(self) -> bool | None:
        """Whether the local network is let in, or None if the command's flags have settled that."""
        return None if self.url or not ip_address(self.address).is_loopback else bool(self.network)

    def is_still_welcome(self, request: web.Request) -> bool:
        """A socket outlasts the check at its start, and the token or the network may change."""
        (called, *_), is_owners = (
            request.get_extra_info("sockname") or [""],
            request.path.startswith(("/game/", "/api/")),
        )
        is_open = self.network_choice is None or called in (self.address, self.network)
        return is_open and (not is_owners or self.access.is_owner(request))

    def invitation(self, code: str) -> Invitation:
        return invite(self.network or self.address, self.port, code, self.url)

    def in_background(self, work: Awaitable[Any]) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)


class Visitor(NamedTuple):
    """The owner, or a guest with one seat at one game."""

    site: Site
    game_id: int = 0
    seat: int | None = None
    code: str = ""

    @property
    def is_owner(self) -> bool:
        return not self.code

    def file_name(self, header: Header, ending: str) -> str:
        """The game, its number and its players. A guest's has no number."""
        number = self.game_id if self.is_owner and self.game_id > 0 else ""
        names = " ".join(player.name for player in header.players if header.players[1:])
        plain = unicodedata.normalize("NFKD", names).encode("ascii", "ignore").decode()
        words = re.findall("[a-z0-9]+", f"{header.game} {number} {plain[:40]}".lower())
        return "-".join(words) + ending

    def tell(self, error: TilenookError) -> str:
        return printable(without_tip(error)) if self.is_owner else tell_guest(error)


Handler = Callable[[Visitor, web.Request], Awaitable[object]]
"""What one returns is sent as JSON, unless it is a response already."""


async def read_body(request: web.Request, kind: type[Body]) -> Body:
    try:
        return json.decode(await request.read(), type=kind)
    except (ValueError, RecursionError):
        raise BadInput("The request is malformed.") from None


def download(text: str, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(text=text, content_type="application/octet-stream", headers=headers)
