"""Who is at a screen, and what all of a program's screens share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tilenook import catalog
from tilenook.core.engine import Progress
from tilenook.core.errors import IllegalMove, TilenookError, UnreadableMove, without_tip
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.folders import home
from tilenook.session.engine_client import BackgroundEngine
from tilenook.session.open_games import OpenGames
from tilenook.store import Store
from tilenook.store.database import Result, StoreFailed
from tilenook.store.devices import Subscription
from tilenook.store.limits import Allowance, charging_if_slow

if TYPE_CHECKING:
    from tilenook.coach.review import Review
    from tilenook.screens.uploads import Uploads


class InvitationText(Protocol):
    @property
    def link(self) -> str: ...

    @property
    def command(self) -> str: ...

    @property
    def qr(self) -> str: ...


class Push(Protocol):
    def public_key(self) -> str:
        """What a browser subscribes with. Raises MissingExtra where notices cannot be sent."""

    def check(self, subscription: Subscription) -> None: ...


class Server(Protocol):
    """What screens need of the server that carries them."""

    is_temporary: bool
    """Whether it is a terminal's, and ends with its one game."""

    @property
    def network_choice(self) -> bool | None:
        """Whether the local network is let in, or None if the command's flags have settled that."""

    def use_network(self, wanted: bool) -> None: ...

    def invitation(self, code: str) -> InvitationText: ...

    def personal_link(self, secret: str) -> str: ...

    @property
    def push(self) -> "Push": ...


class Guest(NamedTuple):
    """Someone with one seat at one game."""

    game_id: int
    seat: int
    root: str
    """The address of that game, as they know it."""


@dataclass(frozen=True)
class Visitor:
    store: Store
    games: OpenGames
    engine: BackgroundEngine
    server: Server | None = None
    guest: Guest | None = None
    """A guest has the store of the person who invited them."""
    uploads: "Uploads | None" = None
    server_time: Allowance | None = None
    key: str = ""
    """What a browser is signed in with."""
    device: int = 0
    new_links: dict[int, str] = field(default_factory=dict)
    """By member, the secrets that the owner has just made. The store has only their hashes."""
    given_names: tuple[str, ...] = ()
    """From the command line."""
    reviews: dict[object, tuple["asyncio.Task[Review]", list[Progress]]] = field(
        default_factory=dict
    )
    """Those being made, each with the screens that wait for it."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.given_names or (self.store.name,)

    @property
    def is_trusted(self) -> bool:
        """Whether they may know of this machine's files: the owner, or anyone at its terminal."""
        return not self.guest and (
            self.store.is_owners or not self.server or self.server.is_temporary
        )

    @property
    def network_choice(self) -> bool | None:
        """Whether the local network is let in, or None if that is not theirs to choose."""
        return self.server.network_choice if self.server and self.is_trusted else None

    async def in_thread(self, work: Callable[[], Result], *, is_free: bool = False) -> Result:
        """Do what may be slow, and may use the store, while the event loop serves the others.

        What a member did not ask for `is_free` of their allowance.
        """

        def run() -> Result:
            try:
                with charging_if_slow(None if is_free else self.server_time):
                    return work()
            finally:
                self.store.database.disconnect()

        return await asyncio.to_thread(run)

    async def wait_for_store(self) -> None:
        """Call this before a write on the event loop, which must not itself wait for a lock."""
        for seconds in self.store.database.pauses_for_lock():
            await asyncio.sleep(seconds)

    def has_board(self, game: str) -> bool:
        """Whether this front end can draw the game. One that none can is played in line mode."""
        spec = catalog.spec(game)
        return bool(spec.browser if self.server else spec.terminal)

    def game_address(self, game_id: int) -> str:
        return self.guest.root if self.guest else f"/game/{game_id}"

    def explain(self, error: TilenookError) -> str:
        """What the rules say is for anyone. Other failures may name the host's files."""
        if self.guest and not isinstance(error, IllegalMove | UnreadableMove):
            return _("The host could not do that. Its word list or its saves may have changed.")
        if not self.is_trusted and (isinstance(error, StoreFailed) or f"{home()}" in f"{error}"):
            return _("The server could not do that. Tell the person who runs it.")
        return printable(without_tip(error) if self.server else str(error))
